import Analysis
import Linking

extension PricedBoard {
  /// Nil where the match has gone, or has become another game.
  package func entry(for slip: Slip, placed now: Instant, isReplay: Bool) -> LedgerEntry? {
    guard let slot = board.slot(of: slip.match), let isSwapped = board.isSwapped(slot, against: slip.teams),
      case (var game, let quote)? = noted(
        slip.pick.swapped(if: isSwapped), from: slip.book, priced: slip.price, at: slot)
    else { return nil }
    game.isInPlay =
      slip.placed.map { $0 >= board[slot].earliestStart && !game.fixture.isDateOnly } ?? (game.fixture.status == .live)
    // The price of a past race is as of the non-runners that it then had.
    let moment = board[slot].sport == .racing ? board.timeOfDay.map { min($0, now) } : nil
    var entry = LedgerEntry(
      [LedgerLeg(game, price: slip.price)], at: slip.book, stake: slip.stake, placed: slip.placed ?? moment ?? now)
    entry.fee = quote?.fee ?? rules.fee(at: slip.book, stated: nil)
    entry.isContract = quote?.isContract ?? slip.book.usualFee.isPerContract
    entry.currency = rules.rates.own
    entry.isLay = slip.isLay
    entry.reward = slip.isLay ? nil : slip.reward?.noted
    entry.isPractice = isReplay || game.fixture.provenance.isPractice
    return entry
  }

  /// With what the board shows of how the book offers it, and the book's own quote.
  func noted(_ wanted: Pick, from book: Book, priced price: Price?, at slot: Slot) -> (NotedPick, Appraisal?)? {
    guard let fixture = board.namedFixture(at: slot) else { return nil }
    var pick = wanted
    // The book's own word for it is the full game, and the doubt is kept as its offering.
    if pick.bet.period == .maybeRegulation { pick.bet = pick.bet.with(period: nil) }
    let own = quotes(on: pick, at: slot).filter { $0.book == book }
    let quote = own.first { $0.quote.line == pick.line } ?? own.first
    let mayHaveDraw = mayHaveDraw(pick.bet, at: book, on: slot)
    let hasDraw = quote.map { $0.quote.bet.hasDraw || $0.quote.leavesRoomForDraw && mayHaveDraw } ?? mayHaveDraw
    pick.bet.hasDraw = pick.selection == .draw || hasDraw

    var game = NotedPick(pick, on: fixture)
    let sport = board[slot].sport
    let seen = board.offering(of: pick.bet, by: book, at: slot, in: sport)
    game.learn(
      seen ?? price.flatMap { offeringByOthers(of: pick, priced: $0, at: slot) }, in: sport, hasDraw: fixture.hasDraw)
    if let price, mayBeFromOtherMoneyline(price, on: pick, from: book, at: slot) { game.offering = .inDoubt }
    game.aliases = board.aliases(at: slot)
    let noted = Meeting.Noted(game, isPractice: fixture.provenance.isPractice)
    game.isInDoubleheader = board.meetings(of: noted, among: board.slots(near: game)).map(\.meeting).holdsDoubleheader
    return (game, quote)
  }
}

extension LedgerEntry {
  /// The first has its stake and its reward. Its price is what it pays, so it has no fee.
  package init(parlayOf singles: [LedgerEntry]) {
    self = singles[0]
    (legs, fee, isContract) = (singles.flatMap(\.legs), .free, false)
    isPractice = singles.contains(where: \.isPractice)
  }
}

/// From a noted bet to its row.
extension Board {
  /// Beyond this, a match is looked for by its ids alone, so that a key is still answered within a frame.
  private static let mostMatchesToSearch = 20_000

  func place(of leg: FollowedLeg) -> (slot: Slot, isSwapped: Bool)? {
    let game = leg.game
    let ids = game.aliases.flatMap { alias in sources.sourceIDs.compactMap { slot(of: MatchKey(alias.id, source: $0)) }
    }
    let noted = Meeting.Noted(game, isPractice: leg.isPractice)
    let named = meetings(of: noted, among: ids).filter { $0.meeting.isNamed && !$0.meeting.hasMoved }
    let all = named.isEmpty ? meetings(of: noted, among: slots(near: game)) : named
    let isDoubleheader = game.isInDoubleheader || all.map(\.meeting).holdsDoubleheader
    return Meeting.own(among: all.map(\.meeting), isDoubleheader: isDoubleheader).first
      .map { (all[$0].slot, all[$0].meeting.isSwapped) }
  }

  func aliases(at slot: Slot) -> [NotedPick.Alias] {
    membersOrSelf(at: slot).map { NotedPick.Alias(source: $0.sourceName, id: $0.key.id, isSwapped: $0.isSwapped) }
  }

  /// `isSwapped` is the row against the bet.
  func accounts(of bet: Bet, at slot: Slot, isSwapped: Bool) -> [Account] {
    membersOrSelf(at: slot).enumerated().map { place, member in
      var fixture = member.fixture
      if let name = bet.subject, let own = self[slot].lineup?.spelling(of: self[slot].named(bet), inList: place) {
        fixture.field?.rename(own.subject ?? name, to: name)
      }
      fixture.hasDraw = self[slot].fixture?.hasDraw == true
      return Account(fixture: fixture, isSwapped: member.isSwapped != isSwapped)
    }
  }

  fileprivate func slots(near game: NotedPick) -> [Slot] {
    slotCount > Self.mostMatchesToSearch
      ? [] : slots.filter { self[$0].fixture?.hasMoved(from: game.fixture) == false }
  }

  fileprivate func meetings(of noted: Meeting.Noted, among slots: [Slot]) -> [(slot: Slot, meeting: Meeting)] {
    slots.compactMap { slot in
      Meeting.Row(at: slot, on: self).flatMap { Meeting(of: noted, in: $0) }.map { (slot, $0) }
    }
  }
}
