import OddsModel

/// Keeps the lines of any 24 hours within the 250 that ntfy.sh takes from one address. It is stored, by the system
/// clock, so that restarts and other oddstops draw on the same budget.
struct DailyBudget {
  /// 60, and 180 more in a day.
  private(set) var pace = Throttle(burst: 60, pause: .minutes(8))

  init(restedAt: Instant? = nil) { pace.restedAt = restedAt ?? .distantPast }

  /// How long the next line must wait.
  func wait(at wall: Instant) -> Interval { max(.zero, pace(at: wall).dueAt - wall) }

  mutating func spend(at wall: Instant) { pace = pace(at: wall).afterOne(at: wall) }

  /// Spending never makes a wait this long, so the clock has been set back, and nothing is known.
  private func pace(at wall: Instant) -> Throttle { pace.dueAt - wall > pace.pause * 4 ? DailyBudget().pace : pace }
}
