import OddsModel

/// Tells when what the feeds bring is a backlog: from the end of a sleep until they have caught up.
struct SleepWatch: Sendable {
  private static let shortest = Interval.seconds(2)
  private static let longest = Interval.seconds(30)
  /// A feed that is still behind fills its batches.
  private static let fullBatch = 256

  /// Nil outside a backlog.
  private(set) var deadline: Instant?
  private var wokeAt = Instant.distantPast
  private var sleeps: Int

  init(sleeps: Int) { self.sleeps = sleeps }

  func hasMissed(_ sleeps: Int) -> Bool { sleeps != self.sleeps }

  /// Returns whether a batch of this size that comes now is part of a backlog.
  mutating func isBacklog(batchSize: Int, sleeps: Int, at now: Instant) -> Bool {
    if exchange(&self.sleeps, with: sleeps) != sleeps {
      wokeAt = now
      deadline = now + Self.shortest
    }
    if let end = deadline, batchSize >= Self.fullBatch {
      deadline = min(max(end, now + .seconds(1)), wokeAt + Self.longest)
    }
    if deadline ?? now <= now { deadline = nil }
    return deadline != nil
  }
}
