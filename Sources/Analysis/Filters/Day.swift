import OddsModel

/// A local day that a filter names, by its date or as so many days from today.
struct Day: Equatable, Sendable {
  fileprivate static let fromToday = ["yesterday": -1, "today": 0, "tomorrow": 1]

  private let number: Int
  private let daysFromToday: Int?

  init(_ text: String, now: Instant) throws(Mistake) {
    daysFromToday = Self.fromToday[text.lowercased()]
    number = Self.number(of: try Instant(noonOfDay: text, now: now))
  }

  /// With `now`, today moves on at midnight. Without it, it is the day on which the filter was typed.
  func holds(_ instant: Instant, at now: Instant?) -> Bool {
    guard let now, let daysFromToday else { return Self.number(of: instant) == number }
    return Self.number(of: instant) == Self.number(of: now) + daysFromToday
  }

  static func number(of instant: Instant) -> Int { CivilTime(instant, in: .local).dayNumber }
}

extension Instant {
  /// From what follows `day:`.
  package init(noonOfDay text: String, now: Instant) throws(Mistake) {
    let today = Instant(iso: CivilTime(now, in: .local).dateText + "T12:00") ?? now
    let near = Day.fromToday[text.lowercased()].map { today + .hours(24 * Double($0)) }
    guard let noon = near ?? (text.count == 10 ? Instant(iso: text + "T12:00") : nil) else {
      throw Mistake("\(text.quoted) is not a day; write day:today or day:2030-05-04")
    }
    self = noon
  }
}
