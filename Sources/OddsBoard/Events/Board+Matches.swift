import Linking
import OddsModel

/// Matches coming, changing and going.
extension Board {
  /// A pipe never says that a match has gone, so one that is over is dropped after this long.
  private static let finishedMatchesStay = Interval.minutes(10)

  /// No game is still in play this long after its start, so one that is listed again has truly been put off.
  private static let longestGame = Interval.hours(12)

  /// The match's row, which is a new one if it has none. Nil on a full board.
  mutating func claimSlot(for key: MatchKey, isListing: Bool) -> Slot? {
    if let slot = rows.slot(of: key) { return slot }
    // The matches of a file's quotes may all be in the next file, so those give way only to a real match.
    if isListing ? rows.orphanCount > 0 && rows.isFull : timekeeping == .wall && rows.orphanCount >= Limits.orphans {
      for slot in rows.slots where !rows[slot].isListed { expire(rows[slot].key, at: slot) }
    }
    guard !rows.isFull else {
      tally.refused += 1
      return nil
    }
    var listing = Listing(key)
    listing.isUnfollowed = sources[key.source].followed?.contains(key.id) == false
    return rows.add(listing)
  }

  mutating func take(_ given: Fixture, as key: MatchKey) {
    guard claimSlot(for: key, isListing: true) != nil else { return }
    var fixture = given.withFullNames
    fixture.provenance = max(fixture.provenance, sources[key.source].source.provenance)
    sources[key.source].listedProvenance = max(sources[key.source].listedProvenance, fixture.provenance)
    keepPassedStart(in: &fixture, of: key)
    leaveRow(key, ifItDiffersFrom: fixture)
    guard let slot = rows.slot(of: key) else { return }
    rows[slot][key.source].givenTeams = given.teams
    list(fixture, as: key, at: slot)
  }

  mutating func update(_ key: MatchKey, with progress: Progress) {
    guard let slot = rows.slot(of: key), var fixture = rows[slot][key.source].fixture else {
      tally.strangers += 1
      return
    }
    fixture.apply(progress)
    list(fixture, as: key, at: slot)
  }

  mutating func remove(_ key: MatchKey) {
    leaveRow(key)
    guard let slot = rows.slot(of: key) else { return }
    announce(.removed(key, into: nil), at: slot)
    announce(.relisted(key, lostLink: false), at: slot)
    let listing = rows.remove(key, from: slot)
    if listing.fixture != nil { sources[key.source].matches -= 1 }
    for held in listing.quotes.all { books.removeQuote(of: held.quote.book) }
  }

  mutating func drop(_ key: MatchKey, at slot: Slot, after interval: Interval) {
    let wasDue = exchange(&rows[slot][key.source].dropsAt, with: now + interval) != .distantFuture
    if !wasDue { deadlines.insert(Deadline(time: now + interval, key: key)) }
  }

  /// Meets each deadline at its own time, so the result does not depend on how often the clock is read.
  mutating func advance(to time: Instant) {
    while !timekeeping.isStopped, let due = deadlines.least, due.time <= time + shift {
      _ = deadlines.popLeast()
      clock = max(clock, due.time - shift)
      guard let slot = rows.slot(of: due.key) else { continue }
      let dropsAt = rows[slot][due.key.source].dropsAt
      if dropsAt <= now {
        expire(due.key, at: slot)
      } else if dropsAt != .distantFuture {
        deadlines.insert(Deadline(time: dropsAt, key: due.key))
      }
    }
    clock = max(clock, time)
  }

  /// Takes the row's fixture afresh from its members.
  mutating func describe(_ slot: Slot) {
    let (old, oldStart) = (rows[slot].fixture, rows[slot].earliestStart)
    let members = membersOrSelf(at: slot)
    rows.describe(slot, by: members)
    findBooksBehind(at: slot)
    guard let new = rows[slot].fixture, new != old || rows[slot].earliestStart != oldStart else { return }
    if let field = new.field { rows[slot].past.reduceOpenings(from: old?.field, to: field) }
    // What a new score means depends on whether it came live.
    let isLive = members.contains { sources[$0.key.source].isLive }
    let hasPlayEvent = rows[slot].followPlay(from: old, isLive: isLive, at: now)
    announce(old?.start == new.start ? .described : .placed, at: slot)
    guard rows[slot].quoteCount > 0 else { return }
    // Quotes that came before their match have been waiting to be passed on.
    announce(old == nil || hasPlayEvent || old?.stoppage != new.stoppage ? .trusted : .repriced(nil), at: slot)
  }

  /// A poll sometimes moves the start of a game that is on, which would pass its prices off as those before play.
  private func keepPassedStart(in new: inout Fixture, of key: MatchKey) {
    guard let slot = rows.slot(of: key), let old = rows[slot][key.source].fixture, old.statesStart, !old.isOver,
      (old.start..<old.start + Self.longestGame).contains(now), new.start - old.start > Self.startSlack,
      Sides(of: new, after: old) != .anotherGame,
      sources[key.source].isPolled || rows[slot][key.source].quotes.contains(where: { $0.flags.contains(.polled) }),
      !([new] + rows[slot].listings.compactMap(\.fixture)).contains(where: \.isPutOff)
    else { return }
    (new.start, new.isDateOnly, new.isStartGuessed) = (old.start, false, false)
    if new.status == .scheduled { new.status = old.status }
  }

  private mutating func list(_ fixture: Fixture, as key: MatchKey, at slot: Slot) {
    let source = sources[key.source]
    let old = rows[slot][key.source].fixture
    let sides = old.map { Sides(of: fixture, after: $0) } ?? .same
    var new = fixture
    new.isClosed = new.status == .finished && (new.isClosed || source.isLive)
    new.hasDraw = new.hasDraw || old?.hasDraw == true && sides != .anotherGame
    rows[slot][key.source].generation = source.generation
    guard old != new else { return }

    willChange(at: slot)
    if sides != .same { followTeams(sides, of: key.source, at: slot) }
    if let old { rows[slot].followScore(of: key.source, from: old, to: new) } else { sources[key.source].matches += 1 }
    rows[slot][key.source].fixture = new
    if old?.isOver != true || !new.isOver { rows[slot][key.source].dropsAt = .distantFuture }
    if old?.isOver != true, new.isOver, source.source.kind == .pipe {
      drop(key, at: slot, after: Self.finishedMatchesStay)
    }
    let oldSport = rows[slot].sport
    describe(slot)
    if old == nil || rows[slot].sport != oldSport, rows[slot].quoteCount > 0 { refile(at: slot) }
    announce(.relisted(key, lostLink: false), at: slot)
    // A runner that is listed anew may go by another name in its row.
    let hasOtherRunners = old?.field?.runners.map(\.name) != new.field?.runners.map(\.name)
    if sides != .same || hasOtherRunners && rows[slot].isLinked { announce(.replaced, at: slot) }
    if rows[slot].isLinked, old?.stoppage != new.stoppage { announce(.trusted, at: slot) }
  }

  /// Quotes belong to teams, not to places.
  private mutating func followTeams(_ sides: Sides, of source: SourceID, at slot: Slot) {
    assert(!rows[slot].isLinked)
    tally.renamed += 1
    guard sides == .anotherGame else {
      rows[slot][source].swapSides()
      return rows[slot].past.swapSides()
    }
    if rows[slot].quoteCount > 0 { tally.displaced += 1 }
    removeQuotes(of: source, at: slot) { _ in true }
    rows[slot][source].hasQuotedDraw = false
    rows[slot][source].threeWayBooks = []
    rows[slot][source].depth = nil
    rows[slot][source].lastOffers = [:]
    rows[slot].forgetPlayers(of: source)
    rows[slot].past = Past()
    rows[slot].play = nil
  }

  /// Removes a match whose time is up, or whose listing never came.
  private mutating func expire(_ key: MatchKey, at slot: Slot) {
    if !rows[slot].isListed { tally.abandoned += 1 }
    remove(key)
  }
}

extension Fixture {
  /// Postponed, or held up before play has begun.
  fileprivate var isPutOff: Bool { stoppage == .postponed || stoppage == .suspended && status == .scheduled }
}
