import Analysis

/// An open bet against the board as it stands: nil figures where no firm fair price or opposite price exists.
package struct LedgerStanding: Equatable, Sendable {
  package struct Hedge: Equatable, Sendable {
    package struct Order: Equatable, Sendable {
      package var name: String
      package var book: Book
      package var price: Price
      package var stake: Double
    }

    package var legs: [Order]
    /// The least that the bet and its hedge make together when a side wins outright.
    package var locked: Double
    /// What they make on a push or a tie, where that is less.
    package var onTie: Double?
  }

  package var edge: Double?
  package var isModelled = false
  package var hedge: Hedge?
  package var match: MatchKey?
}

extension PricedBoard {
  /// A parlay has only its next match.
  package func standing(of entry: LedgerEntry) -> LedgerStanding {
    var standing = LedgerStanding()
    guard let leg = entry.followedLegs.first(where: { $0.result == .open }),
      let (slot, isSwapped) = board.place(of: leg)
    else { return standing }
    standing.match = board[slot].key
    guard !entry.isParlay, entry.odds != nil,
      let quotes = LineQuotes(of: leg, at: slot, isSwapped: isSwapped, on: self)
    else { return standing }
    let fair = quotes.firmChance(at: board.now)
    standing.edge = fair.flatMap { entry.edge(at: $0.chance) }
    standing.isModelled = fair?.isModelled == true
    standing.hedge = hedge(of: entry, on: leg.game, among: quotes)
    return standing
  }

  /// Stakes on the other selections, each of which pays what the bet would have.
  private func hedge(of entry: LedgerEntry, on game: NotedPick, among quotes: LineQuotes) -> LedgerStanding.Hedge? {
    let swing = entry.profit(if: .won) - entry.profit(if: .lost)
    let others = game.pick.bet.selections.filter { $0 != game.pick.selection }
    var (bets, orders) = ([entry], [LedgerStanding.Hedge.Order]())
    for selection in entry.isLay ? [game.pick.selection] : others {
      guard let (quote, price) = quotes.best(selection, paying: swing) else { return nil }
      var side = game
      side.pick.selection = selection
      let leg = LedgerLeg(side, price: price)
      var bet = LedgerEntry([leg], at: quote.book, stake: swing / price.net(of: quote.fee), placed: entry.placed)
      (bet.fee, bet.isContract) = (quote.fee, quote.isContract)
      bets.append(bet)
      orders.append(.init(name: leg.name(), book: bet.book, price: price, stake: bet.stake))
    }
    let outright = bets.indices.map { winner in
      bets.indices.reduce(0) { $0 + bets[$1].profit(if: $1 == winner ? .won : .lost) }
    }
    let (locked, worst) = (outright.min() ?? 0, bets.worstProfit)
    return LedgerStanding.Hedge(legs: orders, locked: locked, onTie: worst < locked - Money.halfCent ? worst : nil)
  }
}

extension [LedgerEntry] {
  /// For singles on one count of one game, all with the same side at home.
  var worstProfit: Double {
    let scores = flatMap { entry -> [Score] in
      guard let game = entry.single?.game else { return [] }
      return Wager(game.pick).decisiveScores(canEndLevel: game.fixture.canEndLevel(in: game.pick.bet))
    }
    return scores.map { score in reduce(0) { $0 + $1.profit(for: score) } }.min() ?? 0
  }
}
