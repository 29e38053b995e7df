import OddsCore
import OddsFormats

/// One game of Polymarket's Gamma API, with the tokens that stand for each side of its bets.
struct PolymarketGame {
  struct Bet {
    var market: Market
    var line = Line.zero
    var tokens = PerOutcome<String?>(all: nil)
    /// The best asks that came with the listing.
    var asks = PerOutcome<Double?>(all: nil)
    var fee: Double?
    var isOpen = true
    var isThreeWay = false

    /// Books have one line, and Polymarket many: its main one is the nearest to even money.
    fileprivate var lopsidedness: Double { (isOpen ? 0 : 2) + ((asks.teamA ?? 1) - (asks.teamB ?? 0)).magnitude }
  }

  let id: MatchID
  let fixture: Fixture
  let bets: [Bet]

  /// Nil for anything but a game between two sides. The league's order counts where the event itself names no home side.
  init?(event: JSON, markets: [JSON], leagueNamesAwayFirst: Bool) {
    let listings = markets.map(Listing.init)
    let winners = listings.filter { $0.json["sportsMarketType"] == "moneyline" || $0.isUntypedGame }
    let yesOrNo = winners.filter(\.isYesOrNo)
    let titled = (event["title"].name ?? "").split(separator: " vs. ").map(\.trimmed)
    let teams = event["teams"].elements.map {
      (names: [$0["name"].name, $0["alias"].name].compactMap { $0 }, isHome: $0["ordering"] == "home")
    }
    let named =
      winners.first { !$0.isYesOrNo }?.outcomes ?? (titled.count == 2 ? titled : teams.compactMap(\.names.first))
    // A game's side bets come as events of their own, which have markets but no winner.
    guard named.count == 2, !winners.isEmpty || markets.isEmpty && teams.count == 2,
      let id = event["id"].matchID ?? markets.first?["id"].matchID,
      let start = event["startTime"].instant ?? markets.lazy.compactMap({ $0["gameStartTime"].instant }).first
    else { return nil }

    // Every name that each side goes by, with the home side first.
    var sides = named.map { name in (teams.first { $0.names.contains(name) }?.names ?? []) + [name] }
    let home = teams.first(where: \.isHome)?.names ?? listings.lazy.compactMap(\.homeTeam).first.map { [$0] }
    let isAwayFirst =
      home.map { home in sides[1].contains(where: home.contains) }
      ?? (leagueNamesAwayFirst || event["sport"]["ordering"] == "away")
    if isAwayFirst { sides.reverse() }
    func side(_ name: String?) -> Outcome? {
      name.flatMap {
        sides[0].contains($0) ? .teamA : sides[1].contains($0) ? .teamB : $0.hasPrefix("Draw") ? .draw : nil
      }
    }

    var fixture = Fixture(teamA: sides[0][0], teamB: sides[1][0], start: start)
    fixture.league = event["sport"]["name"].name ?? event["series"].first["title"].name ?? event["seriesSlug"].name
    fixture.status =
      event["ended"].bool == true || event["closed"].bool == true
      ? .finished : event["live"].bool == true ? .live : .scheduled
    fixture.stoppage = event["period"] == "POST" ? .postponed : event["period"] == "CAN" ? .cancelled : nil
    let points = (event["score"].name ?? "").split(separator: "-")
    if points.count == 2, fixture.status != .scheduled {
      fixture.score = (isAwayFirst ? points.reversed() : points).joined(separator: "-")
    }

    var bets = listings.compactMap { $0.bet(side: side) }
    if !yesOrNo.isEmpty {
      var bet = Bet(market: .moneyline, isThreeWay: true)
      for listing in yesOrNo {
        guard let outcome = side(listing.json["groupItemTitle"].name), let yes = listing.outcomes.firstIndex(of: "Yes")
        else { continue }
        listing.add(yes, as: outcome, to: &bet)
      }
      bets.append(bet)
    }
    self.id = id
    self.fixture = fixture
    self.bets = Market.allCases.compactMap { market in
      bets.filter { $0.market == market }.min { $0.lopsidedness < $1.lopsidedness }
    }
  }
}

/// One of Polymarket's markets: a question with two answers.
private struct Listing {
  let json: JSON
  let outcomes: [String]
  let tokens: [String]

  init(_ json: JSON) {
    // Most lists are JSON inside a string.
    func list(_ json: JSON) -> [String] {
      guard json.isString, let text = json.string else { return json.elements.compactMap(\.name) }
      return (try? JSONParser().parse(Array(text.utf8)) { $0.elements.compactMap(\.name) }) ?? []
    }
    self.json = json
    outcomes = list(json["outcomes"])
    tokens = list(json["version"] == "v2" ? json["positionIds"] : json["clobTokenIds"])
  }

  var isYesOrNo: Bool { outcomes.contains("Yes") }

  /// A spread's slug says which side its first answer is, as in "-spread-home-5pt5".
  var homeTeam: String? {
    guard outcomes.count == 2, let slug = json["slug"].name else { return nil }
    return slug.contains("-spread-home-") ? outcomes[0] : slug.contains("-spread-away-") ? outcomes[1] : nil
  }

  /// Older markets have no type, and ask "A vs. B".
  var isUntypedGame: Bool {
    json["sportsMarketType"].isNull && outcomes.count == 2
      && json["question"].name == outcomes.joined(separator: " vs. ")
  }

  func add(_ index: Int, as outcome: Outcome, to bet: inout PolymarketGame.Bet) {
    bet.tokens[outcome] = tokens.indices.contains(index) ? tokens[index] : nil
    // Buying the second answer is selling the first.
    bet.asks[outcome] = index == 0 ? json["bestAsk"].number : json["bestBid"].number.map { 1 - $0 }
    bet.fee = json["feesEnabled"].bool == false ? 0 : json["feeSchedule"]["rate"].number ?? bet.fee
    if json["closed"].bool == true || json["acceptingOrders"].bool == false || json["active"].bool == false {
      bet.isOpen = false
    }
  }

  func bet(side: (String?) -> Outcome?) -> PolymarketGame.Bet? {
    let type = json["sportsMarketType"]
    guard
      let market: Market = type == "moneyline" || isUntypedGame
        ? .moneyline : type == "spreads" ? .spread : type == "totals" ? .total : nil
    else { return nil }
    let sides = outcomes.map { market != .total ? side($0) : $0 == "Over" ? .teamA : $0 == "Under" ? .teamB : nil }
    guard sides == [.teamA, .teamB] || sides == [.teamB, .teamA] else { return nil }
    var bet = PolymarketGame.Bet(market: market)
    if market != .moneyline {
      guard let line = json["line"].number.flatMap(Line.init) else { return nil }
      // A spread's line is that of its first answer.
      bet.line = market == .spread && sides[0] == .teamB ? line.opposite : line
    }
    for (index, outcome) in sides.enumerated() { if let outcome { add(index, as: outcome, to: &bet) } }
    return bet
  }
}
