import Platform

/// A date and a time of day in no particular zone.
public struct CivilTime: Equatable, Sendable {
  public var year, month, day: Int
  public var hour = 0, minute = 0, second = 0, microsecond = 0

  public init(year: Int, month: Int, day: Int, hour: Int = 0, minute: Int = 0, second: Int = 0) {
    self.year = year
    self.month = month
    self.day = day
    self.hour = hour
    self.minute = minute
    self.second = second
  }

  public init(_ instant: Instant, in zone: Zone = .utc) {
    let local = instant.microseconds + zone.offset(at: instant).microseconds
    let dayLength = 86_400_000_000
    let timeOfDay = (Int(local) % dayLength + dayLength) % dayLength
    let date = calendarDate(dayNumber: (Int(local) - timeOfDay) / dayLength)
    let seconds = timeOfDay / 1_000_000
    self.init(year: date.year, month: date.month, day: date.day)
    hour = seconds / 3600
    minute = seconds / 60 % 60
    second = seconds % 60
    microsecond = timeOfDay % 1_000_000
  }

  public static let monthNames = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
  public static let weekdayNames = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]

  public var isValid: Bool {
    (1800...9998).contains(year) && (1...12).contains(month) && day >= 1
      && day <= Self.length(ofMonth: month, year: year)
      && (0..<24).contains(hour) && (0..<60).contains(minute) && (0...60).contains(second)
  }

  /// Days since 1970-01-01. Not by `timegm`, which takes five times as long, for every quote that has a time.
  public var dayNumber: Int {
    // In a year that starts in March the leap day comes last, and every five months have 153 days.
    let years = month > 2 ? year : year - 1
    let months = (month + 9) % 12
    let leapDays = years / 4 - years / 100 + years / 400
    let daysBefore1970 = 719_468
    return years * 365 + leapDays + (months * 153 + 2) / 5 + day - 1 - daysBefore1970
  }

  /// Sunday is 0.
  public var weekday: Int { ((dayNumber + 4) % 7 + 7) % 7 }
  public var clockText: String { "\(hour.padded(2)):\(minute.padded(2))" }
  public var secondsText: String { "\(clockText):\(second.padded(2))" }
  public var dateText: String { "\(year.padded(4))-\(month.padded(2))-\(day.padded(2))" }

  public func instant(in zone: Zone) -> Instant {
    let seconds = dayNumber * 86400 + hour * 3600 + minute * 60 + second
    let asUTC = Instant(microseconds: Int64(seconds * 1_000_000 + microsecond))
    // The offset depends on the answer; a second look settles it on either side of a clock change.
    return asUTC - zone.offset(at: asUTC - zone.offset(at: asUTC))
  }

  private static func length(ofMonth month: Int, year: Int) -> Int {
    switch month {
    case 2: year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28
    case 4, 6, 9, 11: 30
    default: 31
    }
  }
}

/// The rule that turns an instant into a time of day.
public enum Zone: Equatable, Sendable {
  case fixed(Interval)
  case local
  /// By its name in the system's zone data.
  case region(String)

  public static let utc = Zone.fixed(.zero)
  public static let britain = Zone.region("Europe/London")
  public static let newYork = Zone.region("America/New_York")

  public func name(at instant: Instant) -> String {
    self == .local ? localZone(atSecond: Int(instant.microseconds / 1_000_000)).name : self == .utc ? "UTC" : ""
  }

  func offset(at instant: Instant) -> Interval {
    let second = Int(instant.microseconds / 1_000_000)
    return switch self {
    case .fixed(let offset): offset
    case .local: .seconds(Double(localZone(atSecond: second).offset))
    case .region(let name): .seconds(Double(zoneOffset(in: name, atSecond: second)))
    }
  }
}
