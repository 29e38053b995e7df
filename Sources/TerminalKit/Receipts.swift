/// Tells how far behind a terminal is. The kernel and ssh queue many seconds of output before a write blocks, so now
/// and then we ask for a status report, which is answered only when all that came before it has been shown.
/// Times are in microseconds.
struct Receipts {
  private static let rowsPerProbe = 12
  private static let slow: Int64 = 250_000

  /// The first probe goes ahead of any frame, to learn early whether this terminal answers at all.
  var unprobedRows = rowsPerProbe
  private var askedAt: Int64?
  /// Nil for a terminal that has never answered, which is never held to be behind.
  private var lastDelay: Int64?

  private var isSlow: Bool { lastDelay ?? 0 > Self.slow }

  /// Past this an answer may be lost, and the screen must not freeze for want of it.
  private var patience: Int64 { lastDelay == nil ? Self.slow : isSlow ? 30_000_000 : 3_000_000 }

  func isBehind(at now: Int64) -> Bool {
    guard let askedAt, lastDelay != nil, isAwaited(at: now) else { return false }
    return isSlow || now - askedAt > Self.slow
  }

  func isAwaited(at now: Int64) -> Bool {
    askedAt.map { now - $0 < patience } ?? false
  }

  mutating func shouldProbe(at now: Int64) -> Bool {
    guard askedAt == nil, unprobedRows >= (isSlow ? 1 : Self.rowsPerProbe) else { return false }
    askedAt = now
    unprobedRows = 0
    return true
  }

  /// The answer may have been thrown away with other input.
  mutating func stopWaiting() { askedAt = nil }

  mutating func receive(at now: Int64) { if let askedAt = askedAt.take() { lastDelay = now - askedAt } }
}
