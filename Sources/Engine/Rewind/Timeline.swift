import Analysis
import Linking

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
  /// Events of this weight take about a frame to play.
  private static let bytesOfAFrame = 4 << 20

  private let chosenBudget: Int?
  private var segments: [Segment] = []

  /// With no budget in bytes, it is 32 MB and twice the board.
  package init(budget: Int? = nil) { chosenBudget = budget }

  /// The earliest time that can be shown.
  package private(set) var earliest: Instant?

  package var byteCount: Int { segments.reduce(0) { $0 + $1.start.byteCount + $1.eventBytes } }

  /// Its events take long enough to play that a key must not wait for them.
  var isLong: Bool {
    guard let first = segments.first else { return false }
    return segments.count > 1 || first.eventBytes > Self.bytesOfAFrame / 8
  }

  /// Keeps `events`, which are about to be applied to `board`.
  package mutating func record(_ events: [Event], before board: Board) {
    let budget = chosenBudget ?? (32 << 20) + 2 * board.byteCount
    if isCheckpointDue(of: board, budget: budget) { segments.append(Segment(start: board)) }
    let last = segments.count - 1
    var bytes = events.count * MemoryLayout<Event>.stride
    for index in events.indices {
      switch events[index] {
      case .quote(_, let quote): bytes += quote.runners.heapBytes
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
    return segments[last].eventBytes >= max(min(budget / 6, Self.bytesOfAFrame), board.byteCount)
  }

  /// The board as it stood at `time`.
  package func board(at time: Instant) -> Board? {
    guard let index = segments.lastIndex(where: { $0.start.clock <= time }) else { return nil }
    var board = segments[index].start
    forEachEvent(from: index, until: time) { board.apply($0) }
    board.apply(.arrival(time, from: board.currentSource))
    return board
  }

  /// From when it has a row whole, and with the sides that it has at `end`: when its sources had loaded, after the
  /// last sleep, and after the last change of its teams.
  func beginning(of keys: [MatchKey], until end: Instant) -> Instant? {
    guard let start = segments.first?.start, let leader = keys.first else { return nil }
    var (beginning, time, source) = (earliest, start.clock, start.currentSource)
    var loading = Set(keys.map(\.source)).filter { start.sources.has($0) && !start.sources[$0].health.isUp }
    var fixture = start.ownFixture(of: leader)
    forEachEvent(from: 0, until: end) { event in
      switch event {
      case .arrival(let arrival, let sender): (time, source) = (arrival, sender)
      case .health(let health): if health.isUp, loading.remove(source) != nil { beginning = time }
      case .backlog(false): beginning = time
      case .fixture(let id, let new) where MatchKey(id, source: source) == leader:
        if let old = exchange(&fixture, with: new), Sides(of: new, after: old) != .same { beginning = time }
      default: break
      }
    }
    return beginning
  }

  /// Plays one row's prices from as far back as is kept.
  func play(_ keys: [MatchKey], onto tape: inout Tape, toldUntil: Instant?, until time: Instant) {
    guard let first = segments.first else { return }
    tape.resume(keys, from: first.start, toldUntil: toldUntil)
    forEachEvent(from: 0, until: time) { tape.follow($0) }
    tape.sampleIfDue()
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
