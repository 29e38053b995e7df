import Engine
import TerminalKit

/// Each source's state, age, games and links, and why it is out if it is.
struct VenueScreen: Screen {
  private var offset = 0

  func hints(in _: DashboardState) -> Hints { .shared(["back", "help", "retry", "log", "quit"]) }

  mutating func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    let layout = state.layout
    offset = move.place(from: offset, to: entries(in: state).count - layout.body.count + 2, page: layout.pageStep)
    return .venues(self)
  }

  func lines(in state: DashboardState) -> [Text] {
    let titles = row("SOURCE", Text("STATE", .heading), ["AGE", "GAMES", "LINKED"], style: .heading, in: state)
    return [Text.rule(Text(" Venues ", .heading), width: state.size.width), titles]
      + entries(in: state).dropFirst(offset)
  }

  private func entries(in state: DashboardState) -> [Text] {
    let time = state.shownTime
    let all = state.page.sources.flatMap { source in
      let health = source.health
      let status = Text("\(health.mark) \(health.word(for: source))", Style(health.color))
      let figures = [age(of: health, at: time), String(source.matches), String(source.linkedMatches)]
      let line = row(source.source.name, status, figures, style: .plain, in: state)
      let isEmpty = health.exclusion == nil && health.state != .reading && source.matches == 0
      let remarks = [
        health.cause, health.countdown(at: time).map { "trying again \($0)" },
        isEmpty ? "no games listed just now" : nil, health.note,
        health.state == .live ? source.delay.map(Self.words) : nil, source.source.advice,
        source.provenance.label.flatMap { health.note?.hasSuffix($0) == true ? nil : $0 },
      ]
      let words = remarks.compactMap { $0 }.joined(separator: "; ")
      guard line.width + words.count + 2 > state.size.width else { return [line + Text("  " + words, .faint)] }
      return [line] + Text.wrapping(words, .faint, to: state.size.width - 4).map { Text("   ") + $0 }
    }
    let advice = "A game is linked only where nothing is in doubt. J joins two rows, and U splits one."
    return all
      + (state.page.canLink
        ? [Text()] + Text.wrapping(advice, .faint, to: state.size.width - 2).map { Text(" ") + $0 } : [])
  }

  private static func words(for delay: Delay) -> String {
    let basis = delay.count == 0 ? "not timed yet" : "from \(delay.count.counting("timing"))"
    return "delay in play \(delay.length.seconds.fixed(1)) s, \(basis)"
  }

  private func age(of health: SourceHealth, at time: Instant) -> String {
    if health.state == .live { return "now" }
    if let loadedAt = health.lastSuccess ?? health.cachedAt { return (time - loadedAt).brief }
    return health.state == .polling ? "<\(SourceHealth.quickPoll.brief)" : ""
  }

  private func row(_ name: String, _ status: Text, _ figures: [String], style: Style, in state: DashboardState) -> Text
  {
    let longest = state.page.sources.map { Text($0.source.name).width }.max() ?? 0
    let name = Text(name, style).fitted(to: min(max(8, longest), state.size.width / 2 - 4))
    return Text(" ") + name + Text("  ") + status.fitted(to: 16) + Text(figures: figures, style, widths: [7, 7, 7])
  }
}
