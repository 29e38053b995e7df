import OddsModel

/// A market as a sheet's cell names it: "h2h", "Run Line", "alternate_totals", "spreads_h1", "player_points".
struct SheetMarket {
  private static let names: [String: Market] = {
    let lists: KeyValuePairs<Market, String> = [
      .moneyline: "moneyline h2h h2h3way ml 1x2 winner matchwinner matchodds matchresult",
      .spread: "spread spreads pointspread handicap asianhandicap runline puckline",
      .total: "total totals overunder ou",
    ]
    return Dictionary(
      uniqueKeysWithValues: lists.flatMap { market, list in list.split(separator: " ").map { (String($0), market) } })
  }()

  let market: Market
  let isAlternate: Bool
  private(set) var period: String?
  /// For a prop, whose subject is in another cell.
  private(set) var stat: String?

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
