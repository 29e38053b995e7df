import OddsModel
import Platform
import Testing

/// A clock that moves only when a test moves it.
final class ManualClock: TimeSource {
  private let state = Locked(
    (now: epoch, next: 0, sleepers: [Int: (until: Instant, sleeper: CheckedContinuation<Void, any Error>)]()))

  private let setting = Locked(Interval.zero)

  private let sleepCount = Locked(0)

  private let comingStop = Locked<Interval?>(nil)

  var sleeps: Int {
    if let stop = comingStop.withLock({ $0.take() }) {
      advance(by: stop)
      wakeFromSleep()
    }
    return sleepCount.withLock { $0 }
  }
  var shift: Interval { setting.withLock { $0 } }
  var now: Instant { state.withLock { $0.now } }
  var sleeperCount: Int { state.withLock { $0.sleepers.count } }

  func wakeFromSleep() { sleepCount.withLock { $0 += 1 } }
  func stopWhenAskedOfSleeps(for interval: Interval) { comingStop.withLock { $0 = interval } }
  func setSystemClock(aheadBy shift: Interval) { setting.withLock { $0 = shift } }

  func advance(by interval: Interval) {
    let due = state.withLock { state in
      state.now = state.now + interval
      let now = state.now
      return state.sleepers.filter { $0.value.until <= now }.keys.compactMap { state.sleepers.removeValue(forKey: $0) }
    }
    for entry in due { entry.sleeper.resume() }
  }

  func sleep(until deadline: Instant) async throws {
    let id = state.withLock { exchange(&$0.next, with: $0.next + 1) }
    try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { (sleeper: CheckedContinuation<Void, any Error>) in
        let waits = state.withLock { state in
          if deadline > state.now, !Task.isCancelled { state.sleepers[id] = (deadline, sleeper) }
          return state.sleepers[id] != nil
        }
        if !waits { sleeper.resume(with: Result { try Task.checkCancellation() }) }
      }
    } onCancel: {
      state.withLock { $0.sleepers.removeValue(forKey: id) }?.sleeper.resume(throwing: CancellationError())
    }
  }
}

/// Waits for a condition that other tasks bring about, and fails if they never do.
func eventually(
  isolation: isolated (any Actor)? = #isolation, sourceLocation: SourceLocation = #_sourceLocation,
  _ condition: () async -> Bool
) async {
  let deadline = uptimeMicroseconds() + 60_000_000
  // Other tests may keep every thread busy for longer than that, so it must also have had its turns.
  var turns = 0
  while !(await condition()) {
    turns += 1
    guard uptimeMicroseconds() < deadline || turns < 10_000 else {
      Issue.record("the condition never held", sourceLocation: sourceLocation)
      return
    }
    await Task.yield()
  }
}
