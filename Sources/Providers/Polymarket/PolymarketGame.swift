import OddsCore
import OddsFormats

/// One game of Polymarket's Gamma API, with the tokens that stand for each side of its bets.
struct PolymarketGame {
  /// One bet at one line.
  struct Rung {
    var bet: Bet
    var isAlternate = false
    var line = Line.zero
    var tokens = PerOutcome<String?>(all: nil)
    /// The best asks that came with the listing.
    var asks = PerOutcome<Double?>(all: nil)
    var fee: Double?
    var isOpen = true
    var isThreeWay = false

    var isMain: Bool { !isAlternate && !bet.isSideBet }
    var allTokens: [String] { Outcome.allCases.compactMap { tokens[$0] } }

    /// Polymarket marks no main line, so it is taken to be the one that is tight and near even money.
    fileprivate var lopsidedness: Double {
      (isOpen ? 0 : 2) + Prices { asks[$0].flatMap { Price(1 / $0) } }.distanceFromEven
    }
  }

  let id: MatchID
  let fixture: Fixture
  let rungs: [Rung]
  /// The types of the markets that are no bet of the board's.
  private(set) var unread: [String] = []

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

    var rungs: [Rung] = []
    for listing in listings where !(listing.isYesOrNo && listing.type == "moneyline") {
      if let rung = listing.rung(side: side) { rungs.append(rung) } else { unread.append(listing.type) }
    }
    if !yesOrNo.isEmpty {
      var rung = Rung(bet: Bet(.moneyline), isThreeWay: true)
      for listing in yesOrNo {
        guard let outcome = side(listing.json["groupItemTitle"].name), let yes = listing.outcomes.firstIndex(of: "Yes")
        else { continue }
        listing.add(yes, as: outcome, to: &rung)
      }
      rungs.append(rung)
    }
    self.id = id
    self.fixture = fixture
    self.rungs = Dictionary(grouping: rungs, by: \.bet).sorted { $0.key < $1.key }.flatMap { Self.ladder($0.value) }
  }

  /// The rungs of one bet, each line once, with all but the main one marked as alternates.
  private static func ladder(_ rungs: [Rung]) -> [Rung] {
    var lines = Set<Line>()
    var ladder = rungs.sorted { $0.lopsidedness < $1.lopsidedness }.filter { lines.insert($0.line).inserted }
    for index in ladder.indices.dropFirst() { ladder[index].isAlternate = true }
    return ladder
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

  var type: String { isUntypedGame ? "moneyline" : json["sportsMarketType"].name ?? "untyped" }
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

  func add(_ index: Int, as outcome: Outcome, to rung: inout PolymarketGame.Rung) {
    rung.tokens[outcome] = tokens.indices.contains(index) ? tokens[index] : nil
    // Buying the second answer is selling the first.
    rung.asks[outcome] = index == 0 ? json["bestAsk"].number : json["bestBid"].number.map { 1 - $0 }
    rung.fee = json["feesEnabled"].bool == false ? 0 : json["feeSchedule"]["rate"].number ?? rung.fee
    if json["closed"].bool == true || json["acceptingOrders"].bool == false || json["active"].bool == false {
      rung.isOpen = false
    }
  }

  func rung(side: (String?) -> Outcome?) -> PolymarketGame.Rung? {
    guard let bet else { return nil }
    let totalSides: [String: Outcome] = ["Over": .teamA, "Yes": .teamA, "Under": .teamB, "No": .teamB]
    let sides = outcomes.map { bet.market == .total ? totalSides[$0] : side($0) }
    guard sides == [.teamA, .teamB] || sides == [.teamB, .teamA] else { return nil }
    var rung = PolymarketGame.Rung(bet: bet)
    if bet.market != .moneyline {
      guard let line = json["line"].number.flatMap(Line.init) else { return nil }
      // A spread's line is that of its first answer.
      rung.line = bet.market == .spread && sides[0] == .teamB ? line.opposite : line
    }
    for (index, outcome) in sides.enumerated() { if let outcome { add(index, as: outcome, to: &rung) } }
    return rung
  }

  /// A type reads `spreads`, `first_half_totals` or `q1_spreads`. A prop is told by its question, "Ann Ray: Points O/U 7.5".
  private var bet: Bet? {
    let words = type.split(separator: "_")
    let period = words.dropLast().joined()
    if let market: Market = ["moneyline": .moneyline, "spreads": .spread, "totals": .total][words.last ?? ""] {
      return period.isEmpty ? Bet(market) : Period.numbered(period).map { Bet(market, period: $0) }
    }
    let parts = (json["question"].name ?? "").split(separator: ": ")
    guard parts.count == 2, !parts[0].contains(" vs"), case let counted = parts[1].split(separator: " O/U "),
      counted.count == 2
    else { return nil }
    return Bet(.total, subject: parts[0].trimmed, stat: counted[0].trimmed.lowercased())
  }
}
