import Dashboard
import Platform
import Providers
import TerminalKit

@MainActor func runDashboard(_ session: Session) async throws(Stop) {
  guard let keyboard = File.standardInput.isTerminal ? .standardInput : try? File("/dev/tty") else {
    throw .failed("there is no terminal to read keys from; use `oddstop print`")
  }
  await Foreground.wait()
  let isClosed = Locked(false)
  session.interruptOnSignals {
    guard !isClosed.withLock({ $0 }) else { return }
    CursesTerminal.abandon()
    _exit(1)
  }
  guard let terminal = CursesTerminal(input: keyboard, usesMouse: session.settings.usesMouse) else {
    throw .failed("no terminal description was found; install ncurses-base, or use `oddstop print`")
  }
  var options = session.settings.view
  options.narrowToOneList()
  let venues = session.feeds.sources.filter(\.kind.isServer).map(\.venue)
  if options.layout == nil, Provider.all.contains(where: { venues.contains($0.name) }) { options.layout = .slate }
  options.isRecording = { [recorder = session.recorder] in recorder?.isRecording == true }
  for (id, feed) in session.feeds.numbered {
    options.creditsForMoreBets[id] = feed.creditsForMoreBets
  }
  let coordinator = await BatchUpdateCoordinator(
    store: session.store, terminal: terminal, options: options, clock: session.clock, perform: session.perform)
  coordinator.changeLedger = session.ledger.change
  session.ledger.onChange = { [weak coordinator] in coordinator?.show($0) }
  session.state.onMyBooks = { [weak coordinator] in coordinator?.show(myBooks: $0) }
  terminal.listen { event in
    switch event {
    case .keys(let keys): coordinator.press(keys)
    case .ready: coordinator.repaint()
    case .hungUp: session.interrupt()
    case .resumed:
      for feed in session.feeds.all { feed.resume() }
      coordinator.repaint()
    }
  }
  if let type = terminal.substitute {
    await session.store.note(
      .warning, "the terminal type \(environment("TERM") ?? "(none)") is unknown here; using \(type)")
  }
  if session.feeds.has(.replay) { await session.followRecordedSources() }
  await session.start()
  await session.store.observe { $0.health = { _ in session.noteChange() } }
  var hasCheckedBooks = false
  let painting = Task { await coordinator.run() }
  // A file that holds nothing is an error, not a screen to look at.
  await session.wait(for: session.settings.duration) {
    if !hasCheckedBooks { hasCheckedBooks = await session.warnOfUnknownNames() }
    guard session.store.timekeeping == .events, session.areFeedsFinished else { return false }
    return await session.store.board.sources.allSatisfy { $0.health.state == .failed }
  }
  painting.cancel()
  terminal.close()
  isClosed.withLock { $0 = true }
  await session.stop()
  await terminal.join()
  try Stop.ifAny(await session.failures(on: session.store.board))
}

extension Session {
  /// Stars belong to the sources that a recording names, which change as it plays.
  fileprivate func followRecordedSources() async {
    let names = Locked([String]())
    await store.observe { [state, store] observer in
      observer.health = { sources in
        let current = sources.map(\.source.name)
        if names.withLock({ exchange(&$0, with: current) }) != current { Task { await state.tell(store) } }
      }
    }
  }

  /// Returns false while a source has yet to bring its books.
  func warnOfUnknownNames() async -> Bool {
    let board = await store.board
    let isLoading = board.sources.contains(where: \.health.isLoading)
    guard !isLoading, board.tally.quotes > 0,
      !board.sources.contains(where: { $0.source.kind == .pipe && $0.health.state == .live })
    else { return false }
    for warning in settings.rules.warnings(ofBooksNotAmong: board.quotedBooks) { await store.note(.warning, warning) }
    for mistake in await store.unreadBets where !areFeedsFinished || settings.command == nil {
      await store.note(.warning, mistake)
    }
    return true
  }

  fileprivate func perform(_ effect: Effect) async {
    switch effect {
    case .quit: interrupt()
    case .retry: for feed in feeds.all { feed.retry() }
    case .playback(let command): for feed in feeds.all { feed.control(command) }
    case .focus(let keys):
      for (id, feed) in feeds.numbered {
        feed.focus(on: keys.filter { $0.source == id }.map(\.id))
      }
    case .fetchMoreBets(let keys):
      for (id, feed) in feeds.numbered {
        feed.fetchMoreBets(for: keys.filter { $0.source == id }.map(\.id))
      }
    case .setStar(let key, let isSet): await state.setStar(isSet, on: key)
    case .setTarget(let target, let isSet): await state.setTarget(target, isSet)
    case .setMyBooks(let books): await state.setMyBooks(books)
    case .remember(let name, let value): state.remember(settings.viewChoice(name, value))
    case .link(let choices): await state.add(choices)
    case .filterLedger(let filter): Task { await ledger.show(only: filter) }
    case .redraw, .ring, .copy, .ledger, .suggestLegs: break
    }
  }
}
