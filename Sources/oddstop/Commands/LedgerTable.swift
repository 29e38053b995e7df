import Ledger
import OddsModel
import TerminalKit

/// The ledger as plain text: the bets, and then their totals.
enum LedgerTable {
  static func text(of view: LedgerView, odds: OddsFormat) -> String {
    let heading = ["ID", "START", "MATCH", "BET", "BOOK", "PRICE", "STAKE", "CLV", "RESULT", "PROFIT", ""]
    var text = textTable([heading] + view.entries.map { cells(of: $0, odds: odds) }, rightAligned: [0, 5, 6, 7, 9])
    if view.count > view.entries.count {
      text += "and \(view.count - view.entries.count) more; --format csv lists them all\n"
    }
    guard view.totals.all.bets > 0 else { return text + "\nPractice and void bets are left out of the totals.\n" }

    var rows = [["", "BETS", "OPEN", "STAKED", "PROFIT", "RETURN", "LUCK", "CLV", "CLOSES"]]
    rows.append(cells(of: view.totals.all, named: "all"))
    for grouping in LedgerTotals.Grouping.allCases {
      rows.append(["by \(grouping.rawValue)"])
      rows += view.totals.groups[grouping]?.map { cells(of: $0.figures, named: "  " + $0.name) } ?? []
    }
    return text + "\n" + textTable(rows, rightAligned: Set(1...8))
      + "\nLuck alone moves the return by up to LUCK, 19 times in 20. Practice and void bets are left out.\n"
  }

  private static func cells(of entry: LedgerEntry, odds: OddsFormat) -> [String] {
    let notes = [
      entry.isPractice ? "practice" : nil, entry.isFreeBet ? "free bet" : nil, entry.closeNote, entry.remark,
    ]
    return [
      String(entry.id), entry.fixture.start.iso, entry.fixture.title, (entry.isLay ? "Lay " : "") + entry.name,
      entry.book.title, odds.text(entry.price), entry.stake.fixed(2), entry.clv.map(entry.text(ofEdge:)) ?? "-",
      entry.result.rawValue, entry.profit?.fixed(2, signed: true) ?? "-",
      notes.compactMap(\.self).joined(separator: "; "),
    ]
  }

  private static func cells(of figures: LedgerTotals.Figures, named name: String) -> [String] {
    [
      name, String(figures.bets), String(figures.open), figures.staked.fixed(2), figures.profit.fixed(2, signed: true),
      figures.return?.percent(signed: true) ?? "-", figures.returnGiveOrTake?.percent() ?? "-",
      figures.meanCLV?.percent(signed: true) ?? "-", String(figures.closes),
    ]
  }
}
