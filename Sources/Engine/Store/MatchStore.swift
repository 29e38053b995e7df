@_exported import Analysis
import History
import Ledger
import Linking
import Platform

/// Owns the board. Feeds hand it batches and wait; the screen pulls pages. Nothing on the actor suspends, so each of
/// its methods is atomic.
package actor MatchStore {
  package struct Settings: Sendable {
    package var rules = PricingRules()
    package var alerts: [Filter] = []
    package var typedTargets = TypedTargets()
    package var alertMarket = Market.moneyline
    package var wording = AlertWording()
    /// Nil keeps no past.
    package var timeline: Timeline?
    package var history: HistoryDesk?

    package init() {}
  }

  /// The survey looks at about this many quotes at a time, since a key may have to wait for them.
  private static let surveyStep = 200
  /// A page waits for the survey of a board no larger than this.
  private static let smallBoard = (rows: 200, quotes: 1000)

  private struct Outline: Equatable {
    let counts: Page.Counts
    let orderDueAt: Instant?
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
  private var observers: [Observer] = []
  /// For alerts and the ledger, by the rules that the store began with and at the user's books.
  private var valuations: Valuations
  /// Nil leaves the books as they were at the start.
  private var myBooks: Set<String>?
  private var judge: AlertJudge
  /// Nil until there is a screen.
  private var viewer: Viewer?
  private var surveyPace = Throttle(burst: 300, pause: .milliseconds(4))
  private var surveyAlarm: Task<Void, Never>?
  private var outbox = Outbox()
  private var notices = Notices()
  /// Kept only beside a timeline, which is to say for a screen.
  private var chronicle: Chronicle?
  private var linking = LinkKeeper()
  private var ledgerWatch = LedgerWatch()
  private var isLinkingQueued = false
  private var timeline: Timeline?
  private var history: HistoryDesk?
  private var openGroups: [OpenGroup]
  private var sleepWatch: SleepWatch
  /// The last sign of life that was no event.
  private var awakeAt = Instant.distantPast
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
    valuations = Valuations(rules: settings.rules)
    viewer = settings.timeline == nil ? nil : Viewer(board, rules: settings.rules, history: settings.history?.readable)
    history = settings.history
    judge = AlertJudge(
      filters: settings.alerts, typed: settings.typedTargets, market: settings.alertMarket, wording: settings.wording)
    timeline = settings.timeline
    chronicle = timeline.map { _ in Chronicle() }
    openGroups = sources.map { _ in OpenGroup() }
    sleepWatch = SleepWatch(sleeps: clock.sleeps)
    self.clock = clock
  }

  deinit {
    alarm?.task.cancel()
    surveyAlarm?.cancel()
  }

  package var skipped: Int { notices.skipped }

  /// It is let go before the board next changes.
  private var priced: PricedBoard { PricedBoard(board, cache: valuations) }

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
  package func apply(_ batch: Decoded, from source: SourceID) -> Tally {
    noteSkips(of: batch)
    return apply(batch.events, from: source)
  }

  @discardableResult
  package func apply(_ events: [Event], from source: SourceID) -> Tally {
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
    valuations = Valuations(rules: valuations.rules)
    viewer = viewer.map { Viewer(board, rules: $0.rules, history: $0.history) }
    judge.forgetAll()
    notices.startAgain()
    chronicle?.forget(after: board.clock)
    linking.startAgain(on: board)
    ledgerWatch.startAgain(on: priced)
    surveySome()
    linkSome()
    for observer in observers { observer.health?(board.sources) }
    wake()
  }

  package func note(_ kind: LogEntry.Kind, _ text: String) {
    notices.add(kind, text)
    publishNotices()
  }

  package func setBookmarks(stars: Set<MatchKey>, targets: [PriceTarget]) {
    if stars != self.stars { viewer?.noteNewStars() }
    self.stars = stars
    judge.setTargets(targets)
    for slot in targets.compactMap({ board.slot(of: $0.match) }) {
      notices.add(judge.judge(slot, on: priced, stars: stars))
    }
    publishNotices()
    wake()
  }

  /// The alerts of a file or a replay are history, which nothing undoes.
  package func review(_ alerts: [Alert]) -> AlertReview {
    guard timekeeping == .wall else { return AlertReview(standing: alerts) }
    catchUpIfBehind()
    return judge.review(alerts, on: priced, stars: stars)
  }

  package func lapse(of rule: String, at slot: Slot) -> Sighting? { judge.lapse(of: rule, at: slot) }

  package func provenance(of alert: Alert) -> Provenance {
    let ofSource = board.sources.first { $0.source.name == alert.source }?.provenance ?? .real
    return max(alert.match?.report.fixture.provenance ?? ofSource, timekeeping == .wall ? .real : .file)
  }

  /// Until one of them is quoted, all books count.
  package func setMyBooks(_ books: Set<String>) {
    myBooks = books
    followMyBooks()
    publishNotices()
  }

  /// Its file has changed.
  package func setModel(_ model: Model) {
    var rules = valuations.rules
    rules.model = model
    use(rules)
    publishNotices()
    wake()
  }

  /// A copy, for questions that take too long to ask here.
  package func boardAndRules() -> (board: Board, rules: PricingRules) { (board, viewer?.rules ?? valuations.rules) }

  /// Why each bet in words is no alert yet.
  package var unreadBets: [String] { judge.mistakes(on: priced) }

  package func setLinkChoices(_ choices: [LinkChoice]) {
    linking.setChoices(choices)
    linkSome()
  }

  /// The stakes of alerts are less by the holdings.
  package func watch(_ legs: [FollowedLeg], holdings: [Holding]) {
    ledgerWatch.watch(legs, on: priced)
    judge.wording.staking.holdings = holdings
  }

  /// When the games of one source start on which the user has a bet that still needs its close.
  package func startsOfBets(at source: SourceID) -> [Instant] {
    ledgerWatch.slotsAwaitingClose.filter { board[$0].keys.contains { $0.source == source } }
      .map { board[$0].earliestStart }
  }

  /// None while a file is being read, as its results may come before its prices.
  package func takeNews() -> [MatchNews] {
    guard !board.sources.contains(where: { $0.source.kind == .file && $0.health.state == .reading }) else { return [] }
    if timekeeping == .wall, ledgerWatch.hasMatches { catchUpWithClock() }
    return ledgerWatch.takeNews(on: priced)
  }

  package var historyFile: HistoryFile? { history?.file }

  /// Tells the history that its sources are still being watched.
  package func noteSpells() {
    catchUpIfBehind()
    awakeAt = clock.now
    history?.historian?.noteSpells(on: board, at: timekeeping == .wall ? clock.wall : board.now)
    handOverNotes()
  }

  private func handOverNotes() {
    guard history?.handOverNotes(at: timekeeping == .wall ? clock.wall : board.now) == false else { return }
    notices.add(.warning, "the history cannot keep up, and has a gap until the next snapshot")
  }

  /// A scratch history now has all that its files do.
  package func noteHistoryIsWhole() {
    history?.isReadable = true
    viewer?.history = history?.file
    wake()
  }

  /// Has the sockets asked that signals wait for. Returns the longest of their delays, or nil if none is awaited.
  package func askSockets() -> Interval? {
    finishLinking()
    let sockets = board.sources.sourceIDs.filter {
      board.sources[$0].delay != nil && board.sources[$0].health.state == .live
    }
    let delays = board.slots.filter { !sockets.isEmpty && board.awaitsHearing(at: $0) }.flatMap { slot in
      priced.valuations(at: slot).flatMap(\.awaited).filter(sockets.contains).map { board.delay(of: $0, at: slot) }
    }
    publishAwaited()
    return delays.max()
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
    // In this order, or a stop between the two would date its end from before it began.
    let sleeps = clock.sleeps
    let now = clock.now
    let isBacklog = sleepWatch.isBacklog(batchSize: events.count, sleeps: sleeps, at: now)
    if isBacklog, !board.isInBacklog {
      chronicle?.noteSleep(from: max(awakeAt, board.clock))
      run([.backlog(true)])
    }
    run([.arrival(now, from: source)])
    followSystemClock()
    run(openGroups.has(source) ? openGroups[source].pass(events, at: now) : events)
    // A group that was not waited for any longer is compared as it is.
    if board.isMidGroup { run([.arrival(now, from: source)]) }
    if !isBacklog, board.isInBacklog {
      viewer?.noteWaking()
      run([.backlog(false)])
    }
    setAlarm()
  }

  private func followSystemClock() {
    let shift = clock.shift
    guard shift != board.shift else { return }
    notices.noteClockSet(by: shift - board.shift)
    run([.clockSet(shift: shift)])
  }

  /// The user's books count from the batch in which the first of them is quoted.
  private func followMyBooks(into events: [Event] = []) {
    guard let myBooks else { return }
    var rules = valuations.rules
    rules.onlyBooks = board.rules(forMyBooks: myBooks).onlyBooks
    if rules.onlyBooks == nil, !myBooks.isEmpty,
      events.contains(where: { if case .quote(_, let quote) = $0 { myBooks.contains(quote.book.key) } else { false } })
    {
      rules.onlyBooks = myBooks
    }
    guard rules != valuations.rules else { return }
    if viewer == nil, rules.onlyBooks != nil {
      notices.add(.warning, "only at your \(myBooks.count.counting("book")); B in the dashboard changes them")
    }
    use(rules)
  }

  private func use(_ rules: PricingRules) {
    valuations = valuations.fresh(by: rules)
    if !judge.isIdle { notices.add(board.slots.flatMap { judge.judge($0, on: priced, stars: stars) }) }
  }

  private func run(_ events: [Event]) {
    guard !events.isEmpty else { return }
    followMyBooks(into: events)
    timeline?.record(events, before: board)
    for observer in observers { observer.received?(events) }
    viewer?.follow(events)
    let before = (tally: board.tally, health: board.sources.map(\.health), outline: outline)

    let touchesPage = take(events, into: &board)
    publishChanges()
    handOverNotes()
    let isHealthNew = !board.sources.lazy.map(\.health).elementsEqual(before.health)
    if isHealthNew {
      for observer in observers { observer.health?(board.sources) }
      notices.noteHealth(on: board, before: before.health)
      chronicle?.noteHealth(on: board, before: before.health)
    }
    notices.noteLosses(from: before.tally, to: board.tally, keepingHistory: history?.takesNotes == true)
    publishNotices()
    if touchesPage || isHealthNew || before.outline != outline, viewer?.followsBoard == true { wake() }
    surveySome()
  }

  /// Returns whether a match on the last page has changed. The board is lent, or it would be copied for each question.
  private func take(_ events: [Event], into board: inout Board) -> Bool {
    let isRelaying = observers.contains { $0.changed != nil }
    let (events, view) = (events.span, viewer?.view)
    var touchesPage = false
    var relayed = Set<Slot>()
    let isWatched = !judge.isIdle || !ledgerWatch.isIdle
    let takesNotes = history?.takesNotes == true
    for place in events.indices {
      let changes = isRelaying ? outbox.apply(events[place], to: &board) : board.apply(events[place])
      let repriced = valuations.follow(changes, at: board.now)
      linking.follow(changes, on: board)
      if isWatched { judgeAndWatch(repriced, on: board) }
      if takesNotes { history?.historian?.follow(events[place], changes, on: board) }
      if isRelaying { relayed.formUnion(changes.lazy.map(\.slot)) }
      guard let view else { continue }
      let (turns, isShown) = view.follow(changes, at: board.now)
      if !turns.isEmpty { tell(turns, on: board) }
      touchesPage = touchesPage || isShown
    }
    // A client cannot ask the sources that its signals wait for, so the relay prices those rows itself.
    for slot in relayed where board.isListed(slot) && board.awaitsHearing(at: slot) {
      _ = PricedBoard(board, cache: valuations).valuations(at: slot)
    }
    return touchesPage
  }

  /// Alerts and open bets ask after every message, so that they miss no brief price.
  private func judgeAndWatch(_ changes: [Change], on board: Board) {
    let priced = PricedBoard(board, cache: valuations)
    if !judge.isIdle { notices.add(judge.follow(changes, on: priced, stars: stars)) }
    if !ledgerWatch.isIdle { ledgerWatch.follow(changes, on: priced) }
  }

  /// What a page shows of the rows that are not on it.
  private var outline: Outline? { viewer.map { Outline(counts: $0.view.counts(on: board), orderDueAt: $0.view.dueAt) } }

  /// A step at a time and only so many a second, so that feeds and keys have their turns.
  private func surveySome() {
    if surveyPace.dueAt <= clock.now, viewer?.view.survey.backlog ?? 0 > 0 {
      surveyPace = surveyPace.afterOne(at: clock.now)
      let before = outline
      survey(quotes: Self.surveyStep)
      if before != outline, viewer?.followsBoard == true { wake() }
      if timekeeping == .wall { setAlarm() }
    }
    surveyLater()
  }

  private func surveyLater() {
    publishAwaited()
    guard viewer?.view.survey.backlog ?? 0 > 0, surveyAlarm == nil else { return }
    surveyAlarm = clock.alarm(at: surveyPace.dueAt) { [weak self] in await self?.resumeSurvey() }
  }

  private func resumeSurvey() {
    surveyAlarm = nil
    surveySome()
  }

  private func survey(quotes: Int) { tell(viewer?.view.catchUp(with: board, quotes: quotes) ?? [], on: board) }

  private func tell(_ turns: [Survey.Turn], on board: Board) {
    guard chronicle != nil, let priced = viewer?.view.priced(board) else { return }
    let time = timekeeping == .wall ? clock.now : board.clock
    for turn in turns { chronicle?.follow(turn, on: priced, wording: judge.wording, at: time) }
  }

  private func publishChanges() {
    let revision = outbox.revision
    let changes = outbox.take()
    guard !changes.isEmpty else { return }
    for observer in observers { observer.changed?(changes, revision, board.now) }
  }

  private func publishAwaited() {
    let matches = valuations.takeAwaited().merging(viewer?.view.valuations.takeAwaited() ?? [:]) { $1 }
    for observer in observers where !matches.isEmpty { observer.awaited?(matches) }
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
    let expiries = board.timekeeping.isStopped ? [] : [valuations.nextExpiry, viewer?.view.valuations.nextExpiry]
    let all =
      expiries.map { $0.map { $0 - board.shift } } + [board.nextDeadline, sleepWatch.deadline]
      + openGroups.map(\.deadline)
    return all.compactMap(\.self).min() ?? .distantFuture
  }

  private func setAlarm() {
    let deadline = nextDeadline
    guard deadline < alarm?.time ?? .distantFuture else { return }
    alarm?.task.cancel()
    let ringsAt = max(deadline, clock.now + .milliseconds(50))
    alarm = (deadline, clock.alarm(at: ringsAt) { [weak self] in await self?.ringAlarm() })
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
    for source in openGroups.sourceIDs where openGroups[source].deadline <= clock.now { applyLive([], from: source) }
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
    let viewer = viewer(following: request)
    // A small board's counts and order are always those of its prices.
    if viewer.view.survey.backlog <= Self.smallBoard.rows { survey(quotes: Self.smallBoard.quotes) }
    surveyLater()
    defer {
      startJobs()
      if timekeeping == .wall { setAlarm() }
    }
    if let replayed { viewer.accept(replayed) }
    if let lookback = viewer.lookback(for: request, present: board, timeline: timeline) { return .needs(lookback) }

    var page = viewer.page(of: board, for: request, stars: stars, targets: judge.targets, at: now)
    if timekeeping == .wall, viewer.followsBoard, !board.timekeeping.isStopped { page.boardTime = now + board.shift }
    let end = timekeeping == .wall ? now : board.clock
    if replay == nil, let earliest = timeline?.earliest, earliest < end { page.reach = earliest...end }
    if request.wantsLog {
      let shown = (request.playhead ?? replay?.playhead).map { $0 + page.clockShift } ?? .distantFuture
      page.log = notices.log.entries.filter { $0.time <= shown }
    }
    if request.wantsHappenings { page.happenings = happenings() }
    if request.wantsAlerts { page.alerts = judge.listing(on: priced) }
    page.skipped = notices.skipped
    page.alertCount = notices.alertCount
    page.news = notices.news
    page.replay = replay
    page.changedAt = changedAt.take()
    page.quotesApplied = board.tally.quotes
    showsLog = request.wantsLog
    return .page(page)
  }

  /// The method, and the book of an offer, are the view's alone. The user's books and the wording hold for alerts too.
  private func viewer(following request: PageRequest) -> Viewer {
    let viewer = viewer ?? Viewer(board, rules: valuations.rules, history: history?.readable)
    self.viewer = viewer
    judge.wording = request.wording ?? judge.wording
    if let books = request.myBooks { setMyBooks(books) }
    var rules = valuations.rules
    rules.devig = request.devig ?? rules.devig
    viewer.use(rules.including(request.query.tab == .value ? request.query.search.promotion.book : nil), on: board)
    return viewer
  }

  /// Nil while those of earlier runs are being read.
  private func happenings() -> [Happening]? {
    guard let desk = history, desk.news != .read else { return chronicle?.all ?? [] }
    guard desk.news == .unread else { return nil }
    history?.news = .reading
    let (sources, rules, wording) = (board.sources.map(\.source), valuations.rules, judge.wording)
    Task { [now = clock.wall] in
      let earlier = await offloaded {
        _ = try? desk.file.flush()
        return try? desk.file.happenings(at: sources, rules: rules, wording: wording, runBegan: desk.runBegan, at: now)
      }
      chronicle?.recall(earlier ?? [], shift: board.shift, at: now)
      history?.news = .read
      wake()
    }
    return nil
  }

  /// The page goes without what these make, and is asked for again when each is done.
  private func startJobs() {
    if !isCharting, let job = viewer?.takeChartJob(present: board, timeline: timeline) {
      isCharting = true
      Task {
        let result = await offloaded(job.run)
        viewer?.accept(result)
        isCharting = false
        wake()
      }
    }
    if !isSearching, let job = viewer?.takeSearchJob(present: board, stars: stars) {
      isSearching = true
      Task {
        let findings = await offloaded(job.run)
        viewer?.accept(findings, at: clock.now)
        isSearching = false
        wake()
      }
    }
  }
}
