import Engine
import Linking
import Platform
import Storage

/// Keeps the store and the state file in step with the user and with other oddstops. A change that cannot be saved
/// holds for this run all the same, and is tried again in each round.
@MainActor final class StateKeeper {
  typealias Change = @Sendable (inout SavedState) -> Void

  /// The state as this run has it: the file's, and on top of that the changes that the file has yet to take.
  private struct Draft {
    private(set) var state = SavedState()
    var unsaved: [Change] = []

    mutating func make(_ change: @escaping Change) {
      change(&state)
      unsaved.append(change)
    }

    mutating func rebase(on saved: SavedState) {
      state = saved
      for change in unsaved { change(&state) }
    }
  }

  /// Another oddstop's change must show within a second.
  private static let pause = Interval.milliseconds(500)

  private(set) var myBooks = Set<String>()
  var onMyBooks: (@MainActor (Set<String>) async -> Void)?

  private let store: MatchStore
  private let file: StateFile?
  private let isReadOnly: Bool
  private let clock: any TimeSource
  private let rounds = Rounds()
  /// The store reaches it too, to name teams.
  private let draft = Locked(Draft())
  private var told = SavedState()
  private var revision: Int64?
  private var unreadable: [String] = []
  private var problem: String?

  init(store: MatchStore, folder: String?, isReadOnly: Bool, clock: any TimeSource) {
    self.store = store
    file = folder.map(StateFile.init(folder:))
    self.isReadOnly = isReadOnly
    self.clock = clock
  }

  /// Returns once the store knows what is saved.
  func start(following: Bool) async {
    await rounds.run(catchUp)
    if following { rounds.start(every: Self.pause, on: clock, catchUp) }
    guard !told.unnamed.isEmpty else { return }
    await store.observe { [weak self] observer in
      observer.received = { [weak self] events in
        guard let self else { return }
        // An observer is called on the store, ahead of the events, so an alert misses no price that follows its match.
        store.assumeIsolated { if self.nameTeams(on: $0, before: events) { self.tellBookmarks(to: $0) } }
      }
    }
  }

  func stop() async {
    await rounds.stop()
    await rounds.run(catchUp)
  }

  func setStar(_ isSet: Bool, on key: MatchKey) async {
    guard let row = NamedRow(key, on: await store.board) else { return }
    await make { $0.setStar(isSet, on: row) }
  }

  func setTarget(_ target: PriceTarget, _ isSet: Bool) async {
    guard let row = NamedRow(target.match, on: await store.board) else { return }
    await make { $0.setTarget(target, isSet, on: row) }
  }

  func add(_ choices: [LinkChoice]) async {
    let sources = await store.board.sources.map(\.source)
    await make { $0.add(choices, among: sources) }
  }

  /// Only the difference is saved, since another pane may have just ticked a book too.
  func setMyBooks(_ books: Set<String>) async {
    let old = exchange(&myBooks, with: books)
    await make { $0.books = $0.books.subtracting(old.subtracting(books)).union(books.subtracting(old)) }
  }

  /// No key waits for it: the next round saves it.
  func remember(_ choice: ViewChoice) { draft.withLock { $0.make { $0.remember(choice) } } }

  /// What is saved belongs to sources by name, so a replay, whose sources change as it plays, must be told again.
  func tell(_ store: isolated MatchStore) {
    nameTeams(on: store, before: [])
    tellBookmarks(to: store)
    store.setLinkChoices(draft.withLock(\.state).choices(among: store.board.sources.map(\.source)))
  }

  private func tellBookmarks(to store: isolated MatchStore) {
    let state = draft.withLock(\.state)
    let sources = store.board.sources.map(\.source)
    store.setBookmarks(stars: state.stars(among: sources), targets: state.targets(among: sources))
  }

  /// Returns whether it named any.
  @discardableResult
  private func nameTeams(on store: isolated MatchStore, before events: [Event]) -> Bool {
    let listsMatch = events.contains { if case .fixture = $0 { true } else { false } }
    guard events.isEmpty || listsMatch else { return false }
    let found = store.board.firstTeams(of: draft.withLock(\.state.unnamed), before: events)
    for (match, teams) in found where teams != .unknown { draft.withLock { $0.make { $0.name(match, teams) } } }
    return !found.isEmpty
  }

  /// Returns once the change is on the disk, or the user has been told that it is not.
  private func make(_ change: @escaping Change) async {
    draft.withLock { $0.make(change) }
    problem = nil
    await rounds.run(catchUp)
  }

  private func catchUp() async {
    if let file {
      let saving = await save(to: file).map { "not saved: " + file.words(for: $0) }
      let reading = await reload(from: file).map(file.words)
      if let new = saving ?? reading, new != problem { await store.note(.warning, new) }
      problem = saving ?? reading
    }
    var state = draft.withLock(\.state)
    // The view is read only at the start.
    state.view = []
    if exchange(&myBooks, with: state.books) != state.books { await onMyBooks?(state.books) }
    if exchange(&told, with: state) != state { await tell(store) }
  }

  private func save(to file: StateFile) async -> StorageError? {
    let changes = draft.withLock(\.unsaved)
    guard !isReadOnly, !changes.isEmpty else { return nil }
    do {
      try await offloadedToDisk { () throws(StorageError) in
        _ = try file.change { for change in changes { change(&$0) } }
      }
    } catch { return error }
    draft.withLock { $0.unsaved.removeFirst(changes.count) }
    return nil
  }

  private func reload(from file: StateFile) async -> StorageError? {
    do {
      let latest = file.database.exists ? try await offloadedToDisk(file.database.revision) : 0
      guard latest != revision else { return nil }
      let saved = try await offloadedToDisk(file.read)
      revision = latest
      draft.withLock { $0.rebase(on: saved.state) }
      for path in saved.unreadable where !unreadable.contains(path) {
        await store.note(.warning, "\(path) cannot be read, and is left as it is; mend it or move it away")
      }
      unreadable = saved.unreadable
      return nil
    } catch { return error }
  }
}

func offloadedToDisk<Answer: Sendable>(_ work: @escaping @Sendable () throws(StorageError) -> Answer)
  async throws(StorageError) -> Answer
{
  try await offloaded { Result(catching: work) }.get()
}
