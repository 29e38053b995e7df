import OddsCore
import TerminalKit

/// What happened, as it stood when the screen was opened, so that no row moves. What is new since the last look comes
/// first, and within each part what matters most.
struct HappeningScreen {
  let rows: [Happening]
  private let newCount: Int
  private let openedAt: Instant
  private let lastLook: Instant?

  init(_ all: [Happening], lastLook: Instant?, at now: Instant) {
    func isNew(_ entry: Happening) -> Bool {
      lastLook.map { max(entry.time, entry.endedAt ?? entry.time) > $0 } ?? true
    }
    func ranked(_ part: [Happening]) -> [Happening] {
      part.sorted { ($0.weight(at: now), $0.time) > ($1.weight(at: now), $1.time) }
    }
    rows = ranked(all.filter(isNew)) + ranked(all.filter { !isNew($0) })
    newCount = all.count(where: isNew)
    openedAt = now
    self.lastLook = lastLook
  }

  func lines(of state: DashboardState) -> [Text] {
    let width = state.size.width
    let title = Text.rule(
      Text((" What happened ", .bold), ("\(newCount) new, the weightiest first ", .faint)), width: width)
    guard !rows.isEmpty else {
      return [title, Text(" Nothing yet. Line moves, steam, signals, scores and outages will be here.", .faint)]
    }
    let room = max(1, state.layout.body.count - 2)
    let shown = rows.indices.dropFirst(state.offset / room * room).prefix(room)
    return [title]
      + shown.flatMap { index in
        var line = line(of: rows[index], in: state).fitted(to: width)
        if index == state.offset { line.markSelected() }
        guard index == newCount, let lastLook else { return [line] }
        return [
          Text.rule(Text(" you last looked \((openedAt - lastLook).brief) ago ", Style(.blue)), width: width), line,
        ]
      }
  }

  private func line(of entry: Happening, in state: DashboardState) -> Text {
    let color: Color =
      [.blind: .red, .arbitrage: .amber, .value: .amber, .line: .blue, .steam: .violet][entry.kind] ?? .green
    let spell = entry.endedAt.map { "for \(($0 - entry.time).brief)" } ?? "still"
    var line = Text(" \(CivilTime(entry.time + state.page.clockShift, in: state.options.zone).clockText) ", .faint)
    line.add(entry.kind == .arbitrage ? "ARB" : entry.kind.rawValue, Style(color, .bold), width: 6)
    line.add(entry.lasts ? spell : "", entry.endedAt == nil ? .bold : .faint, width: 8)
    line.add(entry.subject, width: max(12, min(44, (state.size.width - line.width) * 2 / 5)))
    return line + Text(" " + entry.text)
  }
}
