import OddsCore
import Platform
import Testing

@testable import oddstop

private final class FakeCourier: Courier {
  let lines = Locked([String]())
  /// Set for one that never answers.
  let hangsOn: ManualClock?

  init(hangsOn: ManualClock? = nil) { self.hangsOn = hangsOn }

  var sent: [String] { lines.withLock { $0 } }

  func deliver(_ line: String) async -> String? {
    lines.withLock { $0.append(line) }
    do { try await hangsOn?.sleep(until: .distantFuture) } catch { return "cancelled" }
    return nil
  }
}

struct NotifyTests {
  let clock = ManualClock()

  @Test func aStormIsSummedUpInTheLastLineOfABurst() {
    var digest = Digest()
    for number in 1...42 { digest.add("\(number)") }
    let lines = (1...6).compactMap { _ in digest.take(at: clock.now) }
    #expect(lines == ["1", "2", "3", "4", "5 (and 37 more alerts)"])
    digest.add("43")
    #expect(digest.dueAt == clock.now + Digest.pause)
  }

  @Test func afterABurstALineWaitsForThePauseOrTheExit() async {
    let courier = FakeCourier()
    let notifier = Notifier(courier, clock: clock) { Issue.record("\($0)") }
    for number in 1...Digest.burst { notifier.add("\(number)") }
    await eventually { courier.sent.count == Digest.burst }
    for line in ["a", "b"] { notifier.add(line) }
    await eventually { clock.sleeperCount == 1 }
    #expect(courier.sent.count == Digest.burst)
    clock.advance(by: Digest.pause)
    await eventually { courier.sent.last == "a (and 1 more alert)" }
    notifier.add("c")
    await notifier.finish()
    #expect(courier.sent.last == "c")
  }

  @Test func aTargetThatHangsDoesNotHoldUpTheExit() async {
    let warnings = Locked([String]())
    let notifier = Notifier(FakeCourier(hangsOn: clock), clock: clock) { text in warnings.withLock { $0.append(text) } }
    for line in ["a", "b"] { notifier.add(line) }
    let finishing = Task { await notifier.finish() }
    await eventually { clock.sleeperCount == 2 }
    clock.advance(by: Notifier.timeToFinish)
    await finishing.value
    #expect(warnings.withLock { $0 } == ["--notify could not send an alert: no answer in time"])
  }
}
