import Engine
import OddsModel
import Platform
import TerminalKit

@testable import Dashboard

/// A terminal in memory that counts what it is asked to do.
@MainActor final class MemoryTerminal: Terminal {
  var canvas: Canvas
  var isBehind = false
  var drawn: [Int] = []
  var flushes = 0
  var scrolls = 0
  var rings = 0
  var clipboard = ""

  init(size: Size) { canvas = Canvas(size: size) }

  var size: Size { canvas.size }

  func draw(_ line: Text, at row: Int) {
    var lines = canvas.lines
    lines[row] = line
    canvas = Canvas(lines, size: size)
    drawn.append(row)
  }

  func scroll(_ rows: Range<Int>, by count: Int) {
    canvas.scroll(rows, by: count)
    scrolls += 1
  }

  func flush() { flushes += 1 }
  func forgetScreen() {}
  func ring() { rings += 1 }
  func copyToClipboard(_ text: String) { clipboard = text }
}

/// The whole dashboard on a manual clock.
@MainActor final class Screen {
  let clock: ManualClock
  let store: MatchStore
  let terminal: MemoryTerminal
  private(set) var coordinator: BatchUpdateCoordinator!
  private(set) var effects: [Effect] = []
  /// Stands in for the program around the dashboard.
  var perform: (Effect) async -> Void = { _ in }

  init(store: MatchStore, clock: ManualClock, size: Size, options: ViewOptions = ViewOptions()) async {
    adoptLocale()
    self.store = store
    self.clock = clock
    terminal = MemoryTerminal(size: size)
    var options = options
    options.zone = .utc
    coordinator = await BatchUpdateCoordinator(store: store, terminal: terminal, options: options, clock: clock) {
      [weak self] in
      self?.effects.append($0)
      await self?.perform($0)
    }
    await coordinator.step()
  }

  convenience init(
    _ events: [Event], width: Int = 80, height: Int = 24, isASCII: Bool = false, alerts: [String] = [],
    others: [Source] = [], layout: Layout? = .table, age: Double = 2
  ) async {
    let clock = ManualClock()
    let store = await liveStore(events, clock: clock, alerts: alerts, others: others)
    var options = ViewOptions()
    (options.isASCII, options.layout) = (isASCII, layout)
    await self.init(store: store, clock: clock, size: Size(width: width, height: height), options: options)
    await pass(age)
  }

  static func matches(_ count: Int) -> [Event] { (1...count).flatMap { [match($0), quote($0, "north", 1.9, 1.9)] } }

  var lines: [String] { terminal.canvas.lines.map { String($0.text.reversed().drop { $0 == " " }.reversed()) } }
  var text: String { lines.joined(separator: "\n") }
  /// Each line with single spaces.
  var words: [String] { lines.map { $0.split(separator: " ").joined(separator: " ") } }
  var selected: String? { coordinator.state.page.selectedRow?.fixture.teamA }

  /// Each of these forgets what was drawn before it.
  func press(_ keys: [Key]) async { await step { coordinator.press(keys) } }
  func press(_ keys: Key...) async { await press(keys) }
  func type(_ text: String) async { await press(text.map(Key.character)) }
  func pass(_ seconds: Double) async { await step { clock.advance(by: .seconds(seconds)) } }
  func apply(_ events: Event..., from source: SourceID = 0) async {
    await step { await store.apply(events, from: source) }
  }

  func resize(_ width: Int, _ height: Int) async {
    await step {
      if terminal.size != Size(width: width, height: height) {
        terminal.canvas = Canvas(size: Size(width: width, height: height))
      }
      coordinator.repaint()
    }
  }

  private func step(after change: () async -> Void) async {
    terminal.drawn = []
    terminal.flushes = 0
    terminal.scrolls = 0
    await change()
    await coordinator.step()
  }
}
