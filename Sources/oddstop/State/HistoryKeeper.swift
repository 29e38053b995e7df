import Engine
import History
import Platform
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
    await store.observe { [weak self] observer in
      observer.received = { [weak self] events in
        if case .begin(.snapshot) = events.first { Task { await self?.hurry() } }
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
      observer.health = { [weak store] sources in
        if sources.allSatisfy({ $0.health.state == .ended || $0.health.state == .failed }) {
          Task { await store?.noteHistoryIsWhole() }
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
