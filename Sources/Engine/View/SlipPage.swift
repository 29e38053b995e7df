import Analysis

/// The legs that the user has put together.
package struct ParlaySlip: Equatable, Sendable {
  /// A price that was typed for the whole is that of the legs as they were.
  package var legs: [NamedBet] = [] { didSet { price = nil } }
  package var price: Price?

  package init() {}
}

/// A slip as the board now has it.
package struct SlipPage: Sendable {
  /// Nil where it is empty, or a game has left the board.
  package let parlay: Parlay?
  package let gone: [NamedBet]

  init(_ slip: ParlaySlip, on priced: PricedBoard, for request: PageRequest) {
    parlay =
      slip.legs.isEmpty
      ? nil : priced.parlay(of: slip.legs, typed: slip.price, with: request.promotion, staking: request.staking)
    gone = parlay != nil ? [] : slip.legs.filter { priced.worth(of: $0, with: Promotion(), staking: Staking()) == nil }
  }
}
