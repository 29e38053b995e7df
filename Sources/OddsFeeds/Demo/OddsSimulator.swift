import OddsModel
import Platform

/// The demo's push feed.
struct OddsSimulator: Sendable {
  private static let largestBatch = 1000

  let world: Locked<DemoWorld>
  let rate: Double
  let clock: any TimeSource

  /// `rate` updates a second until the task is cancelled. They are made on demand for absolute deadlines, so the rate
  /// does not drift, and a reader that is behind gets what is due as one batch.
  func updates() -> AsyncStream<[Event]> {
    let start = clock.now
    let first = world.withLock { $0.ticks }
    @Sendable func deadline(ofTick tick: Int) -> Instant { start + .seconds(Double(tick - first) / rate) }
    return AsyncStream {
      let next = rate > 0 ? deadline(ofTick: world.withLock { $0.ticks } + 1) : .distantFuture
      guard (try? await clock.sleep(until: next)) != nil else { return nil }
      let now = clock.now
      return world.withLock { world in
        var events: [Event] = []
        for _ in 0..<Self.largestBatch where deadline(ofTick: world.ticks + 1) <= now { world.step(into: &events) }
        return events
      }
    }
  }
}
