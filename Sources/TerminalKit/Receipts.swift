/// Tells how far behind a terminal is. The kernel and ssh queue many seconds of output before a write blocks, so now
/// and then we ask for a status report, which is answered only when all that came before it has been shown.
/// Times are in microseconds.
struct Receipts {
  private static let rowsPerProbe = 12
  private static let slow: Int64 = 250_000
  /// An answer this late is taken as lost.
  private static let lost: Int64 = 10_000_000

  var unprobedRows = 0
  private var askedAt: Int64?
  /// Nil for a terminal that has never answered, which is never held to be behind.
  private var lastDelay: Int64?

  private var isSlow: Bool { lastDelay ?? 0 > Self.slow }

  func isBehind(at now: Int64) -> Bool {
    guard let askedAt, lastDelay != nil, now - askedAt < Self.lost else { return false }
    return isSlow || now - askedAt > Self.slow
  }

  func isAwaited(at now: Int64) -> Bool {
    askedAt.map { now - $0 < (lastDelay == nil ? Self.slow : Self.lost) } ?? false
  }

  mutating func shouldProbe(at now: Int64) -> Bool {
    if let askedAt, lastDelay != nil, now - askedAt >= Self.lost { (self.askedAt, lastDelay) = (nil, nil) }
    guard askedAt == nil, unprobedRows >= (isSlow ? 1 : Self.rowsPerProbe) else { return false }
    (askedAt, unprobedRows) = (now, 0)
    return true
  }

  mutating func receive(at now: Int64) { if let askedAt = askedAt.take() { lastDelay = now - askedAt } }
}
