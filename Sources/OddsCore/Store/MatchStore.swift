/// Owns the board. Feeds hand it batches and wait; the screen pulls pages. No method suspends, so each is atomic.
package actor MatchStore {
  package struct Settings: Sendable {
    package var rules = PricingRules()
    package var alerts: [Filter] = []
    package var alertMarket = Market.moneyline
    /// False where the events bring their own times, as those of files and replays do.
    package var followsClock = true
    /// Nil keeps no past.
    package var timeline: Timeline?

    package init() {}
  }

  /// Called on the store, so one that blocks holds up the feeds and the screen.
  package struct Observers: Sendable {
    /// The last page no longer shows the truth. Called once until the next page is taken.
    package var wake: (@Sendable () -> Void)?
    package var received: (@Sendable ([Event]) -> Void)?
    /// What changed, as events for another program, and the count of such events before these.
    package var changed: (@Sendable ([Event], _ revision: Int64, _ boardTime: Instant) -> Void)?
    package var health: (@Sendable ([Board.SourceState]) -> Void)?
    package var logged: (@Sendable (LogEntry) -> Void)?
    package var alerted: (@Sendable (Alert) -> Void)?
  }

  private struct Past {
    let time: Instant
    let board: Board
    var view: BoardView
    var tape: Tape?
  }

  package nonisolated let followsClock: Bool
  package private(set) var board: Board
  package private(set) var skipped = 0

  private let clock: any TimeSource
  private var observers = Observers()
  private var view: BoardView
  private var timeline: Timeline?
  private var past: Past?
  private var tape: Tape?
  private var replay: ReplayStatus?
  private var judge: AlertJudge
  package private(set) var stars = Set<MatchKey>()
  private var log = EventLog()
  private var news: LogEntry?
  private var alertCount = 0
  private var revision: Int64 = 0
  private var alarm: (time: Instant, task: Task<Void, Never>)?
  /// Indexed by slot.
  private var isShown: [Bool] = []
  private var changedAt: Instant?
  private var showsLog = false

  package init(sources: [Source], settings: Settings = Settings(), clock: any TimeSource) {
    board = Board(sources: sources, rules: settings.rules)
    view = BoardView(board)
    judge = AlertJudge(filters: settings.alerts, market: settings.alertMarket)
    timeline = settings.timeline
    followsClock = settings.followsClock
    self.clock = clock
  }

  deinit { alarm?.task.cancel() }

  package func observe(_ change: @Sendable (inout Observers) -> Void) { change(&observers) }

  /// The board, and how many outbound changes it already includes.
  package func export() -> (board: Board, revision: Int64) { (board, revision) }

  // MARK: Feeding

  @discardableResult
  package func apply(_ batch: Decoded, from source: SourceID) -> Board.Tally {
    count(skipsOf: batch)
    return apply(batch.events, from: source)
  }

  @discardableResult
  package func apply(_ events: [Event], from source: SourceID) -> Board.Tally {
    let before = board.tally
    if followsClock || source != board.currentSource {
      run([.arrival(followsClock ? clock.now : board.clock, from: source)])
    }
    run(events)
    // A group left open would freeze its prices until the source next spoke.
    if followsClock, board.group != nil { run([.arrival(board.clock, from: source)]) }
    if board.tally.refused > 0, before.refused == 0 {
      note(.warning, "dropping what exceeds \(Limits.matches) matches or \(Limits.quotesPerMatch) quotes a match")
    }
    setAlarm()
    return board.tally - before
  }

  /// Plays events that carry their own arrivals.
  package func play(_ batch: Decoded, status: ReplayStatus? = nil) {
    count(skipsOf: batch)
    run(batch.events)
    if replay != status { wake() }
    replay = status
  }

  /// Continues from another moment of a replay.
  package func jump(to board: Board, timeline: Timeline, status: ReplayStatus) {
    self.board = board
    self.timeline = timeline
    replay = status
    view = BoardView(board)
    tape = nil
    observers.health?(board.sources)
    wake()
  }

  package func note(_ kind: LogEntry.Kind, _ text: String) {
    let entry = LogEntry(time: replay == nil ? clock.now : board.clock, kind: kind, text: text.printable)
    log.append(entry)
    observers.logged?(entry)
    if kind == .alert || kind == .warning { news = entry }
    if news == entry || showsLog { wake() }
  }

  package func setBookmarks(stars: Set<MatchKey>, targets: [PriceTarget]) {
    if stars != self.stars {
      self.stars = stars
      view.order.noteNewStars()
      past?.view.order.noteNewStars()
    }
    judge.setTargets(targets)
    for slot in targets.compactMap({ board.slot(of: $0.match) }) {
      judge.judge(slot, on: board, stars: stars, fire: fire)
    }
    wake()
  }

  private func count(skipsOf batch: Decoded) {
    skipped += batch.skipped
    for problem in batch.problems { note(.rejected, problem) }
    if batch.skipped > 0 { wake() }
  }

  private func run(_ events: [Event]) {
    guard !events.isEmpty else { return }
    timeline?.record(events, before: board)
    observers.received?(events)
    if tape != nil { for event in events { tape?.follow(event) } }
    let counts = board.counts
    let sources = board.sources.map(\.health)
    let wasDue = view.order.dueAt
    let isJudging = !judge.isIdle
    let isRelaying = observers.changed != nil
    var touchesPage = false
    var outbound: [Event] = []
    for index in events.indices {
      if index % Board.prefetchRun == 0 { board.prefetch(for: events, from: index) }
      let wasGrouped = board.group != nil
      // A new session forgets the old one's ids, so they are taken first.
      var isSession = false
      if isRelaying, case .session = events[index] {
        isSession = true
        outbound += board.slots().map { .removal(board.publicID(of: board.key(at: $0))) }
      }
      board.apply(events[index])
      for change in board.changes {
        view.order.note(change)
        if change.slot < isShown.count, isShown[change.slot] { touchesPage = true }
      }
      if isJudging { judgeChanges() }
      guard isRelaying, !isSession else { continue }
      if !wasGrouped, board.group != nil { outbound.append(.begin(.together)) }
      board.appendOutboundChanges(to: &outbound)
      if wasGrouped, board.group == nil { outbound.append(.commit) }
    }
    if !outbound.isEmpty {
      observers.changed?(outbound, revision, board.now)
      revision += Int64(outbound.count)
    }
    let isHealthNew = !board.sources.lazy.map(\.health).elementsEqual(sources)
    if isHealthNew { reportHealth(before: sources) }
    // A paused view does not follow the board.
    if past == nil, touchesPage || isHealthNew || counts != board.counts || wasDue != view.order.dueAt { wake() }
  }

  private func judgeChanges() {
    for change in board.changes {
      if case .removed = change.kind {
        judge.forget(change.slot)
      } else if !board.states[change.slot].awaitsCommit {
        judge.judge(change.slot, on: board, stars: stars, fire: fire)
      }
    }
  }

  private func reportHealth(before: [SourceHealth]) {
    observers.health?(board.sources)
    for (old, state) in zip(before, board.sources) {
      let health = state.health
      let name = state.source.name
      guard old.state != health.state || old.cause != health.cause else { continue }
      let text = "\(name): \(health.state.rawValue)" + (health.cause.map { ", \($0)" } ?? "")
      note(.connection, text)
      guard old.exclusion == nil, old.state != .reading, health.isDown else { continue }
      fire(
        Alert(
          time: board.clock, cause: .sourceDown, source: name, text: "\(name) is down: \(health.cause ?? "")",
          match: nil))
    }
  }

  private func fire(_ alert: Alert) {
    alertCount += 1
    note(.alert, alert.text)
    observers.alerted?(alert)
  }

  private func wake() {
    guard changedAt == nil, let wake = observers.wake else { return }
    changedAt = clock.now
    wake()
  }

  /// Quotes go stale on a silent board too.
  private func setAlarm() {
    guard followsClock, let deadline = board.nextDeadline, deadline < alarm?.time ?? .distantFuture else { return }
    alarm?.task.cancel()
    let task = Task { [weak self, clock] in
      guard (try? await clock.sleep(until: max(deadline, clock.now + .milliseconds(50)))) != nil else { return }
      await self?.ringAlarm()
    }
    alarm = (deadline, task)
  }

  private func ringAlarm() {
    alarm = nil
    apply([], from: board.currentSource)
  }

  // MARK: Showing

  package func page(_ request: PageRequest) -> Page {
    let now = clock.now
    if followsClock, let deadline = board.nextDeadline, deadline <= now { apply([], from: board.currentSource) }
    seek(to: request.playhead)
    for slot in view.shown where slot < isShown.count { isShown[slot] = false }
    var page: Page
    if var past = past.take() {
      page = past.view.page(of: past.board, for: request, stars: stars, targets: judge.targets, at: now)
      page.detail = detail(for: request, on: past.board, tape: &past.tape)
      self.past = past
    } else {
      page = view.page(of: board, for: request, stars: stars, targets: judge.targets, at: now)
      page.detail = detail(for: request, on: board, tape: &tape)
      if followsClock, board.settledAt == nil { page.boardTime = now }
    }
    isShown += repeatElement(false, count: max(0, board.slotCount - isShown.count))
    for slot in view.shown where slot < isShown.count { isShown[slot] = true }

    page.targets = (request.openMatch ?? page.cursor.match).flatMap { judge.targets[$0] } ?? []
    if request.wantsLog { page.log = log.entries.filter { $0.time <= request.playhead ?? replay?.playhead ?? now } }
    if replay == nil, let earliest = timeline?.earliest, case let end = followsClock ? now : board.clock, earliest < end
    {
      page.reach = earliest...end
    }
    page.skipped = skipped
    page.alertCount = alertCount
    page.news = news
    page.replay = replay
    page.changedAt = changedAt.take()
    page.quotesApplied = board.tally.quotes
    showsLog = request.wantsLog
    return page
  }

  private func seek(to playhead: Instant?) {
    guard playhead != past?.time else { return }
    past = playhead.flatMap { time in
      // The present is at hand, and needs no replaying.
      var moment = time >= board.clock ? board : timeline?.board(at: max(time, timeline?.earliest ?? time))
      moment?.apply(.arrival(time, from: 0))
      return moment.map { Past(time: time, board: $0, view: BoardView($0)) }
    }
  }

  private func detail(for request: PageRequest, on board: Board, tape: inout Tape?) -> Page.Detail? {
    guard let key = request.openMatch, let report = board.slot(of: key).flatMap(board.report(at:)) else {
      tape = nil
      return nil
    }
    let market = request.query.market
    if tape?.key != key || tape?.market != market { tape = timeline?.tape(of: key, market: market, until: board.clock) }
    return Page.Detail(
      report: report, chart: tape?.points ?? [], leads: tape?.leads() ?? [:], isStarred: stars.contains(key))
  }
}
