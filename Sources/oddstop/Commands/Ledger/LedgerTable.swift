import Dashboard
import Ledger
import OddsModel
import TerminalKit

/// The ledger as plain text: the bets, what is at risk, and the totals with their chart.
struct LedgerTable {
  private static let longestCell = 60

  let view: LedgerView
  let options: ViewOptions

  var text: String {
    let heading = ["ID", "DATE", "MATCH", "BET", "BOOK", "PRICE", "STAKE", "CLV", "RESULT", "PROFIT", ""]
    var text = textTable([heading] + view.entries.flatMap(rows), rightAligned: [0, 5, 6, 7, 9])
    if view.count > view.entries.count {
      text += "and \(view.count - view.entries.count) more; --format csv lists them all\n"
    }
    guard !view.totals.isEmpty else { return text + "\nPractice and void bets are left out of the totals.\n" }
    let notes = [
      "MADE is the profit of the settled bets that have a close, and EXPECTED what those closes say it should have been.",
      "Luck alone moves the return by up to LUCK, 19 times in 20. Practice and void bets are left out.",
      view.totals.count > 1 ? "Currencies are kept apart; --currency names yours, and --fx joins another to it." : nil,
    ]
    return ([text, risks, chart(of: view.totals[0])] + view.totals.map(table)).filter { !$0.isEmpty }
      .joined(separator: "\n") + "\n" + notes.compactMap(\.self).joined(separator: "\n") + "\n"
  }

  private var risks: String {
    let rows = view.risks.map { risk in
      [
        risk.fixture.title, risk.fixture.start.localText(isDateOnly: risk.fixture.isDateOnly), String(risk.bets),
        risk.staked.fixed(2), risk.atRisk.fixed(2), risk.currency?.code ?? "",
      ]
    }
    return rows.isEmpty
      ? "" : textTable([["OPEN ON", "DATE", "BETS", "STAKED", "AT RISK", ""]] + rows, rightAligned: [2, 3, 4])
  }

  private func table(of totals: LedgerTotals) -> String {
    var rows = [
      [
        totals.currency?.code ?? "", "BETS", "OPEN", "STAKED", "PROFIT", "RETURN", "LUCK", "MADE", "EXPECTED", "CLV",
        "CLOSES",
      ]
    ]
    rows.append(cells(of: totals.all, named: "all"))
    for grouping in LedgerTotals.Grouping.allCases {
      guard let groups = totals.groups[grouping], groups.map(\.name) != ["none"] else { continue }
      rows += [["by \(grouping.rawValue)"]] + groups.map { cells(of: $0.figures, named: "  " + cut($0.name)) }
    }
    return textTable(rows, rightAligned: Set(1...10))
  }

  private func chart(of totals: LedgerTotals) -> String {
    ProfitChart(totals, isASCII: options.isASCII).lines(size: Size(width: 78, height: 10)).printed
  }

  /// A parlay has its legs below it.
  private func rows(of entry: LedgerEntry) -> [[String]] {
    let notes = [
      entry.isPractice ? "practice" : nil, entry.reward?.title, entry.single?.closeNote,
      entry.isParlay && entry.legs.contains { $0.result == .open } ? nil : entry.remark,
      entry.tags.isEmpty ? nil : entry.tags.map { "#" + $0 }.joined(separator: " "), entry.note,
    ]
    let name = (entry.isLay ? "Lay " : "") + entry.name()
    let own = [
      String(entry.id), entry.dateText, entry.single.map(match) ?? "", cut(name), cut(entry.book.title),
      options.odds.written(entry.paidOdds),
      entry.stake.fixed(2) + (view.totals.count > 1 ? entry.currency.map { " " + $0.code } ?? "" : ""),
      entry.clv.map(entry.text(ofEdge:)) ?? "-", entry.result.rawValue, entry.profit?.fixed(2, signed: true) ?? "-",
      notes.compactMap(\.self).joined(separator: "; "),
    ]
    guard entry.isParlay else { return [own] }
    return [own]
      + entry.legs.enumerated().map { place, leg in
        let isUnknown = leg.result == .open && entry.result != .open
        return [
          "\(entry.id).\(place + 1)", leg.date.map { $0.time.localText(isDateOnly: $0.isDateOnly) } ?? "",
          match(of: leg),
          "  " + cut(leg.name()), "", options.odds.written(leg.price?.decimal), "", "",
          isUnknown ? "" : leg.result.rawValue, "", leg.remark ?? "",
        ]
      }
  }

  private func match(of leg: LedgerLeg) -> String { cut(leg.game?.fixture.title ?? leg.clues.event ?? "") }

  private func cut(_ text: String) -> String {
    text.count > Self.longestCell ? text.prefix(Self.longestCell - 3) + "..." : text
  }

  private func cells(of figures: LedgerTotals.Figures, named name: String) -> [String] {
    [
      name, String(figures.bets), String(figures.open), figures.staked.fixed(2), figures.profit.fixed(2, signed: true),
      figures.return?.percent(signed: true) ?? "-", figures.returnGiveOrTake?.percent() ?? "-",
      figures.made?.fixed(2, signed: true) ?? "-", figures.expected?.fixed(2, signed: true) ?? "-",
      figures.meanCLV?.percent(signed: true) ?? "-", String(figures.closes),
    ]
  }
}
