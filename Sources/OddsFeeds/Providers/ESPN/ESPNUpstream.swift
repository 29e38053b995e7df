import OddsCore
import OddsFormats
import Wire

/// ESPN's scoreboard, which ESPN neither documents nor supports.
struct ESPNUpstream: Upstream {
  static let provider = Provider(
    name: "espn", summary: "schedule, live scores and one book's prices before the game; unofficial",
    leagues: [
      "nba": "basketball/nba", "nfl": "football/nfl", "mlb": "baseball/mlb", "nhl": "hockey/nhl", "epl": "soccer/eng.1",
      "wnba": "basketball/wnba", "ncaaf": "football/college-football", "ncaab": "basketball/mens-college-basketball",
      "mls": "soccer/usa.1", "laliga": "soccer/esp.1", "bundesliga": "soccer/ger.1", "seriea": "soccer/ita.1",
      "ucl": "soccer/uefa.champions",
    ],
    otherLeagues: "SPORT/LEAGUE, as in soccer/fra.1", base: "https://site.api.espn.com", make: ESPNUpstream.init)

  let source: Source
  let identity: String
  private(set) var plan = ConnectionPlan()

  private let scoreboard: Address
  private let options: NetworkOptions
  private let clock: any TimeSource

  @Sendable init(league: String, source: Source, base: Address, options: NetworkOptions, clock: any TimeSource)
    throws(Mistake)
  {
    let parts = league.split(separator: "/").map(String.init)
    guard parts.count == 2, !parts.contains("..") else {
      throw Mistake(unknown: "ESPN league", league, known: Self.provider.leagues.map(\.key))
    }
    let root = base.path == "/" ? base.appending("apis", "site", "v2", "sports") : base
    scoreboard = root.appending(parts[0], parts[1], "scoreboard")
    self.source = source
    identity = scoreboard.text
    self.options = options
    self.clock = clock
    plan.hasSocket = false
    plan.longestWait = .minutes(2)
  }

  /// With no date, ESPN gives its own current day or week, so the user's midnight does not come into it.
  func load() async throws(Failure) -> Snapshot {
    let response = try await options.client.ask(scoreboard)
    guard response.status != 400, response.status != 404 else {
      throw Failure("ESPN does not know this league (HTTP \(response.status)); see `oddstop sources`", isFinal: true)
    }
    var decoder = ESPNDecoder()
    let decoded = try response.decoded(by: &decoder, name: "ESPN", now: clock.now)
    if decoded.events.isEmpty, let problem = decoded.problems.first { throw Failure(problem) }
    let isInPlay = decoded.events.contains { $0.fixture?.status == .live }
    return Snapshot(decoded, nextPoll: options.interval ?? .seconds(isInPlay ? 20 : 60))
  }
}
