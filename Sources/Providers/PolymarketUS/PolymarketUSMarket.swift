import OddsFormats

/// One market of Polymarket US: a single order book, whose long side is bought at the ask and whose short at the bid.
struct PolymarketUSMarket {
  private struct Kind {
    let type: String
    let sport: String
    let market: Market
  }

  private static let kinds =
    [
      ("football", "american football"), ("basketball", "basketball"), ("baseball", "baseball"),
      ("hockey", "ice hockey"), ("soccer", "soccer"),
    ].flatMap { word, sport in
      [
        Kind(type: "\(word)_team_full_\(word == "soccer" ? "time" : "game")_winner", sport: sport, market: .moneyline),
        Kind(type: "\(word)_team_full_game_spread", sport: sport, market: .spread),
        Kind(type: "\(word)_team_full_game_total", sport: sport, market: .total),
      ]
    } + [Kind(type: "tennis_match_winner", sport: "tennis", market: .moneyline)]

  let json: JSON
  private let kind: Kind

  /// Nil unless it is the winner, spread or total of a full game.
  init?(_ json: JSON) {
    let type = json["sportsMarketType"].name
    guard let kind = Self.kinds.first(where: { $0.type == type }) else { return nil }
    self.json = json
    self.kind = kind
  }

  /// With no sport, those of all.
  static func types(of sport: String?) -> [String] { kinds.filter { $0.sport == sport ?? $0.sport }.map(\.type) }

  var sport: String { kind.sport }
  var teams: [JSON] { kind.market == .total ? [] : json["marketSides"].elements.map { $0["team"] }.filter(\.isObject) }

  func add(to game: inout VenueGame) throws(Mistake) {
    guard let long = json.side(isLong: true) else { throw Mistake("it has no long side") }
    let contract = Contract(polymarketUS: json)
    switch kind.market {
    case .moneyline:
      // A soccer result is three markets, each with a yes and a no.
      let isDraw =
        game.fixture.hasDraw && (json["slug"].name?.hasSuffix("-draw") == true || long["description"] == "Draw")
      game.addWinner(contract, on: isDraw ? .draw : try outcome(of: long, in: game.fixture))
    case .spread:
      game.addSpread(contract, on: try outcome(of: long, in: game.fixture), handicap: try line(of: long))
    case .total:
      guard long["description"].name?.lowercased().hasPrefix("under") != true else {
        throw Mistake("its long side is not the over")
      }
      game.addTotal(contract, at: try line(of: long))
    case .yesNo, .outright: throw Mistake("it is no line of the game")
    }
  }

  private func outcome(of side: JSON, in fixture: Fixture) throws(Mistake) -> Selection {
    switch side["team"]["name"].name {
    case fixture.teamA: .teamA
    case fixture.teamB: .teamB
    default: throw Mistake("it names neither side")
    }
  }

  /// A side is described as "-10.50", "Over" or "Over 44.5".
  private func line(of long: JSON) throws(Mistake) -> Line {
    let words = Wording(long["description"].name)
    let described = kind.market == .spread ? words.handicap : words.bound.flatMap { Line($0.count) }
    guard let line = try agreed("line", json["line"].number.flatMap(Line.init), described) else {
      throw Mistake("it has no line")
    }
    return line
  }
}

extension Contract {
  /// The sides' own `price` and `outcomePrices` have changed meaning before, so only the book's top is read.
  init(polymarketUS json: JSON) {
    func ask(_ cost: Double?, isLong: Bool) -> Ask {
      Ask(cost: json.side(isLong: isLong)?["tradable"].bool == false ? nil : cost)
    }
    // `ep3Status` is deprecated, and counts only in a reply from before there was a `status`.
    let isTrading = json["status"].isNull ? json["ep3Status"] == "OPEN" : json["status"] == "MARKET_STATUS_OPEN"
    self.init(
      yes: ask(json["bestAskQuote"]["value"].number, isLong: true),
      no: ask(json["bestBidQuote"]["value"].number.map { 1 - $0 }, isLong: false),
      isOpen: isTrading && json["closed"].bool != true && json["active"].bool != false,
      feeRate: json["feeCoefficient"].number)
  }
}

extension JSON {
  /// Of a market of Polymarket US.
  func side(isLong: Bool) -> JSON? {
    self["marketSides"].elements.first { ($0["long"].bool == true) == isLong }
  }
}
