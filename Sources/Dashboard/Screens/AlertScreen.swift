import OddsCore
import TerminalKit

/// The price alerts that wait on this board's sources, and the filters of `--alert`.
enum AlertScreen {
  static func lines(of state: DashboardState) -> [Text] {
    let width = state.size.width
    let alerts = state.page.alerts
    let filters = alerts.filters.prefix(3).map { Text((" --alert ", .faint), ($0, .plain)) }
    let room = max(1, state.layout.body.count - 1 - filters.count)
    let rows = alerts.targets.enumerated().dropFirst(state.offset / room * room).prefix(room).map { index, entry in
      var line = line(of: entry, odds: state.options.odds, width: width).fitted(to: width)
      if index == state.offset { line.markSelected() }
      return line
    }
    let none = Text(" No price alert is set. Press a on a match to set one.", .faint)
    return [Text.rule(Text(" My alerts ", .bold), width: width)] + (rows.isEmpty ? [none] : rows) + filters
  }

  private static func line(of entry: AlertListing.Entry, odds: OddsFormat, width: Int) -> Text {
    let target = entry.target
    let fixture = entry.fixture ?? Fixture(teamA: "Home", teamB: "Away", start: .distantPast)
    var line = Text(" ")
    line.add(
      fixture.name(of: target.outcome, market: target.market, line: target.line), .bold, width: min(30, width / 4))
    line.add(" \(target.isBelow ? "falls" : "rises") to \(odds.text(target.price))", Style(.blue), width: 17)
    line.add(entry.best.map { "now \(odds.text($0))" } ?? "", width: 11)
    return line + Text(entry.fixture?.title ?? "\(target.match.id), no longer listed by \(entry.source)", .faint)
  }
}
