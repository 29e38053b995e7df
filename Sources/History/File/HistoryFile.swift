import OddsModel
import Platform
import Storage

/// Each book's changes, in SQLite. Notes wait in memory until the next `flush`. All calls but `add` block.
package final class HistoryFile: Sendable {
  package struct Terms: Sendable {
    package var staleAfter = PricingRules().staleAfter
    package var mostBytes = Int.max
    /// What this oddstop asks each source for, by the source's name.
    package var requests: [String: String] = [:]
    /// Whether the source of this name is a provider, and not a server of the user's own.
    package var isVenue: @Sendable (String) -> Bool = { _ in false }

    package init() {}
  }

  private struct Queue {
    var notes: [Note] = []
    var weight = 0
    /// When the last of them was added.
    var time = Instant.distantPast
  }

  private struct State {
    var database: Database?
    var writer: HistoryWriter?
    var refusal: StorageError?
  }

  /// In quotes, of about 200 bytes each.
  private static let longestQueue = 500_000
  /// Keys wait while a scratch file's is written.
  private static let longestScratchQueue = 5000
  /// A larger file would take too long to check at each start, and its damage is found when it is met.
  private static let largestChecked = 32 << 20

  /// Nil for a scratch file, which goes when oddstop ends.
  package let path: String?
  private let terms: Terms
  private let queue = Locked(Queue())
  private let state = Locked(State())
  private let hasFirstVenue = Locked(false)

  package init(path: String?, terms: Terms = Terms()) { (self.path, self.terms) = (path, terms) }

  /// Nil for a user with no home.
  package static var usualPath: String? { Paths.folder(.data).map { $0 + "/history.sqlite" } }

  package func words(for error: StorageError) -> String {
    error.words(about: "the history", at: path ?? "a temporary file; see TMPDIR")
  }

  /// Files can wait for a scratch file to catch up. Live prices cannot, so too long a queue is lost, and this is false.
  @discardableResult
  package func add(_ notes: [Note], at now: Instant) -> Bool {
    guard !notes.isEmpty else { return true }
    let isFull = queue.withLock { queue in
      queue.notes += notes
      queue.weight += notes.reduce(0) { $0 + $1.weight }
      queue.time = now
      return queue.weight > (path == nil ? Self.longestScratchQueue : Self.longestQueue)
    }
    guard isFull, path != nil || (try? flush()) == nil else { return true }
    queue.withLock { $0 = Queue() }
    return false
  }

  /// Writes all that waits. If that fails, it waits on.
  package func flush() throws(StorageError) {
    try use { state throws(StorageError) in
      let waiting = queue.withLock { exchange(&$0, with: Queue()) }
      let hasPrices = waiting.notes.contains { if case .listed = $0 { true } else { false } }
      do throws(StorageError) {
        guard !waiting.notes.isEmpty, let database = try open(&state, creates: hasPrices) else { return }
        let writer = state.writer ?? HistoryWriter(database, terms: terms)
        state.writer = writer
        if try writer.write(waiting.notes, at: waiting.time) { hasFirstVenue.withLock { $0 = true } }
      } catch {
        queue.withLock {
          $0 = Queue(
            notes: waiting.notes + $0.notes, weight: waiting.weight + $0.weight, time: max(waiting.time, $0.time))
        }
        throw error
      }
    }
  }

  /// True once, in the one run that first wrote a provider's prices to the file.
  package func takeFirstVenue() -> Bool { hasFirstVenue.withLock { exchange(&$0, with: false) } }

  /// Thins and drops old games, for about this long at most.
  package func tidy(at now: Instant, seconds: Double) throws(StorageError) {
    let deadline = uptimeMicroseconds() + Int64(seconds * 1e6)
    // The rest is for the log of recent writes.
    let room = terms.mostBytes - 4 * logBytes
    func step(_ state: inout State) throws(StorageError) -> Bool {
      guard path != nil, let writer = state.writer, let database = state.database else { return false }
      let hasWorked = try database.inTransaction { () throws(StorageError) in
        if try database.thinOneGame(at: now) { return true }
        if try database.dropOneGame(ifOver: room) { return true }
        return try database.shrink(to: room)
      }
      if hasWorked { writer.distrust() }
      return hasWorked
    }
    while try use(step), uptimeMicroseconds() < deadline {}
  }

  /// Leaves the file by itself, with no log beside it, unless another oddstop has it open.
  package func close() { state.withLock { ($0.writer, $0.database) = (nil, nil) } }

  /// Nil where nothing was ever written.
  func read<Answer>(_ ask: (Database) throws(StorageError) -> Answer) throws(StorageError) -> Answer? {
    try use { state throws(StorageError) in
      guard let database = try open(&state, creates: false) else { return nil }
      return try database.inTransaction(writes: false) { () throws(StorageError) in try ask(database) }
    }
  }

  private var logBytes: Int { min(terms.mostBytes / 16, 4 << 20) }

  /// A file that has once shown damage is left alone.
  private func use<Answer>(_ work: (inout State) throws(StorageError) -> Answer) throws(StorageError) -> Answer {
    try state.withLock { state throws(StorageError) in
      if let refusal = state.refusal {
        queue.withLock { $0 = Queue() }
        throw refusal
      }
      do throws(StorageError) { return try work(&state) } catch {
        switch error {
        case .damaged, .newer: state = State(refusal: error)
        case .busy, .unavailable, .refused: break
        }
        throw error
      }
    }
  }

  private func open(_ state: inout State, creates: Bool) throws(StorageError) -> Database? {
    if let database = state.database { return database }
    let size = path.flatMap(Paths.size) ?? 0
    guard creates || size > 0 else { return nil }
    if let path {
      do { try Paths.makeFolder(Paths.parent(of: path)) } catch { throw .unavailable("\(error)") }
    }
    let database = try Database(path: path ?? "", creates: creates, secondsToWait: 1)
    let isBlank = try database.integer("PRAGMA schema_version") == 0
    if isBlank, size > 1 << 16 { throw .damaged }
    if isBlank {
      guard creates else { return nil }
      try database.run("PRAGMA auto_vacuum = INCREMENTAL")
      // Readers such as pandas then never hold up a write, and a commit waits for no disk.
      try database.run("PRAGMA journal_mode = WAL")
    } else {
      _ = try Schema.history.version(of: database)
      if size <= Self.largestChecked { try database.checkForDamage() }
    }
    try database.run("PRAGMA synchronous = NORMAL")
    try database.run("PRAGMA wal_autocheckpoint = \(logBytes / 4096)")
    try database.run("PRAGMA journal_size_limit = \(logBytes)")
    if isBlank {
      try database.inTransaction { () throws(StorageError) in
        if try database.integer("PRAGMA schema_version") == 0 { try Schema.history.upgrade(database, from: 0) }
      }
    }
    state.database = database
    return database
  }
}
