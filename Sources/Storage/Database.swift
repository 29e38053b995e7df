import CSQLite
import OddsModel
import Platform

private typealias SQLite = SharedLibrary<sqlite3_functions>

/// A value that is bound to a statement.
package enum Value: Equatable {
  case null
  case integer(Int64)
  case real(Double)
  case text(String)

  package init(_ number: Int64?) { self = number.map(Value.integer) ?? .null }
  package init(_ number: Double?) { self = number.map(Value.real) ?? .null }
  package init(_ text: String?) { self = text.map(Value.text) ?? .null }
  package init(_ time: Instant?) { self.init(time?.microseconds) }
  package init(_ flag: Bool) { self = .integer(flag ? 1 : 0) }
}

/// One connection to SQLite, and the only code that holds its pointers.
///
/// It is sound because it is not `Sendable`, so one thread uses it; it owns the connection and its statements until
/// `deinit`; SQLite copies bound text; and a `Row` is only lent, and copies what it reads.
package final class Database {
  package struct Row {
    fileprivate let sqlite: SQLite
    fileprivate let statement: OpaquePointer

    package func integer(_ column: Int32) -> Int64? {
      isNull(column) ? nil : sqlite.functions.column_int64(statement, column)
    }
    package func real(_ column: Int32) -> Double? {
      isNull(column) ? nil : sqlite.functions.column_double(statement, column)
    }
    package func flag(_ column: Int32) -> Bool { sqlite.functions.column_int64(statement, column) != 0 }

    package func text(_ column: Int32) -> String? {
      guard let start = sqlite.functions.column_text(statement, column) else { return nil }
      let bytes = UnsafeBufferPointer(start: start, count: Int(sqlite.functions.column_bytes(statement, column)))
      return String(decoding: bytes, as: UTF8.self)
    }

    package func instant(_ column: Int32) -> Instant? {
      integer(column).flatMap { $0.magnitude < 1 << 58 ? Instant(microseconds: $0) : nil }
    }

    private func isNull(_ column: Int32) -> Bool { sqlite.functions.column_type(statement, column) == SQLITE_NULL }
  }

  private static let library = SQLite.load(
    "libsqlite3", soversion: sqlite3_soversion, symbols: sqlite3_symbols(),
    for: "stars, alerts, the ledger and the history")

  /// What is called for every value goes by `functions`, as a key path takes longer than the call.
  private let sqlite: SQLite
  private var connection: OpaquePointer?
  private var statements: [String: OpaquePointer] = [:]

  package init(path: String, creates: Bool, secondsToWait: Int32) throws(StorageError) {
    guard [nil, .regular].contains(Paths.kind(of: path)) else { throw .unavailable("it is not a plain file") }
    do { sqlite = try Self.library.get() } catch { throw .unavailable(error.description) }
    let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (creates ? SQLITE_OPEN_CREATE : 0)
    try check(sqlite.open_v2(path, &connection, flags, nil))
    _ = sqlite.busy_timeout(connection, secondsToWait * 1000)
  }

  /// Closing rolls back whatever was not committed.
  deinit {
    for statement in statements.values { _ = sqlite.finalize(statement) }
    _ = sqlite.close(connection)
  }

  package var lastInsertedID: Int64 { sqlite.last_insert_rowid(connection) }

  package func run(_ sql: String, _ values: [Value] = [], each: (Row) throws(StorageError) -> Void = { _ in })
    throws(StorageError)
  {
    let statement = try prepared(sql)
    defer { _ = sqlite.functions.reset(statement) }
    for (place, value) in zip(Int32(1)..., values) { try check(bind(value, at: place, of: statement)) }
    var status = sqlite.functions.step(statement)
    while status == SQLITE_ROW {
      try each(Row(sqlite: sqlite, statement: statement))
      status = sqlite.functions.step(statement)
    }
    try check(status)
  }

  package func integer(_ sql: String, _ values: [Value] = []) throws(StorageError) -> Int64 {
    var number: Int64?
    try run(sql, values) { number = $0.integer(0) }
    return number ?? 0
  }

  /// For a connection that stays open. Work that throws leaves no trace.
  package func inTransaction<Answer>(writes: Bool = true, _ work: () throws(StorageError) -> Answer)
    throws(StorageError) -> Answer
  {
    try run(writes ? "BEGIN IMMEDIATE" : "BEGIN")
    do {
      let answer = try work()
      try run("COMMIT")
      return answer
    } catch {
      // After some errors SQLite has done so itself.
      try? run("ROLLBACK")
      throw error
    }
  }

  /// SQLite would write to a file whose damage lies in pages that a change does not touch.
  package func checkForDamage() throws(StorageError) {
    try run("PRAGMA quick_check(1)") { row throws(StorageError) in if row.text(0) != "ok" { throw .damaged } }
  }

  private func prepared(_ sql: String) throws(StorageError) -> OpaquePointer {
    if let statement = statements[sql] { return statement }
    var statement: OpaquePointer?
    try check(sqlite.prepare_v2(connection, sql, -1, &statement, nil))
    guard let statement else { throw .damaged }
    statements[sql] = statement
    return statement
  }

  private func bind(_ value: Value, at place: Int32, of statement: OpaquePointer) -> Int32 {
    // SQLITE_TRANSIENT, a macro that Swift does not import.
    let copies = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
    return switch value {
    case .null: sqlite.functions.bind_null(statement, place)
    case .integer(let number): sqlite.functions.bind_int64(statement, place, number)
    case .real(let number): sqlite.functions.bind_double(statement, place, number)
    case .text(let text): sqlite.functions.bind_text(statement, place, text, Int32(clamping: text.utf8.count), copies)
    }
  }

  private func check(_ status: Int32) throws(StorageError) {
    switch status {
    case SQLITE_OK, SQLITE_DONE: return
    // Our statements are sound, so a plain error means that the tables are not ours.
    case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR: throw .damaged
    case SQLITE_BUSY: throw .busy
    default: throw .unavailable(sqlite.errstr(status).map { String(cString: $0) } ?? "error \(status)")
    }
  }
}
