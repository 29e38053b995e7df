/// What is known of a bookmaker beyond its prices. A book that is not listed has no fee and is not sharp.
package struct KnownBook: Sendable {
  package let name: String
  package let title: String
  /// The other names that feeds give it.
  var aliases: [String] = []
  /// Its usual share of winnings.
  var commission = 0.0
  /// That of its sizes.
  package var currency: String?
  /// It takes large bets from winners, so its prices are close to the truth.
  var isSharp = false

  static let all = [
    KnownBook(name: "pinnacle", title: "Pinnacle", isSharp: true),
    KnownBook(
      name: "betfair_ex", title: "Betfair Exchange",
      aliases: ["betfair", "betfair_exchange", "betfair_ex_uk", "betfair_ex_eu", "betfair_ex_au"], commission: 0.05,
      currency: "GBP", isSharp: true),
    KnownBook(name: "matchbook", title: "Matchbook", commission: 0.02, isSharp: true),
    KnownBook(name: "smarkets", title: "Smarkets", commission: 0.02, currency: "GBP", isSharp: true),
    KnownBook(name: "betdaq", title: "Betdaq", commission: 0.02, currency: "GBP", isSharp: true),
    KnownBook(name: "polymarket", title: "Polymarket", commission: 0.05, currency: "USD", isSharp: true),
  ]

  private static let byLetters = Dictionary(
    uniqueKeysWithValues: all.flatMap { book in ([book.name] + book.aliases).map { ($0.filter(\.isLetter), book) } })

  static func named(_ key: String) -> KnownBook? { byLetters[key.filter(\.isLetter)] }
}
