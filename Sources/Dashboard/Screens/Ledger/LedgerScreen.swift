import Engine
import Ledger
import TerminalKit

/// The Ledger tab: the user's bets, to open, change, settle and remove.
struct LedgerScreen: Screen {
  private(set) var view = LedgerView()
  private(set) var entries = ItemList<LedgerEntry>()
  private var grouping = LedgerTotals.Grouping.book

  mutating func show(_ new: LedgerView, keepingSelection: Bool) {
    view = new
    if !keepingSelection { entries = ItemList() }
    entries.show(new.entries, knownBy: \.id)
  }

  func ask(_ request: inout PageRequest, in state: DashboardState) {
    request.openBets = entries.items[entries.visible(in: capacity(in: state))].filter { $0.result == .open }
  }

  func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    state.ledger.entries.move(move, page: capacity(in: state))
    return .tab
  }

  func press(_ key: Key, in state: inout DashboardState) -> Mode? {
    switch (key, entries.selected) {
    case ("u", _): state.effects.append(.ledger(.undo))
    case ("n", let entry?): state.overlay = .form(SlipForm(editing: entry, odds: state.options.odds))
    case ("s", let entry?): state.prompt(.settle(entry))
    case ("x", let entry?): state.effects.append(.ledger(.remove(id: entry.id)))
    case (.left, _?), (.right, _?): state.ledger.grouping = grouping.cycled(by: key == .left ? -1 : 1)
    case (.enter, let entry?):
      if let match = state.page.standings[entry.id]?.match { return state.opening(match, in: entry.bet.market) }
      state.say("Only an open bet whose match is on the board can be opened")
    case (.click(_, let row), _):
      let line = row - state.layout.rows.lowerBound
      guard (0..<capacity(in: state)).contains(line) else { return nil }
      state.ledger.entries.select(entries.visible(in: capacity(in: state)).lowerBound + line)
    default: return nil
    }
    return .tab
  }

  func hints(in _: DashboardState) -> Hints {
    .own(["Enter": "open", "n": "change", "s": "settle", "x": "remove", "u": "undo", "?": "help"])
  }

  func lines(in state: DashboardState) -> [Text] {
    let width = state.size.width
    guard let selected = entries.selected else {
      let advice =
        "Press n on a price or a bet to note it here. Nothing is placed. oddstop follows it to the close and the result."
      let notice = view.problem.map { Notice("The ledger cannot be read", $0) } ?? Notice("No bets noted", advice)
      return [Text()] + notice.lines(width: width)
    }
    let capacity = capacity(in: state)
    let titles = ["BET", "GAME", "BOOK", "PRICE", "STAKE", "EDGE", "CLV", "RESULT", "PROFIT"]
    let rows = entries.visible(in: capacity).map {
      row(cells(of: entries.items[$0], in: state), width: width).selected(if: $0 == entries.place)
    }
    let word = view.problem.map { Text(" " + $0, Style(.red)) } ?? word(on: selected, in: state)
    let totals = LedgerTotalsPane(totals: view.totals, grouping: grouping, isASCII: state.options.isASCII)
    return [row(titles.map { Text($0, .heading) }, width: width)] + rows.filled(to: capacity) + [word]
      + totals.lines(size: Size(width: width, height: state.layout.body.count - 2 - capacity))
  }

  /// How many bets fit, beside the titles, a word on the selected one and the totals.
  private func capacity(in state: DashboardState) -> Int {
    let height = state.layout.body.count
    return max(1, height - 2 - (height < 12 ? 0 : max(7, min(14, height / 3))))
  }

  private func cells(of entry: LedgerEntry, in state: DashboardState) -> [Text] {
    let standing = state.page.standings[entry.id]
    func figure(_ value: Double?, isModelled: Bool) -> Text {
      Text(
        value.map { (isModelled ? "~" : "") + entry.text(ofEdge: $0) } ?? "",
        Style(value ?? 0 > 0 && !entry.isFreeBet ? .green : .plain))
    }
    let isNarrow = state.size.width < 105
    let name = Text(
      (entry.isPractice ? "practice " : "", Style(.violet)),
      (
        (entry.isLay ? "lay " : entry.isFreeBet ? "free " : "")
          + (isNarrow ? entry.name(in: entry.fixture.withShortNames) : entry.name), .bold
      ),
      (isNarrow && entry.pick.bet.market == .total ? " " + entry.fixture.billing(short: true) : "", .faint))
    let profit = Text(
      entry.profit?.fixed(2, signed: true) ?? "",
      Style(entry.profit ?? 0 > 0 ? .green : entry.profit ?? 0 < 0 ? .red : .plain))
    return [
      name, Text(entry.fixture.billing(short: state.size.width < 150), .faint), Text(entry.book, within: 10),
      Text(state.options.odds.text(entry.price)),
      Text(entry.stake.trimmed(2)), figure(standing?.edge, isModelled: standing?.isModelled == true),
      figure(entry.clv, isModelled: entry.isCloseModelled),
      Text(entry.result.rawValue, entry.result == .open ? Style(.blue) : .plain), profit,
    ]
  }

  /// On a narrow screen the game is named only for the selection.
  private func row(_ cells: [Text], width: Int) -> Text {
    let spare = width - 61
    let bet = spare < 44 ? spare : min(36, spare / 2)
    let widths = [bet, min(46, spare - bet), 11, 7, 7, 8, 8, 10, 9]
    return cells.indices.reduce(Text(" ")) { line, index in
      let cell =
        index < 3
        ? cells[index].fitted(to: widths[index] - 1) + Text(" ") : cells[index].fitted(to: widths[index], .right)
      return widths[index] > 0 ? line + cell : line
    }.fitted(to: width)
  }

  private func word(on entry: LedgerEntry, in state: DashboardState) -> Text {
    let lead = Text(" #\(entry.id) ", .faint)
    guard let hedge = state.page.standings[entry.id]?.hedge else {
      let close = entry.closeNote.map { ", " + $0 } ?? ""
      return lead + Text(entry.fixture.billing() + close) + Text(entry.remark.map { ": " + $0 } ?? "", Style(.amber))
    }
    let legs = hedge.legs.map {
      "\($0.stake.fixed(2)) on \($0.name) \(state.options.odds.text($0.price))\($0.book.atTitle)"
    }
    return lead
      + Text(
        ("Lock \(hedge.locked.fixed(2, signed: true))", Style(hedge.locked > 0 ? .green : .plain, .bold)),
        (hedge.onTie.map { ", but \($0.fixed(2, signed: true)) on a tie" } ?? "", Style(.amber)),
        (": " + legs.joined(separator: ", "), .plain))
  }
}
