import Analysis
import Storage

/// The rows of futures and races, beside their listings.
extension Database {
  func field(of listing: Int64) throws(StorageError) -> Field? {
    var runners: [Field.Runner] = []
    try run("SELECT * FROM runners WHERE listing = ? ORDER BY place", [.integer(listing)]) { row throws(StorageError) in
      guard let name = row.text(2), let status = row.text(3).flatMap(Field.Runner.Status.init) else { throw .damaged }
      var runner = Field.Runner(name, status: status)
      (runner.factor, runner.removedAt) = (row.real(4), row.instant(5))
      (runner.startingPrice, runner.isUnmatched) = (row.real(6).flatMap { Price($0) }, row.flag(7))
      runners.append(runner)
    }
    var field: Field?
    try run("SELECT * FROM fields WHERE listing = ?", [.integer(listing)]) { row throws(StorageError) in
      let winners = row.integer(1).map { Int(Int16(clamping: $0)) }
      guard var found = try? Field(runners, winners: winners, isComplete: row.flag(2), isEachWay: row.flag(5)) else {
        throw .damaged
      }
      (found.future, found.settles) = (row.text(3), row.instant(4))
      field = found
    }
    return field
  }

  func set(_ field: Field, of listing: Int64) throws(StorageError) {
    try run(
      "INSERT OR REPLACE INTO fields VALUES (?, ?, ?, ?, ?, ?)",
      [
        .integer(listing), Value(field.winners.map(Int64.init)), Value(field.isComplete), Value(field.future),
        Value(field.settles), Value(field.isEachWay),
      ])
    try run("DELETE FROM runners WHERE listing = ?", [.integer(listing)])
    for (place, runner) in zip(Int64(0)..., field.runners) {
      try run(
        "INSERT INTO runners VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
          .integer(listing), .integer(place), .text(runner.name), .text(runner.status.rawValue), Value(runner.factor),
          Value(runner.removedAt), Value(runner.startingPrice?.decimal), Value(runner.isUnmatched),
        ])
    }
  }
}
