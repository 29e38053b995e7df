import Analysis
import OddsBoard
import OddsFormats
import OddsModel
import Platform
import Pricing
import Testing

@testable import Engine
@testable import OddsFeeds

struct RewindTests {
  @Test(arguments: 1...4 as ClosedRange<UInt64>) func seekingEqualsPlayingAndWhatTheLiveBoardHeld(seed: UInt64) throws {
    var events = RandomEvents(seed: seed)
    var board = Board(sources: [testSource])
    var timeline = Timeline(budget: 3 << 20)
    var writer = RecordingWriter(at: epoch)
    var held: [(time: Instant, reports: [MatchReport])] = []
    for event in [.arrival(epoch, from: 0), .session([testSource]), live]
      + (0..<7000).map({ _ in events.next() })
    {
      if case .arrival(let time, _) = event, time > epoch, events.random.chance(0.02) {
        // Between two arrivals, where quotes may go stale with no event.
        var then = board
        then.apply(.arrival(time - .seconds(0.5), from: 0))
        held.append((then.clock, then.reports))
      }
      timeline.record([event], before: board)
      writer.write(event)
      board.apply(event)
    }
    let file = try File.temporary()
    try file.write(writer.take())
    let index = try RecordingIndex(file, name: "test", rules: PricingRules(), spacing: 500) { _ in true }
    #expect(held.count > 5)
    #expect(index.problems.skipped == 0)
    for (time, reports) in held {
      #expect(timeline.board(at: time)?.reports == reports)
      #expect(index.seek(to: time).board.reports == reports)
    }
  }

  @Test func theUsualBudgetKeepsAnHourOfTheDemo() {
    var world = DemoWorld(DemoOptions(), launch: epoch)
    var board = Board(sources: [Source(name: "demo", kind: .pushed)])
    var timeline = Timeline()
    board.apply(
      [.arrival(epoch, from: 0), live] + world.matches.map(\.fixture) + world.matches.indices.flatMap(world.quotes))
    for tick in 1...60_000 {
      var events = [Event.arrival(epoch + .seconds(Double(tick) / 10), from: 0)]
      world.step(into: &events)
      timeline.record(events, before: board)
      // Only the clock and the size of the board bear on the budget.
      board.apply(events[0])
      if tick > 36_000, tick % 100 == 0 { #expect(board.clock - timeline.earliest! >= .hours(1)) }
    }
  }

  @Test func aNewSessionRemovesTheOldOnesMatchesUnderTheirOldIds() async {
    let store = await liveStore((0..<300).map { match($0) }, clock: ManualClock())
    let sent = Locked([Event]())
    await store.observe { $0.changed = { events, _, _ in sent.withLock { $0 += events } } }
    let session = Event.session([Source(name: "a", kind: .pushed), Source(name: "b", kind: .pushed)])
    await store.play(Decoded(events: [session, session, match(1)]))
    #expect(sent.withLock { $0.compactMap(\.matchID).map(\.description) } == (0..<300).map(String.init) + ["1:1"])
    #expect(await store.page(PageRequest()).rowCount == 1)
  }

  @Test func leadsShowWhoMovedFirstUnlessAllMovedTogether() {
    func leads(gap: Double) -> [Book: Double] {
      let books = ["first", "second", "third"]
      var tape = Tape(of: Focus(Bet(.moneyline)), rules: PricingRules(), end: epoch)
      tape.resume([MatchKey(.number(1))], from: board([match(1)] + books.map { quote(1, $0, 1.9, 1.9) }))
      for (place, book) in books.enumerated() {
        tape.follow(.arrival(epoch + .seconds(10 + gap * Double(place)), from: 0))
        tape.follow(quote(1, book, 1.7, 2.2))
      }
      tape.sampleIfDue()
      return tape.lineHistory.leads
    }
    #expect(leads(gap: 3) == [Book("first"): 3, Book("second"): 0, Book("third"): -3])
    #expect(leads(gap: 14_400)[Book("first")] == 14_400)
    #expect(leads(gap: 0).isEmpty)
  }

  @Test func aReplayPlaysPausesStepsAndSkipsIdleGaps() async throws {
    let clock = ManualClock()
    let replay = try #require(
      Replay(
        paths: [fixturesFolder + "/formats/recording.jsonl"], speed: 1, start: nil, stopsAtEnd: false, clock: clock))
    let store = MatchStore(sources: [replay.source], clock: clock)
    let playing = Task { await replay.run(into: store, as: 0) }
    func shown() async -> Summary? { await store.board.reports.first?[.moneyline].summary }
    await eventually { await shown()?.best == prices(1.95, nil, 1.9) }

    for command in [PlaybackCommand.togglePause, .step(.seconds(50))] { replay.control(command) }
    await eventually { await shown()?.exclusion == .offline }
    replay.control(.step(.seconds(-40)))
    await eventually { await shown()?.best == prices(1.95, nil, 1.9) }
    replay.control(.togglePause)
    await eventually {
      if clock.sleeperCount > 0 { clock.advance(by: .seconds(0.5)) }
      return await shown()?.best == prices(2.25, nil, 1.66)
    }
    #expect(clock.now - epoch < .seconds(60))
    playing.cancel()
    await playing.value
  }

  @Test func aRecorderAppendsAfterATornLineAndRefusesOtherFiles() async throws {
    let scratch = try Scratch()
    let clock = ManualClock()
    let whole = String(decoding: try fixtureBytes("formats/recording.jsonl"), as: UTF8.self)
    let recorder = try Recorder(path: scratch.write(whole + #"{"matchID":1,"tea"#, to: "old"))
    clock.advance(by: .hours(1))
    let store = MatchStore(sources: [testSource], clock: clock)
    await recorder.start(on: store, at: clock.now)
    await store.apply([live, match(2), quote(2, "north", 3, 1.4)], from: 0)
    #expect(await recorder.finish(at: clock.now) == nil)
    let (board, decoded, _) = try read(text: scratch.text(of: "old"))
    #expect(try scratch.text(of: "old").hasPrefix(whole))
    #expect(decoded.skipped == 1)
    #expect(await board.reports == store.board.reports)
    var between = ReadingOptions()
    between.until = epoch + .minutes(45)
    #expect(try read(text: scratch.text(of: "old"), options: between).board.matchCount == 0)
    #expect(throws: Mistake.self) { try Recorder(path: scratch.write("my notes\n", to: "notes")) }
  }

  @Test func aBusyMatchSoonMakesALongTimeline() {
    var board = board([match(1)] + (0..<200).map { quote(1, "b\($0)", 1.9, 1.9) })
    var timeline = Timeline()
    for step in 0..<60 {
      let quotes = (0..<100).map { quote(1, "b\($0)", 1.8 + Double((step + $0) % 10) / 100, 1.9) }
      let events = [.arrival(epoch + .seconds(Double(step)), from: 0)] + quotes
      timeline.record(events, before: board)
      board.apply(events)
      if step == 0 || step == 59 { #expect(timeline.isLong == (step > 0)) }
    }
    #expect(
      timeline.board(at: board.clock)?.reports.map { $0[.moneyline].lines }
        == board.reports.map { $0[.moneyline].lines })
  }
}
