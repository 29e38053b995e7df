import OddsModel
import Testing
import Wire

@testable import OddsFeeds
@testable import Providers
@testable import Upstreams

private struct Rig {
  var machine: ConnectionMachine
  var now = epoch

  init(kind: Source.Kind = .pushed, isLive: Bool = true, plan: ConnectionPlan = ConnectionPlan()) {
    machine = ConnectionMachine(kind: kind, plan: plan, seed: 1)
    if isLive {
      for input in [.timer, .socketOpened, .loaded(moved: true, nextPoll: nil)] as [ConnectionMachine.Input] {
        send(input)
      }
    }
  }

  var state: SourceHealth.State { machine.health.state }

  @discardableResult
  mutating func send(_ input: ConnectionMachine.Input) -> [ConnectionMachine.Action] { machine.handle(input, at: now) }

  /// Runs the timer until it asks for something other than a ping.
  @discardableResult
  mutating func wait(answersPings: Bool = true) -> [ConnectionMachine.Action] {
    for _ in 0..<1000 {
      let before = state
      now = max(now, machine.deadline)
      let actions = send(.timer)
      if actions.contains(.ping), answersPings { send(.heard(hasData: false)) }
      if actions.contains(where: { $0 != .ping }) || state != before { return actions.filter { $0 != .ping } }
    }
    return []
  }
}

struct ConnectionMachineTests {
  private let loaded = ConnectionMachine.Input.loaded(moved: false, nextPoll: nil)

  @Test(arguments: [(0.0, 5.0), (15, 15)])
  func anAwaitedSourceIsAskedAtOnceAndThenWithinItsLimits(cacheTime: Double, pause: Double) {
    var plan = ConnectionPlan()
    (plan.pollInterval, plan.cacheTime) = (.minutes(1), .seconds(cacheTime))
    var rig = Rig(kind: .polled, isLive: false, plan: plan)
    let times = [nil, .awaited, .awaited, nil].map { (input: ConnectionMachine.Input?) in
      if let input { rig.send(input) }
      #expect(rig.wait() == [.load])
      rig.send(loaded)
      return (rig.now - epoch).seconds
    }
    #expect(times == [0, 0, pause, pause + 60])
  }

  @Test func anothersPollEndsTheWaitToTryAgainAndTimesTheNextAndTheNextHurriedOne() {
    var rig = Rig(kind: .polled, isLive: false)
    rig.wait()
    rig.send(.loadFailed(Failure("HTTP 503")))
    rig.send(.loaded(moved: false, nextPoll: .minutes(1), age: .seconds(2)))
    #expect(rig.state == .polling)
    #expect(rig.machine.deadline == epoch + .seconds(58))
    rig.send(.awaited)
    #expect(rig.machine.deadline == epoch + .seconds(3))
  }

  @Test func theSocketIsStillTriedAfterAnothersPollHasEndedAnOutage() {
    var rig = Rig()
    rig.send(.socketClosed(Failure("reset")))
    rig.send(loaded)
    #expect(rig.wait() == [.openSocket])
  }

  @Test func aPollThatIsMovedIntoThePastIsNotOverdue() {
    var rig = Rig(kind: .polled, isLive: false)
    rig.wait()
    rig.send(.loaded(moved: false, nextPoll: .minutes(15)))
    rig.now = epoch + .minutes(10)
    rig.machine.poll(every: .minutes(5), at: rig.now)
    #expect(rig.wait() == [.load])
    #expect(rig.machine.isTrusted)
  }

  @Test func itSubscribesBeforeEverySnapshot() {
    var rig = Rig(isLive: false)
    for _ in 0..<2 {
      #expect(rig.wait() == [.openSocket])
      #expect(rig.send(.socketOpened) == [.load])
      #expect(!rig.machine.isTrusted)
      rig.send(loaded)
      #expect(rig.state == .live)
      rig.send(.socketClosed(Failure("reset")))
      #expect(rig.state == .reconnecting)
    }
  }

  @Test func aDeafSocketIsFoundAndAQuietMarketIsNoFault() {
    var rig = Rig()
    for _ in 0..<5 {
      #expect(rig.wait() == [.load])
      rig.send(loaded)
      #expect(rig.state == .live)
    }
    rig.wait()
    rig.send(.loaded(moved: true, nextPoll: nil))
    #expect(rig.wait().contains(.closeSocket))
    #expect(rig.machine.health.cause == "the socket has stopped sending prices")
  }

  @Test func aPushThatASnapshotOvertookIsNoFault() {
    var rig = Rig()
    rig.wait()
    rig.send(.loaded(moved: true, nextPoll: nil))
    rig.send(.heard(hasData: true))
    #expect(rig.wait() == [.load])
    #expect(rig.state == .live)
  }

  @Test func aDeadLinkIsFoundByPings() {
    var rig = Rig()
    rig.wait(answersPings: false)
    #expect(rig.state == .reconnecting)
    #expect(rig.now - epoch == .seconds(10))
  }

  @Test func failuresBackOffAndShowCauseLastSuccessAndNextTry() {
    var rig = Rig()
    var waits: [Double] = []
    rig.send(.socketClosed(Failure("reset")))
    for _ in 0..<10 {
      waits.append((rig.machine.health.retryAt! - rig.now).seconds)
      rig.wait()
      rig.send(.socketClosed(Failure("refused")))
      rig.send(.loadFailed(Failure("HTTP 503")))
    }
    #expect(waits[0] <= 0.5)
    #expect(waits[3] >= 2)
    #expect(waits.max()! <= 30)
    #expect(Set(waits.suffix(3)).count == 3)
    #expect(rig.machine.health.cause == "HTTP 503")
    #expect(rig.machine.health.lastSuccess == epoch)
    #expect(rig.send(.retry) == [.openSocket])
    rig.send(.socketOpened)
    rig.send(.loadFailed(Failure("HTTP 429", retryAfter: .seconds(90))))
    #expect(rig.machine.health.retryAt == rig.now + .seconds(90))
  }

  @Test func withoutASocketItPollsAndSaysSoUntilTheSocketComes() {
    var rig = Rig(isLive: false)
    rig.wait()
    #expect(rig.send(.socketClosed(Failure("HTTP 404"))) == [.closeSocket, .load])
    rig.send(loaded)
    #expect(rig.machine.health == SourceHealth(.polling, cause: "no socket: HTTP 404"))
    #expect(rig.wait() == [.openSocket])
    #expect(rig.send(.socketOpened) == [.load])
    rig.send(loaded)
    #expect(rig.state == .live)
  }

  @Test func aPollThatIsOverdueIsNotTrusted() {
    var rig = Rig(kind: .polled, isLive: false)
    rig.wait()
    rig.send(loaded)
    #expect(rig.wait() == [.load])
    #expect(rig.machine.isTrusted)
    rig.wait()
    #expect(!rig.machine.isTrusted)
    #expect(rig.now - epoch == .seconds(7))
  }

  @Test func aRefusedTokenIsFinalAndAStrangerResynchronises() {
    var rig = Rig()
    rig.send(.doubt)
    #expect(rig.wait() == [.load])
    #expect(rig.now - epoch < .seconds(1))
    rig.send(.loadFailed(Failure("HTTP 401", isFinal: true)))
    #expect(rig.state == .failed)
    #expect(rig.machine.deadline == .distantFuture)
  }
}

/// Where the snapshot comes on the socket.
struct BookSocketMachineTests {
  private let listed = ConnectionMachine.Input.listed(isEmpty: false)

  private func rig(isLive: Bool = true) -> Rig {
    var plan = ConnectionPlan()
    (plan.pollInterval, plan.resyncInterval) = (.seconds(15), .seconds(15))
    plan.books = BookStream(
      Address("ws://127.0.0.1:1")!, speaking: GeminiProtocol.self, options: SourceOptions(), clock: ManualClock())
    var rig = Rig(isLive: false, plan: plan)
    #expect(rig.wait() == [.load])
    guard isLive else { return rig }
    #expect(rig.send(listed) == [.openSocket] && rig.send(.socketOpened) == [.followList] && rig.state == .syncing)
    rig.send(.synced)
    #expect(rig.state == .live)
    return rig
  }

  @Test func itIsDialledOnlyOnceThereIsSomethingToFollow() {
    var rig = rig(isLive: false)
    rig.send(.loadFailed(Failure("HTTP 429")))
    #expect(rig.wait() == [.load] && rig.send(.listed(isEmpty: true)) == [.showList])
    #expect(rig.wait() == [.load] && rig.send(listed) == [.showList] && rig.wait() == [.openSocket])
  }

  @Test func aGapTakesAwayTrustUntilTheNextSnapshot() {
    var rig = rig()
    #expect(rig.send(.gap("missed")).isEmpty && !rig.machine.isTrusted && rig.machine.health.cause == "missed")
    #expect(rig.wait() == [.load] && rig.send(listed) == [.followList] && !rig.machine.isTrusted)
    rig.send(.synced)
    #expect(rig.machine.health == SourceHealth(.live))
  }

  @Test func theListIsShownWhenTheSocketFailsAndUntilAnotherIsWhole() {
    var rig = rig(isLive: false)
    rig.send(listed)
    #expect(rig.send(.socketClosed(Failure("reset"))) == [.closeSocket, .showList])
    #expect(rig.wait() == [.openSocket] && rig.send(.socketOpened) == [.followList])
    #expect(rig.wait() == [.load] && rig.send(listed) == [.followList, .showList])
    #expect(rig.machine.health == SourceHealth(.polling, cause: "no socket: reset"))
    rig.send(.synced)
    #expect(rig.state == .live)
  }

  @Test func aRefusedSocketIsDialledOnlyWhenTheUserAsks() {
    var rig = rig()
    rig.send(.socketClosed(.ofSocket("refused")))
    for turn in 0..<20 {
      #expect(rig.wait() == [.load])
      #expect(!rig.send(turn % 5 == 2 ? .loadFailed(Failure("HTTP 503")) : listed).contains(.openSocket))
    }
    #expect(rig.machine.health.cause == "no socket: refused" && rig.send(.retry) == [.openSocket, .load])
  }

  @Test func pricesOutlastTheirListByTwoMinutes() {
    var rig = rig()
    while rig.machine.isTrusted {
      if rig.wait() == [.load] { rig.send(.loadFailed(Failure("HTTP 503"))) }
    }
    #expect(rig.now - epoch == .minutes(2) && rig.state == .reconnecting)
  }
}
