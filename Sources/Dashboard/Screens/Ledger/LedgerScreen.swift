import Engine
import Ledger
import TerminalKit

/// The Ledger tab: the user's bets, to open, change, settle and remove.
struct LedgerScreen: Screen {
  private static let wide = 110

  private(set) var view = LedgerView()
  private(set) var entries = ItemList<LedgerEntry>()
  fileprivate var filter = Filter()
  private var grouping: LedgerTotals.Grouping? = .book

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
    case ("e", let entry?): state.overlay = .entry(EntryForm(editing: entry, odds: state.options.odds))
    case ("a", _), ("n", nil): state.overlay = .entry(EntryForm(editing: nil, odds: state.options.odds))
    case ("/", _): state.prompt(.ledgerFilter, text: filter.text)
    case (.escape, _) where filter != Filter(): state.filterLedger(by: Filter())
    case ("s", let entry?): state.prompt(.settle(entry))
    case ("x", let entry?): state.effects.append(.ledger(.remove(id: entry.id)))
    case (.left, _?), (.right, _?):
      state.ledger.grouping = LedgerTotalsPane.choices.next(after: grouping, by: key == .left ? -1 : 1)
    case (.enter, let entry?):
      if let match = state.page.standings[entry.id]?.match {
        return state.opening(match, in: entry.single?.market ?? .moneyline)
      }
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
    .own(["n": "change", "e": "edit", "a": "add", "s": "settle", "x": "remove", "u": "undo", "/": "filter"])
  }

  func lines(in state: DashboardState) -> [Text] {
    let width = state.size.width
    guard let selected = entries.selected else {
      let advice =
        "Press n on a price or a bet to note it here, or a for one in free words. `oddstop ledger import` takes your past bets. "
        + "Nothing is placed. oddstop follows each to the close and the result."
      let empty =
        filter == Filter()
        ? Notice("No bets noted", advice) : Notice("No bet fits /" + filter.text, "Esc shows them all.")
      return [Text()] + (view.problem.map { Notice("The ledger cannot be read", $0) } ?? empty).lines(width: width)
    }
    let capacity = capacity(in: state)
    let heading =
      filter == Filter() ? Text("BET", .heading) : Text(("BET ", .heading), ("/" + filter.text, Style(.blue)))
    let others = ["GAME", "BOOK", "PRICE", "STAKE", "EDGE", width < Self.wide ? "EDGE/CLV" : "CLV", "RESULT", "PROFIT"]
    let titles = [Text("DATE", .heading), heading] + others.map { Text($0, .heading) }
    let visible = entries.visible(in: capacity)
    let shown = visible.map { cells(of: entries.items[$0], in: state) }
    let dates = 1 + (shown + [titles]).reduce(0) { max($0, $1[0].width) }
    let rows = zip(visible, shown).map { row($1, dates: dates, width: width).selected(if: $0 == entries.place) }
    let word = view.problem.map { Text(" " + $0, Style(.red)) } ?? word(on: selected, in: state)
    let totals = LedgerTotalsPane(
      view: view, grouping: grouping, calendar: state.calendar, isASCII: state.options.isASCII)
    let room = Size(width: width, height: state.layout.body.count - 2 - capacity)
    let below =
      selected.isParlay && room.height > 2 ? legs(of: selected, size: room, in: state) : totals.lines(size: room)
    return [row(titles, dates: dates, width: width)] + rows.filled(to: capacity) + [word] + below
  }

  /// How many bets fit, beside the titles, a word on the selected one and the totals.
  private func capacity(in state: DashboardState) -> Int {
    let height = state.layout.body.count
    return max(1, height - 2 - (height < 12 ? 0 : max(7, min(14, height / 3))))
  }

  private func cells(of entry: LedgerEntry, in state: DashboardState) -> [Text] {
    let (standing, width) = (state.page.standings[entry.id], state.size.width)
    func figure(_ value: Double?, isModelled: Bool) -> Text {
      Text(
        value.map { (isModelled ? "~" : "") + entry.text(ofEdge: $0) } ?? "",
        Style(value ?? 0 > 0 && !entry.isFreeBet ? .green : .plain))
    }
    let isNarrow = width < Self.wide
    let game =
      entry.single.map { $0.game?.fixture.billing(short: width < 160) ?? $0.clues.event ?? "" }
      ?? entry.legs.map { $0.name(short: true) }.joined(separator: ", ")
    let name = Text(
      (entry.isPractice ? "practice " : "", Style(.violet)),
      ((entry.isLay ? "lay " : entry.isFreeBet ? "free " : "") + entry.name(short: isNarrow), .bold),
      (isNarrow && [.total, .parlay].contains(entry.kind) ? " " + game : "", .faint))
    let profit = Text(
      entry.profit?.fixed(2, signed: true) ?? "",
      Style(entry.profit ?? 0 > 0 ? .green : entry.profit ?? 0 < 0 ? .red : .plain))
    let edge = figure(standing?.edge, isModelled: standing?.isModelled == true)
    let clv = figure(entry.clv, isModelled: entry.legs.contains { $0.close?.isModelled == true })
    let date = state.calendar.text(for: entry.date.time, isDateOnly: entry.date.isDateOnly || width < 130)
    return [
      Text(date, .faint), name, Text(game, .faint),
      Text(entry.book, within: isNarrow ? 6 : 10),
      Text(state.options.odds.written(entry.paidOdds)), Text(entry.stake.trimmed(2)), edge,
      isNarrow && entry.clv == nil ? edge : clv,
      Text(entry.result.rawValue, entry.result == .open ? Style(.blue) : .plain), profit,
    ]
  }

  /// On a narrow screen the game is named only for the selection, and one column has the edge until there is a close.
  private func row(_ cells: [Text], dates date: Int, width: Int) -> Text {
    let isNarrow = width < Self.wide
    let figures = isNarrow ? [7, 7, 7, 0, 9, 11, 9] : [11, 7, 8, 8, 8, 11, 10]
    let spare = width - 1 - date - figures.reduce(0, +)
    let bet = isNarrow ? spare : min(60, spare * 11 / 20)
    let widths = [date, bet, min(56, spare - bet)] + figures
    return cells.indices.reduce(Text(" ")) { line, index in
      let cell =
        index < 4
        ? cells[index].fitted(to: widths[index] - 1) + Text(" ") : cells[index].fitted(to: widths[index], .right)
      return widths[index] > 0 ? line + cell : line
    }.fitted(to: width)
  }

  /// They stand in place of the totals.
  private func legs(of entry: LedgerEntry, size: Size, in state: DashboardState) -> [Text] {
    let rows = entry.legs.enumerated().map { place, leg in
      [
        Text(" \(place + 1)", .faint),
        Text(String(leg.name(short: size.width < Self.wide).prefix(size.width / 2)), .bold),
        Text(leg.game?.fixture.billing(short: true) ?? "", .faint),
        Text(state.options.odds.written(leg.price?.decimal)),
        Text(
          leg.result == .open && entry.result != .open ? "" : leg.result.rawValue,
          leg.result == .open ? Style(.blue) : .plain),
        Text(leg.remark ?? "", Style(.amber)),
      ]
    }
    let lines = [Text](table: rows, rightAligned: [0, 3]).map { $0.fitted(to: size.width) }
    return [Text.rule(Text(" Legs ", .heading), width: size.width)] + lines.cut(to: size.height - 1)
  }

  private func word(on entry: LedgerEntry, in state: DashboardState) -> Text {
    let lead = Text(" #\(entry.id) ", .faint)
    guard let hedge = state.page.standings[entry.id]?.hedge else {
      let game = entry.single.map { $0.game?.fixture.billing() ?? $0.words }
      let facts = [
        game, entry.single?.closeNote, entry.reward?.boost == nil ? nil : entry.reward?.title, entry.currency?.code,
      ]
      let own = entry.tags.map { " #" + $0 }.joined() + (entry.note.map { " " + $0 } ?? "")
      return lead
        + Text(
          (facts.compactMap(\.self).joined(separator: ", "), .plain), (own, Style(.violet)),
          (entry.remark.map { ": " + $0 } ?? "", Style(.amber)))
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

extension DashboardState {
  /// The ledger has a filter of its own, since the board's may speak of prices.
  mutating func filterLedger(by filter: Filter) {
    ledger.filter = filter
    effects.append(.filterLedger(filter))
  }
}
