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
  var paysCommission: Bool {
    fee.rate > 0 && !fee.isPerContract && !isContract && !isFreeBet && statedProfit == nil && wager != nil
  }

  fileprivate var profitBeforeCommission: Double {
    var entry = self
    entry.fee = .free
    return entry.profit ?? 0
  }

  fileprivate func isInMarket(of other: LedgerEntry) -> Bool {
    guard (book, currency, isPractice) == (other.book, other.currency, other.isPractice), let own = legs[0].game,
      let theirs = other.legs[0].game, own.pick.bet == theirs.pick.bet || own.fixture.isField
    else { return false }
    let sharesID = own.aliases.contains { alias in
      theirs.aliases.contains { ($0.source, $0.id) == (alias.source, alias.id) }
    }
    guard sharesID ? !own.fixture.hasMoved(from: theirs.fixture) : own.fixture.start == theirs.fixture.start,
      let isSwapped = Sides(of: own.fixture, after: theirs.fixture).isSwapped
    else { return false }
    return own.pick.line == theirs.pick.swapped(if: isSwapped).line
  }
}
