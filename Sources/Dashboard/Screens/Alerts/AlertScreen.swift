import Engine
import TerminalKit

/// The price alerts that wait on this board's sources, and the filters of `--alert`.
struct AlertScreen: Screen {
  private var list = ItemList<AlertListing.Entry>()

  func ask(_ request: inout PageRequest, in _: DashboardState) { request.wantsAlerts = true }
  func hints(in _: DashboardState) -> Hints { .own(["x": "remove", "Enter": "open", "Esc": "back"]) }

  mutating func acceptPage(in state: inout DashboardState) -> Mode? {
    list.show(state.page.alerts.targets, knownBy: \.target)
    return .alerts(self)
  }

  mutating func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    list.move(move, page: state.layout.pageStep)
    return .alerts(self)
  }

  func press(_ key: Key, in state: inout DashboardState) -> Mode? {
    guard [.enter, .backspace, "x"].contains(key) else { return nil }
    guard let entry = list.selected else { return .alerts(self) }
    if key != .enter {
      state.say("Alert removed")
      state.effects.append(.setTarget(entry.target, isSet: false))
    } else if entry.fixture != nil {
      let pick = entry.target.pick
      state.outcome = pick.selection
      return pick.bet.isSideBet
        ? state.opening(entry.target.match, focus: Focus(pick.bet))
        : state.opening(entry.target.match, in: pick.bet.market, on: pick.selection)
    }
    return .alerts(self)
  }

  func lines(in state: DashboardState) -> [Text] {
    let width = state.size.width
    let filters = state.page.alerts.filters.prefix(3).map { Text((" --alert ", .faint), ($0, .plain)) }
    let longest = list.items.map { Text($0.name).width }.max() ?? 0
    let rows = list.visible(in: state.layout.body.count - 1 - filters.count).map {
      line(of: list.items[$0], odds: state.options.odds, width: width, longest: longest).fitted(to: width).selected(
        if: $0 == list.place)
    }
    let none = Text(" No alert is set. Press a on a match to set one.", .faint)
    return [Text.rule(Text(" My alerts ", .heading), width: width)] + (rows.isEmpty ? [none] : rows) + filters
  }

  private func line(of entry: AlertListing.Entry, odds: OddsFormat, width: Int, longest: Int) -> Text {
    let target = entry.target
    var line = Text(" ")
    line.add(entry.name, .bold, width: min(44, max(12, longest + 1), width * 2 / 5))
    line.add(" " + target.words(in: odds), Style(.blue), width: 20)
    let now = entry.best.map { "now \(target.isForLine ? $0.pick.lineText + " " : "")\(odds.text($0.price))" }
    line.add(now ?? "", width: target.isForLine ? 17 : 11)
    return line
      + Text(
        entry.fixture?.billing(short: width < 140) ?? "\(target.match.id), no longer listed by \(entry.source)", .faint)
  }
}

extension AlertListing.Entry {
  fileprivate var name: String {
    (fixture?.withShortNames ?? Fixture(teamA: "Home", teamB: "Away", start: .distantPast)).name(of: target.pick)
  }
}
