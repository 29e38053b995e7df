import OddsModel

/// What a game's moneyline and total say of its spread. No signal is made of them, since prices from one market have
/// not held in another.
package struct OtherMarkets: Sendable {
  let moneyline, total: Valuation?

  package init(moneyline: Valuation? = nil, total: Valuation? = nil) {
    self.moneyline = moneyline
    self.total = total
  }

  var expiry: Instant { min(moneyline?.expiry ?? .distantFuture, total?.expiry ?? .distantFuture) }

  /// Team A's chance by each book that judges the moneyline, among the games that are not drawn.
  var winningChances: [Book.ID: Double] {
    guard let line = moneyline?.lines.first?.quoted else { return [:] }
    let pairs = line.standings.enumerated().filter { $1.role != .none }.map { row, quote in
      let (home, away) = (line.chances[row, 0], line.chances[row, line.selections.count - 1])
      return (quote.book, home / (home + away))
    }
    return Dictionary(pairs) { first, _ in first }
  }

  /// For a soccer handicap that no book quotes. It is good enough for a close.
  package func fairHandicap(at line: Line) -> FairChances? {
    guard let pricing = moneyline?.lines.first, let result = pricing.marketFair, pricing.market.bet.hasDraw,
      let chance = Goals(self).chance(at: line)
    else { return nil }
    return FairChances(
      chances: [.teamA: chance, .teamB: 1 - chance], books: result.books, isModelled: true, judges: result.judges)
  }
}
