import Analysis
import Linking

extension PricedBoard {
  /// About half of what a team's chance in hockey's three-way falls short of that in the two-way.
  private static let usualMove = 0.05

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
    entry.learn(board.offering(of: pick.bet, by: slip.book, at: slot, in: sport), in: sport, hasDraw: fixture.hasDraw)
    if let quote, mayBeWithdrawnThreeWay(slip.price, on: pick, beside: quote.quote, at: slot) {
      entry.offering = .inDoubt
    }
    entry.isLay = slip.isLay
    entry.isFreeBet = slip.isFreeBet && !slip.isLay
    entry.isPractice = isReplay || fixture.provenance.isPractice
    entry.isInPlay = fixture.status == .live
    entry.aliases = board.aliases(at: slot)
    entry.isInDoubleheader = board.meetings(of: entry, among: board.slots(near: entry)).map(\.meeting).holdsDoubleheader
    return entry
  }

  /// Some book's price for the bet, at its line if that is quoted, whether or not it can be had now.
  package func knownPrice(of pick: Pick, at slot: Slot) -> Price? {
    let quotes = quotes(on: pick, at: slot).map(\.quote).filter { $0.price(of: pick.selection) != nil }
    return (quotes.first { $0.line == pick.line } ?? quotes.first)?.price(of: pick.selection)
  }

  /// Where a book has two moneylines, the price that it gave tells which one a bet is on.
  package func pick(meaning pick: Pick, from book: Book, priced price: Price, at slot: Slot) -> Pick {
    guard pick.bet.isGameMoneyline else { return pick }
    let own = valuations(of: pick.bet.topic, at: slot).flatMap { valuation in
      valuation.appraisals.filter { $0.book == book }.map { (bet: valuation.bet, quote: $0.quote) }
    }
    var offers = own.compactMap { bet, quote in quote.impliedChance(of: pick.selection).map { (bet: bet, chance: $0) } }
    // A book that marks its three-way as regulation time has a two-way too, listed or not.
    if offers.count == 1, board[slot].sport?.hasTwoMoneylines == true,
      let chance = own.first(where: \.quote.bet.isOnRegulation)?.quote.chanceWithOvertime(of: pick.selection)
    {
      offers.append((pick.bet, chance))
    }
    let nearest = offers.min { abs($0.chance - price.impliedProbability) < abs($1.chance - price.impliedProbability) }
    guard offers.count > 1, let nearest else { return pick }
    return Pick(pick.selection, in: nearest.bet)
  }

  /// All that the user may mean by it, those on the very bet first.
  private func quotes(on pick: Pick, at slot: Slot) -> [Appraisal] {
    let shown = valuation(of: pick.bet, at: slot)
    let others = valuations(of: pick.bet.topic, at: slot).filter { $0.bet != shown.bet }.flatMap(\.appraisals)
    return shown.appraisals + others.filter { $0.quote.bet.period == pick.bet.period }
  }

  /// A price far longer than its book's two-way may be from a three-way that is not on offer just now.
  private func mayBeWithdrawnThreeWay(_ price: Price, on pick: Pick, beside twoWay: Quote, at slot: Slot) -> Bool {
    guard pick.bet == Bet(.moneyline), board[slot].sport?.hasTwoMoneylines == true,
      board.hasWithdrawnThreeWay(by: twoWay.book, at: slot), let chance = twoWay.impliedChance(of: pick.selection)
    else { return false }
    return chance - price.impliedProbability > Self.usualMove
  }

  /// At a book that has not been seen, a moneyline may be whichever the others offer.
  private func mayHaveDraw(_ bet: Bet, at book: Book, on slot: Slot) -> Bool {
    let all = valuations(of: bet.topic, at: slot).flatMap(\.appraisals)
    let isUnseen = !all.contains { $0.book == book }
    return valuation(of: bet, at: slot).bet.hasDraw
      || bet.isGameMoneyline && isUnseen && all.contains(where: \.quote.bet.hasDraw)
  }
}

extension Quote {
  /// By its price to back, or else that to lay.
  fileprivate func impliedChance(of selection: Selection) -> Double? {
    (self[selection].back.price ?? self[selection].lay.price)?.impliedProbability
  }

  /// What a three-way implies for a team once overtime has shared out the draw.
  fileprivate func chanceWithOvertime(of team: Selection) -> Double? {
    guard bet.hasDraw, team != .draw else { return nil }
    return impliedChance(of: team).map { $0 + (impliedChance(of: .draw) ?? 1 - prices.impliedTotal) / 2 }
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

  /// The row may have been shown under the names of any of its members, or under the fullest of them.
  fileprivate func isSwapped(_ slot: Slot, against shown: Teams) -> Bool? {
    let fullest = namedFixture(at: slot).map { [$0.teams] } ?? []
    let all = fullest + membersOrSelf(at: slot).map { $0.fixture.teams.swapped(if: $0.isSwapped) }
    return all.lazy.compactMap { Sides(of: $0, after: shown).isSwapped }.first
  }
}
