import Platform

/// Where the time comes from. Tests supply one that they move by hand.
public protocol TimeSource: Sendable {
  /// A steady time, for timers: it starts as the system clock's, and never jumps.
  var now: Instant { get }
  /// How far the system clock has been set since the start.
  var shift: Interval { get }
  /// How often the process has been stopped, or the machine suspended.
  var sleeps: Int { get }

  func sleep(until deadline: Instant) async throws
}

extension TimeSource {
  /// The system clock's time, for whatever is shown, stored or compared with a feed's own times.
  public var wall: Instant { now + shift }

  public func sleep(for interval: Interval) async throws { try await sleep(until: now + interval) }

  /// It rings unless it is cancelled first.
  @discardableResult
  public func alarm(at time: Instant, ring: @escaping @Sendable () async -> Void) -> Task<Void, Never> {
    Task { if (try? await sleep(until: time)) != nil { await ring() } }
  }
}

public final class SystemClock: TimeSource {
  /// A smaller difference may be only the time between reading the two clocks.
  private static let smallestStep = Interval.seconds(1)

  private let bootedAt = wallMicroseconds() - uptimeMicroseconds()
  private let lastShift = Locked(Interval.zero)
  private let naps = Locked((count: 0, suspended: suspendedMicroseconds()))

  public init() {}

  public var now: Instant { Instant(microseconds: bootedAt + uptimeMicroseconds()) }

  public var shift: Interval {
    let before = now
    let measured = Instant(microseconds: wallMicroseconds()) - before
    // A process that was stopped between the readings has measured its own pause.
    let isSound = now - before < .milliseconds(100)
    return lastShift.withLock { shift in
      if isSound, max(measured - shift, shift - measured) > Self.smallestStep { shift = measured }
      return shift
    }
  }

  public var sleeps: Int {
    naps.withLock { naps in
      let suspended = suspendedMicroseconds()
      guard takeContinueSignal() || suspended - naps.suspended > Self.smallestStep.microseconds else {
        return naps.count
      }
      naps = (naps.count + 1, suspended)
      return naps.count
    }
  }

  public func sleep(until deadline: Instant) async throws {
    try Task.checkCancellation()
    while now < deadline {
      try await Task.sleep(for: .microseconds(min(deadline - now, .hours(24)).microseconds))
    }
  }
}
