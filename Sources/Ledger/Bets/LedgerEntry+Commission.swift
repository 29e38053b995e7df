import Linking

/// An exchange takes its commission on what is won in a whole market, and not on each bet.
extension [LedgerEntry] {
  /// With the commission that each winning bet gets back for the losses beside it.
  package var netted: [LedgerEntry] {
    var entries = self
    for index in indices { entries[index].rebate = 0 }
    var markets: [[Int]] = []
    for index in indices where entries[index].paysCommission {
      if let market = markets.firstIndex(where: { entries[$0[0]].isInMarket(of: entries[index]) }) {
        markets[market].append(index)
      } else {
        markets.append([index])
      }
    }
    for market in markets {
      let profits = market.map { entries[$0].profitBeforeCommission }
      let won = profits.reduce(0) { $0 + Swift.max($1, 0) }
      let lost = profits.reduce(0) { $0 - Swift.min($1, 0) }
      for (index, profit) in zip(market, profits) where profit > 0 {
        entries[index].rebate = profit * entries[index].fee.rate * Swift.min(lost / won, 1)
      }
    }
    return entries
  }
}

extension LedgerEntry {
  fileprivate var paysCommission: Bool { fee.rate > 0 && !fee.isPerContract && !isContract && !isFreeBet }

  fileprivate var profitBeforeCommission: Double {
    var entry = self
    entry.fee = .free
    return entry.profit ?? 0
  }

  fileprivate func isInMarket(of other: LedgerEntry) -> Bool {
    let sharesID = aliases.contains { own in other.aliases.contains { ($0.source, $0.id) == (own.source, own.id) } }
    guard (book, bet, isPractice) == (other.book, other.bet, other.isPractice),
      sharesID ? !fixture.hasMoved(from: other.fixture) : fixture.start == other.fixture.start,
      let isSwapped = Sides(of: fixture, after: other.fixture).isSwapped
    else { return false }
    return pick.line == other.pick.swapped(if: isSwapped).line
  }
}
