import OddsFormats

/// The winner, the spread or the total of one game at Gemini.
struct GeminiEvent {
  private(set) var game: VenueGame
  private let market: Market
  private let isOpen: Bool
  private let codes: (home: String?, away: String?)

  init(_ json: JSON, id: MatchID, market: Market, league: VenueLeague, isOnRegulation: Bool) throws(Mistake) {
    let sides = json["participants"].elements
    guard let home = sides.first(where: { $0["side"] == "home" }), let homeName = home["name"].name,
      let away = sides.first(where: { $0["side"] == "away" }), let awayName = away["name"].name
    else { throw Mistake("it does not name two sides") }
    guard let start = json["startTime"].instant else { throw Mistake("it has no start") }
    self.market = market
    isOpen = json["status"] == "active"
    codes = (home["abbreviation"].name, away["abbreviation"].name)

    game = try VenueGame(id: id, home: homeName, away: awayName, start: start, league: league)
    game.isOnRegulation = isOnRegulation || json["contracts"].elements.contains { Self.label(of: $0).isOnRegulation }
    game.cover(market)
    guard market == .moneyline, game.isOnFullGame else { return }
    if json["contracts"].elements.contains(where: isDraw) { game.fixture.hasDraw = true }
    // `isLive` is true hours before the start, so it says nothing of play.
    switch json["status"] {
    case "settled": game.fixture.status = .finished
    case "invalid": game.fixture.stoppage = .cancelled
    case "under_review": game.fixture.stoppage = .suspended
    default: break
    }
  }

  mutating func add(contract json: JSON) throws(Mistake) {
    let prices = json["prices"]
    // With nothing in the book, `buy` repeats the last trade.
    let contract = Contract(
      yes: Contract.Ask(cost: prices["bestAsk"].isNull ? nil : prices["buy"]["yes"].number),
      no: Contract.Ask(cost: prices["bestBid"].isNull ? nil : prices["buy"]["no"].number),
      isOpen: isOpen && json["marketState"] == "open", symbol: json["instrumentSymbol"].name ?? "")
    switch market {
    case .moneyline: game.addWinner(contract, on: isDraw(json) ? .draw : try side(of: json))
    case .spread: game.addSpread(contract, on: try side(of: json), handicap: try Self.line(of: json).opposite)
    case .total: game.addTotal(contract, at: try Self.line(of: json))
    case .yesNo, .outright: throw Mistake("it is no line of the game")
    }
  }

  private func isDraw(_ contract: JSON) -> Bool {
    contract["sportsSide"] == "tie" || contract["sportsSide"] == "draw"
      || contract["ticker"] == "D" && (try? side(of: contract)) == nil
  }

  /// A spread has no `sportsSide`, and its ticker is its side's code with a number.
  private func side(of contract: JSON) throws(Mistake) -> Selection {
    let stated: Selection? = contract["sportsSide"] == "home" ? .teamA : contract["sportsSide"] == "away" ? .teamB : nil
    let ticker = contract["ticker"].name ?? ""
    let coded = Self.onlySide(codes.home, codes.away) {
      ticker.hasPrefix($0) && ticker.dropFirst($0.count).allSatisfy(\.isNumber)
    }
    let team = Self.label(of: contract).team
    let named = Self.onlySide(game.fixture.teamA, game.fixture.teamB) { $0.hasPrefix(team) }
    guard let side = try agreed("side", stated, coded, named) else { throw Mistake("it names neither side") }
    return side
  }

  private static func onlySide(_ home: String?, _ away: String?, that fits: (String) -> Bool) -> Selection? {
    let isHome = home.map(fits) ?? false
    return isHome == (away.map(fits) ?? false) ? nil : isHome ? .teamA : .teamB
  }

  private static func label(of contract: JSON) -> Wording { Wording(contract["label"].name) }

  /// A label reads "More than 210.5 points scored". A strike alone does not say on which side of it Yes is.
  private static func line(of contract: JSON) throws(Mistake) -> Line {
    let label = label(of: contract)
    guard label.bound != nil else { throw Mistake("its label has no line to be over") }
    return try label.lineToBeOver(beside: contract["strike"]["value"].number?.magnitude)
  }
}
