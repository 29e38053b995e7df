import Analysis
import Linking

/// A leg in words, whose game has not been found.
package struct LooseLeg: Equatable, Sendable {
  /// Teams that play once a week are bet on that long before.
  package static let week = Interval.hours(7 * 24)
  /// A game that began no longer ago may still have been on.
  fileprivate static let longestGame = Interval.hours(5)

  let bet: Int64
  let place: Int
  let placed: Instant
  let book: Book
  package let leg: LedgerLeg

  /// When its game may have started.
  package var span: ClosedRange<Instant> {
    guard let start = leg.clues.start else { return placed - Self.longestGame...placed + Self.week }
    return start - .hours(20)...start + (leg.clues.isDateOnly ? Self.week : .hours(20))
  }
}

/// The game and the selection that a leg's words mean.
package struct Finding: Equatable, Sendable {
  let loose: LooseLeg
  let game: NotedPick
}

extension LedgerEntry {
  package var looseLegs: [LooseLeg] {
    legs.indices.filter { legs[$0].game == nil && legs[$0].kind != .parlay }.map {
      LooseLeg(bet: id, place: $0, placed: placed, book: book, leg: legs[$0])
    }
  }

  /// Nothing, where the leg has changed since.
  mutating func take(_ finding: Finding) {
    guard looseLegs.contains(finding.loose) else { return }
    let place = finding.loose.place
    legs[place].put(on: finding.game)
    if legs[place].result == .open { legs[place].remark = nil }
  }
}

/// From words to a game. Doubt means no link, since the bet would be settled by it.
extension PricedBoard {
  private typealias Meaning = (slot: Slot, fixture: Fixture, reading: LooseReading)

  /// With `listsWholeDays`, no game of the league is missing from the days of the legs' spans.
  package func findings(of legs: [LooseLeg], listsWholeDays: Bool = false) -> [Finding] {
    let games = board.slots.filter { board[$0].fixture.map { $0.provenance != .simulated } == true }
      .sorted(by: board.startsEarlier)
    return legs.compactMap { loose in
      let first = games.partitionPoint { board[$0].start >= loose.span.lowerBound }
      let near = games[first...].prefix { board[$0].start <= loose.span.upperBound }
      guard !near.isEmpty,
        let words = LooseWords(loose.leg.words, event: loose.leg.clues.event, price: loose.leg.price, on: board)
      else {
        return nil
      }
      let meanings = near.compactMap { slot -> Meaning? in
        guard let reading = words.reading(at: slot, on: self), let fixture = board.namedFixture(at: slot),
          loose.mayBe(on: fixture, named: reading.naming)
        else { return nil }
        return (slot, fixture, reading)
      }
      return meaning(of: loose, among: meanings, listsWholeDays: listsWholeDays).flatMap { finding(of: loose, as: $0) }
    }
  }

  /// `all` are in order of their starts.
  private func meaning(of loose: LooseLeg, among all: [Meaning], listsWholeDays: Bool) -> Meaning? {
    func only(_ meanings: [Meaning]) -> Meaning? {
      meanings.allSatisfy { $0.fixture.isSwapped(asGameOf: meanings[0].fixture) != nil } ? meanings.first : nil
    }
    func isWeekly(_ meaning: Meaning) -> Bool {
      meaning.reading.naming == .game && meaning.fixture.competition.isWeekly
    }
    if let start = loose.leg.clues.start {
      let onTime = all.filter { $0.fixture.isPlayed(at: start, isDateOnly: loose.leg.clues.isDateOnly) }
      // A log's date may be the day on which the bet was placed.
      return only(onTime.isEmpty && loose.leg.clues.isDateOnly ? all.filter(isWeekly) : onTime)
    }
    guard let next = all.first else { return nil }
    if isWeekly(next) { return only(all) }
    // No team plays again within this, so no earlier game can be missing.
    let sport = next.fixture.competition.sport
    let reach = listsWholeDays && sport != .soccer ? LooseLeg.week : .hours(sport == .americanFootball ? 90 : 14)
    guard next.fixture.start >= loose.placed, next.fixture.start <= loose.placed + reach else { return nil }
    return only(all.filter { !$0.fixture.hasMoved(from: next.fixture) })
  }

  private func finding(of loose: LooseLeg, as meaning: Meaning) -> Finding? {
    let clues = loose.leg.clues
    var pick = meaning.reading.pick
    if !pick.bet.hasDraw, let price = loose.leg.price {
      pick = self.pick(meaning: pick, from: loose.book, priced: price, at: meaning.slot)
    }
    guard var (game, _) = noted(pick, from: loose.book, priced: loose.leg.price, at: meaning.slot) else { return nil }
    if meaning.reading.pick.bet.hasDraw { (game.pick.bet.hasDraw, game.offering) = (true, .threeWay) }
    game.fixture.league = game.fixture.league ?? clues.league
    // Where a log has only the day, its noon says nothing of when the bet was placed.
    let isDuring = loose.placed > game.fixture.start && loose.placed < game.fixture.start + LooseLeg.longestGame
    game.isInPlay = isDuring && !game.fixture.isDateOnly && loose.placed != clues.start
    game.restsOnPlacing = clues.start == nil
    return Finding(loose: loose, game: game)
  }
}

extension Competition {
  /// Two teams do not meet twice within a week.
  var isWeekly: Bool { sport == .americanFootball || sport == .soccer }
}

extension LooseLeg {
  func mayBe(in competition: Competition) -> Bool {
    leg.clues.league.map { Competition(sport: nil, league: $0).merged(with: competition) != nil } ?? true
  }

  /// "Giants" alone is no team until the league is known.
  fileprivate func mayBe(on fixture: Fixture, named naming: LooseReading.Naming) -> Bool {
    let (league, competition) = (leg.clues.league, fixture.competition)
    guard mayBe(in: competition) else { return false }
    guard case .team(let name, let isExact) = naming else { return true }
    // A part of a college's name is often another college's.
    guard let major = competition.majorLeague else { return isExact || league != nil && competition.sport == .soccer }
    let leagues = MajorLeague(sport: nil, league: league) == nil ? MajorLeague.allCases : [major]
    return Franchise(named: name, in: major) != nil && leagues.count { Franchise(named: name, in: $0) != nil } == 1
  }
}

extension Instant {
  var isAheadOfUTC: Bool { CivilTime(self, in: .local).instant(in: .utc) > self }
}

extension Fixture {
  fileprivate func isPlayed(at time: Instant, isDateOnly: Bool) -> Bool {
    // East of Greenwich, an American evening is the next day, and a log may have either.
    if isDateOnly, time.isAheadOfUTC, start.localText(isDateOnly: true) == time.localText(isDateOnly: true) {
      return true
    }
    var own = self
    (own.start, own.isDateOnly) = (time, isDateOnly)
    return Game(own).likeness(to: Game(self)).map { isDateOnly || self.isDateOnly || $0.isOnTime } == true
  }
}
