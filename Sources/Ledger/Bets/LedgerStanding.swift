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
  package func standing(of entry: LedgerEntry) -> LedgerStanding {
    var standing = LedgerStanding()
    guard let (slot, isSwapped) = board.place(of: entry) else { return standing }
    standing.match = board[slot].key
    guard let quotes = LineQuotes(of: entry, at: slot, isSwapped: isSwapped, on: self) else { return standing }
    let fair = quotes.firmChance(at: board.now)
    standing.edge = fair.map { entry.edge(at: $0.chance) }
    standing.isModelled = fair?.isModelled == true
    standing.hedge = hedge(of: entry, among: quotes)
    return standing
  }

  /// Stakes on the other selections, each of which pays what the bet would have.
  private func hedge(of entry: LedgerEntry, among quotes: LineQuotes) -> LedgerStanding.Hedge? {
    let swing = entry.profit(if: .won) - entry.profit(if: .lost)
    let others = entry.bet.selections.filter { $0 != entry.pick.selection }
    var legs: [LedgerEntry] = []
    for selection in entry.isLay ? [entry.pick.selection] : others {
      guard let (quote, price) = quotes.best(selection, paying: swing) else { return nil }
      var leg = entry
      leg.pick.selection = selection
      leg.book = quote.book
      leg.price = price
      leg.fee = quote.fee
      leg.isContract = quote.isContract
      leg.isLay = false
      leg.isFreeBet = false
      leg.stake = (swing / price.net(of: quote.fee) * 100).rounded() / 100
      legs.append(leg)
    }
    let profits = entry.wager.decisiveScores(canEndLevel: entry.fixture.canEndLevel(in: entry.bet)).map { score in
      legs.reduce(entry.profit(for: score)) { $0 + $1.profit(for: score) }
    }
    let all = [entry] + legs
    let outright = all.indices.map { winner in
      all.indices.reduce(0) { $0 + all[$1].profit(if: $1 == winner ? .won : .lost) }
    }
    let locked = outright.min() ?? 0
    return LedgerStanding.Hedge(
      legs: legs.map { .init(name: $0.name, book: $0.book, price: $0.price, stake: $0.stake) },
      locked: locked, onTie: profits.min().flatMap { $0 < locked - Money.halfCent ? $0 : nil })
  }
}
