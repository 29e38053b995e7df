import Engine
import OddsFormats
import OddsModel
import Platform
import Pricing
import Testing

@testable import OddsFeeds

/// The system clock jumps an hour ahead, and then back.
struct SystemClockStepTests {
  private let clock = ManualClock()

  private func jumpAheadAndBack(on store: MatchStore) async {
    await store.apply([live, match(1), quote(1, "north", 1.9, 1.9, time: clock.wall)], from: 0)
    for hours in [1.0, 0] {
      clock.advance(by: .seconds(5))
      clock.setSystemClock(aheadBy: .hours(hours))
      await store.apply([], from: 0)
      #expect(await store.board.moneyline.summary.exclusion == (hours == 0 ? nil : .stale))
    }
  }

  @Test func aLiveBoardFollowsAndSaysSo() async {
    let store = await liveStore([], clock: clock)
    await jumpAheadAndBack(on: store)
    let page = await store.page(PageRequest())
    #expect(page.boardTime == clock.wall)
    #expect(page.news?.text.hasPrefix("the system clock was set back by 60m") == true)
  }

  @Test func aRecordingFollowsWhenReadAndWhenSought() async throws {
    let scratch = try Scratch()
    let recorder = try Recorder(path: scratch.path + "/tape")
    let store = MatchStore(sources: [testSource], clock: clock)
    await recorder.start(on: store, at: clock.now)
    await jumpAheadAndBack(on: store)
    clock.advance(by: .seconds(5))
    #expect(await recorder.finish(at: clock.now) == nil)
    let index = try RecordingIndex(File(scratch.path + "/tape"), name: "", rules: PricingRules(), spacing: 1) { _ in
      true
    }
    for board in [try read(text: scratch.text(of: "tape")).board, index.seek(to: index.span!.upperBound).board] {
      #expect(board.now == clock.wall)
      #expect(board.moneyline.summary.exclusion == nil)
    }
  }

  @Test func aRunAppendedAfterOneThatEndedAheadHasFreshQuotes() throws {
    func run(at time: Instant) -> [UInt8] {
      var writer = RecordingWriter(at: time)
      for event in [.session([testSource]), live, match(1), quote(1, "north", 1.9, 1.9, time: time)] {
        writer.write(event)
      }
      return writer.take()
    }
    #expect(try read([run(at: epoch + .hours(1)) + run(at: epoch)]).board.moneyline.summary.exclusion == nil)
  }
}
