import OddsModel
import Platform
import Testing

@testable import OddsFeeds

struct DemoTests {
  private func updates(seed: UInt64) async -> [Event] {
    var options = DemoOptions()
    options.seed = seed
    let clock = ManualClock()
    let world = Locked(DemoWorld(options, launch: epoch))
    let stream = OddsSimulator(world: world, rate: 10, clock: clock).updates()
    let listening = Task { await stream.reduce([], +) }
    // Uneven steps, which a simulator that slept for a tenth of a second each time would drift on.
    for step in 0..<80 {
      await eventually { clock.sleeperCount == 1 }
      clock.advance(by: .milliseconds(step % 2 == 0 ? 30 : 220))
    }
    await eventually { clock.sleeperCount == 1 }
    listening.cancel()
    #expect(world.withLock { $0.ticks } == 100)
    return await listening.value
  }

  @Test func tenVirtualSecondsGiveAHundredRepeatableUpdates() async {
    let (first, again, other) = await (updates(seed: 1), updates(seed: 1), updates(seed: 2))
    #expect(first == again)
    #expect(first != other)
  }

  @Test(arguments: 1...3 as ClosedRange<UInt64>) func theFirstMinutesShowEverything(seed: UInt64) async throws {
    var options = DemoOptions()
    options.seed = seed
    var world = DemoWorld(options, launch: epoch)
    let loaded = try await MockRESTLoader(world: world, latency: .zero, clock: ManualClock()).load()
    var board = board(loaded.events)
    var seen = Set<String>()
    var moved = 0
    #expect(board.matchCount == 100)
    #expect(board.counts.inPlay == 8)
    #expect(loaded.skipped == 0)
    for tick in 1...700 {
      var events = [Event.arrival(epoch + .seconds(Double(tick) / 10), from: 0)]
      world.step(into: &events)
      let slot = try #require(board.slot(of: MatchKey(events[events.count - 1].matchID!)))
      let before = board.priced.summary(at: slot, .moneyline).best
      board.apply(events)
      let summary = board.priced.summary(at: slot, .moneyline)
      if summary.best != before { moved += 1 }
      for (name, holds) in [
        "arb": summary.arbitrage != nil, "value": summary.value != nil, "steam": summary.steam != nil,
      ] where holds && tick <= 600 { seen.insert(name) }
      for case .fixture(_, let fixture) in events { seen.insert(fixture.status.rawValue) }
      #expect(summary.arbitrage?.size ?? 0 < 0.1)
    }
    #expect(seen == ["arb", "value", "steam", "live", "finished"])
    #expect(moved > 400)
  }
}
