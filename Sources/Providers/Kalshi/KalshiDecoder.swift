import OddsFormats

/// Reads Kalshi's lists of events and of markets, of games and futures, with the milestones that come beside them
/// and those games' scores.
struct KalshiDecoder: VenueDecoder {
  static let title = "Kalshi"
  static let book = Book("kalshi")

  private static let scoresPerRequest = 100

  var slate: Slate
  private var milestones: [MatchID: KalshiMilestone] = [:]
  /// By the ids of their milestones.
  private var scores: [String: KalshiScore] = [:]
  /// Those that came as bare markets, by their tickers.
  private var futures: [String: KalshiFuture] = [:]
  /// By Kalshi's id for a team.
  private var teamNames: [String: Set<String>] = [:]
  /// A saved reply is no older than the last change to its markets, and has no other time.
  private var lastChange = Instant.distantPast

  init(slate: Slate) { self.slate = slate }

  static func recognises(_ json: JSON) -> Bool {
    [json["events"].first, json["markets"].first, json["event"]].contains { $0["event_ticker"].isString }
      || json["cursor"].isString && (json["events"].isArray || json["markets"].isArray || json["milestones"].isArray)
      || json["live_datas"].isArray || error(in: json) != nil || gameless(json) != nil
  }

  static func error(in json: JSON) -> String? { json["error"]["code"].isString ? json["error"]["message"].string : nil }

  static func gameless(_ json: JSON) -> String? {
    if json["series"].oneOrMany.contains(where: { $0["fee_type"].exists && $0["ticker"].exists }) {
      return "a Kalshi series, which has no games"
    }
    if json["structured_targets"].isArray { return "Kalshi's list of teams and players, which has no games" }
    let isFrame = json["type"].isString && (json["sid"].exists || json["msg"]["sid"].exists)
    return isFrame ? "messages of Kalshi's socket, which name no games" : nil
  }

  var games: [VenueGame] {
    let isPaused = WeeklyPause.kalshi.holds(at: lastChange)
    return slate.games.map { listed in
      var listed = listed
      if !listed.fixture.isField { listed.isPaused = isPaused }
      guard let milestone = milestones[listed.id] else { return listed }
      let isCrossed =
        isTeam(milestone.homeTeam, named: listed.fixture.teamB)
        || isTeam(milestone.awayTeam, named: listed.fixture.teamA)
      var game = isCrossed ? listed.swapped : listed
      milestone.correct(&game.fixture)
      let knowsHome =
        isTeam(milestone.homeTeam, named: game.fixture.teamA) || isTeam(milestone.awayTeam, named: game.fixture.teamB)
      milestone.id.flatMap { scores[$0] }?.correct(&game.fixture, knowsHome: knowsHome)
      return game
    }
  }

  func scoreQueries(at now: Instant) -> [Polling.Query] {
    // A game may begin before its time.
    let begun = games.filter { $0.fixture.start <= now + .minutes(30) || $0.fixture.status != .scheduled }
    return begun.compactMap { milestones[$0.id]?.id }.map { ("milestone_ids", $0) }.batches(of: Self.scoresPerRequest)
  }

  mutating func read(reply json: JSON) throws(Mistake) {
    for milestone in json["milestones"].elements.compactMap(KalshiMilestone.init) {
      milestones[milestone.game] = milestone
    }
    // Markets come inside their events, or beside them.
    var loose = Dictionary(grouping: json["markets"].elements) { $0["event_ticker"].name ?? "" }
    if json["events"].isArray {
      slate.page = Page(of: json["events"], cursor: json["cursor"])
      read(each: json["events"].elements, namedBy: "event_ticker") { decoder, event throws(Mistake) in
        let beside = loose.removeValue(forKey: event["event_ticker"].name ?? "") ?? []
        try decoder.read(event["event_ticker"].name, event: event, markets: event["markets"].elements + beside)
      }
      read(markets: loose)
    } else if json["event"].isObject {
      let event = json["event"]
      try read(
        event["event_ticker"].name, event: event, markets: Array(event["markets"].elements) + json["markets"].elements)
    } else if json["markets"].isArray {
      if loose.isEmpty { slate.note("an empty list from Kalshi") }
      read(markets: loose)
    } else if json["live_datas"].exists {
      for data in json["live_datas"].elements { scores[data["milestone_id"].name ?? ""] = KalshiScore(data) }
      if milestones.isEmpty { slate.note("Kalshi's live scores, which name no teams") }
    } else if json["milestones"].isArray {
      slate.note("Kalshi's milestones, which have times but no prices")
    } else {
      throw Mistake("not a list of Kalshi's events or markets")
    }
  }

  /// By the tickers of their events.
  private mutating func read(markets events: [String: [JSON]]) {
    for (ticker, markets) in events.sorted(by: { $0.key < $1.key }) {
      do { try read(ticker.isEmpty ? nil : ticker, event: nil, markets: markets) } catch {
        slate.skip(ticker, because: error)
      }
    }
  }

  private mutating func read(_ text: String?, event: JSON?, markets: [JSON]) throws(Mistake) {
    guard let text else { throw Mistake("it has no ticker") }
    let markets = markets.map(KalshiMarket.init)
    // A series may promise a lower fee, but members report paying in full.
    let feeMultiplier = event?["fee_multiplier_override"].number ?? 1
    let title = event?["title"].name
    if let wanted = slate.asked?.futures, !wanted.isEmpty {
      // The series of the majors has every other tournament too.
      guard KalshiFuture.known(as: text).map(wanted.contains) == true else {
        if KalshiFuture.series(of: text) != KalshiFuture.golf { slate.unread.add(text) }
        return
      }
    } else if let ticker = KalshiTicker.ofSideBet(text) {
      let title = title ?? markets.lazy.compactMap(\.gameInRules).first
      return try read(game: ticker, title: title, markets: markets, feeMultiplier: feeMultiplier)
    } else if let ticker = KalshiTicker(text), isFullGame(ticker, title: title) {
      return try read(game: ticker, title: title, markets: markets, feeMultiplier: feeMultiplier)
    } else if slate.asked != nil {
      throw Mistake("its ticker is not that of a game")
    }
    guard var future = KalshiFuture(text, event: event, markets: markets, feeMultiplier: feeMultiplier) else {
      if markets.isEmpty { slate.others.insert(text) }
      for _ in markets { slate.unread.add(KalshiFuture.series(of: text)) }
      return
    }
    if event == nil { future.resume(after: futures[text]) }
    futures[text] = event == nil ? future : nil
    var game = try future.game()
    // A future that is left out must not pause the games beside it.
    game.isPaused =
      markets.compactMap { $0.json["updated_time"].instant }.max().map { WeeklyPause.kalshi.holds(at: $0) } == true
    slate.add(game)
  }

  private mutating func read(game ticker: KalshiTicker, title: String?, markets: [KalshiMarket], feeMultiplier: Double)
    throws(Mistake)
  {
    let league = VenueLeague(ticker.league, at: "kalshi", sport: markets.lazy.compactMap(\.team?.sport).first)
    try slate.expect(league)
    var event = try KalshiEvent(ticker, title: title, markets: markets, league: league)
    for market in markets {
      do { try event.add(market, feeMultiplier: feeMultiplier) } catch { slate.skip(market.ticker, because: error) }
      if let team = market.team, let name = event.teamName(of: market) { teamNames[team.id, default: []].insert(name) }
    }
    slate.add(event.game)
    lastChange = markets.compactMap { $0.json["updated_time"].instant }.reduce(lastChange, max)
  }

  /// The series of a half or of one team, such as `KXNBA1HSPREAD`, looks like that of another league.
  private func isFullGame(_ ticker: KalshiTicker, title: String?) -> Bool {
    let known = Provider.kalshi.leagues.map(\.value)
    if known.contains(ticker.league) || ticker.league == slate.asked?.name { return true }
    if known.contains(where: ticker.league.hasPrefix) { return false }
    let subject = Wording(title).text.split(separator: ": ").last ?? ""
    return ticker.market == .moneyline || subject == "Spread" || subject.hasPrefix("Total")
  }

  private func isTeam(_ id: String?, named name: String) -> Bool {
    id.flatMap { teamNames[$0] }?.contains(name) == true
  }
}
