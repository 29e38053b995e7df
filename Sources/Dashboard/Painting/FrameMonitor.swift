import OddsModel
import Platform
import TerminalKit

/// Times the frames, for the FPS overlay. It only observes: nothing that it knows changes what is painted, or when.
struct FrameMonitor {
  struct Frame {
    var start: Instant
    var store, layout, terminal: Interval
    var rowsPainted: Int
    var keyDelay, updateDelay: Interval?
    var isScroll: Bool

    var duration: Interval { Interval(microseconds: store.microseconds + layout.microseconds + terminal.microseconds) }

    var slowestStage: String {
      store > max(layout, terminal)
        ? "waiting for the store" : layout > terminal ? "laying out" : "writing to the terminal"
    }
  }

  static let budget = Interval(microseconds: 16_667)
  private static let framesKept = 240
  private static let width = 33
  /// Of the overlay, with room for a word on a slow frame.
  static let height = 12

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
        frame.start - $0.last <= Navigation.scrollLingers ? ($0.first, frame.start, $0.frames + 1) : nil
      } ?? (frame.start, frame.start, 1)
    scroll = run
    if run.1 > run.0 { lastScroll = (run.1 - run.0, Double(run.2 - 1) / (run.1 - run.0).seconds) }
  }

  /// A frame was due, but the terminal was not ready for it.
  mutating func recordDrop() { dropped += 1 }

  /// `updates` is the running total of quotes applied.
  mutating func report(updates: Int, at now: Instant) -> [Text] {
    updateCounts.append((now, updates))
    while updateCounts.count > 1, now - updateCounts[1].time >= .seconds(2) { updateCounts.removeFirst() }
    let recent = frames.filter { now - $0.start < .seconds(1) }
    let times = frames.suffix(Self.framesKept).map(\.duration).sorted()
    let bars = frames.suffix(22).map(\.duration.seconds)
    let window = (now - updateCounts[0].time).seconds
    let slowest = recent.filter { $0.duration > Self.budget }.max { $0.duration < $1.duration }
    let rate = Text(recent.isEmpty ? "idle" : "\(recent.count) fps", Style(slowest == nil ? .green : .red, .bold))
    let graph = sparkline(bars.map { 1 + Int($0 / max(bars.max() ?? 0, 0.001) * 7) })
    let percentiles = [50, 99].map { times.dropFirst(times.count * $0 / 100).first } + [times.last]
    let figures: KeyValuePairs = [
      "p50/p99/max": percentiles.map(milliseconds).joined(separator: "/") + " ms",
      "dropped frames": String(dropped),
      "key to paint": milliseconds(keyDelay) + " ms",
      "update to paint": milliseconds(updateDelay) + " ms",
      "updates in": window < 0.2
        ? "-" : "\(Int((Double(max(0, updates - updateCounts[0].total)) / window).rounded()))/s",
      "rows painted": "\(recent.reduce(0) { $0 + $1.rowsPainted })/s",
      "memory": "\(residentBytes() >> 20) MB",
      "last scroll": lastScroll.map { "\($0.duration.seconds.fixed(1)) s at \($0.framesPerSecond.fixed(0)) fps" }
        ?? "-",
    ]
    return [rate.spread(Text(graph, Style(.blue)), over: Self.width)]
      + figures.map { Text($0, .faint).spread(Text($1), over: Self.width) }
      + (slowest.map { [Text("slow: \($0.slowestStage)", Style(.red, .bold))] } ?? [])
  }

  private func milliseconds(_ interval: Interval?) -> String {
    interval.map { ($0.seconds * 1000).fixed($0 < .milliseconds(10) ? 2 : 0) } ?? "-"
  }
}
