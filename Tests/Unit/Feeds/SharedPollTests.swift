import OddsFormats
import Platform
import Testing
import Wire

@testable import OddsFeeds
@testable import Upstreams

/// A source whose one reply is the number of its request, which it gives as a match's id.
private final class Counter: Upstream {
  let source = Source(name: "counter", kind: .polled)
  let plan: ConnectionPlan
  let requests = Locked(0)
  let failure = Locked<Failure?>(nil)
  let isHeld = Locked(false)

  init(key: String = "key") throws {
    var options = SourceOptions()
    options.secret = key
    var plan = ConnectionPlan()
    plan.pollInterval = .minutes(1)
    plan.sharing = Sharing(try #require(Address("http://127.0.0.1/odds")), options: options)
    self.plan = plan
  }

  var count: Int { requests.withLock { $0 } }

  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    let reply = try await poll.reply("number") { () throws(Failure) in
      requests.withLock { $0 += 1 }
      await eventually { !isHeld.withLock { $0 } }
      if let failure = failure.withLock({ $0 }) { throw failure }
      return HTTPResponse(status: 200, body: Array(String(count).utf8))
    }
    guard let number = Int(String(decoding: reply.body, as: UTF8.self)) else { throw Failure("no number") }
    return Snapshot(Decoded(events: [match(number)]))
  }
}

extension Poller.Answer {
  fileprivate var number: String? { try? result.get().decoded.events.first?.matchID?.description }
  fileprivate var failure: Failure? { if case .failure(let failure) = result { failure } else { nil } }
}

struct SharedPollTests {
  private let clock = ManualClock()
  private let scratch: Scratch
  private let source: Counter
  private let files: PollFiles
  private let warnings = Locked([String]())

  init() throws {
    scratch = try Scratch()
    source = try Counter()
    files = PollFiles(try #require(source.plan.sharing), in: scratch.path)
  }

  private func pane(of other: Counter? = nil, folder: String? = nil) -> Poller {
    Poller(other ?? source, folder: folder ?? scratch.path, clock: clock) { text in
      warnings.withLock { $0.append(text) }
    }
  }

  /// Two that have both had the first poll, a second ago.
  private func twoPanes() async -> (Poller, Poller) {
    let panes = (pane(), pane())
    #expect(await [panes.0.poll().number, panes.1.poll().number] == ["1", "1"])
    clock.advance(by: .seconds(1))
    return panes
  }

  private func pass(_ tries: Int, sleepers: Int) async {
    for _ in 0..<tries {
      await eventually { clock.sleeperCount == sleepers }
      clock.advance(by: PollClaim.pause)
    }
  }

  @Test func aPollIsTakenWithItsOwnTimesAndOnlyWithinTheInterval() async {
    let first = pane()
    _ = await first.poll()
    clock.advance(by: .seconds(59))
    let taken = await pane().poll()
    #expect(taken.number == "1" && taken.askedAt == epoch && taken.answeredAt == epoch)
    clock.advance(by: .seconds(1))
    #expect(await pane().poll().number == "2")
    #expect(await first.news()?.number == "2")
    #expect(await first.news() == nil)
  }

  @Test func aloneOrWithAnotherKeyItAsksForItself() async throws {
    let first = pane()
    _ = await first.poll()
    let other = try Counter(key: "other")
    _ = await pane(of: other).poll()
    #expect(other.count == 1)
    await first.leave()
    #expect(await pane().poll().number == "2")
  }

  @Test func aSlowReplyIsWaitedForAndNotAskedForTwice() async {
    let (first, second) = await twoPanes()
    source.isHeld.withLock { $0 = true }
    async let slow = first.poll()
    await eventually { source.count == 2 }
    async let waiting = second.poll()
    for _ in 0..<3 * PollClaim.patience {
      // A file's time moves with the real clock, so the heartbeat is given time to show.
      let start = uptimeMicroseconds()
      await eventually { uptimeMicroseconds() > start + 1000 }
      await pass(1, sleepers: 2)
    }
    await eventually { clock.sleeperCount == 2 }
    source.isHeld.withLock { $0 = false }
    #expect(await slow.number == "2")
    clock.advance(by: PollClaim.pause)
    #expect(await waiting.number == "2")
    #expect(source.count == 2)
  }

  @Test func aHolderThatIsSilentLosesItsClaim() async throws {
    let stopped = try LockFile(files.claim)
    #expect(stopped.take())
    async let answer = pane().poll()
    await pass(PollClaim.patience, sleepers: 1)
    #expect(source.count == 0)
    await pass(1, sleepers: 1)
    #expect(await answer.number == "1")
    #expect(stopped.isRemoved)
  }

  @Test func aPollThatWasOvertakenIsDroppedForTheLaterOne() async {
    let (first, _) = await twoPanes()
    source.isHeld.withLock { $0 = true }
    async let overtaken = first.poll()
    await eventually { source.count == 2 }
    unlink(files.claim)
    let later = PollRecord(askedAt: clock.wall, answeredAt: clock.wall, bodies: ["number": Array("7".utf8)])
    try? files.latest.replace(with: later.bytes)
    source.isHeld.withLock { $0 = false }
    #expect(await overtaken.number == "7")
  }

  @Test func aFailureIsSharedWithWhatIsLeftOfItsWaitUnlessItIsOneProcesssOwn() async {
    let (first, second) = await twoPanes()
    source.failure.withLock { $0 = Failure("no credits", isFinal: true, scope: .process) }
    _ = await first.poll()
    #expect(await second.news() == nil)
    source.failure.withLock { $0 = Failure("HTTP 429", retryAfter: .seconds(90), scope: .venue) }
    _ = await first.poll()
    clock.advance(by: .seconds(30))
    #expect(await second.poll().failure == Failure("HTTP 429", retryAfter: .seconds(60), scope: .venue))
    #expect(source.count == 3)
  }

  @Test func aPollFromBeforeTheClockWasSetBackIsNotTakenAndLookingNeverAsks() async {
    let (first, second) = await twoPanes()
    _ = await first.poll()
    clock.setSystemClock(aheadBy: .hours(-1))
    #expect(await second.news() == nil)
    #expect(source.count == 2)
    #expect(await pane().poll().number == "3")
    #expect(await second.news()?.number == "3")
  }

  @Test func aDamagedPollIsAskedForAgain() async throws {
    let (first, _) = await twoPanes()
    let record = PollRecord(askedAt: clock.wall, answeredAt: clock.wall, bodies: ["number": Array("77".utf8)]).bytes
    let damaged = record.indices.map { Array(record[..<$0]) } + [record.dropLast() + [0]]
    for bytes in damaged {
      try files.latest.replace(with: bytes)
      let before = source.count
      #expect(await first.poll().number == String(before + 1))
    }
    #expect(warnings.withLock { $0 } == [])
  }

  @Test func aFolderThatCannotBeWrittenCostsOneWarning() async throws {
    let alone = pane(folder: try scratch.write("", to: "file") + "/below")
    #expect(await [alone.poll().number, alone.poll().number] == ["1", "2"])
    #expect(warnings.withLock { $0.count } == 1)
  }

  @Test func oldFilesAreRemovedUnlessTheyAreInUse() async throws {
    let running = pane()
    _ = await running.poll()
    try scratch.write("", to: "board-1.json")
    let now = Instant(microseconds: wallMicroseconds())
    PollFiles.sweep(scratch.path, at: now + .hours(47))
    #expect(Paths.names(in: scratch.path).count == 4)
    PollFiles.sweep(scratch.path, at: now + .hours(49))
    #expect(Paths.names(in: scratch.path) == ["board-1.json", Paths.name(of: files.readers)])
    await running.leave()
  }

  @Test func creditsThatWereOvertakenRaiseNothingButARenewalDoes() {
    let accounts = [CreditAccount(), CreditAccount()]
    for account in accounts { account.share(through: SharedFile(scratch.path + "/credits"), at: epoch) }
    func tell(_ index: Int, left: Int, from: Double, to: Double) -> [Int?] {
      let now = epoch + .seconds(to)
      accounts[index].change { $0.hear(left: left) }
      accounts[index].reconcile(CreditReading(left: left, askedAt: epoch + .seconds(from), answeredAt: now), at: now)
      for account in accounts + accounts { account.reconcile(at: now) }
      return accounts.map { $0.budget.withLock { $0.left } }
    }
    #expect(tell(0, left: 94, from: 1, to: 2) == [94, 94])
    #expect(tell(1, left: 97, from: 0, to: 3) == [94, 94])
    #expect(tell(1, left: 497, from: 4, to: 5) == [497, 497])
  }
}
