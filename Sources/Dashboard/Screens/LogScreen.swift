import OddsCore
import TerminalKit

/// Connection events, rejected records and alerts, the newest first.
enum LogScreen {
  static func lines(of state: DashboardState) -> [Text] {
    let entries = entries(of: state)
    let title = Text.rule(Text(" Event log ", .bold), width: state.size.width)
    return [title] + (entries.isEmpty ? [Text(" Nothing has happened yet.", .faint)] : entries.dropFirst(state.offset))
  }

  static func hiddenLines(of state: DashboardState) -> Int { entries(of: state).count - state.layout.body.count + 1 }

  private static func entries(of state: DashboardState) -> [Text] {
    state.page.log.reversed().flatMap { entry in
      var lead = Text(" \(CivilTime(entry.time, in: state.options.zone).secondsText) ", .faint)
      lead.add(
        entry.kind.rawValue, Style(entry.kind == .alert ? .amber : entry.kind == .connection ? .blue : .red), width: 11)
      return Text.wrapping(entry.text, to: state.size.width - lead.width).enumerated().map {
        ($0 == 0 ? lead : Text().fitted(to: lead.width)) + $1
      }
    }
  }
}
