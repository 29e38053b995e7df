import CSQLite
import OddsCore
import Platform

private typealias SQLite = SharedLibrary<sqlite3_functions>

/// A value that is bound to a statement.
enum Value {
  case null
  case integer(Int64)
  case real(Double)
  case text(String)

  init(_ number: Int64?) { self = number.map(Value.integer) ?? .null }
  init(_ number: Double?) { self = number.map(Value.real) ?? .null }
  init(_ text: String?) { self = text.map(Value.text) ?? .null }
  init(_ flag: Bool) { self = .integer(flag ? 1 : 0) }
}

/// One connection to SQLite, and the only code that holds its pointers.
///
/// It is sound because it is not `Sendable`, so one thread uses it; it owns the connection and its statements until
/// `deinit`; SQLite copies bound text; and a `Row` is only lent, and copies what it reads.
final class Database {
  struct Row: ~Copyable {
    fileprivate let sqlite: SQLite
    fileprivate let statement: OpaquePointer

    func integer(_ column: Int32) -> Int64? { isNull(column) ? nil : sqlite.column_int64(statement, column) }
    func real(_ column: Int32) -> Double? { isNull(column) ? nil : sqlite.column_double(statement, column) }
    func text(_ column: Int32) -> String? { sqlite.column_text(statement, column).map { String(cString: $0) } }
    func flag(_ column: Int32) -> Bool { sqlite.column_int64(statement, column) != 0 }

    private func isNull(_ column: Int32) -> Bool { sqlite.column_type(statement, column) == SQLITE_NULL }
  }

  /// Another pane holds the lock for a moment only, unless it has been stopped.
  private static let longestWaitInMilliseconds: Int32 = 10_000

  private static let library = SQLite.load(
    "libsqlite3", soversion: sqlite3_soversion, symbols: sqlite3_symbols(), for: "the ledger")

  private let sqlite: SQLite
  private var connection: OpaquePointer?
  private var statements: [String: OpaquePointer] = [:]

  init(path: String, creates: Bool) throws(LedgerError) {
    do { sqlite = try Self.library.get() } catch { throw .unavailable(error.description) }
    let flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (creates ? SQLITE_OPEN_CREATE : 0)
    try check(sqlite.open_v2(path, &connection, flags, nil))
    _ = sqlite.busy_timeout(connection, Self.longestWaitInMilliseconds)
  }

  /// Closing rolls back whatever was not committed.
  deinit {
    for statement in statements.values { _ = sqlite.finalize(statement) }
    _ = sqlite.close(connection)
  }

  var lastInsertedID: Int64 { sqlite.last_insert_rowid(connection) }

  func run(_ sql: String, _ values: [Value] = [], each: (borrowing Row) throws(LedgerError) -> Void = { _ in })
    throws(LedgerError)
  {
    let statement = try prepared(sql)
    defer { _ = sqlite.reset(statement) }
    for (place, value) in zip(Int32(1)..., values) { try check(bind(value, at: place, of: statement)) }
    var status = sqlite.step(statement)
    while status == SQLITE_ROW {
      try each(Row(sqlite: sqlite, statement: statement))
      status = sqlite.step(statement)
    }
    try check(status)
  }

  func integer(_ sql: String) throws(LedgerError) -> Int64 {
    var number: Int64?
    try run(sql) { number = $0.integer(0) }
    return number ?? 0
  }

  private func prepared(_ sql: String) throws(LedgerError) -> OpaquePointer {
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
    case .null: sqlite.bind_null(statement, place)
    case .integer(let number): sqlite.bind_int64(statement, place, number)
    case .real(let number): sqlite.bind_double(statement, place, number)
    case .text(let text): sqlite.bind_text(statement, place, text, -1, copies)
    }
  }

  private func check(_ status: Int32) throws(LedgerError) {
    switch status {
    case SQLITE_OK, SQLITE_DONE: return
    // Our statements are sound, so a plain error means that the tables are not ours.
    case SQLITE_CORRUPT, SQLITE_NOTADB, SQLITE_ERROR: throw .damaged
    default: throw .unavailable(sqlite.errstr(status).map { String(cString: $0) } ?? "error \(status)")
    }
  }
}
