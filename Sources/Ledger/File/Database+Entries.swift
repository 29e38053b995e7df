import Pricing
import Storage

/// Entries to rows and back.
extension Database {
  /// Two bets on one game are noted with starts no further apart.
  private static let reachOfNetting = Interval.hours(18)

  private static let insertBet =
    "INSERT INTO bets (\(LedgerEntry.columns), removed) VALUES (\(places(for: LedgerEntry.columns)), ?)"
  private static let updateBet =
    "UPDATE bets SET (\(LedgerEntry.columns)) = (\(places(for: LedgerEntry.columns))) WHERE id = ?1"
  private static let insertLeg =
    "INSERT INTO legs (bet, place, \(LedgerLeg.columns)) VALUES (?, ?, \(places(for: LedgerLeg.columns)))"
  private static let selectLegs = "SELECT \(LedgerLeg.columns) FROM legs WHERE bet = ? ORDER BY place"

  private static func places(for columns: String) -> String {
    columns.split(separator: ",").map { _ in "?" }.joined(separator: ", ")
  }

  /// `clause` is made of literals alone; what varies goes in `values`.
  func entries(where clause: String, _ values: [Value] = []) throws(StorageError) -> [LedgerEntry] {
    var entries: [LedgerEntry] = []
    try run("SELECT \(LedgerEntry.columns) FROM bets WHERE \(clause)", values) { row throws(StorageError) in
      guard let entry = LedgerEntry(row, legs: try legs(of: Value(row.integer(0)))) else { throw .damaged }
      entries.append(entry)
    }
    return entries
  }

  func entry(_ id: Int64) throws(StorageError) -> LedgerEntry? {
    try entries(where: "id = ? AND NOT removed", [Value(id)]).first
  }

  /// Under its own id.
  func insert(_ entry: LedgerEntry, isHidden: Bool = false) throws(StorageError) {
    try run(Self.insertBet, entry.values + [Value(isHidden)])
    try insertLegs(of: entry)
  }

  func update(_ entry: LedgerEntry) throws(StorageError) {
    try run(Self.updateBet, entry.values)
    try deleteLegs(of: entry.id)
    try insertLegs(of: entry)
  }

  func delete(_ id: Int64) throws(StorageError) {
    try run("DELETE FROM bets WHERE id = ?", [Value(id)])
    try deleteLegs(of: id)
  }

  /// With what that means for the other bets of its market, and of the one that it was in.
  func save(_ entry: LedgerEntry, over old: LedgerEntry) throws(StorageError) {
    var entry = entry
    if !entry.paysCommission { entry.rebate = 0 }
    try update(entry)
    try net(around: [old, entry].filter(\.paysCommission).map(\.date.time))
  }

  /// Shares out the commission afresh, in the markets of games that start about then.
  func net(around starts: [Instant]) throws(StorageError) {
    let reach = Self.reachOfNetting
    var nettedUntil = Instant.distantPast
    for start in starts.sorted() where start > nettedUntil {
      // Further is read than is written, so that no market that is written has been cut in two.
      let all = try entries(
        where: "NOT removed AND fee > 0 AND date BETWEEN ? AND ? ORDER BY id",
        [start - reach * 2, start + reach * 3].map { Value($0) })
      for (old, new) in zip(all, all.netted)
      where old != new && (start - reach...start + reach * 2).contains(new.date.time) {
        try update(new)
      }
      nettedUntil = start + reach
    }
  }

  private func legs(of bet: Value) throws(StorageError) -> [LedgerLeg] {
    var legs: [LedgerLeg] = []
    try run(Self.selectLegs, [bet]) { row throws(StorageError) in
      guard let leg = LedgerLeg(row) else { throw .damaged }
      legs.append(leg)
    }
    guard legs.contains(where: { $0.game != nil }) else { return legs }
    try run("SELECT place, source, match_id, swapped FROM aliases WHERE bet = ?", [bet]) { row throws(StorageError) in
      guard let place = row.integer(0).map(Int.init), legs.indices.contains(place) else { throw .damaged }
      legs[place].game?.aliases.append(
        .init(source: row.text(1) ?? "", id: MatchID(row.text(2) ?? ""), isSwapped: row.flag(3)))
    }
    return legs
  }

  private func insertLegs(of entry: LedgerEntry) throws(StorageError) {
    for (place, leg) in zip(Int64(0)..., entry.legs) {
      try run(Self.insertLeg, [Value(entry.id), Value(place)] + leg.values)
      for alias in leg.game?.aliases ?? [] {
        try run(
          "INSERT INTO aliases VALUES (?, ?, ?, ?, ?)",
          [Value(entry.id), Value(alias.source), Value(alias.id.description), Value(alias.isSwapped), Value(place)])
      }
    }
  }

  private func deleteLegs(of bet: Int64) throws(StorageError) {
    try run("DELETE FROM legs WHERE bet = ?", [Value(bet)])
    try run("DELETE FROM aliases WHERE bet = ?", [Value(bet)])
  }
}
