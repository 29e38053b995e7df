import Dispatch
import Engine
import Ledger
import Platform
import TerminalKit

/// Decides when to paint, and paints only the lines that would look different, with one flush a frame.
///
/// Keys are painted at once, and so are the first few changes after a quiet spell; later ones 60 times a second.
/// During a scroll, changes ride on the scroll's own frames, and the rest follow in one batch when it stops.
@MainActor package final class BatchUpdateCoordinator {
  private static let overlayRefresh = Interval.milliseconds(250)
  /// For this long, frames that have no price yet do not hold back the first one that has.
  private static let startLasts = Interval.milliseconds(100)

  private(set) var state: DashboardState
  private(set) var monitor = FrameMonitor()

  private let store: MatchStore
  private let terminal: any Terminal
  private let clock: any TimeSource
  private let perform: @MainActor (Effect) async -> Void
  /// Returns once the change is on disk.
  package var changeLedger: @MainActor (LedgerChange) async -> Result<String, Mistake> = { _ in
    .failure(Mistake("there is no ledger"))
  }
  private let wakeUps = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
  private let isBoardChanged = Locked(true)
  /// The time that the last frame showed, and when it would change by itself.
  private var composed = (time: Instant.distantPast, deadline: Instant.distantFuture)
  private var shown: (canvas: Canvas, top: Int, rows: PaintedRows, layout: ScreenLayout)?
  private var keys: [Key] = []
  private var pressedAt: Instant?
  private var isUrgent = true
  private let startedAt: Instant
  private var pace = Throttle(burst: 4, pause: FrameMonitor.budget)
  private var wasScrolling = false
  private var overlay: (report: [Text], madeAt: Instant)?

  package init(
    store: MatchStore, terminal: any Terminal, options: ViewOptions, clock: any TimeSource,
    perform: @escaping @MainActor (Effect) async -> Void
  ) async {
    self.store = store
    self.terminal = terminal
    self.clock = clock
    self.perform = perform
    startedAt = clock.now
    state = DashboardState(options: options, size: terminal.size)
    await store.observe { [isBoardChanged, wakeUps = wakeUps.continuation] observers in
      observers.wake = {
        isBoardChanged.withLock { $0 = true }
        wakeUps.yield()
      }
    }
  }

  package func press(_ pressed: [Key]) {
    keys += pressed
    pressedAt = pressedAt ?? clock.now
    wakeUps.continuation.yield()
  }

  package func show(_ ledger: LedgerView) {
    state.ledger.show(ledger, keepingSelection: state.options.query.tab == .ledger)
    state.options.staking.holdings = ledger.holdings
    repaint()
  }

  /// They give way to `--only-books`.
  package func show(myBooks: Set<String>) {
    if state.options.myBooks != nil { state.options.myBooks = myBooks }
    repaint()
  }

  /// The terminal has changed under us.
  package func repaint() {
    isUrgent = true
    wakeUps.continuation.yield()
  }

  /// Paints until the task is cancelled. With nothing to do it sleeps, with no timer running.
  package func run() async {
    // Unlike a cancelled `Task.sleep`, a timer that is set again leaves nothing behind.
    let timer = DispatchSource.makeTimerSource(queue: .main)
    timer.setEventHandler { @Sendable [wakeUps = wakeUps.continuation] in wakeUps.yield() }
    timer.activate()
    defer { timer.cancel() }
    wakeUps.continuation.yield()
    var armedFor = Instant.distantPast
    for await _ in wakeUps.stream {
      await step()
      let due = deadline
      let now = clock.now
      guard due < armedFor || armedFor <= now + .milliseconds(1) else { continue }
      armedFor = max(now, min(due, now + .hours(1)))
      timer.schedule(deadline: .now() + .microseconds(Int((armedFor - now).microseconds)))
    }
  }

  /// When `step` next has something to do.
  var deadline: Instant {
    if terminal.isBehind { return clock.now + .milliseconds(100) }
    if isUrgent { return .distantPast }
    if wasScrolling { return state.navigation.scrollEndsAt }
    var due =
      isBoardChanged.withLock { $0 }
      ? .distantPast : min(composed.deadline, overlay.map { $0.madeAt + Self.overlayRefresh } ?? .distantFuture)
    if let refreshAt = state.page.refreshAt, !state.navigation.isOrderLocked {
      due = min(due, max(refreshAt, state.navigation.movedAt + Navigation.orderHold))
    }
    return max(due, pace.dueAt)
  }

  /// Acts on the keys that have come, and paints a frame if one is due.
  func step() async {
    let start = clock.now
    state.size = terminal.size
    var isPageOld = false
    for key in exchange(&keys, with: []) {
      // Down and Enter in one breath must open the match that Down chose.
      if isPageOld, !state.needsNoPage(key) { await fetchPage() }
      await change { $0.press(key) }
      isPageOld = true
      isUrgent = true
    }
    if terminal.isBehind {
      if isPageOld { await fetchPage() }
      if isPageOld || isBoardChanged.withLock({ $0 }) { monitor.recordDrop() }
    } else if deadline <= start {
      await paintFrame(from: start)
    }
  }

  private func fetchPage(isFirstTry: Bool = true) async {
    isBoardChanged.withLock { $0 = false }
    let before = (state.layout, state.options.query.market)
    let page = await store.page(state.nextRequest(at: clock.now))
    await change { $0.accept(page) }
    // The page has brought a banner, a strip, a preview, another layout or market, and so is not the one to show.
    guard (state.layout, state.options.query.market) != before else { return }
    if isFirstTry { await fetchPage(isFirstTry: false) } else { repaint() }
  }

  private func change(_ change: (inout DashboardState) -> Void) async {
    state.now = clock.now
    change(&state)
    for effect in exchange(&state.effects, with: []) { await carryOut(effect) }
  }

  private func carryOut(_ effect: Effect) async {
    switch effect {
    case .redraw: terminal.forgetScreen()
    case .ring: terminal.ring()
    case .ledger(let change): state.accept(answer: await changeLedger(change))
    case .copy(let text): terminal.copyToClipboard(text)
    case .suggestLegs(let count): Task { await suggestLegs(upTo: count) }
    default: await perform(effect)
    }
  }

  /// The whole board is priced for it, so keys do not wait.
  private func suggestLegs(upTo count: Int) async {
    let (held, promotion, filter) = (state.slip.legs, state.options.promotion, state.options.query.filter)
    let ((board, rules), stars) = (await store.boardAndRules(), await store.stars)
    let legs = await offloaded {
      let priced = PricedBoard(board, rules: rules.including(promotion.book))
      return priced.parlay(filling: held, to: count, with: promotion) { filter.matches($0, on: priced, stars: stars) }
    }
    await change { $0.accept(suggestion: legs, for: held) }
    repaint()
  }

  private func paintFrame(from start: Instant) async {
    let pressedAt = keys.isEmpty ? pressedAt.take() : pressedAt
    let isForOverlayAlone = !isUrgent && !isBoardChanged.withLock { $0 } && composed.deadline > start
    isUrgent = false
    await fetchPage()
    let fetched = clock.now
    if !state.showsFrameRate {
      overlay = nil
    } else if overlay.map({ $0.madeAt + Self.overlayRefresh <= start }) ?? true {
      overlay = (monitor.report(updates: state.page.quotesApplied, at: fetched), start)
    }
    wasScrolling = start < state.navigation.scrollEndsAt
    state.layOutRows(isScrolling: wasScrolling, hasGoneBack: state.shownTime < composed.time)
    let composition = Composition(state, frames: overlay?.report)
    composed = (state.shownTime, composition.deadline)
    let laidOut = clock.now
    // A resize that came meanwhile has asked for another frame.
    guard composition.canvas.size == terminal.size else { return }
    let rows = show(composition.canvas)
    if rows > 0 || pressedAt != nil || !isForOverlayAlone { terminal.flush() }
    let end = clock.now
    // Only a change of the board uses up the allowance of frames, so the end of a flash never delays a price.
    let isPaced = state.page.changedAt != nil && rows > 0 || state.page.refreshAt != nil || rows == 0
    if isPaced, state.page.quotesApplied > 0 || start >= startedAt + Self.startLasts { pace = pace.afterOne(at: start) }
    guard !isForOverlayAlone, rows > 0 || pressedAt != nil else { return }
    monitor.record(
      FrameMonitor.Frame(
        start: start, store: fetched - start, layout: laidOut - fetched, terminal: end - laidOut, rowsPainted: rows,
        keyDelay: pressedAt.map { end - $0 }, updateDelay: state.page.changedAt.map { end - $0 },
        isScroll: wasScrolling && pressedAt != nil))
  }

  /// Returns how many lines it drew.
  private func show(_ canvas: Canvas) -> Int {
    let layout = state.layout
    let top = state.page.cursor.top
    var before = shown.flatMap { $0.canvas.size == canvas.size ? $0.canvas : nil }
    if let shown, shown.layout == layout, state.screen is any Listing, layout.listWidth == layout.size.width,
      let shift = state.painted.shift(from: shown.rows, rows: top - shown.top),
      (1..<max(1, layout.rows.count / 2)).contains(abs(shift))
    {
      terminal.scroll(layout.rows, by: shift)
      before?.scroll(layout.rows, by: shift)
    }
    var count = 0
    for (row, line) in canvas.lines.enumerated() where line != before?.lines[row] {
      terminal.draw(line, at: row)
      count += 1
    }
    shown = (canvas, top, state.painted, layout)
    return count
  }
}
