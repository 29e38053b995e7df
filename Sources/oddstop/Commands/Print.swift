import Analysis
import Dashboard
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
    if board.hasOtherMarkets, slots.allSatisfy({ priced.summary(at: $0, settings.view.query.market).prices.isEmpty }) {
      let hasOthers = slots.contains { board[$0].hasAlternatesOrSideBets }
      let advice = hasOthers ? "--format json lists the alternates and props" : "--market shows another"
      warn("there are no \(settings.view.query.market) prices; \(advice)")
    }
    return try output(
      printedTable(
        slots.compactMap { priced.row(at: $0, market: settings.view.query.market) }, options: settings.view, now: now
      ).utf8)
  }
  var text = Array((settings.format == .csv ? CSVPrintout.header : "[").utf8)
  for (place, slot) in slots.enumerated() {
    guard let report = priced.report(at: slot) else { continue }
    let id = board.publicID(of: report.key)
    if settings.format == .csv {
      text += CSVPrintout.row(report, id: id, market: settings.view.query.market).utf8
    } else {
      text +=
        (place == 0 ? "" : ",\n").utf8 + JSONWriter.line { $0.write(report, id: id, boardTime: board.now) }.dropLast()
    }
    if text.count > 1 << 16 { try output(exchange(&text, with: [])) }
  }
  try output(text + (settings.format == .csv ? "" : "]\n").utf8)
}
