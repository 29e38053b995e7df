import OddsCore
import OddsFormats
import Wire

/// The Odds API, polled within a budget of credits.
actor OddsAPIUpstream: Upstream {
  static let provider = Provider(
    name: "oddsapi", summary: "many bookmakers: moneyline, spreads and totals", keyVariable: "ODDS_API_KEY",
    leagues: [
      "nba": "basketball_nba", "nfl": "americanfootball_nfl", "mlb": "baseball_mlb", "nhl": "icehockey_nhl",
      "epl": "soccer_epl",
      "wnba": "basketball_wnba", "ncaaf": "americanfootball_ncaaf", "ncaab": "basketball_ncaab",
      "mls": "soccer_usa_mls",
      "laliga": "soccer_spain_la_liga", "bundesliga": "soccer_germany_bundesliga", "seriea": "soccer_italy_serie_a",
      "ucl": "soccer_uefa_champs_league",
    ],
    otherLeagues: "any of its sport keys, or upcoming", base: "https://api.the-odds-api.com", make: OddsAPIUpstream.init
  )

  nonisolated let source: Source
  nonisolated let identity: String
  nonisolated let plan: ConnectionPlan

  private let address: Address
  private let key: String?
  private let options: NetworkOptions
  private let clock: any TimeSource
  private var budget: CreditBudget

  @Sendable init(sport: String, source: Source, base: Address, options: NetworkOptions, clock: any TimeSource) {
    let markets = (options.markets ?? "h2h,spreads,totals").split(separator: ",")
      .map { ["moneyline": "h2h", "spread": "spreads", "total": "totals"][$0] ?? String($0) }
    let scope = options.bookmakers.map { ("bookmakers", $0) } ?? ("regions", options.regions ?? "us")
    let entries = scope.1.split(separator: ",").count
    address = (base.path == "/" ? base.appending("v4") : base)
      .appending(
        "sports", sport, "odds", query: [scope, ("markets", markets.joined(separator: ",")), ("oddsFormat", "decimal")])
    budget = CreditBudget(
      cost: markets.count * (options.bookmakers == nil ? entries : (entries + 9) / 10), reserve: options.reserve,
      chosenInterval: options.interval)
    var plan = ConnectionPlan()
    plan.hasSocket = false
    plan.isMetered = true
    plan.longestWait = .minutes(5)
    self.source = source
    identity = address.text
    self.plan = plan
    key = options.oddsAPIKey
    self.options = options
    self.clock = clock
  }

  func load() async throws(Failure) -> Snapshot {
    guard let key else {
      throw Failure("it needs a key: get a free one at https://the-odds-api.com and set ODDS_API_KEY", isFinal: true)
    }
    if let remaining = budget.remaining, budget.isAtReserve {
      throw Failure("stopped with \(remaining) credits left; lower --reserve to spend them", isFinal: true)
    }
    var request = address
    request.query = (address.query ?? "") + "&apiKey=" + Address.escaped(key)
    var response = try await options.client.ask(request)
    // Whatever comes back may be shown or stored, and an error page can quote the request.
    if response.status != 200 { response.body.replace(key.utf8, with: "(key)".utf8) }
    budget.update(from: response.headers)
    if (400..<500).contains(response.status), response.status != 429, response.status != 408 {
      throw Self.refusal(response)
    }
    var decoder = OddsAPIDecoder(now: clock.now)
    do throws(Failure) {
      let decoded = try response.decoded(by: &decoder, name: "The Odds API", now: clock.now)
      if decoded.events.isEmpty, let problem = decoded.problems.first ?? decoder.leftOut {
        throw Failure(problem.replacing(key, with: "(key)"))
      }
      return Snapshot(decoded, note: budget.summary, nextPoll: budget.interval)
    } catch {
      var failure = error
      // A reply that was paid for is not asked for again early, however useless it was.
      failure.retryAfter = response.status == 200 ? budget.interval : failure.retryAfter ?? .seconds(2)
      throw failure
    }
  }

  private static func refusal(_ response: HTTPResponse) -> Failure {
    let (code, message) = OddsAPIDecoder.error(in: response.body)
    let cause =
      switch code {
      case "OUT_OF_USAGE_CREDITS": "the credits are used up, though the key is good; they return when the plan renews"
      case "INVALID_KEY", "MISSING_KEY", "DEACTIVATED_KEY": "the key was refused (\(code ?? "")); check ODDS_API_KEY"
      default: "\(message ?? "refused") (\(code ?? "HTTP \(response.status)"))"
      }
    return Failure(cause, isFinal: true)
  }
}
