/// The user's choices about which prices count and what they are worth. Books are named by their `key`.
package struct PricingRules: Sendable {
  /// A book wider than this, such as a nearly empty exchange, says too little to measure an edge or a move against.
  package static let widestMargin = 0.3

  package var devig = Devig.multiplicative
  package var sharp: String?
  package var commissions: [String: Double] = [:]
  /// The books that the user can bet at, or nil for all.
  package var onlyBooks: Set<String>?
  package var staleAfter = Interval.seconds(600)
  /// The edge from which a price is marked as value.
  package var valueEdge = 0.02

  package init() {}

  func terms(of book: Book) -> BookTerms {
    BookTerms(
      chosenCommission: commissions[book.key], usualCommission: KnownBook.named(book.key)?.commission ?? 0,
      isBettable: onlyBooks?.contains(book.key) ?? true, isSharp: book.key == sharp)
  }
}

/// What the rules say about one book.
struct BookTerms {
  var chosenCommission: Double?
  var usualCommission: Double
  var isBettable: Bool
  var isSharp: Bool
}

/// Why a quote takes no part in best price, fair price, edge, arbitrage or alerts.
package enum Exclusion: String, CaseIterable, Sendable {
  case stale, cached, offline, suspended, implausible
  case otherBet = "other bet"
  /// Outside the matches that `--lean` asked for.
  case unfollowed
}
