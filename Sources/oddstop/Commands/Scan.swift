import Analysis
import Dashboard
import OddsFormats
import Printouts

@MainActor func runScan(_ session: Session) async throws(Stop) {
  let settings = session.settings
  let query = settings.view.query
  try await session.withLoadedBoard { board, stars throws(Stop) in
    let priced = PricedBoard(
      board, rules: board.rules.onlyBooks == nil ? board.rules(forMyBooks: session.state.myBooks) : nil)
    if board.rules.onlyBooks == nil, let mine = priced.rules.onlyBooks {
      warn("only at your \(mine.count.counting("book")); B in the dashboard changes them")
    }
    func find(_ search: Search) -> [Opportunity] {
      priced.opportunities(search, staking: settings.view.staking).filter { row in
        query.filter.matches(row, on: priced, stars: stars)
          && (!settings.view.isMarketChosen || row.bet.market == query.market)
      }
    }
    var rows = find(query.search)
    if rows.count < settings.top, !query.search.kinds.contains(.near) {
      rows += find(Search([.near])).prefix(settings.top - rows.count)
    }
    switch settings.format {
    case .table:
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
      let objects = rows.map { row in
        JSONWriter.line { $0.write(row, id: board.publicID(of: row.match)) }.dropLast()
      }
      try output(Array("[".utf8) + objects.joined(separator: ",\n".utf8) + "]\n".utf8)
    }
  }
}
