import Engine
import OddsModel
import TerminalKit
import Testing

@testable import Dashboard

@MainActor struct PaintingTests {
  @Test func aVisibleUpdatePaintsItsRowAndAHiddenOneNothing() async {
    let screen = await Screen(Screen.matches(100))
    await screen.apply(quote(90, "north", 2, 1.8))
    #expect(screen.terminal.drawn.isEmpty)
    #expect(screen.terminal.flushes == 0)
    await screen.apply(quote(3, "north", 2, 1.8))
    #expect(screen.terminal.drawn == [4])
    #expect(screen.terminal.flushes == 1)
    #expect(screen.lines[4].contains("2.00▲"))
  }

  @Test func aBurstIsPaintedAtOnceAndThenOnceAFrameAndAnIdleBoardSleeps() async {
    let screen = await Screen(Screen.matches(100))
    await screen.pass(1)
    for id in 5...8 {
      await screen.apply(quote(id, "north", 2, 1.8))
      #expect(screen.terminal.flushes == 1)
    }
    for id in 2...4 {
      await screen.apply(quote(id, "north", 2, 1.8))
      #expect(screen.terminal.flushes == 0)
    }
    await screen.pass(0.017)
    #expect(screen.terminal.drawn == [3, 4, 5])
    #expect(screen.terminal.flushes == 1)
    await screen.pass(11)
    #expect(!screen.text.contains("▲"))
    #expect(screen.coordinator.deadline - screen.clock.now > .hours(1))
  }

  @Test func framesWithNoPriceDoNotHoldBackTheFirst() async {
    let screen = await Screen([], age: 0)
    for id in 1...5 { await screen.apply(match(id)) }
    for price in [2.31, 2.32, 2.33, 2.34, 2.45] { await screen.apply(quote(1, "north", price, 1.6)) }
    #expect(screen.text.contains("2.34"))
  }

  @Test func updatesRideOnAScrollAndTheRestFollowInOneBatch() async {
    let screen = await Screen(Screen.matches(100))
    func isFlashing() -> Bool {
      screen.terminal.canvas.lines.contains { $0.cells.contains { $0.style.attributes.contains(.reverse) } }
    }
    // The key is held at the top, where it moves nothing.
    for step in 1...30 {
      await screen.press(.up)
      await screen.pass(0.03)
      await screen.apply(quote(5, "north", 2 + Double(step) / 100, 1.8))
      #expect(screen.terminal.flushes == 0)
      #expect(!isFlashing())
      if step > 1 { #expect(screen.lines[6].contains((2 + Double(step - 1) / 100).fixed(2))) }
    }
    await screen.pass(0.1)
    #expect(screen.terminal.flushes == 1)
    #expect(screen.lines[6].contains("2.30▲"))
    #expect(isFlashing())
  }

  @Test func scrollingByALineUsesTheTerminalsOwnScroll() async {
    let screen = await Screen(Screen.matches(100))
    await screen.type(String(repeating: "j", count: 30))
    await screen.press(.down)
    #expect(screen.terminal.scrolls == 1)
    #expect(screen.terminal.drawn == [21, 22, 23])
  }

  @Test func aTerminalThatIsBehindGetsNothingAndThenThePresent() async {
    let screen = await Screen(Screen.matches(10), alerts: ["home>2.4"])
    screen.terminal.isBehind = true
    for price in [2.1, 2.5, 2.2] {
      await screen.apply(quote(1, "north", price, 1.6))
      await screen.press(.down)
      #expect(screen.terminal.flushes == 0)
    }
    screen.terminal.isBehind = false
    await screen.pass(0)
    #expect(screen.lines[2].contains("2.20"))
    #expect(screen.selected == "Home 4")
    #expect(screen.terminal.rings == 1)
  }

  /// In each layout, and in the Value tab.
  @Test(arguments: [(1, "1"), (2, "1"), (3, "v"), (4, "t"), (5, "4")] as [(UInt64, String)])
  func incrementalPaintEqualsFullPaint(seed: UInt64, listing: String) async {
    let value = (1...40).flatMap {
      [quote($0, "east", 1.89, 1.9), quote($0, "west", 1.9, 1.89), quote($0, "south", 1.7, 2.1)]
    }
    let screen = await Screen(Screen.matches(40) + value, width: 90, height: 16)
    await screen.type(listing)
    var events = RandomEvents(seed: seed)
    let keys: [Key] =
      [.down, .down, .down, .up, .pageDown, .wheelUp, .home, .enter, .escape, .escape, .right, .left]
      + "somA[l?e".map(Key.character) + (listing == "1" ? [.tab] : [])
    for _ in 0..<200 {
      if case let event = events.next(), event.matchID != nil { await screen.apply(event) }
      await screen.pass(events.random.uniform(0, 0.3))
      await screen.press(keys[events.random.below(keys.count)])
      await screen.resize(90, 16)
      var fresh = screen.coordinator.state
      fresh.table.cache = RowCache()
      fresh.grid.cache = RowCache()
      fresh.bets.cache = RowCache()
      fresh.layOutRows(isScrolling: true, hasGoneBack: false)
      #expect(screen.terminal.canvas == Composition(fresh, frames: nil).canvas)
    }
  }

  @Test func theMonitorNamesTheSlowStageAndGoesIdle() {
    var monitor = FrameMonitor()
    for step in 0...30 {
      let start = epoch + .milliseconds(Double(step) * 20)
      monitor.record(
        .init(
          start: start, store: .zero, layout: .milliseconds(1), terminal: .milliseconds(step == 5 ? 40 : 0),
          rowsPainted: 2, isScroll: true))
    }
    func report(updates: Int, after seconds: Double) -> [String] {
      monitor.report(updates: updates, at: epoch + .seconds(seconds)).map {
        $0.text.split(separator: " ").joined(separator: " ")
      }
    }
    let busy = report(updates: 0, after: 0.7)
    #expect(busy[0].hasPrefix("31 fps"))
    #expect(busy.contains("rows painted 62/s"))
    #expect(busy.contains("dropped frames 2"))
    #expect(busy.contains("p50/p99/max 1.00/41/41 ms"))
    #expect(busy.contains("last scroll 0.6 s at 50 fps"))
    #expect(busy.last == "slow: writing to the terminal")
    let idle = report(updates: 20, after: 2.7)
    #expect(idle[0].hasPrefix("idle"))
    #expect(idle.contains("updates in 10/s"))
    #expect(!idle.contains { $0.hasPrefix("slow") })
  }

  @Test(arguments: Layout.allCases, [[], [testSource]])
  func readingMoreOfAFileIsNoMove(layout: Layout, others: [Source]) async {
    let clock = ManualClock()
    let store = MatchStore(sources: [Source(name: "board", kind: .file)] + others, clock: clock)
    await store.apply([.health(SourceHealth(.reading)), match(1), quote(1, "north", 1.9, 1.9)], from: 0)
    var options = ViewOptions()
    options.layout = layout
    let screen = await Screen(store: store, clock: clock, size: Size(width: 100, height: 12), options: options)
    await screen.pass(1)
    #expect(screen.text.contains("1.90"))
    await screen.apply(quote(1, "north", 2.1, 1.75), .health(SourceHealth(.ended)))
    #expect(screen.text.contains("2.10") && !screen.text.contains("▲"))
  }
}
