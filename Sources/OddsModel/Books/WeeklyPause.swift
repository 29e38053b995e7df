/// Hours of each week in which a book takes no bets, though its prices stay on show.
public enum WeeklyPause: Sendable {
  case kalshi

  /// Sunday is 0.
  private var weekday: Int { 4 }
  /// In New York.
  private var hours: Range<Int> { 3..<5 }

  public func holds(at time: Instant) -> Bool { next(from: time)?.contains(time) == true }

  /// Also lowers `expiry` to the time at which the answer changes.
  public func holds(at time: Instant, expiry: inout Instant) -> Bool {
    guard let pause = next(from: time) else { return false }
    expiry = min(expiry, pause.contains(time) ? pause.upperBound : pause.lowerBound)
    return pause.contains(time)
  }

  /// The one under way, or else the next. Nil on a board that has no time.
  private func next(from time: Instant) -> Range<Instant>? {
    guard time > .distantPast, time < .distantFuture else { return nil }
    let days = (weekday - CivilTime(time).weekday + 7) % 7
    let pause = pause(on: CivilTime(time + .hours(Double(24 * days))))
    return time < pause.upperBound ? pause : self.pause(on: CivilTime(pause.lowerBound + .hours(24 * 7)))
  }

  private func pause(on date: CivilTime) -> Range<Instant> {
    let start = CivilTime(year: date.year, month: date.month, day: date.day, hour: hours.lowerBound)
      .instant(in: .newYork)
    return start..<start + .hours(Double(hours.count))
  }
}
