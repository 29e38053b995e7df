import OddsCore

/// The alerts that wait to be sent. A few may go at once; after that, one line in each pause sums up all that wait.
struct Digest: Sendable {
  static let burst = 5
  static let pause = Interval.seconds(10)
  private static let longestLine = 500

  private var lines: [String] = []
  /// Those beyond a burst, which can only ever be counted.
  private var surplus = 0
  /// When a whole burst is allowed again. Each line puts that off by a pause.
  private var restedAt = Instant.distantPast

  /// When the next line may go. Nil if none waits.
  var dueAt: Instant? { lines.isEmpty ? nil : restedAt - Self.pause * Double(Self.burst - 1) }

  mutating func add(_ line: String) {
    guard lines.count < Self.burst else {
      surplus += 1
      return
    }
    let scalars = line.unicodeScalars
    lines.append(scalars.count > Self.longestLine ? String(scalars.prefix(Self.longestLine)) + "..." : line)
  }

  /// The next line, even if it is not yet due.
  mutating func take(at now: Instant) -> String? {
    guard !lines.isEmpty else { return nil }
    let line = lines.removeFirst()
    restedAt = max(restedAt, now) + Self.pause
    let others = lines.count + surplus
    guard others > 0, dueAt ?? .distantFuture > now else { return line }
    lines = []
    surplus = 0
    return "\(line) (and \(others.counting("more alert")))"
  }
}
