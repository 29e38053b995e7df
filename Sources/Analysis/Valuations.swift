import OddsBoard

/// The one cache: what a board's bets are worth by one set of rules. An event only drops what it touches, and nothing
/// is priced until somebody asks.
package final class Valuations {
  private struct Expiry: Comparable {
    let time: Instant
    let slot: Slot

    static func < (a: Expiry, b: Expiry) -> Bool { (a.time, a.slot) < (b.time, b.slot) }
  }

  /// Once this many rows have been priced it starts again, since a vast board is only ever walked through.
  private static let mostRows = 10_000

  package let rules: PricingRules
  private var byRow = BySlot<[Bet: [Valuation]]?>(blank: nil)
  private var rowCount = 0
  private var expiries = Heap<Expiry>()
  /// Each row's entry in `expiries`. Any other is obsolete.
  private var expiryOfRow = BySlot(blank: Instant.distantFuture)

  package init(rules: PricingRules) { self.rules = rules }

  /// When something that was asked for next changes with no event, as a quote goes stale.
  package var nextExpiry: Instant? { expiries.least?.time }

  /// For each change that an event made.
  package func follow(_ change: Change) {
    guard rowCount > 0 else { return }
    switch change.kind {
    case .quoted(let key): byRow[change.slot]?[key.bet.topic] = nil
    case .repriced(let topic?): byRow[change.slot]?[topic] = nil
    case .placed, .removed, .replaced, .trusted, .repriced: byRow[change.slot]?.removeAll()
    case .described, .committed, .relisted: break
    }
  }

  /// Drops what time has overtaken, and tells of it as an event would. The row may since have gone.
  package func expire(at now: Instant) -> [Change] {
    var changes: [Change] = []
    while let due = expiries.least, due.time <= now {
      _ = expiries.popLeast()
      guard expiryOfRow[due.slot] == due.time else { continue }
      expiryOfRow[due.slot] = .distantFuture
      byRow[due.slot]?.removeAll()
      changes.append(Change(.repriced(nil), at: due.slot))
    }
    return changes
  }

  func of(_ topic: Bet, at slot: Slot, on board: Board) -> [Valuation] {
    // Half of an update is neither worth keeping, nor to be mixed with what was kept.
    guard !board[slot].awaitsCommit else { return board.valuations(of: topic, at: slot, by: rules) }
    if let known = byRow[slot]?[topic] {
      assert(known.allSatisfy { $0.expiry > board.now }, "expire(at:) was not called")
      return known
    }
    let valuations = board.valuations(of: topic, at: slot, by: rules)
    let expiry = valuations.reduce(Instant.distantFuture) { min($0, $1.expiry) }
    if byRow[slot] == nil {
      if rowCount == Self.mostRows { (byRow, rowCount) = (BySlot(blank: nil), 0) }
      byRow[slot] = [:]
      rowCount += 1
    }
    byRow[slot]?[topic] = valuations
    if expiry < expiryOfRow[slot] {
      expiryOfRow[slot] = expiry
      expiries.insert(Expiry(time: expiry, slot: slot))
    }
    return valuations
  }
}
