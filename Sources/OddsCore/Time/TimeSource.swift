import Platform

/// Where the time comes from. Tests supply one that they move by hand.
package protocol TimeSource: Sendable {
  /// Never goes backwards.
  var now: Instant { get }
  func sleep(until deadline: Instant) async throws
}

extension TimeSource {
  package func sleep(for interval: Interval) async throws { try await sleep(until: now + interval) }
}

/// The wall clock, except that setting it back is ignored: that would stall timers and make old prices look young.
package final class SystemClock: TimeSource {
  private let offset = Locked(Int64.min)

  package init() {}

  package var now: Instant {
    let wall = wallMicroseconds()
    let uptime = uptimeMicroseconds()
    return offset.withLock { offset in
      offset = max(offset, wall - uptime)
      return Instant(microseconds: uptime + offset)
    }
  }

  package func sleep(until deadline: Instant) async throws {
    try Task.checkCancellation()
    while case let rest = deadline - now, rest > .zero {
      try await Task.sleep(for: .microseconds(min(rest, .hours(24)).microseconds))
    }
  }
}
