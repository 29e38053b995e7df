import OddsModel

/// A match's openings and history, as the cache holds them.
extension JSONWriter {
  package mutating func write(_ past: PriceHistory, id: MatchID) {
    write("matchID", id)
    write("teamA", past.teams.teamA)
    write("teamB", past.teams.teamB)
    write("from", past.start.iso)
    write("seconds", past.span.seconds)
    array("best", past.prices) { $0.write(nil, $1) }
    for market in Market.allCases {
      guard let opening = past.openings[market] else { continue }
      object(market.rawValue) {
        $0.write("line", opening.line.value)
        $0.write("opening", opening.prices)
      }
    }
  }
}

extension PriceHistory {
  package init?(_ json: JSON) {
    guard let teamA = json["teamA"].name, let teamB = json["teamB"].name, let start = json["from"].instant,
      let seconds = json["seconds"].number, (0...1e9).contains(seconds)
    else { return nil }
    self.init(teams: Teams(teamA, teamB), start: start, span: .seconds(seconds))
    prices = json["best"].elements.map { Prices($0, in: .moneyline) }
    for (key, part) in json.members {
      guard let market = key.string.flatMap(Market.init) else { continue }
      openings[market] = part["line"].number.flatMap(Line.init).map {
        Opening(line: $0, prices: Prices(part["opening"], in: market))
      }
    }
  }
}
