import OddsModel

/// What the definition of a race, a tournament or another market of runners says.
struct BetfairField {
  private static let types: Set = [
    "WIN", "PLACE", "OTHER_PLACE", "EACH_WAY", "ANTEPOST_WIN", "WITHOUT_FAV", "WINNER", "TOURNAMENT_WINNER",
    "OUTRIGHT_WINNER", "ROUND_LEADER", "TOP_GOALSCORER", "PROMOTION", "RELEGATION",
  ]
  /// A horse that is only `PLACED`, each way, has neither won nor lost.
  private static let statuses: [String?: Field.Runner.Status] = [
    "WINNER": .won, "LOSER": .lost, "REMOVED": .removed, "REMOVED_VACANT": .removed,
  ]

  /// By their ids, and as yet without their names.
  let entries: [(id: Int64, runner: Field.Runner)]

  private let type: String
  private let winners: Int?
  private let isComplete: Bool
  private let divisor: Double?
  private let zone: Zone

  /// Nil for any other kind of market. The runners are in Betfair's order.
  init?(type: String, definition: JSON, runners: [(id: Int64, json: JSON)]) {
    guard Self.types.contains(type) || type.hasPrefix("TOP_") && type.hasSuffix("_FINISH"),
      definition["bettingType"].isNull || definition["bettingType"] == "ODDS"
    else { return nil }
    let isReconciled = definition["bspReconciled"].bool == true
    // A hidden horse holds no entry, but may yet be given one.
    entries = runners.filter { $0.json["status"].name != "HIDDEN" }.map { id, json in
      var runner = Field.Runner("", status: Self.statuses[json["status"].name] ?? .active)
      runner.factor = json["adjustmentFactor"].number.flatMap { (0...100).contains($0) ? $0 : nil }
      runner.removedAt = runner.status == .removed ? json["removalDate"].instant : nil
      runner.startingPrice = isReconciled ? json["bsp"].number.flatMap { Price($0) } : nil
      return (id, runner)
    }
    self.type = type
    winners = definition["numberOfWinners"].integer.flatMap { (1...Limits.runners).contains(Int($0)) ? Int($0) : nil }
    isComplete = definition["complete"].bool == true && entries.count == Array(definition["runners"].elements).count
    divisor = definition["eachWayDivisor"].number
    zone = Zone(betfair: definition["timezone"].name)
  }

  /// `game` has the market's start, status and sport.
  func fixture(like game: Fixture, of market: String, names: BetfairNames) throws(Mistake) -> Fixture {
    let runners = entries.map { id, runner in
      var runner = runner
      runner.name = names.runners[id] ?? "Runner \(id)"
      return runner
    }
    let isEachWay = type == "EACH_WAY"
    var field = try Field(runners, winners: winners, isComplete: isComplete, isEachWay: isEachWay)
    // It is a future, whose non-runners are not void.
    if type == "ANTEPOST_WIN" { field.settles = game.start }

    // A racing event is a whole meeting. A live stream names no race, but does give its course.
    let isRace = game.sport?.hasSuffix("racing") ?? (names.course != nil)
    let place = (isRace ? names.course : nil) ?? names.event
    let what =
      isRace
      ? "\(CivilTime(game.start, in: zone).clockText) \(terms)"
      : (isEachWay ? nil : names.market?.lowercased()) ?? terms
    var fixture = Fixture(
      title: "\(place ?? "Market \(market)") \(what)", field: field, start: game.start, league: place ?? game.league)
    fixture.sport = game.sport
    fixture.status = game.status
    return fixture
  }

  private var terms: String {
    switch (type, winners, divisor) {
    case ("PLACE", let places?, _), ("OTHER_PLACE", let places?, _): "place (\(places))"
    case ("TOP_N_FINISH", let places?, _): "top \(places) finish"
    case ("EACH_WAY", _, let divisor?): "each way 1/\(divisor.trimmed(2))"
    default: type.lowercased().replacing("_", with: " ")
    }
  }
}

extension Zone {
  /// Newer systems leave out these old names.
  private static let renamed = [
    "Australia/Queensland": "Australia/Brisbane", "Australia/NSW": "Australia/Sydney",
    "Australia/ACT": "Australia/Sydney", "Australia/Canberra": "Australia/Sydney",
    "Australia/Victoria": "Australia/Melbourne", "Australia/Tasmania": "Australia/Hobart",
    "Australia/North": "Australia/Darwin", "Australia/South": "Australia/Adelaide", "Australia/West": "Australia/Perth",
    "NZ": "Pacific/Auckland", "US/Eastern": "America/New_York", "US/Central": "America/Chicago",
    "US/Mountain": "America/Denver", "US/Pacific": "America/Los_Angeles", "CET": "Europe/Brussels",
    "Singapore": "Asia/Singapore", "Hongkong": "Asia/Hong_Kong", "Japan": "Asia/Tokyo",
  ]

  /// A region's name is opened as a path, so nothing else may pass for one.
  fileprivate init(betfair name: String?) {
    let name = name.map { Self.renamed[$0] ?? $0 } ?? ""
    let isRegion =
      name.first?.isUppercase == true && name.contains("/") && name.allSatisfy { $0.isAlphabetic || "/_-".contains($0) }
    self = isRegion ? .region(name) : .utc
  }
}
