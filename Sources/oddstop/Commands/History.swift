import Dashboard
import History
import OddsFormats
import Platform
import Printouts
import Storage
import TerminalKit

/// `oddstop history`. Files are written to a scratch history first, so that they print as the user's own does.
@MainActor func runHistory(_ settings: Settings) async throws(Stop) {
  if let mistake = settings.view.query.filter.mistake(forLone: "changes") { throw .usage("--filter: \(mistake)") }
  guard !settings.sources.isEmpty else {
    let history = try HistoryFile.storedOrStop(else: "name saved polls or a recording to see their changes")
    defer { history.close() }
    return try write(history, at: nil, settings: settings)
  }
  try await Session.run(
    { session throws(Stop) in
      try await session.withLoadedBoard { board, _ throws(Stop) in
        guard let history = session.history else { return }
        try history.orStop { history throws(StorageError) in try history.flush() }
        try write(history, at: history.path == nil ? nil : Set(board.sources.map(\.source.name)), settings: settings)
      }
    }, settings: settings)
}

private func write(_ history: HistoryFile, at sources: Set<String>?, settings: Settings) throws(Stop) {
  let query = settings.view.query
  var list = try history.orStop { history throws(StorageError) in
    try ChangeList(
      of: history, at: sources, matching: query.filter, in: query.namedMarket(isChosen: settings.view.isMarketChosen))
  }
  let table = HistoryTable(options: settings.view)
  var text = Array(
    settings.format == .json ? "[".utf8 : settings.format == .csv ? CSVPrintout.historyHeader.utf8 : "".utf8)
  var isEmpty = true
  while let row = try history.orStop({ _ throws(StorageError) in try list.next() }) {
    guard row.entry.time <= settings.reading.until ?? .distantFuture else { break }
    switch settings.format {
    case .json: text += (isEmpty ? "" : ",\n").utf8 + JSONWriter.line { $0.write(row) }.dropLast()
    case .csv: text += CSVPrintout.line(of: row).utf8
    case .table: text += ((isEmpty ? table.heading(at: row.entry.time) : "") + table.line(of: row)).utf8
    }
    isEmpty = false
    guard text.count > 1 << 16 else { continue }
    do { try File.standardOutput.write(exchange(&text, with: [])) } catch { return try Stop.ifOutputIsLost(to: error) }
  }
  try output(text + (settings.format == .json ? "]\n" : "").utf8)
  if isEmpty { warn(query.filter.text.isEmpty ? "no prices that have times" : "no change fits --filter") }
}

/// Its columns have set widths, as the rows are too many to measure first.
private struct HistoryTable {
  let options: ViewOptions

  func heading(at time: Instant) -> String {
    line(["TIME " + options.zone.name(at: time), "MATCH", "BOOK", "BET", "PRICES"])
  }

  func line(of row: ChangeList.Row) -> String {
    let (quote, time) = (row.quote, CivilTime(row.entry.time, in: options.zone))
    let prices = quote.bet.selections.compactMap { side in
      quote.price(of: side).map { price in
        let line = quote.line.seen(by: side, in: quote.bet.market).text(in: quote.bet.market)
        return "\(row.fixture.shortName(of: side)) \(line)".trimmed + " " + options.odds.text(price)
      }
    }
    let alternate =
      quote.isAlternate ? "alternate" + (prices.isEmpty ? " " + quote.line.text(in: quote.bet.market) : "") : ""
    return line([
      "\(time.dateText) \(time.secondsText)", row.fixture.title, quote.book.title, quote.bet.title,
      (prices + [alternate, row.state].filter { !$0.isEmpty }).joined(separator: ", "),
    ])
  }

  private func line(_ cells: [String]) -> String {
    let columns = zip(cells.map { Text($0) }, [19, 44, 13, 9, 0]).map { $0.fitted(to: max($0.width, $1)) + Text("  ") }
    return [columns.reduce(Text(), +)].printed
  }
}
