/// A length of time in whole microseconds. `Duration` is 128 bits wide, which is too heavy for every quote.
public struct Interval: Hashable, Comparable, Sendable {
  public var microseconds: Int64

  public init(microseconds: Int64) { self.microseconds = microseconds }

  public static let zero = Interval(microseconds: 0)

  /// Clamped to a thousand years, so that no sum of an instant and an interval overflows.
  public static func seconds(_ seconds: Double) -> Interval {
    Interval(microseconds: seconds.isNaN ? 0 : Int64((min(max(seconds, -3e10), 3e10) * 1e6).rounded()))
  }

  public static func milliseconds(_ count: Double) -> Interval { .seconds(count / 1000) }
  public static func minutes(_ count: Double) -> Interval { .seconds(count * 60) }
  public static func hours(_ count: Double) -> Interval { .seconds(count * 3600) }

  public var seconds: Double { Double(microseconds) / 1e6 }

  /// The largest whole unit, as in "42s", "7m", "3h" or "5d".
  public var brief: String {
    let whole = max(0, microseconds) / 1_000_000
    switch whole {
    case ..<100: return "\(whole)s"
    case ..<6000: return "\(whole / 60)m"
    case ..<172_800: return "\(whole / 3600)h"
    default: return "\(whole / 86400)d"
    }
  }

  public static func < (a: Interval, b: Interval) -> Bool { a.microseconds < b.microseconds }
  public static func + (a: Interval, b: Interval) -> Interval {
    Interval(microseconds: a.microseconds + b.microseconds)
  }
  public static func - (a: Interval, b: Interval) -> Interval {
    Interval(microseconds: a.microseconds - b.microseconds)
  }
  public static func * (interval: Interval, factor: Double) -> Interval { .seconds(interval.seconds * factor) }
}

/// A moment, in microseconds since 1970 UTC.
public struct Instant: Hashable, Comparable, Sendable {
  public var microseconds: Int64

  public init(microseconds: Int64) { self.microseconds = microseconds }

  /// Seconds since 1970, or milliseconds where the number is too large to be seconds.
  public init?(epoch number: Double) {
    guard number >= 0, number < 2.5e14 else { return nil }
    microseconds = Int64((number * (number < 1e11 ? 1e6 : 1e3)).rounded())
  }

  /// Before and after every date that can be read, with room left for arithmetic.
  public static let distantPast = Instant(microseconds: -(1 << 60))
  public static let distantFuture = Instant(microseconds: 1 << 60)

  /// The distant past and future stay where they are.
  public mutating func move(by step: Interval) {
    if self != .distantPast, self != .distantFuture { self = self + step }
  }

  public static func < (a: Instant, b: Instant) -> Bool { a.microseconds < b.microseconds }
  public static func + (a: Instant, b: Interval) -> Instant { Instant(microseconds: a.microseconds + b.microseconds) }
  public static func - (a: Instant, b: Interval) -> Instant { Instant(microseconds: a.microseconds - b.microseconds) }
  public static func - (a: Instant, b: Instant) -> Interval { Interval(microseconds: a.microseconds - b.microseconds) }
}
