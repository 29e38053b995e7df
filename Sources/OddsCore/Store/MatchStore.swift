import Platform

/// Owns the board. Feeds hand it batches and wait; the screen pulls pages. Nothing on the actor suspends, so each of
/// its methods is atomic.
package actor MatchStore {
  package struct Settings: Sendable {
    package var rules = PricingRules()
    package var alerts: [Filter] = []
    package var alertMarket = Market.moneyline
    package var wording = AlertWording()
    /// Nil keeps no past.
    package var timeline: Timeline?

    package init() {}
  }

  private enum Answer {
    case page(Page)
    case needs(Lookback)
  }

  /// As it was at the start: a replay's board takes on the sources that were recorded, but still follows its events.
  package nonisolated let timekeeping: Timekeeping
  package private(set) var board: Board
  package private(set) var stars = Set<MatchKey>()

  private let clock: any TimeSource
  private var myBooks = Set<String>()
  private var observers: [Observer] = []
  private var viewer: Viewer
  private var outbox = Outbox()
  private var notices: Notices
  /// Kept only beside a timeline, which is to say for a screen.
  private var chronicle: Chronicle?
  private var linking = Linking()
  private var ledgerWatch = LedgerWatch()
  private var isLinkingQueued = false
  private var timeline: Timeline?
  private var openGroups: [OpenGroup]
  private var sleepWatch: SleepWatch
  private var replay: ReplayStatus?
  private var alarm: (time: Instant, task: Task<Void, Never>)?
  /// When the last page stopped showing the truth.
  private var changedAt: Instant?
  private var showsLog = false
  /// One chart and one search at a time are made off the store.
  private var isCharting = false
  private var isSearching = false

  package init(sources: [Source], settings: Settings = Settings(), clock: any TimeSource) {
    board = Board(sources: sources, rules: settings.rules)
    timekeeping = board.timekeeping
    viewer = Viewer(board)
    notices = Notices(
      judge: AlertJudge(filters: settings.alerts, market: settings.alertMarket, wording: settings.wording))
    timeline = settings.timeline
    chronicle = timeline.map { _ in Chronicle() }
    openGroups = sources.map { _ in OpenGroup() }
    sleepWatch = SleepWatch(sleeps: clock.sleeps)
    self.clock = clock
  }

  deinit { alarm?.task.cancel() }

  package var skipped: Int { notices.skipped }
  /// What price alerts that were saved without teams are taken to be on.
  package var assumedTeams: [MatchKey: Teams] { notices.judge.firstTeams }

  /// The board, and how many outbound changes it already includes.
  package func export() -> (board: Board, revision: Int64) { (board, outbox.revision) }

  @discardableResult
  package func observe(_ describe: @Sendable (inout Observer) -> Void) -> Observer.ID {
    var observer = Observer()
    describe(&observer)
    observers.append(observer)
    return Observer.ID(number: observers.count - 1)
  }

  package func stopObserving(_ id: Observer.ID) { observers[id.number] = Observer() }

  // MARK: Feeding

  @discardableResult
  package func apply(_ batch: Decoded, from source: SourceID) -> Board.Tally {
    noteSkips(of: batch)
    return apply(batch.events, from: source)
  }

  @discardableResult
  package func apply(_ events: [Event], from source: SourceID) -> Board.Tally {
    let before = board.tally
    if timekeeping == .wall {
      applyLive(events, from: source)
    } else {
      if source != board.currentSource { run([.arrival(board.clock, from: source)]) }
      // Another file's turn would end a group that was left open.
      run(openGroups.count > 1 ? openGroups[source].pass(events) : events)
    }
    let tally = board.tally - before
    linkSome()
    return tally
  }

  /// Plays events that carry their own arrivals.
  package func play(_ batch: Decoded, status: ReplayStatus? = nil) {
    noteSkips(of: batch)
    run(batch.events)
    linkSome()
    if replay != status { wake() }
    replay = status
  }

  /// Continues from another moment of a replay.
  package func jump(to board: Board, timeline: Timeline, status: ReplayStatus) {
    self.board = board
    self.timeline = timeline
    replay = status
    viewer = Viewer(board)
    notices.startAgain()
    chronicle?.forget(after: board.clock)
    linking.startAgain(on: board)
    ledgerWatch.startAgain(on: board)
    linkSome()
    for observer in observers { observer.health?(board.sources) }
    wake()
  }

  package func note(_ kind: LogEntry.Kind, _ text: String) {
    notices.add(kind, text)
    publishNotices()
  }

  package func setBookmarks(stars: Set<MatchKey>, targets: [PriceTarget]) {
    if stars != self.stars { viewer.noteNewStars() }
    self.stars = stars
    notices.setTargets(targets, on: board, stars: stars)
    publishNotices()
    wake()
  }

  /// The alerts of a file or a replay are history, which nothing undoes.
  package func review(_ alerts: [Alert]) -> AlertReview {
    guard timekeeping == .wall else { return AlertReview(standing: alerts.map { ($0.subject, $0) }) }
    catchUpIfBehind()
    return notices.judge.review(alerts, on: board, stars: stars)
  }

  package func provenance(of alert: Alert) -> Provenance {
    let ofSource = board.sources.first { $0.source.name == alert.source }?.provenance ?? .real
    return max(alert.match?.report.fixture.provenance ?? ofSource, timekeeping == .wall ? .real : .file)
  }

  /// For a store with no screen. Until one of them is quoted, all books count.
  package func setMyBooks(_ books: Set<String>) {
    myBooks = books
    board.use(board.rules(forMyBooks: books))
  }

  package func setLinkChoices(_ choices: [LinkChoice]) {
    linking.setChoices(choices)
    linkSome()
  }

  package func watch(_ entries: [LedgerEntry]) { ledgerWatch.watch(entries, on: board) }

  /// None while a file is being read, as its results may come before its prices.
  package func takeSightings() -> [Sighting] {
    guard !board.sources.contains(where: { $0.source.kind == .file && $0.health.state == .reading }) else { return [] }
    if timekeeping == .wall, ledgerWatch.hasMatches { catchUpWithClock() }
    return ledgerWatch.takeSightings(on: board)
  }

  /// Does at once whatever linking is still to do.
  package func finishLinking() {
    while linking.hasWork(on: board) { run(linking.nextEvents()) }
  }

  /// A little at a time, so that feeds and keys have their turns between.
  private func linkSome() {
    guard linking.hasWork(on: board) else { return }
    run(linking.nextEvents())
    guard linking.hasWork(on: board), !exchange(&isLinkingQueued, with: true) else { return }
    Task {
      isLinkingQueued = false
      linkSome()
    }
  }

  private func noteSkips(of batch: Decoded) {
    guard batch.skipped > 0 else { return }
    notices.noteSkips(of: batch)
    publishNotices()
    wake()
  }

  private func applyLive(_ events: [Event], from source: SourceID) {
    let now = clock.now
    let isBacklog = sleepWatch.isBacklog(batchSize: events.count, sleeps: clock.sleeps, at: now)
    if isBacklog, !board.isInBacklog { run([.backlog(true)]) }
    run([.arrival(now, from: source)])
    followSystemClock()
    run(openGroups.indices.contains(source) ? openGroups[source].pass(events, at: now) : events)
    // A group that was not waited for any longer is compared as it is.
    if board.isMidGroup { run([.arrival(now, from: source)]) }
    if !isBacklog, board.isInBacklog { run([.backlog(false)]) }
    setAlarm()
  }

  private func followSystemClock() {
    let shift = clock.shift
    guard shift != board.shift else { return }
    notices.noteClockSet(by: shift - board.shift)
    run([.clockSet(shift: shift)])
  }

  private func followMyBooks(into events: [Event]) {
    guard !myBooks.isEmpty, board.rules.onlyBooks == nil,
      events.contains(where: { if case .quote(_, let quote) = $0 { myBooks.contains(quote.book.key) } else { false } })
    else { return }
    var rules = board.rules
    rules.onlyBooks = myBooks
    board.use(rules)
    notices.add(.warning, "only at your \(myBooks.count.counting("book")); B in the dashboard changes them")
  }

  private func run(_ events: [Event]) {
    guard !events.isEmpty else { return }
    followMyBooks(into: events)
    timeline?.record(events, before: board)
    for observer in observers { observer.received?(events) }
    viewer.follow(events)
    let before = (counts: board.counts, tally: board.tally, dueAt: viewer.orderDueAt)
    let health = board.sources.map(\.health)

    let touchesPage = applyEach(events, to: &board)

    publishChanges()
    let isHealthNew = !board.sources.lazy.map(\.health).elementsEqual(health)
    if isHealthNew {
      for observer in observers { observer.health?(board.sources) }
      notices.noteHealth(on: board, before: health)
      chronicle?.noteHealth(on: board, before: health)
    }
    notices.noteLosses(from: before.tally, to: board.tally)
    publishNotices()
    let isPageOld = touchesPage || isHealthNew || before.counts != board.counts || before.dueAt != viewer.orderDueAt
    if isPageOld, viewer.followsBoard { wake() }
  }

  /// Returns whether a match on the last page changed. Read as the actor's property, the board would be copied for
  /// each call that looks at it.
  @inline(never) private func applyEach(_ events: [Event], to board: inout Board) -> Bool {
    let events = events.span
    let isJudging = !notices.judge.isIdle
    let isRelaying = observers.contains { $0.changed != nil }
    let isLinking = board.rules.linksSources
    let isWatchingBets = !ledgerWatch.isIdle
    var touchesPage = false
    for index in events.indices {
      if index % Board.prefetchRun == 0 { board.prefetch(for: events, from: index) }
      if isRelaying { outbox.apply(events[index], to: &board) } else { board.apply(events[index]) }
      if viewer.note(board.changes) { touchesPage = true }
      if isLinking, !board.relistings.isEmpty, board.wantsLinks { linking.follow(board) }
      if !board.turns.isEmpty { chronicle?.follow(board, wording: notices.judge.wording) }
      if isJudging { notices.judgeChanges(on: board, stars: stars) }
      if isWatchingBets { ledgerWatch.follow(board) }
    }
    return touchesPage
  }

  private func publishChanges() {
    let revision = outbox.revision
    let changes = outbox.take()
    guard !changes.isEmpty else { return }
    for observer in observers { observer.changed?(changes, revision, board.now) }
  }

  private func publishNotices() {
    for (entry, alert) in notices.take(at: replay == nil ? clock.wall : board.clock + board.shift) {
      for observer in observers {
        observer.logged?(entry)
        if let alert { observer.alerted?(alert) }
        if let alert, entry.kind == .alert { observer.announced?(alert) }
      }
      if showsLog || entry == notices.news { wake() }
    }
  }

  private func wake() {
    guard changedAt == nil, observers.contains(where: { $0.wake != nil }) else { return }
    changedAt = clock.now
    for observer in observers { observer.wake?() }
  }

  /// When a live board next changes with no word from a feed.
  private var nextDeadline: Instant {
    let earliest = min(board.nextDeadline ?? .distantFuture, sleepWatch.deadline ?? .distantFuture)
    return openGroups.reduce(earliest) { min($0, $1.deadline) }
  }

  private func setAlarm() {
    let deadline = nextDeadline
    guard deadline < alarm?.time ?? .distantFuture else { return }
    alarm?.task.cancel()
    let ringsAt = max(deadline, clock.now + .milliseconds(50))
    let task = Task { [weak self, clock] in
      guard (try? await clock.sleep(until: ringsAt)) != nil else { return }
      await self?.ringAlarm()
    }
    alarm = (deadline, task)
  }

  private func ringAlarm() {
    alarm = nil
    catchUpWithClock()
  }

  private func catchUpIfBehind() {
    guard timekeeping == .wall else { return }
    if nextDeadline <= clock.now || clock.shift != board.shift || sleepWatch.hasMissed(clock.sleeps) {
      catchUpWithClock()
    }
  }

  private func catchUpWithClock() {
    for source in openGroups.indices where openGroups[source].deadline <= clock.now { applyLive([], from: source) }
    applyLive([], from: board.currentSource)
    linkSome()
  }

  // MARK: Showing

  /// Whatever must be replayed for the page is replayed on a thread of its own, while the feeds go on.
  package nonisolated(nonsending) func page(_ request: PageRequest) async -> Page {
    var replayed: Lookback.Result?
    while true {
      switch await answer(request, given: replayed) {
      case .page(let page): return page
      case .needs(let lookback): replayed = await offloaded(lookback.run)
      }
    }
  }

  private func answer(_ request: PageRequest, given replayed: Lookback.Result?) -> Answer {
    let now = clock.now
    catchUpIfBehind()
    follow(choicesOf: request)
    if let replayed { viewer.accept(replayed) }
    if let lookback = viewer.lookback(for: request, present: board, timeline: timeline) { return .needs(lookback) }

    var page = viewer.page(of: board, for: request, stars: stars, targets: notices.judge.targets, at: now)
    if timekeeping == .wall, viewer.followsBoard, !board.timekeeping.isStopped { page.boardTime = now + board.shift }
    let end = timekeeping == .wall ? now : board.clock
    if replay == nil, let earliest = timeline?.earliest, earliest < end { page.reach = earliest...end }
    if request.wantsLog {
      let shown = (request.playhead ?? replay?.playhead).map { $0 + page.clockShift } ?? .distantFuture
      page.log = notices.log.entries.filter { $0.time <= shown }
    }
    if request.wantsHappenings { page.happenings = chronicle?.all ?? [] }
    if request.wantsAlerts { page.alerts = notices.judge.listing(on: board) }
    page.skipped = notices.skipped
    page.alertCount = notices.alertCount
    page.news = notices.news
    page.replay = replay
    page.changedAt = changedAt.take()
    page.quotesApplied = board.tally.quotes
    showsLog = request.wantsLog
    startJobs()
    return .page(page)
  }

  private func follow(choicesOf request: PageRequest) {
    if let wording = request.wording { notices.judge.wording = wording }
    var rules = request.myBooks.map(board.rules(forMyBooks:)) ?? board.rules
    rules.devig = request.devig ?? rules.devig
    guard rules != board.rules else { return }
    board.use(rules)
    chronicle?.followRules(
      of: board, wording: notices.judge.wording, at: timekeeping == .wall ? clock.now : board.clock)
    viewer = Viewer(board)
  }

  /// The page goes without what these make, and is asked for again when each is done.
  private func startJobs() {
    if !isCharting, let job = viewer.takeChartJob(present: board, timeline: timeline) {
      isCharting = true
      Task {
        let result = await offloaded(job.run)
        viewer.accept(result)
        isCharting = false
        wake()
      }
    }
    if !isSearching, let job = viewer.takeSearchJob(present: board) {
      isSearching = true
      Task {
        let findings = await offloaded(job.run)
        viewer.accept(findings, present: board, at: clock.now)
        isSearching = false
        wake()
      }
    }
  }
}
