import Analysis
import Linking

extension PricedBoard {
  /// Nil where the match has gone, or has become another game.
  package func entry(for slip: Slip, placed: Instant, isReplay: Bool) -> LedgerEntry? {
    guard let slot = board.slot(of: slip.match), let fixture = board.namedFixture(at: slot),
      let isSwapped = board.isSwapped(slot, against: slip.teams)
    else { return nil }
    var pick = slip.pick.swapped(if: isSwapped)
    // The book's own word for it is the full game, and the doubt is kept as its offering.
    if pick.bet.period == .maybeRegulation { pick.bet = pick.bet.with(period: nil) }
    let own = quotes(on: pick, at: slot).filter { $0.book == slip.book }
    let quote = own.first { $0.quote.line == pick.line } ?? own.first
    let mayHaveDraw = mayHaveDraw(pick.bet, at: slip.book, on: slot)
    let hasDraw = quote.map { $0.quote.bet.hasDraw || $0.quote.leavesRoomForDraw && mayHaveDraw } ?? mayHaveDraw
    pick.bet.hasDraw = pick.selection == .draw || hasDraw

    var entry = LedgerEntry(pick, on: fixture, book: slip.book, price: slip.price, stake: slip.stake, placed: placed)
    entry.fee = quote?.fee ?? rules.fee(at: slip.book, stated: nil)
    entry.isContract = quote?.isContract ?? slip.book.usualFee.isPerContract
    let sport = board[slot].sport
    let seen = board.offering(of: pick.bet, by: slip.book, at: slot, in: sport)
    entry.learn(seen ?? offeringByOthers(of: pick, priced: slip.price, at: slot), in: sport, hasDraw: fixture.hasDraw)
    if mayBeFromOtherMoneyline(slip.price, on: pick, from: slip.book, at: slot) { entry.offering = .inDoubt }
    entry.isLay = slip.isLay
    entry.isFreeBet = slip.reward == .freeBet && !slip.isLay
    entry.price = slip.price.boosted(by: slip.reward) ?? slip.price
    entry.isPractice = isReplay || fixture.provenance.isPractice
    entry.placed = slip.placed ?? placed
    entry.isInPlay =
      slip.placed.map { $0 >= board[slot].earliestStart && !fixture.isDateOnly } ?? (fixture.status == .live)
    entry.aliases = board.aliases(at: slot)
    entry.isInDoubleheader = board.meetings(of: entry, among: board.slots(near: entry)).map(\.meeting).holdsDoubleheader
    return entry
  }
}

/// From a noted bet to its row.
extension Board {
  /// Beyond this, a match is looked for by its ids alone, so that a key is still answered within a frame.
  private static let mostMatchesToSearch = 20_000

  func place(of entry: LedgerEntry) -> (slot: Slot, isSwapped: Bool)? {
    let ids = entry.aliases.flatMap { alias in sources.sourceIDs.compactMap { slot(of: MatchKey(alias.id, source: $0)) }
    }
    let named = meetings(of: entry, among: ids).filter { $0.meeting.isNamed && !$0.meeting.hasMoved }
    let all = named.isEmpty ? meetings(of: entry, among: slots(near: entry)) : named
    let isDoubleheader = entry.isInDoubleheader || all.map(\.meeting).holdsDoubleheader
    return Meeting.own(among: all.map(\.meeting), isDoubleheader: isDoubleheader).first
      .map { (all[$0].slot, all[$0].meeting.isSwapped) }
  }

  func aliases(at slot: Slot) -> [LedgerEntry.Alias] {
    membersOrSelf(at: slot).map { LedgerEntry.Alias(source: $0.sourceName, id: $0.key.id, isSwapped: $0.isSwapped) }
  }

  /// `isSwapped` is the row against the bet.
  func accounts(at slot: Slot, isSwapped: Bool) -> [Account] {
    membersOrSelf(at: slot).map { member in
      var fixture = member.fixture
      fixture.hasDraw = self[slot].fixture?.hasDraw == true
      return Account(fixture: fixture, isSwapped: member.isSwapped != isSwapped)
    }
  }

  fileprivate func slots(near entry: LedgerEntry) -> [Slot] {
    slotCount > Self.mostMatchesToSearch
      ? [] : slots.filter { self[$0].fixture?.hasMoved(from: entry.fixture) == false }
  }

  fileprivate func meetings(of entry: LedgerEntry, among slots: [Slot]) -> [(slot: Slot, meeting: Meeting)] {
    let noted = Meeting.Noted(entry)
    return slots.compactMap { slot in
      Meeting.Row(at: slot, on: self).flatMap { Meeting(of: noted, in: $0) }.map { (slot, $0) }
    }
  }
}
