import Engine
import TerminalKit

/// What happened, as it stood when the screen was opened, so that no row moves. What is new since the last look comes
/// first, and within each part what matters most.
struct HappeningScreen: Screen {
  private var list = ItemList<Happening>()
  /// Nil until the first page that has them.
  private var newCount: Int?
  private var sinceLastLook: Interval?
  private var spansDays = false

  func ask(_ request: inout PageRequest, in _: DashboardState) { request.wantsHappenings = newCount == nil }
  func hints(in _: DashboardState) -> Hints { .own(["Enter": "rewind to it", "Esc": "back"]) }

  mutating func acceptPage(in state: inout DashboardState) -> Mode? {
    guard newCount == nil, let all = state.page.happenings else { return nil }
    let now = state.page.replay?.playhead ?? state.page.reach?.upperBound ?? state.page.clock
    let lastLook = exchange(&state.lastLook, with: now)
    func isNew(_ entry: Happening) -> Bool {
      lastLook.map { max(entry.time, entry.endedAt ?? entry.time) > $0 } ?? true
    }
    func rank(_ entry: Happening) -> (Int, Double, Instant) {
      (isNew(entry) ? 1 : 0, entry.weight(at: now), entry.time)
    }
    list.show(all.sorted { rank($0) > rank($1) }, knownBy: \.time)
    spansDays = all.contains { [calendar = state.calendar, shift = state.page.clockShift] in
      !calendar.isToday($0.time + shift)
    }
    newCount = all.count(where: isNew)
    sinceLastLook = lastLook.map { now - $0 }
    return .happenings(self)
  }

  mutating func move(_ move: Cursor.Move, in state: inout DashboardState) -> Mode {
    list.move(move, page: state.layout.pageStep)
    return .happenings(self)
  }

  func press(_ key: Key, in state: inout DashboardState) -> Mode? {
    guard key == .enter, let entry = list.selected else { return nil }
    if let replay = state.page.replay {
      state.effects += (replay.isPaused ? [] : [.playback(.togglePause)]) + [.playback(.goTo(entry.time))]
    } else if state.page.reach?.contains(entry.time) == true {
      state.playhead = entry.time
    } else if let match = entry.match {
      return state.openingHistory(of: match, in: entry.market)
    } else {
      state.say("That is further back than is kept; --rewind-memory keeps more")
      return .happenings(self)
    }
    state.options.query.chosenMarket = entry.market
    return entry.match.map { state.opening($0) } ?? .tab
  }

  func lines(in state: DashboardState) -> [Text] {
    guard let newCount else { return [Text(" Reading the history…", .faint)] }
    let width = state.size.width
    let title = Text.rule(
      Text((" What happened ", .heading), ("\(newCount) new, the biggest first ", .faint)), width: width)
    guard !list.items.isEmpty else {
      return [title, Text(" Nothing yet. Line moves, steam, signals, scores and outages will be here.", .faint)]
    }
    return [title]
      + list.visible(in: state.layout.body.count - 2).flatMap { index in
        let line = line(of: list.items[index], in: state).fitted(to: width).selected(if: index == list.place)
        guard index == newCount, let sinceLastLook else { return [line] }
        return [Text.rule(Text(" you last looked \(sinceLastLook.brief) ago ", Style(.blue)), width: width), line]
      }
  }

  private func line(of entry: Happening, in state: DashboardState) -> Text {
    let color: Color =
      [.blind: .red, .arbitrage: .amber, .value: .amber, .line: .blue, .steam: .violet][entry.kind] ?? .green
    let spell = entry.endedAt.map { "for \(($0 - entry.time).brief)" } ?? "ongoing"
    let (calendar, time) = (state.calendar, entry.time + state.page.clockShift)
    let day = calendar.isToday(time) ? "" : CivilTime.weekdayNames[CivilTime(time, in: calendar.zone).weekday]
    var line = Text(spansDays ? " " + day : "", .faint).fitted(to: spansDays ? 4 : 0)
    line.add(calendar.time(at: time) + " ", .faint, width: state.options.clock == .twelveHour ? 8 : 7, .right)
    line.add(entry.kind == .arbitrage ? "ARB" : entry.kind.rawValue, Style(color, .bold), width: 6)
    line.add(entry.lasts ? spell : "", entry.endedAt == nil ? .bold : .faint, width: 8)
    line.add(entry.subject, width: max(12, min(44, (state.size.width - line.width) * 2 / 5)))
    return line + Text(" " + entry.text)
  }
}
