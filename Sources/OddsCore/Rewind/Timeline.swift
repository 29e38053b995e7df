/// The recent past: checkpoints of the board, each with the events that followed it, within a memory budget.
package struct Timeline: Sendable {
  private struct Segment {
    let start: Board
    /// In runs, so that growing never copies what is already kept.
    var runs: [[Event]] = []
    var eventBytes = 0
  }

  private static let runLength = 512
  /// What a fixture's or a health report's text is taken to weigh.
  private static let boxBytes = 200
  private static let effortOfAFrame = 200_000

  private let chosenBudget: Int?
  private var segments: [Segment] = []
  /// The board's, as of the last events.
  private var tally = Board.Tally()

  /// With no budget in bytes, it is 12 MB and 800 bytes for each match.
  package init(budget: Int? = nil) { chosenBudget = budget }

  /// The earliest time that can be shown.
  package private(set) var earliest: Instant?

  package var byteCount: Int { segments.reduce(0) { $0 + $1.start.byteCount + $1.eventBytes } }

  /// Its events take long enough to play that a key must not wait for them.
  var isLong: Bool {
    guard let first = segments.first else { return false }
    return segments.count > 1 || first.eventBytes > 400_000 || tally.effort - first.start.tally.effort > 20_000
  }

  /// Keeps `events`, which are about to be applied to `board`.
  package mutating func record(_ events: [Event], before board: Board) {
    let budget = chosenBudget ?? (12 << 20) + board.counts.matches * 800
    if isCheckpointDue(of: board, budget: budget) { segments.append(Segment(start: board.checkpoint)) }
    let last = segments.count - 1
    // Those of the last events, as the board has counted them: to look into every quote here would cost too much.
    let boxes = segments[last].runs.isEmpty ? 0 : board.tally.boxed - tally.boxed
    tally = board.tally
    var bytes = events.count * MemoryLayout<Event>.stride + boxes * Self.boxBytes / 2
    for index in events.indices {
      switch events[index] {
      case .quote: break
      case .arrival(let time, _): if time != .distantPast { earliest = earliest ?? time }
      default: bytes += Self.boxBytes
      }
    }
    if events.count >= Self.runLength / 2 {
      bytes += (events.capacity - events.count) * MemoryLayout<Event>.stride
      segments[last].runs.append(events)
    } else {
      if segments[last].runs.last.map({ $0.count + events.count > Self.runLength }) ?? true {
        segments[last].runs.append([])
        segments[last].runs[segments[last].runs.count - 1].reserveCapacity(Self.runLength)
      }
      segments[last].runs[segments[last].runs.count - 1] += events
    }
    segments[last].eventBytes += bytes
    while segments.count > 1, byteCount > budget {
      segments.removeFirst()
      earliest = max(earliest ?? .distantPast, segments[0].start.clock)
    }
  }

  /// A checkpoint makes the board copy its pages, so it waits until enough events have passed to pay for that.
  private func isCheckpointDue(of board: borrowing Board, budget: Int) -> Bool {
    guard let last = segments.indices.last else { return true }
    let isSlowToPlay = board.tally.effort - segments[last].start.tally.effort >= Self.effortOfAFrame
    let bytes = segments[last].eventBytes
    return (isSlowToPlay || bytes >= min(budget / 6, 16 << 20)) && bytes >= board.byteCount / 2
  }

  /// The board as it stood at `time`.
  package func board(at time: Instant) -> Board? {
    guard let index = segments.lastIndex(where: { $0.start.clock <= time }) else { return nil }
    var board = segments[index].start
    forEachEvent(from: index, until: time) { board.apply($0) }
    board.apply(.arrival(time, from: board.currentSource))
    return board
  }

  /// One match's prices from as far back as is kept.
  func tape(of keys: [MatchKey], focus: BetLine, rules: PricingRules, until time: Instant) -> Tape? {
    guard let first = segments.first else { return nil }
    var tape = Tape(keys, focus: focus, from: first.start, rules: rules)
    forEachEvent(from: 0, until: time) { tape.follow($0) }
    tape.sampleIfDue()
    return tape
  }

  private func forEachEvent(from segment: Int, until time: Instant, _ body: (Event) -> Void) {
    for run in segments[segment...].lazy.flatMap(\.runs) {
      for event in run {
        if case .arrival(let arrival, _) = event, arrival > time { return }
        body(event)
      }
    }
  }
}
