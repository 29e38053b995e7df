import OddsModel

/// When a game begins, as well as its source knows.
struct Start: Sendable {
  /// Since 1970. For a bare date, midnight UTC on that date.
  private let minute: Int
  private let isDateOnly: Bool

  private static let hour = 60
  private static let day = 24 * hour
  /// Two games this near may be taken for each other.
  private static let reach = 9 * hour
  /// From midnight UTC, the times that are on that date somewhere.
  private static let anyLocalDay = -2 * hour..<32 * hour

  init(_ instant: Instant, isDateOnly: Bool) {
    let minute = Int(instant.microseconds / 60_000_000)
    // A bare date is held as a local noon, which in New Zealand's summer is an hour before the UTC day.
    self.minute = isDateOnly ? Self.dayNumber(of: minute + Self.hour) * Self.day : minute
    self.isDateOnly = isDateOnly
  }

  private static func dayNumber(of minute: Int) -> Int { (minute < 0 ? minute - day + 1 : minute) / day }

  /// Two starts that have an `Agreement` have one of these in common.
  var days: ClosedRange<Int> {
    let span = isDateOnly ? Self.anyLocalDay : -Self.reach / 2..<Self.reach / 2 + 1
    // Days turn at 08:00 UTC, when few games begin.
    let origin = minute - 8 * Self.hour
    return Self.dayNumber(of: origin + span.lowerBound)...Self.dayNumber(of: origin + span.upperBound - 1)
  }

  enum Agreement: Comparable, Sendable {
    /// Too far apart to link, but near enough to raise a doubt about another.
    case distant
    /// Some hours apart, in a sport without rematches.
    case loose
    /// One has only a date, and the other is on it.
    case sameDay
    case near
    case exact
  }

  func agreement(with other: Start, in competition: Competition) -> Agreement? {
    let gap = other.minute - minute
    if isDateOnly, other.isDateOnly { return gap == 0 ? .sameDay : nil }
    if isDateOnly || other.isDateOnly {
      return Self.localDay(in: competition).contains(isDateOnly ? gap : -gap) ? .sameDay : nil
    }
    let isBrief = competition.sport == .tableTennis || competition.sport == .esports
    switch abs(gap) {
    case ...(isBrief ? 5 : 15): return .exact
    case ...(2 * Self.hour): return isBrief ? .distant : .near
    case ...Self.reach: return competition.hasRematches ? .distant : .loose
    default: return nil
    }
  }

  /// Where sides may meet on consecutive days, it is 24 hours long, so that no time falls on two dates.
  private static func localDay(in competition: Competition) -> Range<Int> {
    switch competition.sport {
    case .soccer, .tennis, .americanFootball, .rugby, .fighting: anyLocalDay
    default: competition.isNorthAmerican ? 8 * hour..<32 * hour : 4 * hour..<28 * hour
    }
  }
}
