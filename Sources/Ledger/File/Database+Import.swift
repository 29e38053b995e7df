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
  /// Those that the file does not have, and that look like one that has now been added.
  package var doubled: [Int64] = []
}

extension Database {
  /// What is compared of a bet that is there already, so that most need not be read whole.
  private struct Known {
    let id: Int64
    let placed: Instant
    let stake: Double
    let result: String?
    let profit: Double?
    let isRemoved: Bool
  }

  /// Each bet is known by its reference. One that has an id of its own keeps it, where that is free.
  func merge(_ entries: [LedgerEntry]) throws(StorageError) -> ImportTally {
    var known: [String: Known] = [:]
    try run("SELECT reference, id, placed, stake, result, profit, removed FROM bets WHERE id > 0") {
      row throws(StorageError) in
      guard let reference = row.text(0), let id = row.integer(1), let placed = row.instant(2) else { throw .damaged }
      known[reference] = Known(
        id: id, placed: placed, stake: row.real(3) ?? 0, result: row.text(4), profit: row.real(5),
        isRemoved: row.flag(6))
    }
    var taken = Set(known.values.map(\.id))
    let step = try nextStep()
    var (tally, next, added) = (ImportTally(), try nextID(), [LedgerEntry]())
    for var entry in entries {
      guard let old = known.removeValue(forKey: entry.reference) else {
        if entry.id <= 0 || taken.contains(entry.id) { entry.id = next }
        next = max(next, entry.id + 1)
        taken.insert(entry.id)
        try insert(entry)
        try remember(.importing, of: entry.id, as: step)
        added.append(entry)
        continue
      }
      if old.isRemoved {
        tally.removed += 1
      } else if entry.result == .open
        || (entry.result.rawValue, entry.profit?.cents ?? old.profit) == (old.result, old.profit)
      {
        tally.known += 1
      } else if try settle(old.id, by: entry, as: step) {
        tally.settled += 1
      } else {
        tally.disputed.append(old.id)
      }
    }
    (tally.added, tally.doubled) = (added.count, try doubles(of: added, among: known.values.filter { !$0.isRemoved }))
    return tally
  }

  /// A bet may have been noted by hand as well, or imported under other columns or words.
  private func doubles(of added: [LedgerEntry], among others: [Known]) throws(StorageError) -> [Int64] {
    guard !others.isEmpty else { return [] }
    let byStake = Dictionary(grouping: added, by: \.stake.cents).mapValues { $0.sorted { $0.placed < $1.placed } }
    var ids: [Int64] = []
    for other in others {
      let alike = byStake[other.stake] ?? []
      let near = alike[alike.partitionPoint { $0.placed > other.placed - .hours(24) }...].prefix(100).prefix {
        $0.placed < other.placed + .hours(24)
      }
      if !near.isEmpty, let old = try entry(other.id), near.contains(where: old.looksLike) { ids.append(old.id) }
    }
    return ids.sorted()
  }

  /// The book's word goes before a result that oddstop worked out, as it may have been cashed out.
  /// Returns false where the user, or an earlier file, has settled it.
  private func settle(_ id: Int64, by new: LedgerEntry, as step: Int64) throws(StorageError) -> Bool {
    guard let old = try entry(id), old.statedResult == nil, old.single?.isSettledByUser != true else { return false }
    var entry = old
    // Oddstop's own score would otherwise go on correcting it.
    if !entry.isParlay { entry.legs[0].settle(as: new.result, remark: nil) }
    if !entry.isParlay, entry.legs[0].close == nil { entry.legs[0].close = new.single?.close }
    entry.state(new.result, profit: new.profit)
    try remember(.importing, replacing: old, as: step)
    try save(entry, over: old)
    return true
  }
}

extension LedgerEntry {
  /// For two of one stake and one day.
  fileprivate func looksLike(_ other: LedgerEntry) -> Bool {
    guard !isPractice, let odds = paidOdds, let theirs = other.paidOdds, (odds - theirs).magnitude < 0.011 else {
      return false
    }
    return isNotedHere ? book == other.book || other.book == .unnamed : placed == other.placed
  }
}
