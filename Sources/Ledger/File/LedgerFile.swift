import Analysis
import Platform
import Storage

/// The user's bets. Each call blocks, and is one transaction.
package struct LedgerFile: Sendable {
  package let database: DatabaseFile

  package init(path: String) { database = DatabaseFile(path: path, schema: .ledger, secondsToWait: 10) }

  /// Nil for a user with no home.
  package static var usual: LedgerFile? { Paths.folder(.data).map { LedgerFile(path: $0 + "/ledger.sqlite") } }

  package func words(for error: StorageError) -> String { error.words(about: "the ledger", at: database.path) }

  package func view(matching filter: Filter = Filter()) throws(StorageError) -> LedgerView {
    let ids = filter == Filter() ? nil : try entries().filter(filter.matches).map(\.id)
    return try database.read { database throws(StorageError) in try database.view(of: ids) } ?? LedgerView()
  }

  /// Oldest first.
  package func entries() throws(StorageError) -> [LedgerEntry] { try entries(where: "NOT removed ORDER BY id") }

  package func entry(_ id: Int64) throws(StorageError) -> LedgerEntry? {
    try database.read { database throws(StorageError) in try database.entry(id) } ?? nil
  }

  /// The bets that a board could tell more about: the open ones, and those that oddstop settled, which it may have to
  /// correct. A running board looks out only for the latest of these.
  package func unfinished(includingOld: Bool) throws(StorageError) -> [LedgerEntry] {
    guard !includingOld else {
      return try entries(where: "NOT removed AND (result = 'open' OR score_a IS NOT NULL OR closing_fair IS NULL)")
    }
    return try entries(where: "NOT removed AND result = 'open'")
      + entries(where: "NOT removed AND score_a IS NOT NULL ORDER BY id DESC LIMIT \(LedgerView.mostEntries)")
  }

  package func add(_ entries: [LedgerEntry]) throws(StorageError) -> String {
    guard !entries.isEmpty else { throw .refused("there is no bet to note") }
    for entry in entries { try check(entry.stake) }
    return try database.write { database throws(StorageError) in try database.add(entries) }
  }

  package func edit(_ id: Int64, price: Price?, stake: Double?) throws(StorageError) -> String {
    if let stake { try check(stake) }
    return try change { database throws(StorageError) in try database.edit(id, price: price, stake: stake) }
  }

  package func settle(_ id: Int64, as result: LedgerEntry.Result) throws(StorageError) -> String {
    try change { database throws(StorageError) in try database.settle(id, as: result) }
  }

  package func remove(_ id: Int64) throws(StorageError) -> String {
    try change { database throws(StorageError) in try database.remove(id) }
  }

  package func undo() throws(StorageError) -> String {
    try change { database throws(StorageError) in try database.undo() }
  }

  /// Each applies to its bet as the file now has it, which another pane may have changed.
  package func take(_ allNews: [MatchNews]) throws(StorageError) {
    try change { database throws(StorageError) in
      var starts = Set<Instant>()
      for news in allNews {
        guard let old = try database.entry(news.id) else { continue }
        var entry = old
        entry.take(news)
        guard entry != old else { continue }
        try database.update(entry)
        if entry.fee.rate > 0, entry.result != old.result { starts.insert(entry.fixture.start) }
      }
      for start in starts { try database.net(around: start) }
    }
  }

  private func check(_ stake: Double) throws(StorageError) {
    guard Amount.stakes.contains(stake) else { throw .refused("a stake must be from 0.01 to 1000000000") }
  }

  private func entries(where clause: String) throws(StorageError) -> [LedgerEntry] {
    try database.read { database throws(StorageError) in try database.entries(where: clause) } ?? []
  }

  private func change<Answer>(_ change: (Database) throws(StorageError) -> Answer) throws(StorageError) -> Answer {
    guard database.exists else { throw .refused("the ledger has no bets") }
    return try database.write(change)
  }
}
