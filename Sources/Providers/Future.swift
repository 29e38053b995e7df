import OddsModel

/// A title that several venues price. They are linked by this table, since like titles are seldom the same bet.
package struct Future: Equatable, Sendable {
  package let name: String
  let title: String
  /// Nil for one that belongs to none of `League.all`.
  let league: String?
  let sport: String
  /// The day by which it is usually settled.
  let month, day: Int

  package static let all = [
    Future(name: "nba", title: "NBA Champion", league: "nba", sport: "basketball", month: 6, day: 22),
    Future(name: "nfl", title: "Super Bowl Winner", league: "nfl", sport: "american football", month: 2, day: 14),
    Future(name: "mlb", title: "World Series Winner", league: "mlb", sport: "baseball", month: 11, day: 2),
    Future(name: "nhl", title: "Stanley Cup Winner", league: "nhl", sport: "ice hockey", month: 6, day: 24),
    Future(name: "wnba", title: "WNBA Champion", league: "wnba", sport: "basketball", month: 10, day: 31),
    Future(name: "ncaaf", title: "NCAAF Champion", league: "ncaaf", sport: "american football", month: 1, day: 25),
    Future(name: "ncaab", title: "NCAAB Champion", league: "ncaab", sport: "basketball", month: 4, day: 8),
    Future(name: "ncaaw", title: "NCAAW Champion", league: "ncaaw", sport: "basketball", month: 4, day: 7),
    Future(name: "mls", title: "MLS Cup Winner", league: "mls", sport: "soccer", month: 12, day: 18),
    Future(name: "epl", title: "Premier League Winner", league: "epl", sport: "soccer", month: 5, day: 31),
    Future(name: "laliga", title: "La Liga Winner", league: "laliga", sport: "soccer", month: 5, day: 31),
    Future(name: "bundesliga", title: "Bundesliga Winner", league: "bundesliga", sport: "soccer", month: 5, day: 23),
    Future(name: "seriea", title: "Serie A Winner", league: "seriea", sport: "soccer", month: 5, day: 31),
    Future(name: "ligue1", title: "Ligue 1 Winner", league: "ligue1", sport: "soccer", month: 5, day: 30),
    Future(name: "ucl", title: "Champions League Winner", league: "ucl", sport: "soccer", month: 6, day: 6),
    Future(name: "uel", title: "Europa League Winner", league: "uel", sport: "soccer", month: 5, day: 28),
    Future(name: "worldcup", title: "World Cup Winner", league: nil, sport: "soccer", month: 7, day: 20),
    Future(name: "masters", title: "Masters Winner", league: nil, sport: "golf", month: 4, day: 14),
    Future(name: "pga", title: "PGA Championship Winner", league: nil, sport: "golf", month: 5, day: 23),
    Future(name: "usopen", title: "US Open Golf Winner", league: nil, sport: "golf", month: 6, day: 21),
    Future(name: "open", title: "Open Championship Winner", league: nil, sport: "golf", month: 7, day: 21),
  ]

  /// From the first tee to the morning after the last round.
  private static let golfLasts = Interval.hours(4 * 24)

  /// How long before its usual day, and after it, a season may end.
  private static let earliestFinal = Interval.hours(10 * 24), latestFinal = Interval.hours(45 * 24)
  private static let suffix = "-futures"

  /// Those that stand for futures of no league.
  package static let words = ["golf"] + all.filter { $0.league == nil }.map(\.name)

  package static func named(_ name: String) -> Future? { all.first { $0.name == name } }

  /// The word for a league's futures, as in `nba-futures`.
  package static func word(for league: League) -> String { league.name + suffix }

  /// Those that a word stands for: a league's, the golf majors, or one of no league. A league's own name is its games.
  package static func all(named word: String) -> [Future] {
    let word = word.lowercased()
    return all.filter { future in
      future.league.map { word == $0 + suffix } ?? (word == future.name || word == "golf" && future.isGolf)
    }
  }

  /// The one that settles in `year`. Its start is the settling date, since polled prices give no signal once that has
  /// passed; golf is played without a break, so its start is the first round.
  func fixture(in year: Int, runners: [Field.Runner], settles stated: Instant?, mayGrow: Bool = false) throws(Mistake)
    -> Fixture
  {
    let settles = stated ?? usualDate(in: year)
    let league = league.flatMap(League.named)
    var field = try Field(runners, winners: 1, isComplete: !mayGrow && hasEveryTeam(runners))
    field.future = "\(name)-\(year)"
    field.settles = settles
    var fixture = Fixture(
      title: "\(year) \(title)", field: field,
      start: isGolf ? min(settles - Self.golfLasts, firstRound(in: year)) : settles,
      league: league?.title)
    fixture.sport = sport
    fixture.isStartGuessed = stated == nil || isGolf
    return fixture
  }

  /// By a time that may be that of its final or of its opening week. A league's season may end in the next year.
  func fixture(commencing time: Instant, runners: [Field.Runner]) throws(Mistake) -> Fixture {
    var year = CivilTime(time).year
    if league != nil, time > usualDate(in: year) + Self.latestFinal { year += 1 }
    guard !isGolf else { return try fixture(in: year, runners: runners, settles: time + Self.golfLasts) }
    let early = usualDate(in: year) - time
    var fixture = try fixture(in: year, runners: runners, settles: early < Self.earliestFinal ? time : nil)
    // The last rounds begin then, and a poll may fall within any of their games.
    if early < Self.latestFinal { (fixture.start, fixture.isStartGuessed) = (time, false) }
    return fixture
  }

  /// Venues leave themselves weeks to settle in, which may run into the next year.
  func year(nearest settles: Instant) -> Int {
    let year = CivilTime(settles).year
    return usualDate(in: year) - settles > .hours(24 * 240) ? year - 1 : year
  }

  var majorLeague: MajorLeague? { MajorLeague(sport: sport, league: league.flatMap(League.named)?.title) }

  private var isGolf: Bool { sport == "golf" }

  private func usualDate(in year: Int) -> Instant {
    CivilTime(year: year, month: month, day: day, hour: 12).instant(in: .utc)
  }

  /// A major ends on the last Sunday by its usual day. Time is counted from a Thursday, which is when it begins.
  private func firstRound(in year: Int) -> Instant {
    let week = Interval.hours(7 * 24).microseconds
    return Instant(microseconds: (usualDate(in: year) - .hours(3 * 24)).microseconds / week * week)
  }

  private func hasEveryTeam(_ runners: [Field.Runner]) -> Bool {
    guard let major = majorLeague else { return false }
    let named = Set(runners.compactMap { Franchise(named: $0.name, in: major)?.fullName })
    return named.count == Franchise.all.count { $0.league == major }
  }
}

extension Fixture {
  /// Of a future that is not in the table, so that nothing says that it has all its runners.
  init(future title: String, runners: [Field.Runner], isExclusive: Bool, settles: Instant, league: League?)
    throws(Mistake)
  {
    var field = try Field(runners, winners: isExclusive ? 1 : nil, isComplete: false)
    field.settles = settles
    self.init(title: title, field: field, start: settles, league: league?.title)
    sport = league?.sport
  }
}
