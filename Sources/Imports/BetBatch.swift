import Ledger

/// Bets with one of each reference. Exports of different days overlap, and may have been joined.
package struct BetBatch {
  package enum Meeting { case new, again, disputed }

  package private(set) var entries: [LedgerEntry] = []
  private var places: [String: Int] = [:]

  package init() {}

  /// A settled bet takes the place of its open self. Of two that are settled, the first stays.
  package mutating func add(_ entry: LedgerEntry) -> Meeting {
    guard let place = places[entry.reference] else {
      places[entry.reference] = entries.count
      entries.append(entry)
      return .new
    }
    if entries[place].result == .open { entries[place] = entry }
    let agrees = entry.result == .open || (entry.result, entry.profit) == (entries[place].result, entries[place].profit)
    return agrees ? .again : .disputed
  }
}
