/// The user's choices about which prices count and what they are worth. Book names are in lower case.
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
    let name = book.name.lowercased()
    return BookTerms(
      chosenCommission: commissions[name], usualCommission: Self.usualCommission(name),
      isBettable: onlyBooks?.contains(name) ?? true, isSharp: name == sharp)
  }

  private static func usualCommission(_ name: String) -> Double {
    let letters = name.filter(\.isLetter)
    if letters == "betfair" || letters.hasPrefix("betfairex") || letters == "polymarket" { return 0.05 }
    return ["matchbook", "smarkets", "betdaq"].contains(letters) ? 0.02 : 0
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
