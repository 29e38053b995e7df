import OddsCore
import OddsFeeds
import OddsFormats
import Platform

/// What the four commands share: the store, its feeds, and all that listens to it.
@MainActor final class Session {
  let settings: Settings
  let clock = SystemClock()
  let feeds: Feeds
  let store: MatchStore
  let recorder: Recorder?

  private var alertCommand: AlertCommand?
  private var bookmarks = Bookmarks()
  /// Changes that the state file has yet to take.
  private var unsaved: [@Sendable (inout Bookmarks) -> Void] = []
  private var running: [Task<Void, Never>] = []
  private(set) var finishedFeeds = Set<Int>()
  private var isInterrupted = false
  private var alarms: [Task<Void, Never>] = []
  private let changes = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))

  init(_ settings: Settings) throws(Stop) {
    self.settings = settings
    feeds = try Feeds(settings, clock: clock)
    var choices = MatchStore.Settings()
    choices.rules = settings.rules
    choices.alerts = settings.alerts
    choices.alertMarket = settings.view.query.market
    choices.followsClock = feeds.isLive
    if settings.command == nil { choices.timeline = Timeline(budget: settings.rewindBytes) }
    store = MatchStore(sources: feeds.all.map(\.source), settings: choices, clock: clock)
    if let path = settings.recording, settings.sources.map(Paths.absolute).contains(Paths.absolute(path)),
      Paths.kind(of: path) != nil
    {
      throw .usage("\(path) cannot be read and recorded to at once")
    }
    do { recorder = try settings.recording.map(Recorder.init) } catch { throw .failed("\(error)") }
  }

  var areFeedsFinished: Bool { finishedFeeds.count == feeds.all.count }

  /// `onAlert` is given each alert as a line of JSON.
  func start(onAlert: (@Sendable ([UInt8]) -> Void)? = nil) async {
    alertCommand = settings.alertCommand.map {
      AlertCommand($0) { [store] text in Task { await store.note(.warning, text) } }
    }
    if onAlert != nil || alertCommand != nil {
      await store.observe { [alertCommand] observers in
        observers.alerted = { alert in
          let line = JSONWriter.line { $0.write(alert) }
          onAlert?(line)
          alertCommand?.run(input: line)
        }
      }
    }
    await recorder?.start(on: store, at: feeds.isLive ? clock.now : nil)
    await changeBookmarks { _, _ in }
    running = feeds.all.enumerated().map { id, feed in
      Task { [store] in
        await feed.run(into: store, as: id)
        finishedFeeds.insert(id)
        noteChange()
      }
    }
  }

  /// Ends the feeds, and sees the cache, the recording and the last alerts out.
  func stop() async {
    for task in running + alarms { task.cancel() }
    for task in running { await task.value }
    if let failure = await recorder?.finish(at: feeds.isLive ? clock.now : nil) {
      warn("the recording is incomplete: \(failure)")
    }
    await alertCommand?.finish()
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
    if limit != nil { alarms.append(Task { if (try? await clock.sleep(until: deadline)) != nil { noteChange() } }) }
    var changes = changes.stream.makeAsyncIterator()
    while !isInterrupted, clock.now < deadline, !(await isDone()), await changes.next(isolation: #isolation) != nil {}
  }

  /// What went wrong with each source that has failed. A recording's sources are only history.
  func failures(includingPassing: Bool = false) async -> [String] {
    await store.board.sources.compactMap { state in
      let health = state.health
      let isFile = feeds.all.contains { $0.source == state.source && !($0 is Connection) }
      guard !isFile else { return health.state == .failed || health.state == .ended ? health.cause : nil }
      guard feeds.isLive, includingPassing ? health.exclusion != nil : health.state == .failed else { return nil }
      return "\(state.source.name): \(health.cause ?? "no board came in time")"
    }
  }

  /// The change is given the names of the board's sources.
  func changeBookmarks(_ change: @escaping @Sendable (inout Bookmarks, [String]) -> Void) async {
    let names = await store.board.sources.map(\.source.name)
    unsaved.append { change(&$0, names) }
    let update = await offloaded { [unsaved, bookmarks] in
      Bookmarks.update(in: Paths.folder(.state), held: bookmarks) { for change in unsaved { change(&$0) } }
    }
    bookmarks = update.bookmarks
    if update.isSaved { unsaved = [] }
    let (stars, targets) = bookmarks.resolved(among: names)
    await store.setBookmarks(stars: stars, targets: targets)
    if let warning = update.warning { await store.note(.warning, warning) }
  }

  /// For the commands without a screen: the log goes to standard error, but for repeats and floods of bad records.
  func reportLog(kinds: Set<LogEntry.Kind>) async {
    let rejected = Locked(Set<String>())
    await store.observe { [self] observers in
      observers.logged = { entry in
        if entry.kind == .connection { self.noteChange() }
        guard kinds.contains(entry.kind),
          entry.kind != .rejected || rejected.withLock({ $0.count < 50 && $0.insert(entry.text).inserted })
        else { return }
        warn(entry.kind == .rejected ? "skipped \(entry.text)" : entry.text)
      }
    }
  }

  /// A reader or a terminal that has stalled can block the way out, so that has a deadline. `rescue` is called off
  /// the main thread two seconds on.
  func interruptOnSignals(rescue: @escaping @Sendable () -> Void = {}) {
    handleSignals([SIGINT, SIGTERM, SIGHUP]) { _ in
      Task { @MainActor in self.interrupt() }
      detachThread {
        sleep(2)
        rescue()
        // The time that an alert's command may still take.
        sleep(10)
        _exit(1)
      }
    }
  }
}
