import Analysis
import Dashboard
import Engine
import OddsFormats
import Printouts

@MainActor func runPrint(_ session: Session) async throws(Stop) {
  try await session.withLoadedBoard { board, stars throws(Stop) in
    let priced = PricedBoard(board)
    priced.modelWarnings.forEach(warn)
    try write(
      priced.slots(matching: session.settings.view.query, stars: stars), of: priced, settings: session.settings,
      now: session.clock.wall)
  }
}

private func write(_ slots: [Slot], of priced: PricedBoard, settings: Settings, now: Instant) throws(Stop) {
  let board = priced.board
  guard settings.format != .table else {
    guard !slots.isEmpty else { return warn("no matches") }
    let games = slots.filter { board[$0].lineup == nil }
    if board.hasOtherMarkets, !games.isEmpty,
      games.allSatisfy({ priced.summary(at: $0, settings.view.query.market).prices.isEmpty })
    {
      let hasOthers = games.contains { board[$0].hasAlternatesOrSideBets }
      let advice = hasOthers ? "--format json lists the alternates and props" : "--market shows another"
      warn("there are no \(settings.view.query.market) prices; \(advice)")
    }
    let rows = games.compactMap { priced.row(at: $0, market: settings.view.query.market) }
    let fields = slots.compactMap { FieldPage(at: $0, on: priced, staking: settings.view.staking) }
    let tables =
      (rows.isEmpty ? [] : [printedTable(rows, options: settings.view, now: now)])
      + fields.map { printedField($0, options: settings.view, now: now) }
    return try output(tables.joined(separator: "\n").utf8)
  }
  let hasFields = slots.contains { board[$0].lineup != nil }
  let header = hasFields ? String(CSVPrintout.headerWithFields) : CSVPrintout.header
  var text = Array((settings.format == .csv ? header : "[").utf8)
  for (place, slot) in slots.enumerated() {
    guard let report = priced.report(at: slot) else { continue }
    let id = board.publicID(of: report.key)
    if settings.format == .csv, let field = report.field {
      text += CSVPrintout.rows(of: field, in: report.fixture, id: id).utf8
    } else if settings.format == .csv {
      text += CSVPrintout.row(report, id: id, market: settings.view.query.market).utf8.dropLast()
      text += (hasFields ? ",,,\n" : "\n").utf8
    } else {
      text +=
        (place == 0 ? "" : ",\n").utf8 + JSONWriter.line { $0.write(report, id: id, boardTime: board.now) }.dropLast()
    }
    if text.count > 1 << 16 { try output(exchange(&text, with: [])) }
  }
  try output(text + (settings.format == .csv ? "" : "]\n").utf8)
}
