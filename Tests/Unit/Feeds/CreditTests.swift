import Engine
import OddsModel
import Platform
import Testing

@testable import OddsFeeds

/// A league that takes its polls from a count of credits which it shares with others.
private struct PaidLeague: Upstream {
  let source: Source
  var plan = ConnectionPlan()
  let meter: CreditMeter
  let credits: Locked<Int>

  init(_ name: String, meter: CreditMeter, credits: Locked<Int>) {
    source = Source(name: name, kind: .polled)
    plan.meter = meter
    self.meter = meter
    self.credits = credits
  }

  func load() async throws(Failure) -> Snapshot {
    try await meter.spend(meter.price) { () throws(Failure) in
      let left = credits.withLock { left in
        left -= meter.price
        return left
      }
      return (Snapshot(Decoded(events: [match(1)]), nextPoll: meter.interval), left)
    }
  }
}

struct CreditTests {
  private func budget(leagues: Int, left: Int) throws -> CreditBudget {
    var budget = CreditBudget()
    budget.reserve = 20
    for _ in 0..<leagues { _ = budget.addLeague(price: 3) }
    budget.settle(try claim(&budget), left: left)
    return budget
  }

  private func claim(_ budget: inout CreditBudget) throws -> CreditBudget.Claim {
    guard case .granted(let claim) = budget.claim(3, impatient: false) else { throw Mistake("not granted") }
    return claim
  }

  @Test(arguments: [
    (1, 497, "497 credits, 39h at a poll every 15m"),
    (3, 497, "497 credits, 39h at a poll every 45m"),
    (1, 20_000, "20000 credits, 30d at a poll every 6m"),
    (3, 20_000, "20000 credits, 30d at a poll every 20m"),
    (3, 5_000_000, "5000000 credits, 385d at a poll every 60s"),
  ])
  func theCreditsLastAsLongForManyLeaguesAsForOne(leagues: Int, left: Int, summary: String) throws {
    #expect(try budget(leagues: leagues, left: left).summary == summary)
  }

  @Test func aLeagueOutOfSeasonTakesNoShareUntilItHasGames() throws {
    var budget = try budget(leagues: 2, left: 497)
    budget.notePoll(of: 1, costing: 0)
    #expect(budget.interval == .minutes(15))
    budget.notePoll(of: 1, costing: 3)
    #expect(budget.interval == .minutes(30))
  }

  @Test func requestsOnTheirWayCountAgainstTheReserve() throws {
    var budget = try budget(leagues: 3, left: 25)
    let first = try claim(&budget)
    #expect(budget.claim(3, impatient: true) == .undecided)
    budget.settle(first, left: 22)
    #expect(budget.claim(3, impatient: true) == .refused(left: 22))
  }

  @Test func aReplyThatWasOvertakenRaisesNothingButARenewalDoes() throws {
    var budget = try budget(leagues: 2, left: 100)
    let (first, second) = (try claim(&budget), try claim(&budget))
    budget.settle(second, left: 94)
    budget.settle(first, left: 97)
    #expect(budget.left == 94)
    budget.settle(try claim(&budget), left: 497)
    #expect(budget.left == 497)
  }

  @Test func whatAnEarlierRunKnewRefusesNothing() throws {
    var budget = CreditBudget()
    budget.reserve = 20
    budget.recall(left: 21)
    budget.settle(try claim(&budget), left: 497)
    #expect(budget.left == 497)
  }

  @Test func threeLeaguesSpendInAnHourWhatTheScreenImplies() async {
    let clock = ManualClock()
    let account = CreditAccount()
    let credits = Locked(20_000)
    let leagues = ["a", "b", "c"].map { name in
      let meter = CreditMeter(on: account, price: 3, reserve: 20, interval: nil, clock: clock)
      return PaidLeague(name, meter: meter, credits: credits)
    }
    // Once the credits are known, no league waits for another.
    _ = try? await leagues[0].load()
    let store = MatchStore(sources: leagues.map(\.source), clock: clock)
    let tasks = leagues.enumerated().map { id, league in
      Task { await Connection(league, cacheFolder: nil, clock: clock).run(into: store, as: SourceID(id)) }
    }
    for round in 1...4 {
      let left = 19_997 - 9 * round
      await eventually {
        await store.board.sources.allSatisfy {
          $0.health.lastSuccess == clock.now && $0.health.note?.hasPrefix("\(left) credits") == true
        }
      }
      #expect(credits.withLock { $0 } == left)
      #expect(await store.board.sources.allSatisfy { $0.health.note?.hasSuffix("at a poll every 20m") == true })
      if round < 4 { clock.advance(by: .minutes(21)) }
    }
    for task in tasks { task.cancel() }
    for task in tasks { await task.value }
  }
}
