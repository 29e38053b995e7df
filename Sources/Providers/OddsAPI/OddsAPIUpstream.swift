import OddsCore
import OddsFeeds
import OddsFormats
import Wire

/// The Odds API, polled within a budget of credits.
actor OddsAPIUpstream: Upstream {
  nonisolated let source: Source
  nonisolated let identity: String
  nonisolated let plan: ConnectionPlan

  private let address: Address
  private let key: String?
  private let requester: HTTPClient
  private let clock: any TimeSource
  private var budget: CreditBudget

  @Sendable init(_ request: Provider.Request) {
    let markets = (request[.markets] ?? "").split(separator: ",")
      .map { ["moneyline": "h2h", "spread": "spreads", "total": "totals"][$0] ?? String($0) }
    let scope = request[.bookmakers].map { ("bookmakers", $0) } ?? ("regions", request[.regions] ?? "")
    let entries = scope.1.split(separator: ",").count
    let regions = request[.bookmakers] == nil ? entries : (entries + 9) / 10
    // Decimal odds come rounded to two places, from which -265 could only be shown as -263.
    let format = request.options.odds == .american ? "american" : "decimal"
    let query = [scope, ("markets", markets.joined(separator: ",")), ("oddsFormat", format)]
    let root = request.base.path == "/" ? request.base.appending("v4") : request.base
    address = root.appending("sports", request.league, "odds", query: query)
    budget = CreditBudget(
      cost: max(1, markets.count * regions), reserve: request[.reserve].flatMap { Int($0) } ?? 0,
      chosenInterval: request.options.interval)
    var plan = ConnectionPlan()
    plan.isMetered = true
    plan.longestWait = .minutes(5)
    self.plan = plan
    source = request.source
    identity = address.text
    key = request.options.secret
    requester = HTTPClient(settings: request.options.client)
    clock = request.clock
  }

  func close() async { await requester.close() }

  func load() async throws(Failure) -> Snapshot {
    guard let key else {
      throw Failure("it needs a key: get a free one at https://the-odds-api.com and set ODDS_API_KEY", isFinal: true)
    }
    if let remaining = budget.remaining, budget.isAtReserve {
      throw Failure("stopped with \(remaining) credits left; lower --reserve to spend them", isFinal: true)
    }
    var request = address
    request.query = (address.query ?? "") + "&apiKey=" + Address.escaped(key)
    var response = try await requester.ask(request)
    // Whatever comes back may be shown or stored, and an error page can quote the request.
    if response.status != 200 { response.body.replace(key.utf8, with: "(key)".utf8) }
    budget.update(from: response.headers)
    if (400..<500).contains(response.status), response.status != 429, response.status != 408 {
      throw Self.refusal(response)
    }
    var decoder = OddsAPIDecoder(liveAt: clock.wall)
    do throws(Failure) {
      let decoded = try response.decoded(by: &decoder, name: "The Odds API", now: clock.wall)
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
