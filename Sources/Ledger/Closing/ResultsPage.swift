import Analysis

/// What one source has answered about past days.
package struct ResultsPage {
  private var board: Board
  private let now: Instant

  package init(of source: Source, rules: PricingRules, at now: Instant) {
    board = Board(sources: [Source(name: source.name, kind: .file)], rules: rules)
    self.now = now
  }

  /// Its prices are of no use, as they are neither live nor known to be the close.
  package mutating func add(_ events: [Event]) {
    board.apply([.arrival(now, from: 0)] + events.filter { $0.fixture != nil })
  }

  package func findings(of legs: [LooseLeg], listsWholeDays: Bool) -> [Finding] {
    PricedBoard(board).findings(of: legs, listsWholeDays: listsWholeDays)
  }

  /// Only of the legs whose games it has.
  package func news(of legs: [FollowedLeg]) -> [MatchNews] {
    var watch = LedgerWatch()
    watch.watch(legs, on: PricedBoard(board))
    return watch.takeNews(on: PricedBoard(board))
  }

  /// The finished games that these legs have a player's prop on.
  package func gamesOfProps(among legs: [FollowedLeg]) -> [MatchID] {
    let slots = legs.filter { BetKind($0.bet, in: $0.game.fixture) == .prop }.compactMap { board.place(of: $0)?.slot }
    return Set(slots).sorted().filter { board[$0].status == .finished }.map { board[$0].key.id }
  }
}

/// The open legs of one league, and the days on which they were played.
package struct Unsettled {
  /// A run asks for no more.
  package static let mostDays = 120

  package private(set) var followed: [FollowedLeg] = []
  package private(set) var loose: [LooseLeg] = []
  /// There were legs whose days did not fit.
  package private(set) var isCut = false
  private var dayNumbers = Set<Int>()

  /// Legs on known games go first, and the latest of each kind.
  package init(
    among entries: [LedgerEntry], in league: Competition, at now: Instant, without skipped: Set<FollowedLeg.ID>,
    takesLoose: Bool
  ) {
    let open = entries.filter { $0.result == .open && !$0.isPractice }.sorted { $0.date.time > $1.date.time }
    for leg in open.flatMap(\.followedLegs) where leg.result == .open && !skipped.contains(leg.id) {
      let fixture = leg.game.fixture
      guard fixture.competition.merged(with: league) != nil, fixture.start < now else { continue }
      if admit(fixture.start...fixture.start, isDateOnly: fixture.isDateOnly) { followed.append(leg) }
    }
    for leg in open.flatMap(\.looseLegs) where takesLoose && leg.leg.result == .open {
      let clues = leg.leg.clues
      let isWeekly = clues.isDateOnly && league.isWeekly
      let span =
        clues.start.map {
          $0 - .hours(clues.isDateOnly && $0.isAheadOfUTC ? 24 : 0)...(isWeekly ? leg.span.upperBound : $0)
        } ?? leg.span
      guard leg.mayBe(in: league), span.lowerBound < now + .hours(clues.isDateOnly ? 12 : 0)
      else { continue }
      if admit(span.lowerBound...max(span.lowerBound, min(now, span.upperBound)), isDateOnly: clues.isDateOnly) {
        loose.append(leg)
      }
    }
  }

  /// Each as its noon in New York, by which ESPN and Kalshi count days.
  package var days: [Instant] {
    dayNumbers.sorted().map { Instant(microseconds: 0) + .hours(24 * Double($0) + 17) }
  }

  private mutating func admit(_ span: ClosedRange<Instant>, isDateOnly: Bool) -> Bool {
    let zone: Zone = isDateOnly ? .local : .newYork
    let all = dayNumbers.union(
      CivilTime(span.lowerBound, in: zone).dayNumber...CivilTime(span.upperBound, in: zone).dayNumber)
    if all.count > Self.mostDays { isCut = true } else { dayNumbers = all }
    return all.count <= Self.mostDays
  }
}

extension MatchNews {
  package var hasGame: Bool { !accounts.isEmpty }
}
