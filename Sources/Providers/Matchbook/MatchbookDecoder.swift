import OddsFormats

/// Reads Matchbook's events, alone or in a list.
struct MatchbookDecoder: VenueDecoder {
  static let title = "Matchbook"
  static let book = Book("matchbook")
  static let sports: [Int64: String] = [
    1: "american football", 3: "baseball", 4: "basketball", 6: "ice hockey", 9: "tennis", 15: "soccer",
  ]

  var slate: Slate

  static func recognises(_ json: JSON) -> Bool {
    json["events"].isArray && json["per-page"].exists || isEvent(json["events"].first) || isEvent(json)
      || error(in: json) != nil
  }

  static func error(in json: JSON) -> String? { json["errors"].first["messages"].first.string }
  static func gameless(_ json: JSON) -> String? { nil }

  mutating func read(reply json: JSON) throws(Mistake) {
    if Self.isEvent(json) { return try read(event: json) }
    guard json["events"].isArray else { throw Mistake("not a list of Matchbook's events") }
    slate.page = Page(of: json["events"], total: json["total"])
    read(each: json["events"].elements, namedBy: "name") { decoder, event throws(Mistake) in
      try decoder.read(event: event)
    }
  }

  private static func isEvent(_ json: JSON) -> Bool { json["sport-id"].exists && json["in-running-flag"].exists }

  private mutating func read(event json: JSON) throws(Mistake) {
    guard let id = json["id"].matchID, let name = json["name"].name, let start = json["start"].instant else {
      throw Mistake("it has no id, name or start")
    }
    let markets = Array(json["markets"].elements)
    let isOutright = !markets.isEmpty && markets.allSatisfy { $0["market-type"].name?.hasPrefix("outright") == true }
    guard let matchup = Matchup(title: name), !isOutright else {
      if markets.contains(where: { $0["name"] == "Moneyline" || $0["name"] == "Match Odds" }) {
        throw Mistake("it does not name two sides")
      }
      slate.others.insert(id.description)
      return
    }
    let league = league(of: json)
    try slate.expect(league)

    let (home, away) = matchup.sides(isVisitorFirst: false)
    var game = try VenueGame(id: id, home: home, away: away, start: start, league: league)
    // It takes 2% in the UK and Ireland. The higher rate cannot show an arbitrage that is not there.
    game.fee = .onWinnings(0.04)
    let isOver = json["status"] == "closed" || json["status"] == "graded" || json["status"] == "paid"
    game.fixture.status = isOver ? .finished : json["in-running-flag"].bool == true ? .live : .scheduled
    if json["status"] == "suspended" { game.fixture.stoppage = .suspended }
    // An event holds all of its markets, so one that it lacks has gone.
    for market in Market.gameLines { game.cover(market) }
    game.cover(.yesNo, stat: Bet.bothToScore)

    // Only the name tells the full game from a half.
    let kinds: [String: Bet] = [
      Self.winner(among: markets, in: league): Bet(.moneyline), "Handicap": Bet(.spread), "Total": Bet(.total),
      "Both Teams To Score": Bet(.yesNo, stat: Bet.bothToScore),
    ]
    for market in markets {
      let title = market["name"].name?.withoutGameNumber ?? "unnamed"
      guard let kind = kinds[title] else {
        if market["runners"].elements.contains(where: { $0["prices"].first.exists }) { slate.unread.add(title) }
        continue
      }
      do { try MatchbookMarket(json: market, bet: kind).add(to: &game, isEventOpen: json["status"] == "open") } catch {
        slate.skip("\(title) of \(name)", because: error)
      }
    }
    slate.add(game)
  }

  /// Where a game goes on until it is won, "Match Odds" is another bet, on regular time.
  private static func winner(among markets: [JSON], in league: VenueLeague) -> String {
    let isPlayedOut = league.isAmerican || league.sport != "soccer" && markets.contains { $0["name"] == "Moneyline" }
    return isPlayedOut ? "Moneyline" : "Match Odds"
  }

  private func league(of event: JSON) -> VenueLeague {
    let tags = event["meta-tags"].elements
    let competitions = tags.filter { $0["type"] == "COMPETITION" }
    let competition = competitions.first { $0["url-name"].name == slate.asked?.name } ?? competitions.first
    let sport =
      event["sport-id"].integer.flatMap { Self.sports[$0] } ?? tags.first { $0["type"] == "SPORT" }?["name"].name
    return VenueLeague(
      competition?["url-name"].name ?? slate.asked?.name ?? sport ?? "", at: "matchbook",
      title: competition?["name"].name,
      sport: sport)
  }
}
