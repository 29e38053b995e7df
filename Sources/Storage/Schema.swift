/// The format of a database, in all its versions.
package struct Schema: Sendable {
  package typealias Rework = @Sendable (Database) throws(StorageError) -> Void

  private let applicationID: Int64
  private let steps: [[String]]
  private let rework: Rework
  /// An upgrade first copies the file to `PATH.vVERSION`.
  let keepsCopy: Bool

  /// Each step makes a version from the one before it, so a new file and an old one come out the same.
  /// `rework` then does what SQL cannot.
  package init(applicationID: Int64, steps: [[String]], keepsCopy: Bool = false, rework: @escaping Rework = { _ in }) {
    self.applicationID = applicationID
    self.steps = steps
    self.keepsCopy = keepsCopy
    self.rework = rework
  }

  var version: Int64 { Int64(steps.count) }

  /// Throws unless the database has this format, in a version that is known.
  package func version(of database: Database) throws(StorageError) -> Int64 {
    let found = try database.integer("PRAGMA user_version")
    guard try database.integer("PRAGMA application_id") == applicationID, found > 0 else { throw .damaged }
    guard found <= version else { throw .newer(version: found) }
    return found
  }

  package func upgrade(_ database: Database, from old: Int64) throws(StorageError) {
    if old == 0 {
      try database.run("PRAGMA application_id = \(applicationID)")
      try database.run("CREATE TABLE revision (number INTEGER NOT NULL)")
      try database.run("INSERT INTO revision VALUES (0)")
    }
    for statement in steps.dropFirst(Int(old)).joined() { try database.run(statement) }
    try database.run("PRAGMA user_version = \(version)")
    try rework(database)
  }
}
