import OddsModel
import Storage

/// What an import did with the bets that it was given.
package struct ImportTally: Equatable, Sendable {
  package var added = 0
  package var settled = 0
  package var known = 0
  /// The user has removed them, so they stay out.
  package var removed = 0
  /// Those that the user, or an earlier file, settled in another way. They are left as they are.
  package var disputed: [Int64] = []
  /// Those that were noted by hand, and look like one that has now been added.
  package var doubled: [Int64] = []
}

extension Database {
  /// Each bet is known by its reference. One that has an id of its own keeps it, where that is free.
  func merge(_ entries: [LedgerEntry]) throws(StorageError) -> ImportTally {
    var (ids, taken) = ([String: Int64](), Set<Int64>())
    try run("SELECT reference, id FROM bets WHERE id > 0") { row in
      guard let reference = row.text(0), let id = row.integer(1) else { return }
      ids[reference] = id
      taken.insert(id)
    }
    let noted = Dictionary(
      grouping: try self.entries(where: "NOT removed AND NOT practice AND reference LIKE '%@%'"), by: \.stake)
    let step = try nextStep()
    var (tally, next) = (ImportTally(), try nextID())
    for var entry in entries {
      if let id = ids[entry.reference] {
        try bringUpToDate(id, by: entry, as: step, counting: &tally)
        continue
      }
      if entry.id <= 0 || taken.contains(entry.id) { entry.id = next }
      next = max(next, entry.id + 1)
      taken.insert(entry.id)
      try insert(entry)
      try remember(.importing, of: entry.id, as: step)
      tally.added += 1
      tally.doubled += noted[entry.stake]?.filter(entry.looksLike).map(\.id) ?? []
    }
    tally.doubled = Set(tally.doubled).sorted()
    return tally
  }

  /// The book's word goes before a result that oddstop worked out, as it may have been cashed out.
  private func bringUpToDate(_ id: Int64, by new: LedgerEntry, as step: Int64, counting tally: inout ImportTally)
    throws(StorageError)
  {
    guard let old = try entry(id) else {
      tally.removed += 1
      return
    }
    guard new.result != .open,
      new.result != old.result || new.profit ?? old.profit != old.profit
    else {
      tally.known += 1
      return
    }
    guard old.statedResult == nil, old.single?.isSettledByUser != true else { return tally.disputed.append(id) }
    var entry = old
    // Oddstop's own score would otherwise go on correcting it.
    if !entry.isParlay { entry.legs[0].settle(as: new.result, remark: nil) }
    if !entry.isParlay, entry.legs[0].close == nil { entry.legs[0].close = new.single?.close }
    entry.state(new.result, profit: new.profit)
    try remember(.importing, replacing: old, as: step)
    try save(entry, over: old)
    tally.settled += 1
  }
}

extension LedgerEntry {
  /// For two of one stake.
  fileprivate func looksLike(_ other: LedgerEntry) -> Bool {
    guard let odds = paidOdds, let theirs = other.paidOdds else { return false }
    return book == other.book && (odds - theirs).magnitude < 0.011 && (placed - other.placed).seconds.magnitude < 86400
  }
}
