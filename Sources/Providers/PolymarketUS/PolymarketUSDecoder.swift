import OddsFormats

/// Reads the events of Polymarket US, which has its own order books and nothing in common with Polymarket's.
struct PolymarketUSDecoder: VenueDecoder {
  static let title = "Polymarket US"
  static let book = Book("polymarket_us")

  private static let stoppages: [String: Stoppage] = ["POST": .postponed, "CAN": .cancelled, "SUS": .suspended]

  var slate: Slate
  /// A source of games gathers none.
  private(set) var futures = PolymarketUSFutures()

  init(slate: Slate) { self.slate = slate }

  static func recognises(_ json: JSON) -> Bool {
    (Array(json["events"].elements) + [json["event"]]).contains {
      $0["markets"].first["marketSides"].isArray || $0["marketCounts"].isObject
    } || error(in: json) != nil || markets(in: json).first?["marketSides"].isArray == true || gameless(json) != nil
  }

  static func error(in json: JSON) -> String? {
    json["code"].integer != nil && json["details"].isArray ? json["message"].string : nil
  }

  static func gameless(_ json: JSON) -> String? {
    if json["marketData"]["marketSlug"].exists { return "an order book of Polymarket US, which names no game" }
    let markets = markets(in: json)
    return markets.first?["marketSides"].isArray == true && !markets.contains(where: PolymarketUSFuture.isRunner)
      ? "markets of Polymarket US without their events; its games are in replies of /v1/events" : nil
  }

  /// Of a reply that has them without their events.
  private static func markets(in json: JSON) -> [JSON] {
    json["market"].isObject ? [json["market"]] : Array(json["markets"].elements)
  }

  mutating func finish(into decoded: inout Decoded) {
    guard slate.asked == nil else { return }
    decoded.events += games.flatMap { $0.events(of: Self.book) }
    futures.all.append(to: &decoded)
  }

  mutating func read(reply json: JSON) throws(Mistake) {
    if json["event"].isObject { return try read(event: json["event"]) }
    if slate.asked == nil, case let markets = Self.markets(in: json), !markets.isEmpty {
      return read(futuresAmong: markets, areWhole: false)
    }
    guard json["events"].isArray else { throw Mistake("not a list of Polymarket US's events") }
    slate.page = Page(of: json["events"])
    read(each: json["events"].elements, namedBy: "slug") { decoder, event throws(Mistake) in
      try decoder.read(event: event)
    }
  }

  private mutating func read(futuresAmong markets: [JSON], areWhole: Bool) {
    futures.read(markets.filter(PolymarketUSFuture.isRunner), areWhole: areWhole, faults: &slate.faults)
    for market in markets where !PolymarketUSFuture.isRunner(market) { slate.others.insert(market["slug"].name ?? "") }
  }

  private mutating func read(event: JSON) throws(Mistake) {
    guard let slug = event["slug"].name, event["markets"].isArray else { throw Mistake("it has no slug or no markets") }
    let markets = event["markets"].elements.compactMap(PolymarketUSMarket.init)
    if slate.asked == nil, markets.isEmpty, event["markets"].elements.contains(where: PolymarketUSFuture.isRunner) {
      return read(futuresAmong: Array(event["markets"].elements), areWhole: true)
    }
    let otherTypes = event["markets"].elements.filter { PolymarketUSMarket($0) == nil }
      .map { $0["sportsMarketType"].name ?? "untyped" }
    let titled = event["title"].name.flatMap(Matchup.init(title:))
    let id = event["id"].matchID ?? MatchID(slug)
    // The reply of another type has brought it.
    let known = slate[id]?.fixture
    guard !markets.isEmpty || known != nil || titled != nil && !otherTypes.contains("futures") else {
      slate.others.insert(slug)
      return
    }
    if markets.isEmpty, slate.asked != nil, let type = otherTypes.first {
      throw Mistake("its markets are of types that were not asked for, such as \(type.quoted)")
    }
    // A slug reads "nfl-atl-gb-2030-09-24".
    let league = VenueLeague(String(slug.prefix { $0 != "-" }), at: "polymarket-us", sport: markets.first?.sport)
    try slate.expect(league)
    guard let start = event["startTime"].instant else { throw Mistake("it has no start") }
    // A total names no teams, and a title has only short names.
    let teams = Array(event["teams"].elements) + markets.flatMap(\.teams)
    guard
      let (home, away) = Self.sides(of: teams, league: league) ?? known.map({ ($0.teamA, $0.teamB) })
        ?? titled?.sides(isVisitorFirst: league.isAmerican)
    else {
      throw Mistake("it does not name two sides")
    }

    var game = try VenueGame(id: id, home: home, away: away, start: start, league: league)
    let isOver = event["ended"].bool == true || event["closed"].bool == true
    game.fixture.stoppage = event["period"].name.flatMap { Self.stoppages[$0] }
    game.fixture.status =
      isOver && game.fixture.stoppage == nil ? .finished : event["live"].bool == true ? .live : .scheduled
    if game.fixture.status == .finished {
      game.fixture.ending = event["period"].name.flatMap { EndingMark.marked($0, in: league.sport) }
    }
    for market in markets {
      do { try market.add(to: &game) } catch { slate.skip(market.json["slug"].name, because: error) }
    }
    for type in otherTypes { slate.unread.add(type) }
    slate.add(game)
  }

  private static func sides(of teams: [JSON], league: VenueLeague) -> (home: String, away: String)? {
    var seen = Set<String>()
    let names = teams.compactMap { $0["name"].name }.filter { seen.insert($0).inserted }
    guard names.count == 2 else { return nil }
    let homes = Set(teams.filter { $0["ordering"] == "home" }.compactMap { $0["name"].name })
    return Matchup(names[0], names[1]).sides(
      isVisitorFirst: homes.count == 1 ? homes.contains(names[1]) : league.isAmerican)
  }
}
