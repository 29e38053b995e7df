import Analysis
import Engine
import OddsBoard
import OddsModel
import Testing

struct BoardTests {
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
    var board = Board(sources: [Source(name: "a", kind: .pushed), Source(name: "b", kind: .pushed)])
    for source in 0...1 {
      board.apply([.arrival(epoch, from: SourceID(source)), live, match(1), quote(1, "north", 2 + Double(source), 1.5)])
    }
    board.apply(.health(SourceHealth(.reconnecting)))
    #expect(board.reports.map { $0[.moneyline].summary.exclusion } == [nil, .offline])
    #expect(board.reports.map { board.publicID(of: $0.key).description } == ["1:1", "2:1"])
  }

  @Test func sevenDaysOfMatchesLeaveMemoryFlat() {
    var board = Board(sources: [Source(name: "pipe", kind: .pipe)])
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
    #expect(board.priced.slots(matching: query).map { board[$0].key.id } == expected.map(MatchID.number))
  }

  @Test func aMistakenFilterNamesTheFix() {
    #expect(Filter("leage:nba").mistake?.description.hasSuffix("did you mean league:?") == true)
    #expect(Filter("edge>two").mistake?.description == "\"two\" is not a number; write edge>2")
  }

  @Test func timesFollowTheZoneRules() {
    func british(month: Int, day: Int) -> String {
      CivilTime(year: 2025, month: month, day: day, hour: 15).instant(in: .britain).iso
    }
    #expect(british(month: 3, day: 29) == "2025-03-29T15:00:00Z")
    #expect(british(month: 3, day: 30) == "2025-03-30T14:00:00Z")
    #expect(british(month: 10, day: 26) == "2025-10-26T15:00:00Z")
    #expect(Instant(iso: "2026-09-18 23:30:00.25+05:30")?.iso == "2026-09-18T18:00:00.250Z")
    #expect(Instant(iso: "2025-02-29T10:00Z") == nil)
    #expect(Instant(iso: "2025-02-01T10:00Z junk") == nil)
  }

  @Test func quotesWhoseMatchNeverComesExpireWithAWarning() async {
    let clock = ManualClock()
    let store = await liveStore([quote(1, "north", 1.9, 1.9)], clock: clock)
    clock.advance(by: .minutes(11))
    await store.apply([match(1)], from: 0)
    #expect(await store.board.moneyline.appraisals.isEmpty)
    #expect(await store.page(PageRequest()).news?.text == "dropping quotes whose matches were never listed")
  }

  @Test func aFloodOfQuotesWithNoMatchLeavesRoomForRealOnes() {
    let flood = Quote(prices: prices(1.9, nil, 1.9))
    var board = board([])
    for id in 0..<Limits.orphans + 10 { board.apply(.quote(.number(Int64(-id - 1)), flood)) }
    board.apply([quote(1, "north", 2, 1.8), match(1)])
    #expect(board.slotCount == Limits.orphans)
    #expect(board.moneyline.summary.best == prices(2, nil, 1.8))
  }

  @Test func aFinishedMatchGivesNoArbitrageWhenItsPipeHasEnded() {
    var board = Board(sources: [Source(name: "pipe", kind: .pipe)])
    board.apply([live, match(1, status: .finished), quote(1, "north", 2.2, 1.7), quote(1, "south", 1.8, 2.1)])
    board.apply(.health(SourceHealth(.ended)))
    #expect(board.moneyline.summary.arbitrage == nil)
    #expect(board.moneyline.arbitrages.isEmpty)
  }
}
