import Analysis

/// What the user is told: alerts, warnings and the log.
struct Notices: Sendable {
  /// What has yet to be logged and passed on.
  struct Fresh {
    let kind: LogEntry.Kind
    let text: String
    var alert: Alert?
  }

  private(set) var log = EventLog()
  private(set) var skipped = 0
  private(set) var alertCount = 0
  /// The latest alert or warning.
  private(set) var news: LogEntry?

  private var fresh: [Fresh] = []
  /// The sources that have given prices since they were last down. One that hangs is overdue before it is down.
  private var upSources = Set<SourceID>()

  mutating func add(_ kind: LogEntry.Kind, _ text: String) { fresh.append(Fresh(kind: kind, text: text)) }

  mutating func add(_ alerts: [Alert]) { fresh += alerts.map { Fresh(kind: .alert, text: $0.text, alert: $0) } }

  /// Logs what is fresh, and hands it over.
  mutating func take(at time: @autoclosure () -> Instant) -> [(entry: LogEntry, alert: Alert?)] {
    exchange(&fresh, with: []).map { notice in
      let entry = LogEntry(time: time(), kind: notice.kind, text: notice.text.printable)
      log.append(entry)
      if entry.kind == .alert { alertCount += 1 }
      if entry.kind == .alert || entry.kind == .warning { news = entry }
      return (entry, notice.alert)
    }
  }

  mutating func noteSkips(of batch: Decoded) {
    skipped += batch.skipped
    for problem in batch.problems { add(.rejected, problem) }
  }

  /// Warns the first time that each kind of thing goes wrong.
  mutating func noteLosses(from before: Tally, to after: Tally, keepingHistory: Bool) {
    func warn(ofFirst count: (Tally) -> Int, _ text: @autoclosure () -> String) {
      if count(before) == 0, count(after) > 0 { add(.warning, text()) }
    }
    warn(ofFirst: \.refused, "dropping what exceeds \(Limits.matches) matches or \(Limits.books) bookmakers")
    warn(
      ofFirst: \.crowded,
      "dropping what exceeds \(Limits.quotesPerMatch) quotes a match, or \(Limits.quotesPerLine) main ones or at one line"
    )
    warn(ofFirst: \.abandoned, "dropping quotes whose matches were never listed")
    warn(ofFirst: \.displaced, "an id was used for another game; the first game's quotes are dropped")
    warn(ofFirst: \.disordered, "a book's quotes are out of order by time or seq; its last price no longer counts")
    warn(ofFirst: \.futureTimes, "a quote's time is in the future, so it gives no signal; check its zone and the clock")
    guard keepingHistory else { return }
    warn(
      ofFirst: \.late, "the history leaves out quotes that follow newer ones in a file; sort it with the oldest first")
  }

  mutating func noteClockSet(by step: Interval) {
    let words = step < .zero ? "back by \((.zero - step).brief)" : "ahead by \(step.brief)"
    add(.warning, "the system clock was set \(words); the ages of quotes follow it")
  }

  mutating func noteHealth(on board: Board, before: [SourceHealth]) {
    for (id, (old, state)) in zip(before.sourceIDs, zip(before, board.sources)) {
      let health = state.health
      let name = state.source.name
      guard old.state != health.state || old.cause != health.cause else { continue }
      add(.connection, "\(name): \(health.state.rawValue)" + (health.cause.map { ", \($0)" } ?? ""))
      if old.exclusion == nil, old.state != .reading { upSources.insert(id) }
      guard health.isDown, upSources.remove(id) != nil else { continue }
      let alert = Alert.sourceDown(state, on: board)
      // One venue among several rings no bell, though scripts still hear of it.
      fresh.append(Fresh(kind: state.source.isImplied ? .connection : .alert, text: alert.text, alert: alert))
    }
  }

  /// The board is at another moment of a replay.
  mutating func startAgain() { upSources = [] }
}
