import OddsModel

/// A match's openings and history, as the cache of an earlier release holds them.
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
