import Analysis
import Dashboard
import OddsFormats
import Printouts

@MainActor func runScan(_ session: Session) async throws(Stop) {
  let settings = session.settings
  guard !settings.bet.isParlay else { return try await runPrice(session) }
  let query = settings.view.query
  try await session.withLoadedBoard { board, stars throws(Stop) in
    let (priced, settings) = session.advising(on: board)
    func find(_ search: Search) -> [Opportunity] {
      priced.opportunities(search, staking: settings.view.staking).filter {
        settings.selects($0, on: priced, stars: stars)
      }
    }
    var rows = find(query.search)
    if rows.count < settings.top, !query.search.kinds.contains(.near) {
      rows += find(Search([.near], with: query.search.promotion)).prefix(settings.top - rows.count)
    }
    switch settings.format {
    case .table:
      if let reward = query.search.promotion.reward, query.search.kinds == [.value] {
        warn("by the expected profit of the \(reward.title); --kind hedge,lay ranks by what it locks")
      }
      guard !rows.isEmpty else {
        let advice =
          settings.top > 0 ? "--kind asks for others" : "--top 5 shows the nearest, and --kind asks for others"
        return warn("no bets among \(board.matchCount.counting("match", plural: "matches")); \(advice)")
      }
      try output(printedBets(rows, options: settings.view, boardTime: board.now, now: session.clock.wall).utf8)
    case .csv:
      let lines = rows.enumerated().map { CSVPrintout.lines(of: $1, id: board.publicID(of: $1.match), number: $0 + 1) }
      try output((CSVPrintout.scanHeader + lines.joined()).utf8)
    case .json:
      try output(arrayOf: rows) { $0.write($1, id: board.publicID(of: $1.match)) }
    }
  }
}
