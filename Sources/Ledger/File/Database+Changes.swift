import OddsBoard
import Storage

/// The user's changes, each of which returns its confirmation and leaves what is needed to undo it.
extension Database {
  private enum Kind: String {
    case noting, editing, settling, removing
  }

  func add(_ entries: [LedgerEntry]) throws(StorageError) -> String {
    let step = try lastStep() + 1
    var ids: [Int64] = []
    for entry in entries {
      let id = try insert(entry)
      try remember(.noting, of: id, as: step)
      ids.append(id)
    }
    return "Noted \(Self.naming(ids))" + (entries.contains(where: \.isPractice) ? " as practice" : "")
  }

  func edit(_ id: Int64, price: Price?, stake: Double?) throws(StorageError) -> String {
    var entry = try begin(.editing, id)
    entry.price = price ?? entry.price
    entry.stake = stake ?? entry.stake
    try save(entry)
    return "Changed bet \(id)"
  }

  func settle(_ id: Int64, as result: LedgerEntry.Result) throws(StorageError) -> String {
    var entry = try begin(.settling, id)
    entry.result = result
    entry.score = nil
    entry.remark = result == .open ? nil : "settled by you" + (entry.closingFair == nil ? "; no close was seen" : "")
    try save(entry)
    return result == .open ? "Reopened bet \(id)" : "Settled bet \(id) as \(result.rawValue)"
  }

  func remove(_ id: Int64) throws(StorageError) -> String {
    _ = try begin(.removing, id)
    try setRemoved(id, true)
    return "Removed bet \(id); undo brings it back"
  }

  /// Puts back only what the change touched, so a close or a result that has come since stays.
  func undo() throws(StorageError) -> String {
    let step = Value(try lastStep())
    var undone: (kind: Kind?, ids: [Int64]) = (nil, [])
    try run("SELECT kind, bet, price, stake, result, score_a, score_b, remark FROM undo WHERE step = ?", [step]) {
      row throws(StorageError) in
      guard let kind = row.text(0).flatMap(Kind.init), let id = row.integer(1) else { throw .damaged }
      try reverse(kind, of: id, to: row)
      undone = (kind, undone.ids + [id])
    }
    guard let kind = undone.kind else { throw .refused("there is nothing to undo") }
    try run("DELETE FROM undo WHERE step = ?", [step])
    return "Undid \(kind.rawValue) \(Self.naming(undone.ids))"
  }

  private func reverse(_ kind: Kind, of id: Int64, to row: borrowing Row) throws(StorageError) {
    guard kind == .editing || kind == .settling else { return try setRemoved(id, kind == .noting) }
    guard var entry = try entry(id), let price = row.real(2).flatMap({ Price($0) }), let stake = row.real(3),
      let result = row.text(4).flatMap(LedgerEntry.Result.init)
    else { throw .damaged }
    if kind == .editing {
      (entry.price, entry.stake) = (price, stake)
    } else {
      (entry.result, entry.score, entry.remark) = (result, row.score(5), row.text(7))
    }
    try save(entry)
  }

  private func begin(_ kind: Kind, _ id: Int64) throws(StorageError) -> LedgerEntry {
    guard let entry = try entry(id) else { throw .refused("there is no bet \(id)") }
    try remember(kind, of: id, as: lastStep() + 1)
    return entry
  }

  private func remember(_ kind: Kind, of id: Int64, as step: Int64) throws(StorageError) {
    try run(
      "INSERT INTO undo SELECT ?, ?, id, price, stake, result, score_a, score_b, remark FROM bets WHERE id = ?",
      [Value(step), Value(kind.rawValue), Value(id)])
  }

  private func lastStep() throws(StorageError) -> Int64 {
    let step = try integer("SELECT max(step) FROM undo")
    guard step < .max else { throw .damaged }
    return step
  }

  private func setRemoved(_ id: Int64, _ isRemoved: Bool) throws(StorageError) {
    try run("UPDATE bets SET removed = ? WHERE id = ?", [Value(isRemoved), Value(id)])
    for entry in try entries(where: "id = ? AND fee > 0", [Value(id)]) { try net(around: entry.fixture.start) }
  }

  private static func naming(_ ids: [Int64]) -> String {
    (ids.count == 1 ? "bet " : "bets ") + ids.map(String.init).joined(separator: ", ")
  }
}
