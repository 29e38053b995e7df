import Testing

@testable import OddsCore

/// Keeps only what was said, and works everything out afresh, straight from the rules.
private struct NaiveBoard {
  var fixtures: [MatchID: Fixture] = [:]
  var quotes: [MatchID: [Book: Quote]] = [:]
  var now = epoch
  var isLive = true

  mutating func apply(_ event: Event) {
    switch event {
    case .fixture(let id, let fixture): fixtures[id] = fixture
    case .removal(let id):
      fixtures[id] = nil
      quotes[id] = nil
    case .quote(let id, let quote): quotes[id, default: [:]][quote.book] = quote.isWithdrawal ? nil : quote
    case .arrival(let time, _): now = time
    case .health(let health): isLive = health.state == .live
    default: break
    }
  }

  var order: [MatchID] { fixtures.keys.sorted { (fixtures[$0]!.start, $0) < (fixtures[$1]!.start, $1) } }

  func best(_ id: MatchID) -> Prices {
    let all = Array(quotes[id, default: [:]].values)
    let isThreeWay = all.count(where: \.isThreeWay) * 2 >= all.count
    var usable = all.filter {
      isLive && $0.isThreeWay == isThreeWay && !$0.flags.contains(.suspended) && now - ($0.time ?? now) <= .seconds(600)
    }
    if usable.count >= 3 {
      let medians = PerOutcome<Double> { (outcome: Outcome) in
        usable.map { $0.prices.implied.normalized[outcome] }.median
      }
      usable.removeAll { quote in
        Outcome.allCases.contains { abs(quote.prices.implied.normalized[$0] - medians[$0]) > 0.2 }
      }
    }
    return Prices { outcome in usable.compactMap { $0.prices[outcome] }.max() }
  }
}

struct BoardTests {
  @Test(arguments: 1...8 as ClosedRange<UInt64>) func theBoardEqualsANaiveOne(seed: UInt64) async {
    let clock = ManualClock()
    let store = await liveStore([], clock: clock)
    var events = RandomEvents(seed: seed)
    var naive = NaiveBoard()
    var request = PageRequest()
    request.height = 20
    for _ in 0..<600 {
      let event = events.next()
      naive.apply(event)
      if case .arrival(let time, _) = event {
        clock.advance(by: time - clock.now)
      } else {
        await store.apply([event], from: 0)
      }
      let page = await store.page(request)
      #expect(page.rows.map(\.key.id) == naive.order)
      #expect(page.rows.map(\.summary.best) == naive.order.map(naive.best))
      #expect(page.counts.inPlay == naive.fixtures.values.count { $0.status == .live })
      #expect(page.counts.arbitrages == page.rows.count { $0.summary.arbitrage != nil })
    }
  }

  @Test func theNumberTableEqualsADictionary() {
    var random = SeededRandom(seed: 1)
    var table = NumberTable()
    var dictionary: [Int64: Int] = [:]
    for step in 0..<20_000 {
      let number = Int64(random.below(300) - 150) << random.below(3)
      let slot = random.chance(0.45) ? nil : step
      table[number] = slot
      dictionary[number] = slot
    }
    #expect((-600...600).allSatisfy { table[$0] == dictionary[$0] })
  }

  @Test func aSnapshotRemovesWhatItLacksAndShowsNoArbitrageHalfway() async {
    let events = [
      match(1), quote(1, "north", 2.2, 1.7), quote(1, "south", 2.2, 1.7), quote(1, "west", 2.2, 1.7), match(2),
    ]
    let store = await liveStore(events, clock: ManualClock(), alerts: ["is:arb"])
    await store.apply(
      [.begin(.snapshot), match(1), quote(1, "north", 1.7, 2.2), quote(1, "south", 1.7, 2.2), .commit], from: 0)
    #expect(await store.board.reports.map { $0[.moneyline].appraisals.count } == [2])
    #expect(await store.page(PageRequest()).alertCount == 0)
  }

  @Test func anEndedPipeStopsTheClockOnlyUntilItSpeaksAgain() {
    var board = board([
      match(1), quote(1, "north", 1.9, 1.9, time: epoch), .health(SourceHealth(.ended)),
      .arrival(epoch + .hours(1), from: 0),
    ])
    #expect(board.moneyline.summary.exclusion == nil)
    board.apply(live)
    #expect(board.moneyline.summary.exclusion == .stale)
  }

  @Test func sourcesKeepTheirIdsAndTheirHealthApart() {
    var board = Board(sources: [Source(name: "a"), Source(name: "b")])
    for source in 0...1 {
      board.apply([.arrival(epoch, from: source), live, match(1), quote(1, "north", 2 + Double(source), 1.5)])
    }
    board.apply(.health(SourceHealth(.reconnecting)))
    #expect(board.reports.map { $0[.moneyline].summary.exclusion } == [nil, .offline])
    #expect(board.reports.map { board.publicID(of: $0.key).description } == ["1:1", "2:1"])
  }

  @Test func sevenDaysOfMatchesLeaveMemoryFlat() {
    var board = Board(sources: [Source(name: "pipe", dropsFinished: true)])
    var timeline = Timeline(budget: 1 << 20)
    var sizes: [Int] = []
    for step in 0..<7 * 144 {
      let now = epoch + .minutes(Double(step * 10))
      let quotes = (0..<20).map { quote(step + $0, "b\(step % 5)", 1.8 + Double(step % 7) / 100, 2, time: now) }
      let events = [.arrival(now, from: 0), live, match(step + 19), match(step, status: .finished)] + quotes
      timeline.record(events, before: board)
      board.apply(events)
      if step % 144 == 143 { sizes.append(board.byteCount) }
      #expect(timeline.byteCount <= 1 << 20)
    }
    #expect(board.slotCount < 25)
    #expect(sizes.max()! - sizes.min()! < 1000)
  }

  @Test(
    arguments: [
      ("besik", [1]), ("MALMO", [1]), ("league:nba", [2, 3]), ("league:nba edge>2", [2]), ("margin<3", [2]),
      ("-is:live nba", [2]),
      ("\"iron foxes\"", [3]), ("book:sou", [2]), ("home>=+120", [2]), ("is:arb", [2]), ("zzz", []),
    ] as [(String, [Int64])])
  func filtersSelect(text: String, expected: [Int64]) {
    let board = board([
      match(1, "Beşiktaş", "Malmö"), quote(1, "north", 1.9, 1.9), match(2, league: "NBA"), quote(2, "north", 1.9, 1.9),
      quote(2, "south", 2.2, 1.7),
      match(3, "Iron Foxes", league: "NBA", status: .live),
    ])
    var query = Query()
    query.filter = Filter(text)
    #expect(board.slots(matching: query).map { board.key(at: $0).id } == expected.map(MatchID.number))
  }

  @Test func aMistakenFilterNamesTheFix() {
    #expect(Filter("leage:nba").mistake?.description.hasSuffix("did you mean league:?") == true)
    #expect(Filter("edge>two").mistake?.description == "\"two\" is not a number; write edge>2")
  }

  @Test func timesFollowTheZoneRules() {
    func british(_ text: String) -> String? { Instant(iso: text, zone: .britain)?.iso }
    #expect(british("2025-03-29 15:00") == "2025-03-29T15:00:00Z")
    #expect(british("2025-03-30 15:00") == "2025-03-30T14:00:00Z")
    #expect(british("2025-10-26 15:00") == "2025-10-26T15:00:00Z")
    #expect(british("2026-09-18 23:30:00.25+05:30") == "2026-09-18T18:00:00.250Z")
    #expect(british("2025-02-29T10:00Z") == nil)
    #expect(british("2025-02-01T10:00Z junk") == nil)
  }
}
