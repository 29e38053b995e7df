import OddsModel

/// What both Polymarkets call the futures of our table. They rename them often, and like titles are other bets, so a
/// title must be one of these and nothing more, but for its season and a word for the winner.
struct PolymarketTitle {
  let future: String
  /// That under which Polymarket lists it.
  let tag: String
  private let names: [Substring]
  /// Other sports use these too.
  private let vagueNames: [Substring]

  private init(_ future: String, tag: String, _ names: String, vague: String = "") {
    (self.future, self.tag) = (future, tag)
    (self.names, vagueNames) = (names.split(separator: " "), vague.split(separator: " "))
  }

  static let all = [
    Self("nba", tag: "nba", "nba probasketball"),
    Self("nfl", tag: "nfl", "nfl profootball superbowl nflsuperbowl biggame"),
    Self("mlb", tag: "mlb", "mlb mlbworldseries probaseball", vague: "worldseries"),
    Self("nhl", tag: "nhl", "nhl stanleycup nhlstanleycup"),
    Self("wnba", tag: "wnba", "wnba"),
    Self("ncaaf", tag: "cfb", "collegefootball collegefootballnational ncaafootball ncaafootballnational"),
    Self("ncaab", tag: "ncaa-basketball", "ncaabasketball mensncaabasketball", vague: "ncaatournament"),
    Self("ncaaw", tag: "cwbb", "womensncaabasketball", vague: "womensncaatournament"),
    Self("mls", tag: "mls", "mlscup"),
    Self("epl", tag: "epl", "epl englishpremierleague", vague: "premierleague"),
    Self("laliga", tag: "la-liga", "laliga"),
    Self("bundesliga", tag: "bundesliga", "", vague: "bundesliga"),
    Self("seriea", tag: "serie-a", "", vague: "seriea"),
    Self("ligue1", tag: "ligue-1", "ligue1 frenchligue1"),
    Self("ucl", tag: "ucl", "ucl uefachampionsleague", vague: "championsleague"),
    Self("uel", tag: "uel", "uel uefaeuropaleague europaleague"),
    Self("worldcup", tag: "fifa-world-cup", "fifaworldcup", vague: "worldcup"),
    Self("masters", tag: "golf", "pgatourmasters", vague: "masters masterstournament"),
    Self("pga", tag: "golf", "pgachampionship pgatourpgachampionship"),
    Self("usopen", tag: "golf", "usopengolf pgatourusopen", vague: "usopen"),
    Self("open", tag: "golf", "pgatouropenchampionship", vague: "open openchampionship"),
  ]

  /// It has no lasting names of its own for them, and its tags stand for games.
  static let names = Dictionary(
    uniqueKeysWithValues: all.compactMap { Future.named($0.future) }.map { ($0.name, $0.title) })

  /// How long before and after its usual day a season's future may end.
  private static let slack = (before: Interval.hours(60 * 24), after: Interval.hours(200 * 24))

  /// Nil unless the title and the day on which it `ends` agree on one season.
  static func future(titled title: String, tags: [String], ends: Instant) -> (future: Future, year: Int)? {
    var words = title.parts.filter { $0 != "the" }
    let year = CivilTime(ends).year
    guard let winner = words.lastIndex(where: ["winner", "champion"].contains) else { return nil }
    words.remove(at: winner)
    let seasons = [["\(year - 1)", "\(year)"], ["\(year - 1)", (year % 100).padded(2)], ["\(year)"]]
    if let season = seasons.lazy.compactMap({ words.firstRange(of: $0) }).first { words.removeSubrange(season) }
    let name = words.joined()[...]

    guard let known = all.first(where: { $0.names.contains(name) || $0.vagueNames.contains(name) }),
      let future = Future.named(known.future),
      known.names.contains(name) || tags.contains(known.tag) || tags.contains(future.sport),
      future.name != "worldcup" || year % 4 == 2
    else { return nil }
    let usual = CivilTime(year: year, month: future.month, day: future.day).instant(in: .utc)
    return (usual - slack.before...usual + slack.after).contains(ends) ? (future, year) : nil
  }
}
