import OddsModel

/// Spends a day's polls of one league where they matter. Its times are the system clock's.
///
/// A budget is counted in time: a day has its own length to spend, and each poll costs the flat interval. What is left
/// is released through the rest of the day by each hour's weight, and a poll is due when its cost has been. So the
/// slate may change at any time, and the day still costs no more than at the flat pace.
struct Pacing {
  /// A poll, and what was left of its day's budget after it.
  struct Mark: Equatable {
    var time: Instant
    var allowance: Interval
  }

  private struct Stretch {
    let start, end: Instant
    /// As a multiple of the flat pace.
    var speed: Double
  }

  /// The service refreshes its prices no faster.
  static let shortest = Interval.minutes(1)
  /// How many times the flat pace it goes before a start, at most.
  static let rush = 3.0

  private static let nightSpeed = 1.0 / 3
  private static let rushLasts = Interval.hours(1)
  /// A game keeps the night away for this long before its start, and after it.
  private static let gameIsNear = Interval.hours(3)
  /// The night runs from midnight to this hour, and the budget's day begins there.
  private static let morning = 7
  private static let closingLead = Interval.minutes(1)
  /// A flat interval of more days than this is kept as it is.
  private static let horizon = 7

  var flat: Interval
  var starts: [Instant] = []
  /// The starts of the games with an open bet.
  var bets: [Instant] = []
  var zone = Zone.local

  /// Without the closing polls, for which it only saves.
  func nextPoll(after last: Mark) -> Instant {
    var cost = flat
    var mark = last
    for _ in 0..<Self.horizon {
      for stretch in restOfDay(after: mark) {
        let released = (stretch.end - stretch.start) * stretch.speed
        guard released < cost else { return stretch.start + cost * (1 / stretch.speed) }
        cost = cost - released
      }
      mark = dawn(ofDayAt: day(at: mark.time).upperBound)
    }
    return last.time + flat
  }

  /// A minute before each start of a bet's game, unless a poll has come within the minute before that.
  func closingPolls(after last: Instant) -> [Instant] {
    bets.sorted().map { $0 - Self.closingLead }.reduce(into: []) { polls, time in
      if time - (polls.last ?? last) > Self.shortest { polls.append(time) }
    }
  }

  /// Time without a poll is spent all the same, so that no absence is made up for by a burst.
  func mark(at time: Instant, after last: Mark?) -> Mark {
    let dawn = dawn(ofDayAt: time)
    let since = last.flatMap { (dawn.time...time).contains($0.time) ? $0 : nil } ?? dawn
    let released = restOfDay(after: since).filter { $0.start < time }
      .map { (min($0.end, time) - $0.start) * $0.speed }
    let isClosing = closingPolls(after: last?.time ?? .distantPast).contains {
      ($0 - Self.shortest..<$0 + Self.closingLead).contains(time)
    }
    return Mark(time: time, allowance: released.reduce(since.allowance, -) - (isClosing ? flat : .zero))
  }

  func isNight(at time: Instant) -> Bool {
    CivilTime(time, in: zone).hour < Self.morning
      && !starts.contains { ($0 - Self.gameIsNear..<$0 + Self.gameIsNear).contains(time) }
  }

  private func restOfDay(after mark: Mark) -> [Stretch] {
    let end = day(at: mark.time).upperBound
    let near = Set(starts).filter { (mark.time - Self.gameIsNear...end + Self.gameIsNear).contains($0) }
    let turns = near.flatMap { [$0 - Self.gameIsNear, $0 - Self.rushLasts, $0, $0 + Self.gameIsNear] }
    let inner = (turns + [time(ofHour: 0, onDateOf: end)]).filter { $0 > mark.time && $0 < end }
    let edges = [mark.time] + Set(inner).sorted() + [end]
    var today = self
    today.starts = Array(near)
    let wanted = zip(edges, edges.dropFirst()).map { Stretch(start: $0, end: $1, speed: today.wantedSpeed(at: $0)) }
    let cost = wanted.reduce(0) { $0 + ($1.end - $1.start).seconds * $1.speed }
    let closes = closingPolls(after: mark.time).count { $0 < end }
    let share = min(1, max(0, (mark.allowance - flat * Double(closes)).seconds / cost))
    return wanted.map { Stretch(start: $0.start, end: $0.end, speed: $0.speed * share) }
  }

  private func wantedSpeed(at time: Instant) -> Double {
    guard starts.contains(where: { ($0 - Self.rushLasts..<$0).contains(time) }) else {
      return isNight(at: time) ? Self.nightSpeed : 1
    }
    return min(Self.rush, flat.seconds / Self.shortest.seconds)
  }

  private func dawn(ofDayAt time: Instant) -> Mark {
    let day = day(at: time)
    return Mark(time: day.lowerBound, allowance: day.upperBound - day.lowerBound)
  }

  /// From one morning to the next.
  func day(at time: Instant) -> Range<Instant> {
    let noon = self.time(ofHour: 12, onDateOf: time)
    let mornings = [-24, 0, 24].map { self.time(ofHour: Self.morning, onDateOf: noon + .hours($0)) }
    return (mornings.last { $0 <= time } ?? time)..<(mornings.first { $0 > time } ?? time + .hours(24))
  }

  private func time(ofHour hour: Int, onDateOf time: Instant) -> Instant {
    let date = CivilTime(time, in: zone)
    return CivilTime(year: date.year, month: date.month, day: date.day, hour: hour).instant(in: zone)
  }
}
