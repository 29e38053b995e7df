import OddsCore
import Platform

/// Times the frames. It only observes: nothing that it knows changes what is painted, or when.
struct FrameMonitor {
  enum Stage: String {
    case store = "waiting for the store"
    case layout = "laying out"
    case terminal = "writing to the terminal"
  }

  struct Frame {
    var start: Instant
    var store, layout, terminal: Interval
    var rowsPainted: Int
    var keyDelay, updateDelay: Interval?
    var isScroll: Bool

    var duration: Interval { Interval(microseconds: store.microseconds + layout.microseconds + terminal.microseconds) }
  }

  struct Report {
    var framesPerSecond, rowsPerSecond, dropped, residentBytes: Int
    /// Nil until there has been time to count.
    var updatesPerSecond: Int?
    var median, p99, longest, keyDelay, updateDelay: Interval?
    var graph: [Int]
    var lastScroll: (duration: Interval, framesPerSecond: Double)?
    var slowStage: Stage?
  }

  static let budget = Interval(microseconds: 16_667)
  private static let framesKept = 240

  private var frames: [Frame] = []
  private var dropped = 0
  private var keyDelay: Interval?
  private var updateDelay: Interval?
  private var scroll: (first: Instant, last: Instant, frames: Int)?
  private var lastScroll: (duration: Interval, framesPerSecond: Double)?
  private var updateCounts: [(time: Instant, total: Int)] = []

  mutating func record(_ frame: Frame) {
    if frames.count == 2 * Self.framesKept { frames.removeFirst(Self.framesKept) }
    frames.append(frame)
    dropped += Int(frame.duration.microseconds / Self.budget.microseconds)
    keyDelay = frame.keyDelay ?? keyDelay
    updateDelay = frame.updateDelay ?? updateDelay
    guard frame.isScroll else { return }
    let run =
      scroll.flatMap {
        frame.start - $0.last <= BatchUpdateCoordinator.scrollLingers ? ($0.first, frame.start, $0.frames + 1) : nil
      } ?? (frame.start, frame.start, 1)
    scroll = run
    if run.1 > run.0 { lastScroll = (run.1 - run.0, Double(run.2 - 1) / (run.1 - run.0).seconds) }
  }

  /// A frame was due, but the terminal was not ready for it.
  mutating func recordDrop() { dropped += 1 }

  /// `updates` is the running total of quotes applied.
  mutating func report(updates: Int, at now: Instant) -> Report {
    updateCounts.append((now, updates))
    while updateCounts.count > 1, now - updateCounts[1].time >= .seconds(2) { updateCounts.removeFirst() }
    let recent = frames.filter { now - $0.start < .seconds(1) }
    let times = frames.suffix(Self.framesKept).map(\.duration).sorted()
    let bars = frames.suffix(22).map(\.duration.seconds)
    let window = (now - updateCounts[0].time).seconds
    let slowest = recent.filter { $0.duration > Self.budget }.max { $0.duration < $1.duration }
    return Report(
      framesPerSecond: recent.count, rowsPerSecond: recent.reduce(0) { $0 + $1.rowsPainted },
      dropped: dropped,
      residentBytes: residentBytes(),
      updatesPerSecond: window < 0.2 ? nil : Int((Double(max(0, updates - updateCounts[0].total)) / window).rounded()),
      median: times.isEmpty ? nil : times[times.count / 2],
      p99: times.isEmpty ? nil : times[times.count * 99 / 100],
      longest: times.last, keyDelay: keyDelay, updateDelay: updateDelay,
      graph: bars.map { 1 + Int($0 / max(bars.max() ?? 0, 0.001) * 7) },
      lastScroll: lastScroll,
      slowStage: slowest.map {
        $0.store > max($0.layout, $0.terminal) ? .store : $0.layout > $0.terminal ? .layout : .terminal
      })
  }
}
