import OddsFormats
import Upstreams
import Wire

/// ESPN's scoreboard, which ESPN neither documents nor supports.
struct ESPNUpstream: Scorekeeper {
  /// Without a group, which is a division, a college league lists only a few of its games.
  private static let groups = [
    "mens-college-basketball": "50", "womens-college-basketball": "50", "college-football": "80",
  ]
  private static let waitAfterRefusal = Interval.minutes(30)

  let source: Source
  let identity: String
  private(set) var plan = ConnectionPlan()

  private let league, scoreboard: Address
  private let group: [(String, String)]
  private let sport: String
  private let client: VenueClient
  private let interval: Interval?
  private let clock: any TimeSource

  @Sendable init(_ request: Provider.Request) throws(Mistake) {
    let parts = request.league.split(separator: "/").map(String.init)
    guard parts.count == 2, !parts.contains("..") else {
      throw Mistake(unknown: "ESPN league", request.league, known: Provider.espn.leagues.map(\.key))
    }
    let root = request.root(usually: "apis", "site", "v2", "sports")
    group = Self.groups[parts[1]].map { [("groups", $0)] } ?? []
    league = root.appending(parts[0], parts[1])
    scoreboard = league.appending("scoreboard", query: group)
    sport = League.usualName(ofSport: parts[0])
    source = request.source
    identity = scoreboard.text
    client = VenueClient(request)
    interval = request.options.interval
    clock = request.clock
    plan.sharing = client.sharing(scoreboard, options: request.options)
    plan.longestWait = .minutes(2)
    // It has scores for many leagues that it has no prices for.
    plan.coverage = Coverage(request.known == nil || sport == "tennis" ? [] : request.markets, lastsInPlay: false)
  }

  func close() async { await client.close() }

  /// With no date, ESPN gives its own current day or week, so the user's midnight does not come into it.
  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    let decoded = try read(scoreboard: await client.ask(scoreboard, named: "scoreboard", in: poll))
    let isInPlay = decoded.events.contains { $0.fixture?.status == .live }
    return Snapshot(decoded, nextPoll: interval ?? .seconds(isInPlay ? 20 : 60))
  }

  var listsWholeDays: Bool { true }

  func results(on days: [Instant]) async throws(Failure) -> [Event] {
    var events: [Event] = []
    for day in days {
      let date = CivilTime(day, in: .newYork).dateText.filter(\.isNumber)
      let address = league.appending("scoreboard", query: group + [("dates", date)])
      events += try read(scoreboard: await client.ask(address)).events
    }
    return events
  }

  func boxScore(of match: MatchID) async throws(Failure) -> [Event] {
    try read(await client.ask(league.appending("summary", query: [("event", match.description)]))).0.events
  }

  private func read(scoreboard response: HTTPResponse) throws(Failure) -> Decoded {
    let (decoded, isScoreboard) = try read(response)
    guard isScoreboard else { throw Failure("ESPN's reply is no scoreboard") }
    return decoded
  }

  private func read(_ response: HTTPResponse) throws(Failure) -> (Decoded, isScoreboard: Bool) {
    guard response.status != 400, response.status != 404 else {
      throw Failure("ESPN does not know this league (HTTP \(response.status)); see `oddstop sources`", isFinal: true)
    }
    guard response.status != 403 else {
      throw client.refused("ESPN refuses to answer oddstop (HTTP 403)", for: Self.waitAfterRefusal)
    }
    var decoder = ESPNDecoder(sport: sport)
    let decoded = try response.decoded(by: &decoder, name: "ESPN", now: clock.wall)
    if decoded.events.isEmpty, let problem = decoded.problems.first { throw Failure(problem) }
    return (decoded, decoder.hasReadScoreboard)
  }
}
