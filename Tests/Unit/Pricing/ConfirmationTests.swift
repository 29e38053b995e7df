import Analysis
import Engine
import Platform
import Testing

/// One NFL game at several sources, which are heard at different times.
private struct Venues {
  var board: Board
  var now = epoch

  init(_ kinds: [Source.Kind]) {
    board = Board(sources: kinds.map { Source(name: "venue", kind: $0) }, rules: rules { $0.linksSources = true })
    for (source, kind) in kinds.enumerated() {
      board.apply([.arrival(now, from: SourceID(source)), .health(SourceHealth(kind == .polled ? .polling : .live))])
      poll(source, [])
      if source > 0 {
        board.apply(.link(matchKey(SourceID(source), 1), Link(leader: matchKey(0, 1), isSwapped: false)))
      }
    }
  }

  mutating func wait(_ seconds: Double) { now = now + .seconds(seconds) }

  @discardableResult
  mutating func poll(_ source: Int, _ quotes: [Event], age: Double = 0) -> [Event] {
    push(source, [.begin(.snapshot), .aged(.seconds(age)), match(1, in: 600, league: "NFL")] + quotes + [.commit])
  }

  /// Returns what a relay would pass on.
  @discardableResult
  mutating func push(_ source: Int, _ events: [Event]) -> [Event] {
    ([.arrival(now, from: SourceID(source))] + events).flatMap { board.apply($0).flatMap(board.outboundEvents) }
  }

  var signals: [Opportunity] { board.signals }
  var awaited: Set<SourceID> { board.moneyline.valuation.awaited }

  var unconfirmed: [Opportunity.Kind] {
    var search = Search()
    search.takesUnconfirmed = true
    return board.priced.opportunities(search).filter(\.isUnconfirmed).map(\.kind)
  }
}

extension Board {
  fileprivate var signals: [Opportunity] { priced.opportunities(Search()) }
}

struct ConfirmationTests {
  private let even = quote(1, "north", 1.95, 1.95), sharpEven = quote(1, "pinnacle", 1.96, 1.96)
  private let moved = quote(1, "north", 1.68, 2.32), sharpMoved = quote(1, "pinnacle", 1.69, 2.33)

  private func venues(_ kinds: [Source.Kind] = [.pushed, .polled]) -> Venues {
    var venues = Venues(kinds)
    venues.poll(0, [sharpEven])
    venues.poll(1, [even])
    venues.wait(10)
    venues.poll(0, [sharpMoved])
    return venues
  }

  @Test func aMoveIsUnconfirmedUntilTheOtherSourceIsHeard() {
    var venues = venues()
    #expect(venues.signals.isEmpty && venues.unconfirmed == [.value, .arbitrage] && venues.awaited == [1])
    #expect(venues.board.summary(.moneyline).isUnconfirmed && venues.board.counts.arbitrages == 0)
    venues.wait(5)
    venues.poll(1, [even])
    #expect(venues.signals.map(\.kind) == [.value, .arbitrage] && venues.unconfirmed.isEmpty && venues.awaited.isEmpty)
  }

  @Test func aCachedPollMayBeOfAnyMomentWithinItsCacheTime() {
    var venues = venues()
    venues.wait(20)
    venues.poll(0, [sharpEven])
    venues.wait(5)
    venues.poll(1, [even], age: 15)
    venues.poll(0, [sharpMoved])
    #expect(venues.signals.isEmpty && venues.awaited == [1])
  }

  @Test func aPollThatMayHaveBeenCachedFromBeforeTheMoveConfirmsNothing() {
    var venues = venues()
    venues.wait(14)
    venues.poll(1, [even], age: 15)
    #expect(venues.signals.isEmpty)
    venues.wait(1)
    venues.poll(1, [even], age: 15)
    #expect(venues.signals.count == 2)
  }

  @Test func aSocketIsHeardAllTheTime() { #expect(venues([.polled, .pushed]).signals.count == 2) }

  @Test func aFirstSightingIsNoMove() {
    var venues = Venues([.polled, .polled])
    venues.poll(1, [even])
    venues.wait(10)
    venues.poll(0, [sharpMoved])
    #expect(venues.signals.count == 2)
  }

  @Test func aPriceThatIsTakenDownAndPostedAgainIsAMove() {
    var venues = Venues([.polled, .polled])
    venues.poll(0, [sharpEven])
    venues.poll(1, [even])
    for quotes in [[], [sharpMoved]] {
      venues.wait(10)
      venues.poll(0, quotes)
    }
    #expect(venues.signals.isEmpty && venues.awaited == [1])
  }

  @Test func aSignalThatHeldWithoutTheMoveStands() {
    var venues = venues()
    venues.wait(5)
    venues.poll(1, [even])
    for step in 1...40 {
      venues.wait(1)
      venues.push(0, [quote(1, "pinnacle", 1.69, 2.33 + Double(step % 3) / 100)])
      #expect(venues.signals.count == 2)
    }
  }

  @Test func aSlowSourceHoldsUpNothingThatTheOthersShow() {
    var venues = Venues([.pushed, .pushed, .polled])
    venues.poll(0, [sharpEven])
    venues.poll(1, [even])
    venues.poll(2, [quote(1, "slow", 1.94, 1.9)])
    venues.wait(10)
    venues.push(0, [sharpMoved])
    #expect(venues.signals.map { $0.legs.map(\.book.name) } == [["north"], ["north", "pinnacle"]])
  }

  /// Its clock is ahead of the relay's.
  @Test(arguments: [false, true]) func aRelaysClientWaitsToo(comesAfterTheMove: Bool) {
    var venues = Venues([.pushed, .polled])
    var client = board([])
    func pass(_ events: [Event]) { client.apply([.arrival(venues.now + .seconds(20), from: 0)] + events) }
    venues.poll(0, [sharpEven])
    venues.poll(1, [even])
    if !comesAfterTheMove { pass(venues.board.outboundState(at: venues.board.firstSlot)) }
    venues.wait(10)
    let move = venues.push(0, [sharpMoved])
    pass(comesAfterTheMove ? venues.board.outboundState(at: venues.board.firstSlot) : move)
    #expect(client.signals.isEmpty && client.summary(.moneyline).isUnconfirmed)
    venues.wait(5)
    pass(venues.poll(1, [even]))
    #expect(client.signals.count == 2)
  }

  @Test func aRelayWithNoAlertsStillAsksTheSourceThatIsAwaited() async {
    let clock = ManualClock()
    var settings = MatchStore.Settings()
    settings.rules.linksSources = true
    let store = MatchStore(
      sources: [testSource, Source(name: "poll", kind: .polled)], settings: settings, clock: clock)
    let (game, awaited) = (match(1, "Owls", "Foxes", league: "NFL"), Locked(Set<SourceID>()))
    await store.observe { observer in
      observer.changed = { _, _, _ in }
      observer.awaited = { matches in awaited.withLock { $0.formUnion(matches.keys.map(\.source)) } }
    }
    await store.apply([live, game, sharpEven], from: 0)
    await store.apply([.health(SourceHealth(.polling)), .begin(.snapshot), game, even, .commit], from: 1)
    await store.finishLinking()
    clock.advance(by: .seconds(10))
    await store.apply([sharpMoved], from: 0)
    #expect(awaited.withLock { $0 } == [1])
  }

  @Test func theStoreSaysWhichSourceIsAwaitedAndAlertsOnceItIsHeard() async {
    let clock = ManualClock()
    let game = match(1, "Owls", "Foxes", league: "NFL")
    let store = await liveStore(
      [game, sharpEven], clock: clock, alerts: ["is:arb"], others: [Source(name: "poll", kind: .polled)])
    let poll: [Event] = [.health(SourceHealth(.polling)), .begin(.snapshot), game, even, .commit]
    let (texts, awaited) = (await store.alertTexts(), Locked(Set<SourceID>()))
    await store.observe { $0.awaited = { matches in awaited.withLock { $0.formUnion(matches.keys.map(\.source)) } } }
    await store.apply(poll, from: 1)
    await store.finishLinking()
    clock.advance(by: .seconds(10))
    await store.apply([sharpMoved], from: 0)
    #expect(texts.withLock { $0 } == [] && awaited.withLock { $0 } == [1])
    await store.apply(poll, from: 1)
    #expect(texts.withLock { $0.count } == 1)
  }

  /// Every book has the true chances at a line of its own, but is seen only when its source is polled. From 20 minutes
  /// on, one of them has frozen.
  @Test(arguments: 1...4) func honestBooksGiveNoSignalAndALastingDifferenceDoes(seed: UInt64) throws {
    var random = SeededRandom(seed: seed)
    let sources: [(interval: Int, cache: Int, books: [String])] = [
      (1, 0, ["polymarket"]), (15, 15, ["kalshi"]), (30, 30, ["circa"]),
      (70, 10, ["pinnacle", "a", "b", "c", "d", "frozen"]),
    ]
    var venues = Venues([.pushed, .polled, .polled, .polled])
    var truths = [(home: 0.5, over: 0.5)]
    let offsets = (0..<9).map { _ in Double(random.below(5) - 2) / 2 }
    func quotes(of book: String, number: Int, at second: Int) throws -> [Event] {
      let truth = truths[max(0, book == "frozen" ? min(second, 1200) : second)]
      let margin = 1.01 + Double(number) / 200
      return try Market.gameLines.map { market in
        let model = ModelledGame.nfl.model(of: Bet(market == .total ? .total : .spread))
        let (chance, even) = market == .total ? (truth.over, 44.5) : (truth.home, 0)
        let usual = (market == .total ? 44.5 + 35 * (chance - 0.5) : -30 * (chance - 0.5)).rounded()
        let line = market == .moneyline ? 0 : usual + offsets[number]
        let first = try #require(model?.move(chance, from: Line(even)!, to: Line(line)!))
        return rung(book, Bet(market), line, 1 / first / margin, 1 / (1 - first) / margin, flags: [])
      }
    }
    var (nextNews, falseWithoutTheRule) = (100, 0)
    for second in 0...1500 {
      var truth = truths[truths.count - 1]
      if second == nextNews {
        // Towards even, so that the game stays a game.
        func news(_ chance: Double) -> Double { chance + (chance > 0.5 ? -1 : 1) * random.uniform(0.06, 0.1) }
        truth = (news(truth.home), news(truth.over))
        nextNews = second > 1200 ? .max : min(second + 100 + random.below(60), max(1201, second + 100))
      }
      if second > 0 { truths.append(truth) }
      venues.wait(1)
      var number = 0
      var hasChanged = second == 0 || truths[second] != truths[second - 1]
      for (source, venue) in sources.enumerated() {
        defer { number += venue.books.count }
        guard source == 0 ? hasChanged : second.isMultiple(of: venue.interval) else { continue }
        let seen = second - random.below(venue.cache + 1)
        let events = try venue.books.enumerated().flatMap { try quotes(of: $1, number: number + $0, at: seen) }
        venues.poll(source, events, age: Double(venue.cache))
        hasChanged = true
      }
      guard second <= 1200, hasChanged else { continue }
      #expect(venues.signals.isEmpty, "at \(second) s")
      falseWithoutTheRule += venues.unconfirmed.count
    }
    #expect(falseWithoutTheRule > 20)
    #expect(Set(venues.signals.map(\.kind)) == [.value, .arbitrage])
    #expect(venues.signals.allSatisfy { $0.legs.contains { $0.book.name == "frozen" } })
  }
}
