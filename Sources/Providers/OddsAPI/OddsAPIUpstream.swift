import OddsFeeds
import OddsFormats
import Wire

/// The Odds API, polled within the key's budget of credits.
actor OddsAPIUpstream: Scorekeeper {
  /// What is fetched for a match beside its ladders, by the start of the sport's key.
  private static let usualProps = [
    "basketball": ["player_points", "player_rebounds", "player_assists"],
    "americanfootball": ["player_pass_yds", "player_rush_yds", "player_reception_yds"],
    "baseball": ["pitcher_strikeouts", "batter_hits", "batter_total_bases"],
    "icehockey": ["player_points", "player_shots_on_goal"],
  ]

  /// It looks at each book about this often, so an older time is that of a suspended market.
  private static let longestLag = Interval.seconds(90)

  nonisolated let source: Source
  nonisolated let identity: String
  nonisolated let plan: ConnectionPlan

  private let address: Address
  private let sport: Address
  private let moreQuery: [(String, String)]
  private let key: String?
  private let usState: String?
  private let requester: HTTPClient
  private let clock: any TimeSource
  private let meter: CreditMeter

  @Sendable init(_ request: Provider.Request) {
    let markets = (request[.markets] ?? "").split(separator: ",")
      .map { ["moneyline": "h2h", "spread": "spreads", "total": "totals"][$0] ?? String($0) }
    let books = request[.bookmakers]?.split(separator: ",").map { Region.key(ofBook: $0.trimmed) ?? $0.trimmed }
    let scope = books.map { ("bookmakers", $0.joined(separator: ",")) } ?? ("regions", request[.regions] ?? "")
    let entries = scope.1.split(separator: ",").count
    let regions = request[.bookmakers] == nil ? entries : Region.count(forBooks: entries)
    // Decimal odds come rounded to two places, from which -265 could only be shown as -263.
    let format = request.options.odds == .american ? "american" : "decimal"
    let query = [scope, ("markets", markets.joined(separator: ",")), ("oddsFormat", format)]
    let root = request.root(usually: "v4")
    sport = root.appending("sports", request.league)
    address = sport.appending("odds", query: query)
    let props = Self.usualProps[String(request.league.prefix { $0 != "_" })] ?? []
    let more =
      request[.moreMarkets]?.split(separator: ",").map(\.trimmed) ?? ["alternate_spreads", "alternate_totals"] + props
    moreQuery = [scope, ("markets", more.joined(separator: ",")), ("oddsFormat", format)]
    meter = CreditMeter(
      on: request.options.credits, price: max(1, markets.count * regions),
      reserve: request[.reserve].flatMap { Int($0) } ?? 0, interval: request.options.interval, clock: request.clock)
    var plan = ConnectionPlan()
    plan.coverage = Coverage(request.markets.filter { markets.contains($0 == .moneyline ? "h2h" : "\($0)s") })
    plan.meter = meter
    plan.longestWait = .minutes(5)
    plan.creditsForMoreBets = more.count * regions
    if let key = request.options.secret {
      plan.sharing = Sharing(address, options: request.options)
      plan.sharing?.moreBets = more.joined(separator: ",")
      plan.sharing?.account = root.text + " " + key
    }
    self.plan = plan
    source = request.source
    identity = address.text
    key = request.options.secret
    usState = request.options.usState
    requester = HTTPClient(settings: request.options.client)
    clock = request.clock
  }

  func close() async { await requester.close() }

  func load() async throws(Failure) -> Snapshot { try await load(Poll()) }

  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    let response = try await poll.reply("odds") { () throws(Failure) in try await askForOdds() }
    let time = poll.answeredAt ?? clock.wall
    do throws(Failure) {
      var snapshot = try read(response, by: OddsAPIDecoder(liveAt: time, usState: usState))
      snapshot.lag = lag(of: snapshot.decoded.events, at: time)
      return snapshot
    } catch {
      var failure = error
      // A reply that was paid for is not asked for again early, however useless it was.
      failure.retryAfter = response.status == 200 ? meter.interval : failure.retryAfter ?? .seconds(2)
      throw failure
    }
  }

  func loadMoreBets(for match: MatchID, in poll: Poll) async throws(Failure) -> Snapshot {
    let address = sport.appending("events", match.description, "odds", query: moreQuery)
    let response = try await poll.reply(match.description) { () throws(Failure) in
      try await ask(address, costing: plan.creditsForMoreBets ?? 0)
    }
    if let refusal = Self.refusal(in: response) { throw refusal }
    var decoder = OddsAPIDecoder(liveAt: poll.answeredAt ?? clock.wall, usState: usState)
    decoder.hasMoneyline = true
    return try read(response, by: decoder)
  }

  /// It has three days of them, for two credits.
  func results(on days: [Instant]) async throws(Failure) -> [Event] {
    guard days.contains(where: { clock.wall - $0 < .hours(3.5 * 24) }) else { return [] }
    let response = try await ask(sport.appending("scores", query: [("daysFrom", "3")]), costing: 2)
    if let refusal = Self.refusal(in: response) { throw refusal }
    return try read(response, by: OddsAPIDecoder(liveAt: clock.wall)).decoded.events
  }

  /// How long ago it looked at the book that it has left longest.
  private func lag(of events: [Event], at now: Instant) -> Interval {
    let oldest = events.compactMap { if case .quote(_, let quote) = $0 { quote.time } else { nil } }.min()
    return min(max(now - (oldest ?? now), .zero), Self.longestLag)
  }

  private func askForOdds() async throws(Failure) -> HTTPResponse {
    let response = try await ask(address, costing: meter.price)
    if let refusal = Self.refusal(in: response) {
      meter.notePoll(costing: 0)
      throw refusal
    }
    if response.status == 200 { meter.notePoll(costing: response.credits("x-requests-last") ?? meter.price) }
    return response
  }

  private func ask(_ address: Address, costing cost: Int) async throws(Failure) -> HTTPResponse {
    guard let key else {
      throw Failure("it needs a key: get a free one at https://the-odds-api.com and set ODDS_API_KEY", isFinal: true)
    }
    var request = address
    request.query = (address.query ?? "") + "&includeLinks=true&apiKey=" + Address.escaped(key)
    var response = try await meter.spend(cost) { [requester, request] () throws(Failure) in
      let response = try await requester.ask(request)
      return (response, left: response.credits("x-requests-remaining"))
    }
    // Whatever comes back may be shown or stored, and an error page can quote the request. A short key, which
    // is no real one, could be any part of a good reply.
    if response.status != 200 || key.count >= 16 { response.body.replace(key.utf8, with: "(key)".utf8) }
    return response
  }

  private func read(_ response: HTTPResponse, by decoder: OddsAPIDecoder) throws(Failure) -> Snapshot {
    var decoder = decoder
    let decoded = try response.decoded(by: &decoder, name: "The Odds API", now: clock.wall)
    if decoded.events.isEmpty, let problem = decoded.problems.first ?? decoder.leftOut {
      throw Failure(key.map { problem.replacing($0, with: "(key)") } ?? problem)
    }
    var snapshot = Snapshot(decoded, note: meter.summary)
    let leftOut = [decoder.namesakes.summary, decoder.unread.summary].compactMap { $0 }
    snapshot.leftOut = leftOut.isEmpty ? nil : leftOut.joined(separator: "; ")
    return snapshot
  }

  private static func refusal(in response: HTTPResponse) -> Failure? {
    guard (400..<500).contains(response.status), response.status != 429, response.status != 408 else { return nil }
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

extension HTTPResponse {
  fileprivate func credits(_ header: String) -> Int? {
    headers[header].flatMap { Double(plain: $0) }.map(Int.init(credits:))
  }
}
