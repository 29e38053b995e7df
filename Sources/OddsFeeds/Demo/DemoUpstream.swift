import OddsModel
import Platform
import Upstreams

/// The simulator and the mock loader as a live source, with the faults of the chosen scenario.
package actor DemoUpstream: Upstream {
  /// A flaky demo is up for 15 seconds in every 21.
  private static let flakiness = (up: Interval.seconds(15), down: Interval.seconds(6))

  package nonisolated let source = Source(name: "demo", kind: .pushed, isSimulated: true)
  package nonisolated let identity: String
  package nonisolated let plan: ConnectionPlan

  private let options: DemoOptions
  private let clock: any TimeSource
  private let world: Locked<DemoWorld>
  private var downUntil = Instant.distantPast

  package init(_ options: DemoOptions, clock: any TimeSource) {
    self.options = options
    self.clock = clock
    world = Locked(DemoWorld(options, launch: clock.now))
    identity = "demo \(options.matches) \(options.books) \(options.seed) \(options.scenario)"
    var plan = ConnectionPlan()
    // Nothing can be lost between the simulator and the store, so an idle demo sleeps.
    plan.pingInterval = .hours(1e5)
    plan.quietCheck = .hours(1e5)
    plan.resyncInterval = .hours(1e5)
    self.plan = plan
  }

  package func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    guard options.scenario != .failing, downUntil <= clock.now else {
      throw Failure("HTTP 503 from /matches (simulated)")
    }
    let loader = MockRESTLoader(
      world: world.withLock { $0 }, latency: .seconds(options.scenario == .slow ? 4 : 0), clock: clock)
    return Snapshot(try await loader.load())
  }

  package func listen(_ deliver: Delivery) async -> Failure {
    guard downUntil <= clock.now else { return Failure("connection refused (simulated)") }
    let dropsAt = options.scenario == .flaky ? clock.now + Self.flakiness.up : .distantFuture
    let updates = OddsSimulator(world: world, rate: options.rate, clock: clock).updates()
    await deliver(.opened)
    for await events in updates {
      guard clock.now < dropsAt else {
        downUntil = clock.now + Self.flakiness.down
        break
      }
      await deliver(.data(Decoded(events: events)))
    }
    return Failure("the link dropped (simulated)")
  }
}
