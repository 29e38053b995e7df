import Engine
import History
import OddsFeeds
import OddsFormats
import Platform

/// What the commands that read sources share: the store, its feeds, and all that listens to it.
@MainActor final class Session {
  let settings: Settings
  let clock = SystemClock()
  let feeds: Feeds
  let store: MatchStore
  let recorder: Recorder?
  let state: StateKeeper
  let ledger: LedgerKeeper
  let history: HistoryFile?
  private(set) var finishedFeeds = Set<SourceID>()

  private var alertCommand: AlertCommand?
  private var notifier: Notifier?
  private let historyKeeper: HistoryKeeper?
  private let modelKeeper: ModelKeeper?
  private var running: [Task<Void, Never>] = []
  private var alarms: [Task<Void, Never>] = []
  private var signals: SignalWatch?
  private let hasEnded = StopSignal()
  private var isInterrupted = false
  private var recordingFailure: String?
  private let changes = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))

  private init(_ settings: Settings) throws(Stop) {
    self.settings = settings
    feeds = try Feeds(settings, clock: clock)
    var choices = MatchStore.Settings()
    choices.rules = settings.rules
    choices.wording = AlertWording(staking: settings.view.staking, odds: settings.view.odds)
    choices.alerts = settings.alerts
    if [nil, .watch].contains(settings.command), !settings.bet.texts.isEmpty {
      guard settings.flagged.isDisjoint(with: ["price", "book", "parlay", "legs"]) else {
        throw .usage("--bet is an alert here: write its price after @, and name its books with --only-books")
      }
      choices.typedTargets = TypedTargets(settings.bet.texts, context: settings.betContext)
    }
    choices.alertMarket = settings.alertMarket
    if settings.command == nil { choices.timeline = Timeline(budget: settings.rewindBytes) }
    choices.history = HistoryDesk(for: feeds, settings: settings, at: clock.wall)
    history = choices.history?.file
    store = MatchStore(sources: feeds.sources, settings: choices, clock: clock)
    historyKeeper = choices.history.map { [store, clock] in HistoryKeeper(store: store, desk: $0, clock: clock) }
    modelKeeper =
      [nil, .watch].contains(settings.command) ? ModelKeeper(store: store, settings: settings, clock: clock) : nil
    state = StateKeeper(store: store, folder: Paths.folder(.state), isReadOnly: settings.command != nil, clock: clock)
    ledger = LedgerKeeper(
      store: store, sources: feeds.sources, history: history?.path == nil ? .stored : history,
      rates: settings.rules.rates, clock: clock)
    if let path = settings.recording, feeds.files.paths.map(Paths.absolute).contains(Paths.absolute(path)),
      Paths.kind(of: path) != nil
    {
      throw .usage("\(path) cannot be read and recorded to at once")
    }
    do { recorder = try settings.recording.map(Recorder.init) } catch { throw .failed("\(error)") }
  }

  /// Runs a command in a session of its own.
  static func run(_ command: @MainActor (Session) async throws(Stop) -> Void, settings: Settings) async throws(Stop) {
    let session = try Session(settings)
    var stop: Stop?
    do { try await command(session) } catch { stop = error }
    session.history?.close()
    session.hasEnded.raise()
    await session.signals?.close()
    if let failure = session.recordingFailure {
      let words = "the recording is incomplete: \(failure)"
      if stop == nil { stop = .failed(words) } else { warn(words) }
    }
    if let stop { throw stop }
  }

  /// It follows its sources, where the other commands only print a board.
  var runsOn: Bool { [nil, .watch, .serve].contains(settings.command) }

  var areFeedsFinished: Bool { finishedFeeds.count == feeds.all.count }

  /// Nil for a board whose events bring their own times.
  private var recordingTime: Instant? { store.timekeeping == .wall ? clock.now : nil }

  func start() async {
    alertCommand = await startAlertCommand()
    notifier = await startNotifier()
    await recorder?.start(on: store, at: recordingTime)
    for warning in feeds.files.warnings { await store.note(.warning, warning) }
    await state.start(following: runsOn)
    await historyKeeper?.start()
    modelKeeper?.start()
    if settings.keepsLedger { await ledger.start(includingOldBets: settings.command == .ledger) }
    // Files share the board's clock, so they are read in turn, and give the same board every time.
    var lastFile: Task<Void, Never>?
    for (id, feed) in feeds.numbered {
      let earlier = feed.source.kind == .file ? lastFile : nil
      let task = Task { [store] in
        await earlier?.value
        await feed.run(into: store, as: id)
        finishedFeeds.insert(id)
        noteChange()
      }
      if feed.source.kind == .file { lastFile = task }
      running.append(task)
    }
  }

  /// Ends the feeds, and sees the cache, the recording and the last alerts out.
  func stop() async {
    for task in running + alarms { task.cancel() }
    for task in running { await task.value }
    await state.stop()
    if settings.command != nil { await store.finishLinking() }
    await modelKeeper?.stop()
    await historyKeeper?.stop()
    await ledger.stop()
    recordingFailure = await recorder?.finish(at: recordingTime)
    async let notified: Void? = notifier?.finish()
    await alertCommand?.finish()
    await notified
  }

  /// Makes `wait` return, now and from now on.
  func interrupt() {
    isInterrupted = true
    noteChange()
  }

  /// Makes `wait` look at its condition again.
  nonisolated func noteChange() { changes.continuation.yield() }

  func wait(for limit: Interval?, orUntil isDone: () async -> Bool) async {
    let deadline = limit.map { clock.now + $0 } ?? .distantFuture
    if limit != nil { alarms.append(clock.alarm(at: deadline) { self.noteChange() }) }
    var changes = changes.stream.makeAsyncIterator()
    while !isInterrupted, clock.now < deadline, !(await isDone()) {
      guard await changes.next(isolation: #isolation) != nil else { return }
    }
  }

  /// What went wrong with each source that has failed. A recording's sources are only history, and a league has not
  /// failed while one of its venues has not.
  func failures(on board: Board, includingPassing: Bool = false) -> [String] {
    let states = board.sources.filter { feeds.sources.contains($0.source) }
    let served = Set(
      states.filter { $0.failure(includingPassing: includingPassing) == nil }.compactMap(\.source.league))
    return states.filter { !$0.source.isImplied || !served.contains($0.source.league ?? "") }
      .compactMap { $0.failure(includingPassing: includingPassing) }
  }

  var haveAllFailed: Bool { get async { failures(on: await store.board).count == feeds.all.count } }

  /// For the commands without a screen: the log goes to standard error, but for repeats and floods of bad records.
  func reportLog(kinds: Set<LogEntry.Kind>) async {
    let rejected = Locked(Set<String>())
    await store.observe { [self] observer in
      observer.logged = { entry in
        if entry.kind == .connection { self.noteChange() }
        guard kinds.contains(entry.kind) else { return }
        guard entry.kind == .rejected else { return warn(entry.text) }
        if rejected.withLock({ $0.count < 50 && $0.insert(entry.text).inserted }) { warn("skipped \(entry.text)") }
      }
    }
  }

  /// A reader or a terminal that has stalled can block the way out, so that has a deadline. `rescue` is called off
  /// the main thread two seconds on.
  func interruptOnSignals(rescue: @escaping @Sendable () -> Void = {}) {
    signals = SignalWatch([SIGINT, SIGTERM, SIGHUP]) { [hasEnded] _ in
      Task { @MainActor in self.interrupt() }
      if hasEnded.wait(seconds: 2) { return }
      rescue()
      // The time that an alert's command may still take.
      if !hasEnded.wait(seconds: 10) { _exit(1) }
    }
  }
}

extension SourceState {
  func failure(includingPassing: Bool) -> String? {
    guard source.kind.isServer else { return [.failed, .ended].contains(health.state) ? health.cause : nil }
    guard includingPassing ? health.exclusion != nil : health.state == .failed else { return nil }
    return "\(source.name): \(health.cause ?? "no board came in time")"
  }
}
