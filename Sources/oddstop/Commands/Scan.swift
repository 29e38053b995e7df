import Dashboard
import OddsCore
import OddsFormats

@MainActor func runScan(_ session: Session) async throws(Stop) {
  let settings = session.settings
  let query = settings.view.query
  try await session.withLoadedBoard { board, stars throws(Stop) in
    var board = board
    if settings.rules.onlyBooks == nil {
      board.use(board.rules(forMyBooks: session.state.myBooks))
      if let mine = board.rules.onlyBooks {
        warn("only at your \(mine.count.counting("book")); B in the dashboard changes them")
      }
    }
    let rows = board.opportunities(query.search).filter { row in
      query.filter.matches(row, on: board, stars: stars)
        && (!settings.view.isMarketChosen || row.bet.market == query.market)
    }
    let stakes = rows.lazy.map { (row: $0, stakes: $0.stakes(settings.view.staking), id: board.publicID(of: $0.match)) }
    switch settings.format {
    case .table:
      guard !rows.isEmpty else {
        return warn(
          "no bets among \(board.counts.matches.counting("match", plural: "matches")); --kind asks for others")
      }
      try output(printedBets(rows, options: settings.view, boardTime: board.now, now: session.clock.wall).utf8)
    case .csv:
      let lines = stakes.enumerated().map {
        CSVPrintout.lines(of: $1.row, stakes: $1.stakes, id: $1.id, number: $0 + 1)
      }
      try output((CSVPrintout.scanHeader + lines.joined()).utf8)
    case .json:
      let objects = stakes.map { entry in
        JSONWriter.line { $0.write(entry.row, stakes: entry.stakes, id: entry.id) }.dropLast()
      }
      try output(Array("[".utf8) + objects.joined(separator: ",\n".utf8) + "]\n".utf8)
    }
  }
}
