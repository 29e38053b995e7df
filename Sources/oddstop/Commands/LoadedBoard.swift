import Analysis
import Platform

extension Session {
  /// Waits for a whole board, ends the feeds and hands it over, unless no source gave one. Then any failure is thrown.
  func withLoadedBoard(_ show: (Board, _ stars: Set<MatchKey>) throws(Stop) -> Void) async throws(Stop) {
    await reportLog(kinds: [.rejected, .warning])
    if File.standardError.isTerminal { await store.observe { $0.health = showProgress } }
    await start()

    /// Whether every feed has ended, or is a connection in a state that is not worth waiting on.
    func areAll(evenVenues waitsForAll: Bool = false, _ isSettled: (SourceHealth) -> Bool) async -> Bool {
      let sources = await store.board.sources
      let served = Set(sources.filter { $0.health.exclusion == nil }.compactMap(\.source.league))
      return feeds.sources.enumerated().allSatisfy { id, source in
        guard source.kind.isServer else { return settings.duration != nil || finishedFeeds.contains(SourceID(id)) }
        let isExcused = source.isImplied && served.contains(source.league ?? "") && !waitsForAll
        return sources[id].health.state == .failed || isSettled(sources[id].health) || isExcused
      }
    }
    if let duration = settings.duration, store.timekeeping == .wall {
      await wait(for: duration) {
        areFeedsFinished ? true : feeds.has(.pipe) ? false : await areAll(evenVenues: true) { _ in false }
      }
    } else {
      await wait(for: nil) {
        settings.duration != nil ? areFeedsFinished : await areAll { $0.exclusion == nil || $0.isDown }
      }
    }
    // A passing fault gets a few more tries.
    await wait(for: .seconds(settings.duration == nil ? 5 : 2)) { await areAll { $0.exclusion == nil } }
    // So does a venue that is slower than the first of its league, but one that has refused is not waited for.
    await wait(for: .seconds(settings.duration == nil ? max(8, Double(feeds.all.count) / 3) : 0)) {
      await store.board.sources.allSatisfy { !$0.source.isImplied || $0.health.exclusion == nil || $0.health.isDown }
    }
    await waitForSockets()
    await stop()
    let board = await store.board
    let failures = failures(on: board, includingPassing: true)
    let stars = await store.stars

    let skipped = await store.skipped
    let absent = board.sources.filter(\.source.isImplied).compactMap { $0.failure(includingPassing: true) }
    for note in absent where !failures.contains(note) { warn("without \(note)") }
    for (id, state) in zip(board.sources.sourceIDs, board.sources) where state.health.state == .polling {
      guard let cause = state.health.cause,
        board.keys(of: id).contains(where: { board.ownFixture(of: $0)?.status == .live })
      else { continue }
      warn("\(state.source.name) is polled, and gives no signal in play: \(cause)")
    }
    if skipped > 0 { warn("\(skipped.counting("record")) skipped") }
    if failures.isEmpty || board.matchCount > 0 && board.sources.contains(where: { $0.health.exclusion == nil }) {
      settings.rules.warnings(ofBooksNotAmong: board.quotedBooks).forEach(warn)
      if board.sources.contains(where: \.isSimulated), settings.format == .table {
        warn("these odds are simulated; `oddstop setup` gets real ones")
      }
      if board.matchCount == 0, let time = settings.reading.until { warn("nothing had arrived by \(time.iso)") }
      try show(board, stars)
    }
    try Stop.ifAny(failures)
  }

  /// A signal between sockets is one only when it has outlasted their delay, and they have been heard again.
  private func waitForSockets() async {
    guard let delay = await store.askSockets() else { return }
    await store.observe { observer in
      observer.received = {
        if $0.contains(where: { if case .heardOf = $0 { true } else { false } }) { self.noteChange() }
      }
    }
    await wait(for: delay + .seconds(2)) { await store.askSockets() == nil }
  }

  /// The board at the user's books, and stakes that allow for their open bets.
  func advising(on board: Board) -> (PricedBoard, Settings) {
    let rules = board.rules.onlyBooks == nil ? board.rules(forMyBooks: state.myBooks) : board.rules
    if board.rules.onlyBooks == nil, let mine = rules.onlyBooks {
      warn("only at your \(mine.count.counting("book")); B in the dashboard changes them")
    }
    let book = settings.view.promotion.book
    if let book, !board.quotedBooks.contains(book), !book.isKnown || settings.bet.texts.isEmpty {
      warn("no quote is from \(book.isKnown ? book.title : book.name.quoted + book.query(among: board.quotedBooks))")
    }
    let priced = PricedBoard(board, rules: rules.including(book))
    priced.modelWarnings.forEach(warn)
    return (priced, settings.withHoldings(on: priced))
  }
}

@Sendable private func showProgress(_ sources: [SourceState]) {
  let reading = sources.first { $0.health.state == .reading }
  try? File.standardError.write("\r\u{1B}[K" + (reading?.health.note.map { "reading \($0)\r" } ?? ""))
}
