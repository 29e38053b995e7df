import Engine
import OddsBoard
import OddsFormats
import OddsModel
import Platform
import Testing

@testable import OddsFeeds

struct EvidenceTests {
  private let clock = ManualClock()
  private let before = [match(1), quote(1, "north", 2.2, 1.7), quote(1, "south", 2.2, 1.7)]
  private let goal = Event.progress(.number(1), Progress(score: "1-0"))

  private func reasons(_ board: Board) -> [String?] {
    board.moneyline.appraisals.map { $0.exclusion?.name ?? $0.doubt?.rawValue }
  }

  @Test func polledPricesStopBeingFirmAtTheStart() {
    var board = board([
      .health(SourceHealth(.polling)), match(1, in: 1), quote(1, "north", 2.2, 1.7), quote(1, "south", 1.8, 2.1),
    ])
    #expect(board.moneyline.summary.arbitrage != nil)
    board.apply(.arrival(epoch + .minutes(1), from: 0))
    #expect(board.moneyline.summary.arbitrage == nil)
    #expect(reasons(board) == ["polled", "polled"])
  }

  @Test func aLateScoreLeavesAnOrderBookFresh() {
    let quotes = [quote(1, "north", 1.9, 1.9), quote(1, "exchange", 1.6, 2.6, flags: .orderBook)]
    let board = board([match(1, in: -5, status: .live)] + quotes + [goal, quote(1, "south", 1.55, 2.5)])
    #expect(reasons(board) == ["stale", nil, nil])
  }

  @Test func aSnapshotDoesNotRenewAPriceFromBeforeTheScore() {
    let old = quote(1, "north", 1.9, 1.9)
    var scored = match(1, in: -5, status: .live).fixture!
    scored.score = "1-0"
    let snapshot: [Event] = [
      .begin(.snapshot), .fixture(.number(1), scored), old, quote(1, "south", 1.5, 2.6), .commit,
    ]
    #expect(reasons(board([match(1, in: -5, status: .live), old, goal] + snapshot)) == ["stale", nil])
  }

  @Test func aRelayCarriesWhatTheRulesNeed() throws {
    let events = [match(1, in: -5, status: .live), quote(1, "north", 1.9, 1.9), goal, quote(1, "south", 1.5, 2.6)]
    let origin = board([.health(SourceHealth(.polling))] + events)
    var decoder = NativeDecoder(for: .pushed)
    let sent = try decoder.decode(
      whole: JSONWriter.array(of: origin.outboundState(at: origin.firstSlot)), name: "relay")
    #expect(reasons(board(sent.events)) == ["stale", "polled"])
  }

  @Test func aTimeInTheFutureIsReportedAndNeverTurnsFirm() async {
    let store = await liveStore([match(1, in: 600), quote(1, "north", 2, 1.8, time: epoch + .hours(5))], clock: clock)
    #expect(await store.page(PageRequest()).news?.text.contains("in the future") == true)
    clock.advance(by: .hours(5))
    await store.apply([], from: 0)
    #expect(await reasons(store.board) == ["future"])
  }

  @Test(arguments: [true, false], [Interval.hours(1), .hours(-5000)])
  func oneQuoteDatedNextYearLeavesAFileFresh(comesFirst: Bool, realTime: Interval) throws {
    var options = ReadingOptions()
    options.now = epoch + realTime
    let quotes = [quote(1, "north", 2.2, 1.7, time: epoch), quote(1, "odd", 1.8, 2.1, time: epoch + .hours(8760))]
    let lines = ([match(1)] + (comesFirst ? quotes.reversed() : quotes)).flatMap { event in
      JSONWriter.line { $0.write(event) }
    }
    let board = try read([lines], options: options).board
    #expect(board.now == epoch)
    #expect(reasons(board) == (comesFirst ? ["future", nil] : [nil, "future"]))
    #expect(board.tally.futureTimes == 1)
  }

  @Test func aTimelessQuoteOfAnOldFileIsStaleBesideALiveSource() {
    var events = [match(1), quote(1, "north", 1.9, 1.9)]
    var adapter = LiveBoardAdapter(kind: .file)
    adapter.adapt(&events, from: .native, savedAt: epoch - .hours(1))
    #expect(reasons(board(events)) == ["stale"])
  }

  @Test func aGroupInSeveralMessagesIsComparedAtItsEnd() async {
    let store = await liveStore(before, clock: clock, alerts: ["is:arb"])
    let texts = await store.alertTexts()
    for event in [.begin(.together), quote(1, "north", 1.8, 2.1), quote(1, "south", 1.8, 2.1), .commit] {
      await store.apply([event], from: 0)
    }
    #expect(texts.withLock { $0 }.isEmpty)
    #expect(await store.board.moneyline.summary.best == prices(1.8, nil, 2.1))
  }

  @Test func aGroupThatNeverEndsIsNotWaitedForLong() async {
    let store = await liveStore(before, clock: clock)
    await store.apply([.begin(.together), quote(1, "north", 2.3, 1.65)], from: 0)
    #expect(await store.board.moneyline.summary.best[.teamA] == Price(2.2))
    clock.advance(by: .seconds(3))
    await eventually { await store.board.moneyline.summary.best[.teamA] == Price(2.3) }
  }

  @Test func aBacklogAlertsOnlyOfWhatStillStandsAtItsEnd() async {
    let store = await liveStore(before + [match(2), quote(2, "north", 2.2, 1.7)], clock: clock, alerts: ["is:arb"])
    let texts = await store.alertTexts()
    clock.wakeFromSleep()
    await store.apply([quote(1, "north", 1.8, 2.1), quote(2, "south", 1.8, 2.1)], from: 0)
    await store.apply([quote(1, "south", 1.8, 2.1)], from: 0)
    #expect(await reasons(store.board) == ["backlog", "backlog"])
    clock.advance(by: .seconds(2))
    await eventually { texts.withLock { !$0.isEmpty } }
    #expect(texts.withLock { $0.map { $0.prefix(6) } } == ["Home 2"])
  }

  @Test func aStopWhileTheClockIsBeingReadStillStartsABacklog() async {
    let store = await liveStore(before, clock: clock, alerts: ["is:arb"])
    let texts = await store.alertTexts()
    clock.stopWhenAskedOfSleeps(for: .seconds(40))
    await store.apply([], from: 0)
    await store.apply([quote(1, "north", 1.8, 2.1)], from: 0)
    await store.apply([quote(1, "south", 1.8, 2.1)], from: 0)
    #expect(texts.withLock { $0 } == [])
  }

  @Test func aSuspendedMatchOpensWhenTheFeedSaysSoOrQuotesAgain() throws {
    let start =
      #"{"matchID":1,"teamA":"A","teamB":"B","startTime":0,"teamAOdds":2,"teamBOdds":1.8}"# + "\n"
      + #"{"matchID":1,"suspended":true}"# + "\n"
    for ending in [#""suspended":false"#, #""status":"live""#, #""teamAOdds":2,"teamBOdds":1.8"#] {
      #expect(try reasons(read(text: start + #"{"matchID":1,\#(ending)}"#).board) == [nil])
    }
    #expect(try reasons(read(text: start).board) == ["suspended"])
  }

  @Test func anotherSpellingOfATeamKeepsItsQuotes() {
    let board = board([
      match(1, "Man City", "Malmö"), quote(1, "north", 1.5, 2.6), match(1, "Malmo FF", "Manchester City"),
    ])
    #expect(board.moneyline.summary.best == prices(2.6, nil, 1.5))
  }

  @Test func aFileMayListAHistoryNewestFirst() throws {
    let quotes = (0..<5).map { quote(1, "north", 2 + Double($0) / 10, 1.7, time: epoch - .seconds(Double($0))) }
    let lines = ([match(1)] + quotes).flatMap { event in JSONWriter.line { $0.write(event) } }
    #expect(try read([lines]).board.moneyline.summary.best == prices(2, nil, 1.7))
  }
}
