import OddsModel

/// One bet at one line of an exchange, with the contracts whose order books make its quote.
package struct Rung: Sendable {
  package struct Contract: Sendable {
    package let symbol: Symbol
    package let yes: Selection
    /// Nil where its No is not one selection of the bet, or is sold under another symbol.
    package let no: Selection?
    /// As the venue's list has it. Nil where that does not say.
    package let listed: OrderBook?

    package init(_ symbol: Symbol, yes: Selection, no: Selection?, listed: OrderBook?) {
      (self.symbol, self.yes, self.no, self.listed) = (symbol, yes, no, listed)
    }

    /// The same, once the game's two sides have been exchanged.
    package var swapped: Contract { Contract(symbol, yes: yes.swapped, no: no?.swapped, listed: listed) }
  }

  let match: MatchID
  let contracts: [Contract]
  private let blank: Quote

  /// The quote says all but the prices.
  package init(_ blank: Quote, of match: MatchID, contracts: [Contract]) {
    (self.blank, self.match, self.contracts) = (blank, match, contracts)
  }

  var market: MarketKey { blank.market }

  /// A contract with no book offers nothing.
  package func quote(by book: (Symbol) -> OrderBook?) -> Quote {
    var offers = BySelection<[OrderBook.Level]>()
    for contract in contracts {
      guard let book = book(contract.symbol) else { continue }
      offers[contract.yes] = (offers[contract.yes] ?? []) + book.yes.prefix(PriceLadder.mostLevels)
      if let no = contract.no { offers[no] = (offers[no] ?? []) + book.no.prefix(PriceLadder.mostLevels) }
    }
    var quote = blank
    for selection in offers.selections { quote[selection].back = Self.ladder(of: offers[selection] ?? []) }
    if quote.runners.contains(where: \.hasSize) { quote.currency = .dollars }
    quote.flags.insert(.orderBook)
    return quote
  }

  /// One order buys one contract, so of two that have the same price only the larger counts.
  private static func ladder(of offers: [OrderBook.Level]) -> PriceLadder {
    var last = 0
    let levels = offers.sorted { ($0.price, $1.count ?? 0) < ($1.price, $0.count ?? 0) }.compactMap { offer in
      let cost = Double(offer.price) / Double(OrderBook.dollar)
      let price = exchange(&last, with: offer.price) == offer.price ? nil : Price(1 / cost)
      return price.map { PriceLadder.Level($0, size: offer.count.map { Double($0) / 100 * cost }) }
    }
    return PriceLadder(levels)
  }
}
