import Engine
import TerminalKit

/// Connection events, rejected records and alerts, the newest first.
struct LogScreen: Screen {
  private var offset = 0

  func ask(_ request: inout PageRequest, in _: DashboardState) { request.wantsLog = true }
  func hints(in _: DashboardState) -> Hints { .shared(["back", "help", "move", "quit"]) }
  func showsAges(in _: DashboardState) -> Bool { false }

  mutating func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    let layout = state.layout
    offset = move.place(from: offset, to: entries(in: state).count - layout.body.count + 1, page: layout.pageStep)
    return .log(self)
  }

  func lines(in state: DashboardState) -> [Text] {
    let entries = entries(in: state)
    let title = Text.rule(Text(" Event log ", .heading), width: state.size.width)
    return [title] + (entries.isEmpty ? [Text(" Nothing has happened yet.", .faint)] : entries.dropFirst(offset))
  }

  private func entries(in state: DashboardState) -> [Text] {
    let calendar = state.calendar
    return state.page.log.reversed().flatMap { entry in
      var lead = Text(" \(calendar.time(at: entry.time, withSeconds: true)) ", .faint)
      lead.add(
        entry.kind.rawValue, Style(entry.kind == .alert ? .amber : entry.kind == .connection ? .blue : .red), width: 11)
      return Text.wrapping(entry.text, to: state.size.width - lead.width).enumerated().map {
        ($0 == 0 ? lead : Text().fitted(to: lead.width)) + $1
      }
    }
  }
}
