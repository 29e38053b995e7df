import Engine
import History
import OddsFeeds
import Platform
import Providers
import Storage

/// Writes what the store has noted for the history, and gives new rows the openings that it has of them.
@MainActor final class HistoryKeeper {
  /// A kill loses this much.
  private static let pause = Interval.seconds(2)
  /// It would take too long to look through the past of a larger board.
  private static let mostRowsToRecall = 20_000
  /// Another oddstop that holds the file this many rounds running has been stopped.
  private static let patience = 3

  private let store: MatchStore
  private let desk: HistoryDesk
  private let clock: any TimeSource
  private let hasEarlierRuns: Bool
  private let rounds = Rounds()
  private var recalled = Set<[MatchKey]>()
  private var census: [Int] = []
  private var isHurried = false
  private var failures = 0
  private var warning: StorageError?

  init(store: MatchStore, desk: HistoryDesk, clock: any TimeSource) {
    (self.store, self.desk, self.clock) = (store, desk, clock)
    hasEarlierRuns = desk.file.path.flatMap(Paths.kind) != nil
  }

  func start() async {
    guard desk.file.path != nil else { return await awaitFiles() }
    rounds.start(every: Self.pause, on: clock) { [self] in await catchUp(isLast: false) }
    // A snapshot is written at once, as it may have been paid for, and its new rows wait for their openings.
    await store.observe { [self] observer in
      observer.received = { events in
        if case .begin(.snapshot) = events.first { Task { await self.hurry() } }
      }
    }
  }

  func stop() async {
    guard rounds.areRepeating else { return }
    await rounds.stop()
    await rounds.run { [self] in await catchUp(isLast: true) }
  }

  private func hurry() async {
    guard rounds.areRepeating, !exchange(&isHurried, with: true) else { return }
    await rounds.run { [self] in
      isHurried = false
      await catchUp(isLast: false)
    }
  }

  private func awaitFiles() async {
    guard desk.takesNotes else { return }
    await store.observe { [store] observer in
      observer.health = { sources in
        if sources.allSatisfy({ $0.health.state == .ended || $0.health.state == .failed }) {
          Task { await store.noteHistoryIsWhole() }
        }
      }
    }
  }

  private func catchUp(isLast: Bool) async {
    await store.noteSpells()
    do {
      try await offloadedToDisk { [file = desk.file, now = clock.wall] () throws(StorageError) in
        try file.flush()
        try file.tidy(at: now, seconds: isLast ? 2 : 0.2)
      }
      (failures, warning) = (0, nil)
      if desk.file.takeFirstVenue() { await store.note(.warning, Self.terms) }
      if hasEarlierRuns { try await recall() }
    } catch {
      failures += 1
      let mayPass = error == .busy && failures < Self.patience && !isLast
      guard !mayPass, exchange(&warning, with: error) != error else { return }
      await store.note(.warning, "prices are not being kept: " + desk.file.words(for: error))
    }
  }

  private static let terms =
    "prices are now kept on this machine; --no-history keeps none. The venues' terms limit storing them, Kalshi's and "
    + "Polymarket US's to your own trading; `oddstop sources` has each one's"

  private func recall() async throws(StorageError) {
    let counts = await store.board.sources.flatMap { [$0.matches, $0.linkedMatches] }
    guard exchange(&census, with: counts) != counts else { return }
    let (rows, rules) = await store.rows(upTo: Self.mostRowsToRecall)
    let new = rows.filter { !recalled.contains($0.map(\.key)) }
    recalled = Set(rows.map { $0.map(\.key) })
    let found = try await offloadedToDisk { [desk, now = clock.wall] () throws(StorageError) in
      try new.map { members throws(StorageError) in
        (members[0].key, try desk.file.priceHistory(of: members, rules: rules, runBegan: desk.runBegan, at: now))
      }
    }
    for (source, pasts) in Dictionary(grouping: found.filter { $1 != nil }, by: \.0.source) {
      let all = Dictionary(pasts.compactMap { key, past in past.map { (key.id, $0) } }) { first, _ in first }
      await store.apply([.recalled(all)], from: source)
    }
  }
}

extension MatchStore {
  /// The members of each row that has real prices. None of a larger board.
  fileprivate func rows(upTo limit: Int) -> ([[Member]], PricingRules) {
    let all = board.matchCount > limit ? [] : board.slots.map(board.membersOrSelf(at:))
    return (all.filter { $0.first?.fixture.provenance == .real }, board.rules)
  }
}

extension HistoryDesk {
  /// The user's own history for live sources, and a scratch one for the charts or the changes of files.
  init?(for feeds: Feeds, settings: Settings, at now: Instant) {
    var terms = HistoryFile.Terms(settings)
    // A lean client sees only the rows on its screen.
    for case let feed as Connection in feeds.all where !feed.source.isSimulated && !settings.isLean {
      terms.requests[feed.source.name] = feed.identity
    }
    let isAllKept = terms.requests.count == feeds.all.count || settings.command != .history
    if settings.keepsHistory, !terms.requests.isEmpty, isAllKept, let path = HistoryFile.usualPath {
      self.init(
        HistoryFile(path: path, terms: terms), historian: Historian(of: Set(terms.requests.keys)), runBegan: now)
    } else if settings.command == .history || settings.command == nil && Timekeeping(of: feeds.sources) == .events {
      self.init(HistoryFile(path: nil, terms: terms), historian: feeds.has(.replay) ? nil : Historian(), runBegan: now)
    } else {
      return nil
    }
  }
}

extension HistoryFile.Terms {
  init(_ settings: Settings) {
    self.init()
    (staleAfter, mostBytes) = (settings.rules.staleAfter, settings.historyMegabytes * 1_000_000)
    isVenue = { name in Provider.all.contains { name.hasPrefix($0.name + ":") } }
  }
}

extension HistoryFile {
  /// For reading. Nil where none has been kept.
  static var stored: HistoryFile? { usualPath.flatMap { Paths.kind(of: $0) == nil ? nil : HistoryFile(path: $0) } }

  static func storedOrStop(else advice: String) throws(Stop) -> HistoryFile {
    guard let stored else { throw .usage("there is no history yet, as no live source has been read; \(advice)") }
    return stored
  }

  func orStop<Answer>(_ work: (HistoryFile) throws(StorageError) -> Answer) throws(Stop) -> Answer {
    do { return try work(self) } catch { throw .failed(words(for: error)) }
  }
}
