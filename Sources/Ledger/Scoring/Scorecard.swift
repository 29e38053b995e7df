import OddsBoard

/// How the paper bets did, in all and in groups.
package struct Scorecard: Sendable {
  package struct Row: Sendable {
    package let name: String
    package let claimedEdge, edgeAtClose, beatClose, profit: Estimate

    package var bets: Int { claimedEdge.count }

    fileprivate init(_ name: String, of matches: [[PaperBet]], where belongs: (PaperBet) -> Bool = { _ in true }) {
      let chosen = matches.map { $0.filter(belongs) }.filter { !$0.isEmpty }
      func estimate(_ value: (PaperBet) -> Double?) -> Estimate {
        Estimate(byMatch: chosen.map { $0.compactMap(value) })
      }
      self.name = name
      claimedEdge = estimate(\.claimedEdge)
      edgeAtClose = estimate(\.edgeAtClose)
      beatClose = estimate { $0.edgeAtClose.map { $0 > 0 ? 1 : 0 } }
      profit = estimate(\.profit)
    }
  }

  private static let edgeSizes: [(name: String, range: Range<Double>)] = [
    ("under 2%", 0..<0.02), ("2% to 3%", 0.02..<0.03), ("3% to 5%", 0.03..<0.05), ("5% to 10%", 0.05..<0.1),
    ("10% and over", 0.1..<Double.infinity),
  ]

  package let matches: Int
  package let all: Row
  package let byBook, byEdge: [Row]
  /// With the markets of a season that `all` leaves out.
  package let byMarket: [Row]

  /// With no `market`, every market of a recording counts, and the match result of a season.
  package init(seasons: SeasonScorer, recordings: [ScoredRecording], market: Market?) {
    func only(_ market: Market?, of matches: [[PaperBet]]) -> [[PaperBet]] {
      matches.map { $0.filter { $0.trial == nil && market ?? $0.bet.market == $0.bet.market } }
    }
    let recorded = recordings.flatMap(\.matches)
    let counted = only(market ?? .moneyline, of: seasons.matches) + only(market, of: recorded)
    let shown = only(market, of: seasons.matches + recorded)
    matches = counted.count
    all = Row("all", of: counted)
    byBook = Set(counted.joined().map(\.book))
      .map { book in Row(book.name, of: counted) { $0.book == book } }
      .sorted { ($1.bets, $0.name) < ($0.bets, $1.name) }
    byEdge = Self.edgeSizes
      .map { size in Row(size.name, of: counted) { size.range.contains($0.claimedEdge) } }
      .filter { $0.bets > 0 }
    byMarket = Market.gameLines
      .map { market in Row(market.rawValue, of: shown) { $0.bet.market == market } }
      .filter { $0.bets > 0 }
  }

  package var groups: [(name: String, rows: [Row])] { [("book", byBook), ("edge", byEdge), ("market", byMarket)] }
}
