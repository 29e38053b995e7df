/// Lets a burst go at once, and after that one in each pause.
public struct Throttle: Sendable {
  public let pause: Interval
  /// When a whole burst is allowed again. Each one that goes puts that off by a pause.
  public var restedAt: Instant

  private let burst: Int

  public init(burst: Int, pause: Interval, restedAt: Instant = .distantPast) {
    assert(burst > 0)
    self.burst = burst
    self.pause = pause
    self.restedAt = restedAt
  }

  /// When the next one may go.
  public var dueAt: Instant { restedAt - pause * Double(burst - 1) }

  public func afterOne(at now: Instant) -> Throttle {
    Throttle(burst: burst, pause: pause, restedAt: max(restedAt, now) + pause)
  }
}
