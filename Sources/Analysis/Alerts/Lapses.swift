import OddsBoard

/// Since when each rule has been false on each row that other oddstops may see too.
struct Lapses: Sendable {
  private var rows: [Slot: [String: Sighting]] = [:]

  subscript(rule: String, slot: Slot) -> Sighting? { rows[slot]?[rule] }

  /// Returns the firing that it would be, where the rule holds.
  mutating func note(_ rule: @autoclosure () -> String, holds: Bool, at slot: Slot, on board: Board) -> Firing? {
    let inSight = board.sharedKeys(at: slot).count
    guard inSight > 0 else { return nil }
    let rule = rule()
    var sighting: Sighting { Sighting(of: board.sharedMatches(at: slot), at: board.now) }
    if holds { return Firing(rule: rule, sighting: sighting, lapse: rows[slot]?.removeValue(forKey: rule)) }
    // With one more source in the row, it is false on more evidence.
    if inSight > self[rule, slot]?.matches.count ?? 0, !board.hasOfflineRelayedBook(at: slot) {
      rows[slot, default: [:]][rule] = sighting
    }
    return nil
  }

  mutating func forget(_ slot: Slot) { rows[slot] = nil }
}

extension Board {
  /// A source that is down is left out of a sighting, but one behind a relay has no name to leave out.
  fileprivate func hasOfflineRelayedBook(at slot: Slot) -> Bool {
    self[slot].keys.allSatisfy { sources[$0.source].health.isUp } && !offlineBooks(at: slot).isEmpty
  }
}
