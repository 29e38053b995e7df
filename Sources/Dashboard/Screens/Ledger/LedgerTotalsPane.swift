import Ledger
import TerminalKit

/// Profit, return and closing-line value, in all and by group, beside a chart of the profit.
struct LedgerTotalsPane {
  private static let tableWidth = 58

  let totals: LedgerTotals
  let grouping: LedgerTotals.Grouping
  let isASCII: Bool

  func lines(size: Size) -> [Text] {
    guard size.height > 2 else { return [] }
    let names = LedgerTotals.Grouping.allCases.map {
      Text("\($0.rawValue) ", $0 == grouping ? Style(.blue, .bold) : .faint)
    }
    let head = Text.rule(names.reduce(Text(" Totals by ", .heading), +) + Text("←→ ", .bold), width: size.width)
    let titles = row(["", "BETS", "PROFIT", "RETURN", "± LUCK", "CLV"], .heading)
    let groups = (totals.groups[grouping] ?? []).map { row($0.name, $0.figures, .plain) }
    let table = [titles, row("All", totals.all, .bold)] + groups
    let chart = chart(size: Size(width: size.width - Self.tableWidth - 1, height: size.height - 1))
    return [head] + table.beside(chart, at: Self.tableWidth, height: size.height - 1)
  }

  private func row(_ name: String, _ figures: LedgerTotals.Figures, _ style: Style) -> Text {
    row(
      [
        name, String(figures.bets), figures.profit.fixed(2, signed: true), figures.return?.percent(signed: true) ?? "",
        figures.returnGiveOrTake?.percent(0) ?? "", figures.meanCLV?.percent(signed: true) ?? "",
      ], style)
  }

  private func row(_ cells: [String], _ style: Style) -> Text {
    Text(" ") + Text(cells[0], style).fitted(to: 15)
      + Text(figures: Array(cells[1...]), style, widths: [6, 11, 8, 8, 7])
  }

  private func chart(size: Size) -> [Text] {
    let values = [0] + totals.runningProfit
    guard size.width >= 16, size.height >= 3, values.count > 2, let low = values.min(), let high = values.max(),
      high > low
    else { return [] }
    var plot = Plot(size: Size(width: size.width - 8, height: size.height), isASCII: isASCII)
    plot.draw(
      (0..<plot.resolution).map { (values[$0 * (values.count - 1) / max(1, plot.resolution - 1)] - low) / (high - low) }
    )
    return plot.lines(scaleWidth: 7) { ($0 == 0 ? high : $0 == size.height - 1 ? low : nil)?.fixed(0, signed: true) }
  }
}
