import Analysis
import Engine
import OddsModel
import Platform
import Testing

@testable import Storage
@testable import oddstop

/// Several oddstops with one target. Each takes its turn to the end, so no test depends on who is quicker.
struct SentOnceTests {
  private struct Run {
    let store: MatchStore
    let gate: AlertGate
    let passed: Locked<[(alert: Alert, ticket: AlertGate.Ticket?)]>

    /// Stops, and returns how many alerts were its to send.
    func send() async -> Int {
      await gate.finish()
      return passed.withLock { $0 }.count { _, ticket in
        let tickets = [ticket].compactMap(\.self)
        guard gate.claim(tickets).isEmpty else { return false }
        gate.release(tickets, asSent: true)
        return true
      }
    }
  }

  private let clock = ManualClock()
  private let scratch: Scratch
  private let other = Source(name: "other", kind: .pushed)
  private let down = Event.health(SourceHealth(.reconnecting, cause: "refused"))

  init() throws { scratch = try Scratch() }

  private func start(_ sources: [Source] = [testSource], alert: String = "home>2", to target: String = "phone") async
    -> Run
  {
    var settings = MatchStore.Settings()
    settings.alerts = [Filter(alert)]
    settings.rules.linksSources = true
    let store = MatchStore(sources: sources, settings: settings, clock: clock)
    let gate = AlertGate(flag: "--notify", recipient: target, folder: scratch.path, store: store, clock: clock)
    let run = Run(store: store, gate: gate, passed: Locked([]))
    await gate.start(taking: \.alerted) { alert, ticket in run.passed.withLock { $0.append((alert, ticket)) } }
    clock.advance(by: .milliseconds(1))
    return run
  }

  private func show(_ prices: Double..., to run: Run) async {
    for price in prices {
      await run.store.apply([live, match(1), quote(1, "north", price, 1.5)], from: 0)
      clock.advance(by: .milliseconds(1))
    }
  }

  private func sent(seeing prices: Double..., from source: Source = testSource, to target: String = "phone") async
    -> Int
  {
    let run = await start([source], to: target)
    for price in prices { await show(price, to: run) }
    return await run.send()
  }

  @Test func aRestartSendsOnlyWhatHasBeenFalseSince() async {
    #expect(await sent(seeing: 2.5) == 1)
    #expect(await sent(seeing: 2.6) == 0)
    #expect(await sent(seeing: 1.9, 2.5) == 1)
    #expect(await sent(seeing: 2.5, 1.9, 2.5, 1.9) == 1)
    #expect(await sent(seeing: 2.5) == 1)
    #expect(await sent(seeing: 2.5, to: "tablet") == 1)
  }

  @Test(arguments: [Source(name: "demo", kind: .pushed, isSimulated: true), Source(name: "stdin", kind: .pipe)])
  func pricesThatAreNobodyElsesAreAlwaysSent(source: Source) async {
    for _ in 1...2 { #expect(await sent(seeing: 2.5, from: source) == 1) }
    #expect(Paths.names(in: scratch.path) == [])
  }

  @Test func aSlowerOddstopRepeatsNoCrossingAndMissesNoNewOne() async {
    let (quick, slow) = (await start(), await start())
    await show(2.5, 1.9, 2.5, 1.9, 2.5, to: quick)
    #expect(await quick.send() == 3)
    await show(2.5, 1.9, 2.5, 1.9, 2.5, 1.9, 2.5, to: slow)
    #expect(await slow.send() == 1)
  }

  @Test(arguments: [(1.0, 0), (20, 1)])
  func aLatePollIsTheSameAlertButNotForEver(minutes: Double, count: Int) async {
    let late = await start()
    await show(1.9, to: late)
    #expect(await sent(seeing: 2.5) == 1)
    clock.advance(by: .minutes(minutes))
    await show(1.8, 2.5, to: late)
    #expect(await late.send() == count)
  }

  @Test func anArbitrageBetweenSourcesOutlivesARestartInAnyOrder() async {
    var counts: [Int] = []
    for sources in [[testSource, other], [other, testSource], [testSource, other]] {
      let run = await start(sources, alert: "is:arb")
      for id in sources.sourceIDs {
        let events =
          sources[id] == other
          ? [match(7, "Owls", "Foxes", in: 60), quote(7, "south", 1.75, 2.1)]
          : [match(1, "Owls", "Foxes", in: 60), quote(1, "north", 2.1, 1.75)]
        await run.store.apply([live] + events, from: id)
      }
      await run.store.finishLinking()
      counts.append(await run.send())
      #expect(run.passed.withLock(\.count) == counts.last)
      clock.advance(by: .minutes(1))
    }
    #expect(counts == [1, 0, 0])
  }

  @Test func aRowThatIsLinkedElsewhereIsTheSameAlert() async {
    let linked = await start([other, testSource])
    await linked.store.apply([live, match(7, "Owls", "Foxes", in: 60), quote(7, "south", 1.9, 1.9)], from: 0)
    let game = [live, match(1, "Owls", "Foxes", in: 60)]
    await linked.store.apply(game, from: 1)
    await linked.store.apply([quote(1, "north", 2.05, 1.8)], from: 1)
    #expect(await linked.send() == 1)
    let alone = await start()
    await alone.store.apply(game + [quote(1, "north", 2.05, 1.8)], from: 0)
    #expect(await alone.send() == 0)
  }

  @Test func anOutageIsSentOnceAndTheNextOneAgain() async {
    let (first, second) = (await start(), await start())
    for run in [first, second] { await show(1.9, to: run) }
    await first.store.apply([down], from: 0)
    #expect(await first.send() == 1)
    clock.advance(by: .seconds(30))
    await second.store.apply([down], from: 0)
    #expect(await second.send() == 0)
    let third = await start()
    await show(1.9, to: third)
    await third.store.apply([down], from: 0)
    #expect(await third.send() == 1)
  }

  @Test(arguments: [true, false])
  func aClaimThatFailsOrIsNeverEndedPassesToAnother(fails: Bool) async throws {
    let (first, second) = (await start(), await start())
    await show(2.5, to: first)
    await first.gate.finish()
    let ticket = try #require(first.passed.withLock { $0.first?.ticket })
    #expect(first.gate.claim([ticket]).isEmpty)
    #expect(second.gate.claim([ticket]).count == 1)
    if fails { first.gate.release([ticket], asSent: false) } else { clock.advance(by: Episode.claimLasts) }
    #expect(await second.send() == 1)
    #expect(first.gate.claim([ticket]).count == 1)
  }

  @Test func theFileKeepsOnlySoManyAndOnlySoLong() throws {
    let file = SentFile(folder: scratch.path, recipient: "phone")
    try file.change(at: epoch) { episodes in
      episodes = (1...SentFile.mostEpisodes + 9).map {
        Episode(id: Int64($0), rule: "r", firedAt: epoch, matches: [NamedMatch(source: "s", id: .number(1))])
      }
    }
    #expect(try file.change(at: epoch) { $0.map(\.id) } == Array(10...Int64(SentFile.mostEpisodes + 9)))
    #expect(try file.change(at: epoch + SentFile.keptStanding + .seconds(1)) { $0.count } == 0)
    #expect(
      try file.database.read { database throws(StorageError) in try database.integer("SELECT count(*) FROM matches") }
        == 0)
  }
}
