import OddsFormats
import Upstreams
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

  private static let keysOfMarkets = ["moneyline": "h2h", "spread": "spreads", "total": "totals"]
  /// It looks at each book about this often, so an older time is that of a suspended market.
  private static let longestLag = Interval.seconds(90)

  nonisolated let source: Source
  nonisolated let identity: String
  nonisolated let plan: ConnectionPlan

  /// A poll's requests by name: one for a league's games, or one for each future.
  private let addresses: [(name: String, address: Address)]
  private let isOfFutures: Bool
  /// One of the table's futures may be out of season, and then its key is unknown.
  private let mayBeAbsent: Bool
  private let sport: Address
  private let moreQuery: [(String, String)]
  private let key: String?
  private let usState: String?
  private let requester: HTTPClient
  private let clock: any TimeSource
  private let meter: CreditMeter

  @Sendable init(_ request: Provider.Request) {
    mayBeAbsent = !request.futures.isEmpty
    isOfFutures = mayBeAbsent || OddsAPIField.isFuture(key: request.league)
    let markets = (isOfFutures ? "outrights" : request[.markets] ?? "").split(separator: ",")
      .map { Self.keysOfMarkets[String($0)] ?? String($0) }
    let books = request[.bookmakers]?.split(separator: ",").map { Region.key(ofBook: $0.trimmed) ?? $0.trimmed }
    let scope = books.map { ("bookmakers", $0.joined(separator: ",")) } ?? ("regions", request[.regions] ?? "")
    let entries = scope.1.split(separator: ",").count
    let regions = request[.bookmakers] == nil ? entries : Region.count(forBooks: entries)
    // Decimal odds come rounded to two places, from which -265 could only be shown as -263.
    let format = request.options.odds == .american ? "american" : "decimal"
    let query = [scope, ("markets", markets.joined(separator: ",")), ("oddsFormat", format)]
    let root = request.root(usually: "v4")
    sport = root.appending("sports", request.league)
    let futures = request.futures.map { ($0.name, root.appending("sports", $0.name, "odds", query: query)) }
    let address = sport.appending("odds", query: query)
    addresses = futures.isEmpty ? [("odds", address)] : futures
    let props = Self.usualProps[String(request.league.prefix { $0 != "_" })] ?? []
    let more =
      request[.moreMarkets]?.split(separator: ",").map(\.trimmed) ?? ["alternate_spreads", "alternate_totals"] + props
    moreQuery = [scope, ("markets", more.joined(separator: ",")), ("oddsFormat", format)]
    meter = CreditMeter(
      on: request.options.credits, price: max(1, markets.count * regions) * addresses.count, isSlow: isOfFutures,
      reserve: request[.reserve].flatMap { Int($0) } ?? 0, interval: request.options.interval, clock: request.clock)
    var plan = ConnectionPlan()
    plan.coverage = Coverage(request.markets.filter { markets.contains(Self.keysOfMarkets[$0.rawValue] ?? "") })
    plan.meter = meter
    plan.longestWait = .minutes(5)
    plan.creditsForMoreBets = isOfFutures ? nil : more.count * regions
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

  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    var snapshot = Snapshot(Decoded())
    var cost: Int?
    var isPaidFor = false
    do throws(Failure) {
      defer { if let cost { meter.notePoll(costing: cost) } }
      for (name, address) in addresses {
        let response = try await poll.reply(name) { () throws(Failure) in try await askForOdds(address, adding: &cost) }
        guard !isOutOfSeason(response) else { continue }
        isPaidFor = isPaidFor || response.status == 200
        let part = try read(odds: response, at: poll.answeredAt ?? clock.wall)
        snapshot.decoded.append(part.decoded)
        snapshot.leftOut = snapshot.leftOut ?? part.leftOut
      }
    } catch {
      var failure = error
      // A reply that was paid for is not asked for again early, however useless it was.
      if isPaidFor { failure.retryAfter = meter.interval }
      throw failure
    }
    snapshot.note = meter.summary
    snapshot.lag = lag(of: snapshot.decoded.events, at: poll.answeredAt ?? clock.wall)
    return snapshot
  }

  func loadMoreBets(for match: MatchID, in poll: Poll) async throws(Failure) -> Snapshot {
    let address = sport.appending("events", match.description, "odds", query: moreQuery)
    let response = try await poll.reply(match.description) { () throws(Failure) in
      try await ask(address, costing: plan.creditsForMoreBets ?? 0)
    }
    if let refusal = Self.refusal(in: response) { throw refusal }
    var decoder = OddsAPIDecoder(at: poll.answeredAt ?? clock.wall, usState: usState)
    decoder.hasMoneyline = true
    return try read(response, by: decoder)
  }

  /// It has three days of them, for two credits.
  func results(on days: [Instant]) async throws(Failure) -> [Event] {
    guard !isOfFutures, days.contains(where: { clock.wall - $0 < .hours(3.5 * 24) }) else { return [] }
    let response = try await ask(sport.appending("scores", query: [("daysFrom", "3")]), costing: 2)
    if let refusal = Self.refusal(in: response) { throw refusal }
    return try read(response, by: OddsAPIDecoder(at: clock.wall)).decoded.events
  }

  /// How long ago it looked at the book that it has left longest.
  private func lag(of events: [Event], at now: Instant) -> Interval {
    let oldest = events.compactMap { if case .quote(_, let quote) = $0 { quote.time } else { nil } }.min()
    return min(max(now - (oldest ?? now), .zero), Self.longestLag)
  }

  /// `cost` is that of the poll so far, and stays nil while no reply tells of any.
  private func askForOdds(_ address: Address, adding cost: inout Int?) async throws(Failure) -> HTTPResponse {
    let price = max(1, meter.price / addresses.count)
    let response = try await ask(address, costing: price)
    if let refusal = Self.refusal(in: response) {
      cost = cost ?? 0
      if !isOutOfSeason(response) { throw refusal }
    }
    if response.status == 200 { cost = (cost ?? 0) + (response.credits("x-requests-last") ?? price) }
    return response
  }

  /// By its body, which is all that a shared poll keeps.
  private func isOutOfSeason(_ response: HTTPResponse) -> Bool {
    mayBeAbsent && OddsAPIDecoder.error(in: response.body).code == "UNKNOWN_SPORT"
  }

  private func read(odds response: HTTPResponse, at time: Instant) throws(Failure) -> Snapshot {
    do { return try read(response, by: OddsAPIDecoder(at: time, usState: usState)) } catch {
      throw Failure(error.cause, retryAfter: error.retryAfter ?? .seconds(2))
    }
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
    snapshot.leftOut = String(notes: [decoder.namesakes.summary, decoder.unread.summary], separator: "; ")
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
