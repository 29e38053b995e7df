import Dashboard
import OddsCore
import OddsFormats
import Platform

@MainActor func runPrint(_ session: Session) async throws(Stop) {
  let store = session.store
  let settings = session.settings
  await session.reportLog(kinds: [.rejected, .warning])
  if File.standardError.isTerminal { await store.observe { $0.health = showProgress } }
  await session.start()

  /// Whether every feed has ended, or is a connection in a state that is not worth waiting on.
  func areAll(evenVenues waitsForAll: Bool = false, _ isSettled: (SourceHealth) -> Bool) async -> Bool {
    let sources = await store.board.sources
    let served = Set(sources.filter { $0.health.exclusion == nil }.compactMap(\.source.league))
    return session.feeds.sources.enumerated().allSatisfy { id, source in
      guard source.kind.isServer else { return settings.duration != nil || session.finishedFeeds.contains(id) }
      let isExcused = source.isImplied && served.contains(source.league ?? "") && !waitsForAll
      return sources[id].health.state == .failed || isSettled(sources[id].health) || isExcused
    }
  }
  if let duration = settings.duration, store.timekeeping == .wall {
    await session.wait(for: duration) {
      session.areFeedsFinished ? true : session.feeds.has(.pipe) ? false : await areAll(evenVenues: true) { _ in false }
    }
  } else {
    await session.wait(for: nil) {
      settings.duration != nil ? session.areFeedsFinished : await areAll { $0.exclusion == nil || $0.isDown }
    }
  }
  // A passing fault gets a few more tries.
  await session.wait(for: .seconds(settings.duration == nil ? 5 : 2)) { await areAll { $0.exclusion == nil } }
  // So does a venue that is slower than the first of its league, but one that has refused is not waited for.
  await session.wait(for: .seconds(settings.duration == nil ? 8 : 0)) {
    await store.board.sources.allSatisfy { !$0.source.isImplied || $0.health.exclusion == nil || $0.health.isDown }
  }
  await session.stop()
  let board = await store.board
  let failures = await session.failures(includingPassing: true)
  let stars = await store.stars

  let skipped = await store.skipped
  let absent = board.sources.filter(\.source.isImplied).compactMap { $0.failure(includingPassing: true) }
  for note in absent where !failures.contains(note) { warn("without \(note)") }
  if skipped > 0 { warn("\(skipped.counting("record")) skipped") }
  if failures.isEmpty || board.counts.matches > 0 && board.sources.contains(where: { $0.health.exclusion == nil }) {
    warnOfUnknownBooks(on: board)
    try write(
      board.slots(matching: settings.view.query, stars: stars), of: board, settings: settings, now: session.clock.wall)
  }
  try Stop.ifAny(failures)
}

@Sendable private func showProgress(_ sources: [Board.SourceState]) {
  let reading = sources.first { $0.health.state == .reading }
  try? File.standardError.write("\r\u{1B}[K" + (reading?.health.note.map { "reading \($0)\r" } ?? ""))
}

private func warnOfUnknownBooks(on board: Board) {
  let rules = board.rules
  let known = board.quotedBooks.map(\.key)
  let named = Set([rules.sharp].compactMap { $0 } + (rules.onlyBooks ?? []) + rules.commissions.keys)
  for key in named.subtracting(known).sorted() {
    let guess = board.quotedBooks.first { $0.key == key.closest(among: known) }
    warn("no quote is from \(key.quoted)" + (guess.map { "; did you mean \($0.name)?" } ?? ""))
  }
}

private func write(_ slots: [Slot], of board: Board, settings: Settings, now: Instant) throws(Stop) {
  if board.sources.contains(where: \.source.isSimulated), settings.format == .table { warn("these odds are simulated") }
  if board.counts.matches == 0, let time = settings.reading.until { warn("nothing had arrived by \(time.iso)") }
  guard settings.format != .table else {
    guard !slots.isEmpty else { return warn("no matches") }
    if board.hasOtherMarkets, slots.allSatisfy({ board.summary(at: $0, settings.view.query.market).prices.isEmpty }) {
      let hasOthers = slots.contains { !board.heldQuotes(at: $0).allSatisfy(\.isMain) }
      let advice = hasOthers ? "--format json lists the alternates and props" : "--market shows another"
      warn("there are no \(settings.view.query.market) prices; \(advice)")
    }
    return try output(
      printedTable(
        slots.compactMap { board.row(at: $0, market: settings.view.query.market) }, options: settings.view, now: now
      ).utf8)
  }
  var text = Array((settings.format == .csv ? CSVPrintout.header : "[").utf8)
  for (place, slot) in slots.enumerated() {
    guard let report = board.report(at: slot, sideBets: settings.format == .csv ? .none : .all) else { continue }
    let id = board.publicID(of: report.key)
    if settings.format == .csv {
      text += CSVPrintout.row(report, id: id, market: settings.view.query.market).utf8
    } else {
      text +=
        (place == 0 ? "" : ",\n").utf8 + JSONWriter.line { $0.write(report, id: id, boardTime: board.now) }.dropLast()
    }
    if text.count > 1 << 16 { try output(exchange(&text, with: [])) }
  }
  try output(text + (settings.format == .csv ? "" : "]\n").utf8)
}
