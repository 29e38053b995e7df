import Platform

/// A database that several oddstops may share. Each call blocks, and is one transaction: a change that returns is on
/// the disk, and one that throws has left no trace. Only a change makes the file.
package struct DatabaseFile: Sendable {
  /// Beyond this, a look at every page would take far longer than the change. SQLite still checks those that it uses.
  private static let mostBytesToCheck = 2 << 20

  package let path: String
  private let schema: Schema
  private let secondsToWait: Int32

  /// Another oddstop holds the lock for a moment only, unless it has been stopped. Then a call fails after the wait.
  package init(path: String, schema: Schema, secondsToWait: Int32) {
    self.path = path
    self.schema = schema
    self.secondsToWait = secondsToWait
  }

  package var exists: Bool { Paths.kind(of: path) != nil }

  private var isSmall: Bool { Paths.size(of: path) ?? 0 <= Self.mostBytesToCheck }

  /// It grows with every change, whoever makes it.
  package func revision() throws(StorageError) -> Int64 {
    try read { database throws(StorageError) in try database.integer("SELECT number FROM revision") } ?? 0
  }

  /// Nil where nothing was ever written. `checksAll` looks for damage as a change does.
  package func read<Answer>(checksAll: Bool = false, _ ask: (Database) throws(StorageError) -> Answer)
    throws(StorageError) -> Answer?
  {
    guard exists else { return nil }
    let database = try Database(path: path, creates: false, secondsToWait: secondsToWait)
    try database.run("BEGIN")
    let version = try version(of: database)
    guard version > 0 else { return nil }
    if checksAll, isSmall { try database.checkForDamage() }
    guard version < schema.version else { return try ask(database) }
    try database.run("ROLLBACK")
    return try write(ask)
  }

  package func write<Answer>(_ change: (Database) throws(StorageError) -> Answer) throws(StorageError) -> Answer {
    do { try Paths.makeFolder(Paths.parent(of: path)) } catch { throw .unavailable("\(error)") }
    let database = try Database(path: path, creates: true, secondsToWait: secondsToWait)
    // A commit is the journal's removal, and only EXTRA waits for that to reach the disk.
    try database.run("PRAGMA synchronous = EXTRA")
    try database.run("BEGIN IMMEDIATE")
    let version = try version(of: database)
    let isOld = version < schema.version
    if isOld || isSmall { try database.checkForDamage() }
    // To close any descriptor of a file is to give up the process's locks on it.
    let original = isOld && version > 0 && schema.keepsCopy ? try copy(as: version) : nil
    defer { withExtendedLifetime(original) {} }
    if isOld { try schema.upgrade(database, from: version) }
    let answer = try change(database)
    try database.run("UPDATE revision SET number = number + 1")
    try database.run("COMMIT")
    return answer
  }

  /// Returns the file itself, still open.
  private func copy(as version: Int64) throws(StorageError) -> File {
    do {
      let file = try File(path)
      try Paths.replace("\(path).v\(version)", with: file.readToEnd(limit: .max))
      return file
    } catch { throw .unavailable("no copy could be kept before its upgrade: \(error)") }
  }

  /// Zero for an empty file. SQLite is asked first, since that rolls back a first change that was cut short.
  private func version(of database: Database) throws(StorageError) -> Int64 {
    let isEmpty = try database.integer("PRAGMA user_version") == 0 && Paths.size(of: path) == 0
    return isEmpty ? 0 : try schema.version(of: database)
  }
}
