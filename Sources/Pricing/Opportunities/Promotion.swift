import OddsModel

/// An offer at one of the user's books. With no reward it only says where the bet is to be.
package struct Promotion: Equatable, Sendable {
  static let tooShort = "its price is under the offer's least odds"

  package var reward: Reward?
  /// Nil for any of the user's.
  package var book: Book?
  /// Before any boost. For a parlay, they are those of the whole.
  package var leastOdds: Price?
  /// The greatest. Nil leaves it to the user's usual one.
  package var stake: Int?

  package init(_ reward: Reward? = nil, at book: Book? = nil) {
    self.reward = reward
    self.book = book
  }

  package var isEmpty: Bool { self == Promotion() }

  /// "50% boost at DraftKings, at -200 or longer, up to 25".
  package func title(in odds: OddsFormat) -> String {
    let terms = [
      (reward?.title ?? "bet") + (book?.atTitle ?? ""), leastOdds.map { "at \(odds.text($0)) or longer" },
      stake.map { reward == .freeBet ? "of \($0)" : "up to \($0)" },
    ]
    return terms.compactMap(\.self).joined(separator: ", ")
  }

  /// An exchange makes no such offers, unless the user says so.
  func admits(_ price: Price, at book: Book) -> Bool {
    self.book.map { $0 == book } ?? (reward == nil || book.kind != .exchange) && price >= leastOdds ?? price
  }

  /// Legs that are staked together need one at its book.
  func admits(oneOf legs: [Leg]) -> Bool { book == nil || legs.contains { admits($0.price, at: $0.book) } }

  /// With the slack of a price's last decimal.
  func admits(parlayAt odds: Double) -> Bool { odds + 1e-5 >= leastOdds?.decimal ?? 1 }
}

extension PricingRules {
  /// Whoever has an offer at a book can bet there.
  package func including(_ book: Book?) -> PricingRules {
    var rules = self
    if let book { rules.onlyBooks?.insert(book.key) }
    return rules
  }
}
