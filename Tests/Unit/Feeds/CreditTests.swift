import Engine
import OddsModel
import Platform
import Testing

@testable import OddsFeeds
@testable import Upstreams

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

  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    try await meter.spend(meter.price) { () throws(Failure) in
      let left = credits.withLock { left in
        left -= meter.price
        return left
      }
      return (Snapshot(Decoded(events: [match(1, in: 72 * 60)])), left)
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
    let budget = try budget(leagues: leagues, left: left)
    #expect(budget.summary(at: budget.interval) == summary)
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

  /// `hour` is counted from 09:00, and the game starts at 19:00.
  @Test(
    arguments: [
      (3, nil, 497, false, "15m"), (9.5, nil, 497, false, "15m; now 5m before a start"),
      (17, nil, 497, false, "15m; now 45m at night"), (17, 600, 497, false, "10m"),
      (9.9, 600, 497, true, "10m; now 5m for a bet's close"), (9.9, 600, 22, true, "10m"),
    ] as [(Double, Double?, Int, Bool, String)])
  func theSummarySaysWhenTheNextPollReallyIs(hour: Double, interval: Double?, left: Int, hasBet: Bool, words: String)
    async throws
  {
    let clock = ManualClock()
    clock.advance(by: .hours(hour))
    let meter = CreditMeter(
      on: CreditAccount(), price: 3, reserve: 20, interval: interval.map(Interval.seconds), zone: .utc, clock: clock)
    _ = try await meter.spend(3) { () throws(Failure) in (0, left) }
    meter.notePoll(at: clock.now, starts: [epoch + .hours(10)], by: nil)
    #expect(meter.catchUp(bets: hasBet ? [epoch + .hours(10)] : []) == hasBet)
    #expect(meter.summary?.hasSuffix("at a poll every " + words) == true)
  }

  @Test func futuresArePolledOnceInFourRoundsAndPaidForAtThatPace() async throws {
    let (clock, account) = (ManualClock(), CreditAccount())
    let games = CreditMeter(on: account, price: 3, reserve: 20, interval: nil, zone: .utc, clock: clock)
    let futures = CreditMeter(on: account, price: 4, isSlow: true, reserve: 20, interval: nil, zone: .utc, clock: clock)
    _ = try await futures.spend(4) { () throws(Failure) in (0, 500) }
    #expect((games.interval, futures.wait) == (.minutes(20), .minutes(80)))
    #expect(futures.summary == "500 credits, 40h at a poll every 20m; now \(futures.wait.brief) for futures")
  }

  @Test func theSummaryGoesByAQuickerOddstopForAsLongAsThatKeepsPolling() async throws {
    let clock = ManualClock()
    let meter = CreditMeter(on: CreditAccount(), price: 3, reserve: 20, interval: nil, zone: .utc, clock: clock)
    _ = try await meter.spend(3) { () throws(Failure) in (0, 497) }
    meter.notePoll(at: clock.now, starts: [], by: CreditMeter.Receipt(cost: 3, interval: .minutes(2)))
    #expect(meter.summary == "497 credits, 5h at a poll every 2m by another oddstop")
    clock.advance(by: .minutes(3))
    #expect(meter.catchUp(bets: []))
    #expect(meter.summary == "497 credits, 39h at a poll every 15m")
  }

  @Test func threeLeaguesSpendInAnHourWhatTheScreenImplies() async {
    let clock = ManualClock()
    let account = CreditAccount()
    let credits = Locked(20_000)
    let leagues = ["a", "b", "c"].map { name in
      let meter = CreditMeter(on: account, price: 3, reserve: 20, interval: nil, zone: .utc, clock: clock)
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
