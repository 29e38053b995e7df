import OddsModel

/// A market as a sheet's cell names it: "h2h", "Run Line", "alternate_totals", "spreads_h1", "ou_2.5", "player_points".
struct SheetMarket {
  private static let names: [String: Market] = byWord([
    .moneyline: "moneyline h2h h2h3way ml 1x2 winner matchwinner matchodds matchresult",
    .spread: "spread spreads pointspread handicap asianhandicap runline puckline",
    .total: "total totals overunder ou totalgoals totalpoints overundergoals",
  ])

  let market: Market
  let isAlternate: Bool
  private(set) var period: String?
  /// For a prop, whose subject is in another cell.
  private(set) var stat: String?
  /// For a total whose name has it.
  private(set) var line: Line?

  init(_ text: String) throws(Mistake) {
    var words = text.lowercased().split { !$0.isLetter && !$0.isNumber }.map(String.init)
    isAlternate = words.contains("alternate")
    words.removeAll { $0 == "alternate" }
    if words.count > 1, let last = words.last, last.count == 2, "hqp".contains(last.prefix(1)),
      last.last?.isNumber == true
    {
      period = words.popLast()
    }
    if let known = Self.names[words.joined()] {
      market = known
    } else if Self.names[words.joined().filter(\.isLetter)] == .total {
      market = .total
      // "OVER_UNDER_25" may be 2.5, and so leaves the line to its outcomes.
      let figure = String(text.drop { !$0.isNumber }.prefix { $0.isNumber || $0 == "." || $0 == "," })
      line = Int(figure) == nil ? Cell(figure)?.line : nil
    } else if words.count > 1, ["player", "batter", "pitcher"].contains(words[0]) {
      market = .total
      stat = words.dropFirst(words[0] == "player" ? 1 : 0).joined(separator: " ")
    } else {
      market = try Market(named: text, kind: "market")
      guard Market.gameLines.contains(market) else {
        throw Mistake("a sheet cannot hold the market \(market.rawValue)")
      }
    }
  }
}
