import OddsBoard
import Storage

/// The user's changes, each of which returns its confirmation and leaves what is needed to undo it.
extension Database {
  enum ChangeKind: String {
    case noting, editing, settling, removing, importing
  }

  func add(_ entries: [LedgerEntry]) throws(StorageError) -> [Int64] {
    let (step, first) = (try nextStep(), try nextID())
    return try entries.enumerated().map { place, entry throws(StorageError) in
      var entry = entry
      entry.id = first + Int64(place)
      // Another ledger may have a bet of the same number and time.
      entry.reference = "\(entry.id)@" + String(UInt64.random(in: 0 ... .max), radix: 36)
      try insert(entry)
      try remember(.noting, of: entry.id, as: step)
      return entry.id
    }
  }

  /// Returns the bet as it has become.
  func change(_ id: Int64, by kind: ChangeKind, _ change: (inout LedgerEntry) throws(Mistake) -> Void)
    throws(StorageError) -> LedgerEntry
  {
    guard let old = try entry(id) else { throw .refused("there is no bet \(id)") }
    var entry = old
    do { try change(&entry) } catch { throw .refused(error.description) }
    try remember(kind, replacing: old, as: nextStep())
    try save(entry, over: old)
    return try self.entry(id) ?? entry
  }

  func remove(_ id: Int64) throws(StorageError) {
    guard try entry(id) != nil else { throw .refused("there is no bet \(id)") }
    try remember(.removing, of: id, as: nextStep())
    try setRemoved(id, true)
  }

  /// Puts back only what the change touched, so a close or a result that has come since stays.
  func undo() throws(StorageError) -> String {
    let step = Value(try nextStep() - 1)
    var undone: [(kind: ChangeKind, id: Int64, former: Int64?)] = []
    try run("SELECT kind, bet, former FROM undo WHERE step = ?", [step]) { row throws(StorageError) in
      guard let kind = row.text(0).flatMap(ChangeKind.init), let id = row.integer(1) else { throw .damaged }
      undone.append((kind, id, row.integer(2)))
    }
    guard let kind = undone.first?.kind else { throw .refused("there is nothing to undo") }
    let starts = try entries(
      where: "fee > 0 AND NOT fee_per_contract AND id IN (SELECT bet FROM undo WHERE step = ?)", [step]
    ).map(\.date.time)
    for (_, id, former) in undone {
      // An import's bets leave no trace, so that the file can be imported again.
      if let former {
        try restore(id, from: former)
      } else if kind == .importing {
        try delete(id)
      } else {
        try setRemoved(id, kind == .noting)
      }
    }
    try net(around: starts)
    try run("DELETE FROM undo WHERE step = ?", [step])
    return "Undid \(kind.rawValue) " + (kind == .importing ? undone.count.counting("bet") : undone.map(\.id).asBets)
  }

  func remember(_ kind: ChangeKind, of id: Int64, former: Int64? = nil, as step: Int64) throws(StorageError) {
    try run("INSERT INTO undo VALUES (?, ?, ?, ?)", [Value(step), Value(kind.rawValue), Value(id), Value(former)])
  }

  /// The bet as it was is kept as a hidden one, under a number below zero.
  func remember(_ kind: ChangeKind, replacing old: LedgerEntry, as step: Int64) throws(StorageError) {
    let lowest = try integer("SELECT min(id) FROM bets")
    guard lowest > .min else { throw .damaged }
    var former = old
    former.id = min(lowest, 0) - 1
    try insert(former, isHidden: true)
    try remember(kind, of: old.id, former: former.id, as: step)
  }

  func nextStep() throws(StorageError) -> Int64 { try next(after: "SELECT max(step) FROM undo") }
  func nextID() throws(StorageError) -> Int64 { try next(after: "SELECT max(id) FROM bets") }

  private func next(after question: String) throws(StorageError) -> Int64 {
    let last = try integer(question)
    guard last < 1 << 62 else { throw .damaged }
    return max(0, last) + 1
  }

  private func restore(_ id: Int64, from former: Int64) throws(StorageError) {
    guard let current = try entry(id), var old = try entries(where: "id = ?", [Value(former)]).first else {
      throw .damaged
    }
    old.id = id
    try save(old.restored(over: current), over: current)
    try delete(former)
  }

  private func setRemoved(_ id: Int64, _ isRemoved: Bool) throws(StorageError) {
    try run("UPDATE bets SET removed = ? WHERE id = ?", [Value(isRemoved), Value(id)])
    try net(around: entries(where: "id = ? AND fee > 0", [Value(id)]).map(\.date.time))
  }
}

extension LedgerEntry {
  var isNotedHere: Bool { reference.contains("@") }

  /// That of a bet from before there were references.
  package static func reference(ofBet id: Int64, placed: Instant) -> String { "\(id)@\(placed.microseconds)" }
}

extension [Int64] {
  /// "bets 4, 5".
  package var asBets: String {
    (count == 1 ? "bet " : "bets ") + prefix(20).map(String.init).joined(separator: ", ")
      + (count > 20 ? " and \(count - 20) more" : "")
  }
}
