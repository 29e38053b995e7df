import Analysis
import Engine
import OddsFeeds
import OddsModel
import Platform
import Storage
import Testing
import Upstreams

@testable import oddstop

private final class FakeCourier: Courier {
  let hasDailyLimit: Bool
  /// Every line that it was given, whether or not it failed.
  let lines = Locked([String]())
  let failure = Locked(Failure?.none)
  /// Set for one that never answers.
  let hangsOn: ManualClock?

  init(hasDailyLimit: Bool = false, hangsOn: ManualClock? = nil) {
    self.hasDailyLimit = hasDailyLimit
    self.hangsOn = hangsOn
  }

  var sent: [String] { lines.withLock { $0 } }

  func deliver(_ line: String) async -> Failure? {
    let failure = failure.withLock { $0 }
    lines.withLock { $0.append(line) }
    do { try await hangsOn?.sleep(until: .distantFuture) } catch { return Failure("cancelled") }
    return failure
  }
}

struct NotifyTests {
  private let clock = ManualClock()
  private let warnings = Locked([String]())

  private func start(_ courier: FakeCourier, folder: String? = nil) async -> (Notifier, MatchStore) {
    let store = await liveStore([], clock: clock, alerts: ["home>2"])
    await store.observe { [warnings] observer in
      observer.logged = { entry in if entry.kind == .warning { warnings.withLock { $0.append(entry.text) } } }
    }
    let notifier = Notifier(courier, store: store, folder: folder, clock: clock)
    await notifier.start()
    return (notifier, store)
  }

  private func games(_ ids: some Sequence<Int>, at price: Double = 2.5) -> [Event] {
    ids.flatMap { [match($0), quote($0, "north", price, 1.5)] }
  }

  /// A notifier whose one alert has failed once, and whose target is well again.
  private func afterFailure(_ failure: Failure) async -> (FakeCourier, Notifier, MatchStore) {
    let courier = FakeCourier()
    courier.failure.withLock { $0 = failure }
    let (notifier, store) = await start(courier)
    await store.apply(games([1]), from: 0)
    await eventually { clock.sleeperCount == 1 }
    courier.failure.withLock { $0 = nil }
    return (courier, notifier, store)
  }

  @Test func aStormIsSummedUpAndThenALineWaitsForThePauseOrTheExit() async {
    let courier = FakeCourier()
    let (notifier, store) = await start(courier)
    await store.apply(games(1...300), from: 0)
    await eventually { courier.sent.count == 5 }
    let summed = courier.sent.last?.split(separator: "(and ").last
    #expect(summed == "295 more alerts)")
    await store.apply(games(301...302), from: 0)
    await eventually { clock.sleeperCount == 1 }
    #expect(courier.sent.count == 5)
    clock.advance(by: .seconds(10))
    await eventually { courier.sent.last?.hasSuffix("[home>2] (and 1 more alert)") == true }
    await store.apply(games([303]), from: 0)
    await notifier.finish()
    #expect(courier.sent.last?.hasPrefix("Home 303") == true)
  }

  @Test func anAlertThatIsPushedOutWhileItIsSentIsNotCountedAgain() async {
    let alerts = Locked([Alert]())
    let store = await liveStore([], clock: clock, alerts: ["home>2"])
    await store.observe { $0.announced = { alert in alerts.withLock { $0.append(alert) } } }
    await store.apply(games(0...Digest.mostAlerts + 1), from: 0)
    let all = alerts.withLock { $0 }
    var digest = Digest()
    digest.add(all[0])
    let sending = digest
    for alert in all.dropFirst() { digest.add(alert) }
    digest.remove([all[0].subject], judgedIn: sending)
    #expect(digest.alerts.count + digest.surplus == all.count - 1)
  }

  @Test func aFailedLineWaitsAsItIsToldAndThenHasThePresentPrices() async {
    let (courier, notifier, store) = await afterFailure(Failure("429", retryAfter: .minutes(30)))
    clock.advance(by: .minutes(29))
    await store.apply([quote(1, "north", 2.4, 1.5)], from: 0)
    #expect(courier.sent.count == 1)
    clock.advance(by: .minutes(1))
    await eventually { courier.sent.count == 2 }
    #expect(courier.sent[1].contains("2.40 at north"))
    await notifier.finish()
  }

  @Test(arguments: [quote(1, "north", 1.9, 1.9), .removal(.number(1))])
  func aBetThatHasGoneIsNotSent(change: Event) async {
    let (courier, notifier, store) = await afterFailure(Failure("503"))
    await store.apply([change], from: 0)
    clock.advance(by: .seconds(1))
    await notifier.finish()
    #expect(courier.sent.count == 1)
    #expect(warnings.withLock { $0.count } == 1)
  }

  @Test func aLineWaitsOutAnOutageAsItsAlertWillNotFireAgain() async {
    let (courier, notifier, store) = await afterFailure(Failure("no connection"))
    await store.apply([.health(SourceHealth(.reconnecting, cause: "refused"))], from: 0)
    clock.advance(by: .seconds(1))
    await eventually { courier.sent.count == 2 && clock.sleeperCount == 1 }
    #expect(courier.sent.last == "test is down: refused")
    await store.apply([live], from: 0)
    clock.advance(by: .seconds(10))
    await eventually { courier.sent.count == 3 }
    #expect(courier.sent.last == courier.sent.first)
    await notifier.finish()
  }

  @Test func noDayHasMoreLinesThanNtfyTakesAndNoHourGoesWithout() {
    var budget = DailyBudget()
    var times: [Instant] = []
    for time in stride(from: 0.0, to: 3 * 86400, by: 10).map({ epoch + .seconds($0) })
    where budget.wait(at: time) == .zero {
      budget.spend(at: time)
      times.append(time)
    }
    #expect(zip(times, times.dropFirst(250)).allSatisfy { $1 - $0 > .hours(24) })
    #expect(zip(times, times.dropFirst()).map { $1 - $0 }.max() == .minutes(8))
    #expect(budget.wait(at: epoch) == .zero, "after the clock is set back")
  }

  @Test func theBudgetOutlivesARestartAndSaysWhenItHoldsLinesBack() async throws {
    let scratch = try Scratch()
    var budget = DailyBudget()
    for _ in 1...59 { budget.spend(at: epoch) }
    try StateFile(folder: scratch.path).change { $0.budgetRestedAt = budget.pace.restedAt }
    let courier = FakeCourier(hasDailyLimit: true)
    let (notifier, store) = await start(courier, folder: scratch.path)
    await store.apply(games([1]), from: 0)
    await eventually { courier.sent.last?.hasSuffix("(daily budget: no more for 8m)") == true }
    await store.apply(games(2...5) + [quote(2, "north", 1.9, 1.9)], from: 0)
    await eventually { clock.sleeperCount == 1 }
    #expect(warnings.withLock { $0 }.map { $0.contains("holding alerts back") } == [true])
    clock.advance(by: .minutes(8))
    await eventually { courier.sent.count == 2 }
    #expect(courier.sent[1].hasPrefix("Home 3"))
    #expect(courier.sent[1].hasSuffix("(and 2 more alerts) (daily budget: no more for 8m)"))
    await notifier.finish()
  }

  @Test func aTargetThatHangsDoesNotHoldUpTheExit() async {
    let (notifier, store) = await start(FakeCourier(hangsOn: clock))
    await store.apply(games(1...2), from: 0)
    let finishing = Task { await notifier.finish() }
    await eventually { clock.sleeperCount == 2 }
    clock.advance(by: Notifier.timeToFinish)
    await finishing.value
    #expect(
      warnings.withLock { $0 } == [
        "--notify could not send an alert: no answer in time", "--notify ends with 2 alerts not sent",
      ])
  }
}
