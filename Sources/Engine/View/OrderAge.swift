import Analysis

/// When a tab's order was built, and for what. It may be a second behind the board, so that rows hold still.
struct OrderAge {
  private static let rebuildInterval = Interval.seconds(1)

  private var query: Query?
  private var builtAt = Instant.distantPast
  private var isStale = true

  var dueAt: Instant? { isStale ? builtAt + Self.rebuildInterval : nil }

  func isDue(at now: Instant) -> Bool { dueAt ?? .distantFuture <= now }

  /// Returns whether it is another than the last.
  mutating func take(_ new: Query) -> Bool { exchange(&query, with: new) != new }

  mutating func noteChange() { isStale = true }
  mutating func noteRebuild(at now: Instant) { (builtAt, isStale) = (now, false) }
}
