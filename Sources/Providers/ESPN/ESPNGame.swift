import OddsFormats

/// One game of ESPN's: its sides, its start, and how far it has got.
struct ESPNGame {
  private let json, event, home, away, status: JSON
  private let box: JSON?
  private let sport: String?

  init(_ json: JSON, in event: JSON, box: JSON?, sport: String?) throws(Mistake) {
    let sides = json["competitors"].elements.sorted { $0["homeAway"] == "home" && !($1["homeAway"] == "home") }
    guard sides.count == 2 else { throw Mistake("not a game of two sides") }
    self.json = json
    self.event = event
    self.box = box
    self.sport = sport
    home = sides[0]
    away = sides[1]
    status = (json["status"].exists ? json : event)["status"]
  }

  var codes: (home: String?, away: String?) { (home["team"]["abbreviation"].name, away["team"]["abbreviation"].name) }

  func fixture() throws(Mistake) -> Fixture {
    guard let teamA = Self.name(of: home), let teamB = Self.name(of: away) else {
      throw Mistake("not a game of two sides")
    }
    guard let start = json["date"].instant ?? event["date"].instant else { throw Mistake("no date") }
    var fixture = Fixture(teamA: teamA, teamB: teamB, start: start)
    fixture.sport = sport
    if (json["timeValid"].bool ?? event["timeValid"].bool) == false {
      fixture.start = Self.noon(ofEasternDayStarting: start)
      fixture.isDateOnly = true
      fixture.isStartGuessed = true
    }
    fixture.stoppage = stoppage
    guard stoppage != .postponed, stoppage != .cancelled else { return fixture }
    fixture.status = state["state"] == "in" ? .live : state["state"] == "post" ? .finished : .scheduled
    guard fixture.status != .scheduled else { return fixture }
    if let home = home["score"].name, let away = away["score"].name { fixture.score = "\(home)-\(away)" }
    if fixture.status == .live { fixture.clock = state["shortDetail"].name?.replacing(" - ", with: " ") }
    fixture.ending = fixture.status == .finished ? ending : nil
    if fixture.status == .finished { fixture.boxScore = box.flatMap { BoxScore(espn: $0, sport: sport) } }
    // A shoot-out's column need not be the one goal that it is worth.
    let isShotOut = fixture.ending == EndingMark.shootout || fixture.ending == EndingMark.penalties
    if isShotOut || addUp(periodScores) { fixture.periodScores = periodScores }
    // With no periods' scores, nothing else would show that a bet on regulation time can be settled.
    if sport == "ice hockey", fixture.status == .finished, fixture.periodScores.isEmpty, status["period"].integer == 3 {
      fixture.ending = fixture.ending ?? Ending.regulation.rawValue
    }
    return fixture
  }

  private var state: JSON { status["type"] }

  private var stoppage: Stoppage? {
    switch state["name"] {
    case "STATUS_POSTPONED": .postponed
    case "STATUS_CANCELED", "STATUS_ABANDONED": .cancelled
    case "STATUS_SUSPENDED", "STATUS_DELAYED", "STATUS_RAIN_DELAY": .suspended
    default: state["state"] == "post" && state["completed"].bool == false ? .postponed : nil
    }
  }

  /// A shoot-out follows overtime, so where both are marked it says more.
  private var ending: String? {
    let marks = [state["name"], state["detail"], state["shortDetail"], state["altDetail"]].compactMap(\.name)
    let endings = marks.compactMap { EndingMark.marked($0, in: sport) }
    let played = status["period"].smallCount.flatMap { $0 > 0 ? $0 : nil } ?? periodScores.count
    return endings.first { $0 != EndingMark.overtime } ?? endings.first
      ?? EndingMark.after(periods: played, of: json["format"]["regulation"]["periods"].smallCount, in: sport)
  }

  /// Empty unless all can be read.
  private var periodScores: [Score] {
    var (first, second) = (Self.linescores(of: home), Self.linescores(of: away))
    // The home side bats last, and not at all once it has won.
    if sport == "baseball", !second.isEmpty, first.count >= second.count - 1, first.count <= second.count {
      first = first.prefix(second.count - 1) + [first.dropFirst(second.count - 1).first.flatMap { $0 } ?? 0]
    }
    let scores = zip(first, second).compactMap { home, away in home.flatMap { home in away.map { Score(home, $0) } } }
    return scores.count == max(first.count, second.count) ? scores : []
  }

  /// Tennis scores its sets in games, and the match in sets.
  private func addUp(_ periods: [Score]) -> Bool {
    guard sport != "tennis", let home = home["score"].smallCount, let away = away["score"].smallCount else {
      return true
    }
    return periods.total == Score(home, away)
  }

  private static func linescores(of side: JSON) -> [Int?] {
    side["linescores"].elements.map { $0["value"].smallCount ?? $0["displayValue"].smallCount }
  }

  private static func name(of side: JSON) -> String? {
    [side["team"], side["athlete"], side["roster"]].compactMap { $0["displayName"].name }.first
  }

  /// ESPN puts a game with no time yet at midnight Eastern. Noon there is the same day in most of the world.
  private static func noon(ofEasternDayStarting midnight: Instant) -> Instant {
    [4, 5].contains(CivilTime(midnight).hour) ? midnight + .hours(12) : midnight
  }
}
