import Engine
import OddsBoard
import OddsModel
import Platform
import Testing

@testable import OddsFeeds
@testable import Upstreams

/// A source whose every answer waits for the test.
private final class Puppet: Upstream {
  let source = Source(name: "puppet", kind: .pushed)
  let plan = ConnectionPlan()
  let answers = Handoff<Result<[Event], Failure>>(capacity: 10)
  let deliver = Locked<Delivery?>(nil)

  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    Snapshot(Decoded(events: try await answers.receive()?.get() ?? []))
  }

  func listen(_ deliver: Delivery) async -> Failure {
    await deliver(.opened)
    self.deliver.withLock { $0 = deliver }
    _ = await Handoff<Int>(capacity: 1).receive()
    return Failure("closed")
  }
}

struct ConnectionTests {
  private let clock = ManualClock()

  private func connect(cache: String? = nil, _ body: (Puppet, MatchStore) async throws -> Void) async rethrows {
    let puppet = Puppet()
    let store = MatchStore(sources: [puppet.source], clock: clock)
    let running = Task { [clock] in await Connection(puppet, cacheFolder: cache, clock: clock).run(into: store, as: 0) }
    await eventually { puppet.deliver.withLock { $0 != nil } }
    try await body(puppet, store)
    running.cancel()
    await running.value
  }

  private func fillCache(_ folder: String) async {
    await connect(cache: folder) { puppet, store in
      puppet.answers.send(.success([match(1), quote(1, "north", 1.9, 1.9)]))
      await eventually { await store.board.sources[0].health.state == .live }
    }
  }

  @Test func aSlowSnapshotNeverOverwritesANewerPush() async {
    await connect { puppet, store in
      await puppet.deliver.withLock { $0 }?(.data(Decoded(events: [quote(1, "north", 2.5, 1.5)])))
      puppet.answers.send(.success([match(1), quote(1, "north", 1.9, 1.9)]))
      await eventually { await store.board.sources[0].health.state == .live }
      #expect(await store.board.moneyline.summary.best == prices(2.5, nil, 1.5))
    }
  }

  /// The snapshot may have been made before the sides were exchanged, or after.
  @Test(arguments: [false, true]) func aPushedQuoteStaysWithItsTeamWhenTheSidesTurnDuringALoad(isLate: Bool) async {
    await connect { puppet, store in
      let before = [match(1, "Owls", "Foxes"), quote(1, "north", 1.6, 2.5)]
      let after = [match(1, "Foxes", "Owls"), quote(1, "north", 2.7, 1.5)]
      await puppet.deliver.withLock { $0 }?(.data(Decoded(events: [quote(1, "north", 1.5, 2.7), after[0]])))
      puppet.answers.send(.success(isLate ? after : before))
      await eventually { await store.board.sources[0].health.state == .live }
      if !isLate { #expect(await store.board.moneyline.summary.best == prices(2.7, nil, 1.5)) }
      puppet.answers.send(.success(after + [match(2)]))
      clock.advance(by: .seconds(1))
      await eventually { await store.board.matchCount == 2 }
      #expect(await store.board.moneyline.summary.best == prices(2.7, nil, 1.5))
    }
  }

  @Test(arguments: [(30.0, 1, 1), (200, 1, 0), (400, 0, 0)])
  func theCacheKeepsItsTrueAgeAndExpires(age: Double, matches: Int, quotes: Int) async throws {
    let scratch = try Scratch()
    await fillCache(scratch.path)
    clock.advance(by: .seconds(age))
    await connect(cache: scratch.path) { puppet, store in
      let seeded = await store.board
      #expect(seeded.matchCount == matches)
      #expect(seeded.reports.flatMap { $0[.moneyline].appraisals }.count == quotes)
      puppet.answers.send(.failure(Failure("refused")))
      await eventually { await store.board.sources[0].health.isDown }
      let board = await store.board
      #expect(board.sources[0].health.cachedAt == epoch)
      #expect(board.moneyline.summary.exclusion == .cached)
      #expect(board.moneyline.appraisals[0].quote.time == epoch)
    }
  }

  @Test func theReleasedCacheOpensWhole() async throws {
    var options = DemoOptions()
    options.matches = 2
    options.books = 2
    let cache = BoardCache(
      folder: fixturesFolder + "/released/1ae5515/cache", identity: DemoUpstream(options, clock: clock).identity)
    let board = board(try #require(await cache.load()).events)
    #expect(board.reports.map { $0.markets.map(\.appraisals.count) } == [[2, 2, 2], [2, 2, 2]])
  }

  @Test func anOlderCacheGivesItsAlternatesAndANewerNothing() {
    let alternate = #"{"matchID":1,"market":"total","line":8.5,"overOdds":1.9,"alternate":true}"#
    func eventCount(version: Int) -> Int? {
      let text = #"{"version":\#(version),"savedAt":"2030-05-04T09:00:00Z","odds":[],"otherOdds":[\#(alternate)]}"#
      return BoardCache.contents(of: Array(text.utf8))?.events.count { $0.matchID != nil }
    }
    #expect(eventCount(version: 1) == 1)
    #expect(eventCount(version: 3) == nil)
  }

  @Test func aCorruptOrUnwritableCacheCostsAWarning() async throws {
    let scratch = try Scratch()
    await fillCache(scratch.path)
    let file = try scratch.write("{broken", to: Paths.names(in: scratch.path)[0])
    for folder in [scratch.path, file + "/below"] {
      await connect(cache: folder) { puppet, store in
        puppet.answers.send(.success([match(1)]))
        await eventually { await store.page(PageRequest()).news?.text.contains("the cache") == true }
        await eventually { await store.board.matchCount == 1 }
      }
    }
  }

  @Test func conflationHasTheEffectOfAllItsEvents() {
    var random = RandomEvents(seed: 3)
    var origin = board([])
    var outbox = Outbox()
    var conflation = Conflation()
    func changes() -> [Event] {
      for _ in 0..<1000 {
        let event = random.next()
        if event.matchID != nil { _ = outbox.apply(event, to: &origin) }
      }
      return outbox.take()
    }
    func held(on board: Board) -> [[String]] {
      board.priced.slots().map {
        board.standingQuotes(at: $0).map { "\($0.book.name) \($0.bet.market) \($0.prices)" }.sorted()
      }
    }
    var client = board(changes())
    for event in changes() { conflation.add(event) }
    client.apply(conflation.take(limit: 10) + conflation.take())
    #expect(held(on: client) == held(on: origin))
  }

  @Test func aSlowClientOfARelayGetsOnlyTheLatestPrices() {
    var client = RelayClient(.plain)
    client.reply([65])
    for step in 0..<10_000 { client.add([RelayMessage([quote(1, "north", 2 + Double(step), 1.5)])]) }
    #expect(
      client.nextMessage() == Array(#"[{"matchID":1,"bookmaker":"north","teamAOdds":10001,"teamBOdds":1.5}]"#.utf8))
    client.add([RelayMessage([match(2)])])
    #expect(client.nextMessage() == [65])
    #expect(client.nextMessage() != nil)
    #expect(client.nextMessage() == nil)
  }
}
