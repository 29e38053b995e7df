import Ledger
import TerminalKit

/// Profit, return and closing-line value, in all and by group, or what is at risk; beside a chart of the profit.
struct LedgerTotalsPane {
  /// Nil stands for what is at risk on each game.
  static let choices: [LedgerTotals.Grouping?] = LedgerTotals.Grouping.allCases + [nil]

  let view: LedgerView
  let grouping: LedgerTotals.Grouping?
  let calendar: Calendar
  let isASCII: Bool

  func lines(size: Size) -> [Text] {
    guard size.height > 2 else { return [] }
    let names = Self.choices.map { Text(($0?.rawValue ?? "risk") + " ", $0 == grouping ? Style(.blue, .bold) : .faint) }
    let head = Text.rule(names.reduce(Text(" Totals by ", .heading), +) + Text("←→ ", .bold), width: size.width)
    let isWide = size.width >= 110
    let (table, width) = (
      grouping.map { self.table(by: $0, isWide: isWide) } ?? risks(isWide: isWide), isWide ? 75 : 58
    )
    let room = Size(width: size.width - width - 1, height: size.height - 1)
    let chart = view.totals.first.map { ProfitChart($0, isASCII: isASCII).lines(size: room) } ?? []
    return [head] + table.cut(to: room.height).beside(chart, at: width, height: room.height)
  }

  private func table(by grouping: LedgerTotals.Grouping, isWide: Bool) -> [Text] {
    func row(_ cells: [String], _ style: Style) -> Text {
      let figures = isWide ? Array(cells[1...]) : cells[1...5] + [cells[7]]
      return Text(" ") + Text(cells[0], style).fitted(to: isWide ? 15 : 10)
        + Text(figures: figures, style, widths: isWide ? [6, 11, 8, 8, 7, 9, 9] : [5, 10, 8, 7, 7, 9])
    }
    func row(_ name: String, _ figures: LedgerTotals.Figures, in totals: LedgerTotals, _ style: Style) -> Text {
      let unit = view.totals.count > 1 ? totals.currency.map { $0.code + " " } ?? "" : ""
      // With no room for what the same bets made, it is shown only where that is all the profit.
      let expected = isWide || figures.judged == figures.bets - figures.open ? figures.expected : nil
      return row(
        [
          unit + name, String(figures.bets), figures.profit.fixed(2, signed: true),
          figures.return?.percent(signed: true) ?? "", figures.returnGiveOrTake?.percent(0) ?? "",
          figures.meanCLV?.percent(signed: true) ?? "", figures.made?.fixed(2, signed: true) ?? "",
          expected?.fixed(2, signed: true) ?? "",
        ], style)
    }
    return [row(["", "BETS", "PROFIT", "RETURN", "± LUCK", "CLV", "MADE", "EXPECTED"], .heading)]
      + view.totals.map { row("All", $0.all, in: $0, .bold) }
      + view.totals.flatMap { totals in
        totals.groups[grouping]?.map { row($0.name, $0.figures, in: totals, .plain) } ?? []
      }
  }

  private func risks(isWide: Bool) -> [Text] {
    func row(_ name: String, _ figures: [String], _ style: Style) -> Text {
      Text(" ") + Text(name, style).fitted(to: isWide ? 49 : 32) + Text(figures: figures, style, widths: [5, 9, 10])
    }
    guard !view.risks.isEmpty else { return [Text(" No open bet is on a known game.", .faint)] }
    return [row("", ["BETS", "STAKED", "AT RISK"], .heading)]
      + view.risks.map { risk in
        let unit = view.totals.count > 1 ? risk.currency.map { $0.code + " " } ?? "" : ""
        let name = unit + risk.fixture.billing(short: true) + (isWide ? ", " + calendar.text(for: risk.fixture) : "")
        return row(name, [String(risk.bets), risk.staked.fixed(2), risk.atRisk.fixed(2)], .plain)
      }
  }
}
