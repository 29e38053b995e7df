import OddsModel
import TerminalKit

/// Writes start times as briefly as the reader's own date allows.
struct Calendar: Equatable {
  let zone: Zone
  private let clock: ClockStyle
  private let today: CivilTime

  init(now: Instant, options: ViewOptions) {
    (zone, clock) = (options.zone, options.clock)
    let time = CivilTime(now, in: zone)
    today = CivilTime(year: time.year, month: time.month, day: time.day)
  }

  var zoneName: String { zone.name(at: today.instant(in: zone) + .hours(12)) }
  var nextMidnight: Instant { CivilTime(today.instant(in: .utc) + .hours(24)).instant(in: zone) }

  /// "19:45", "Sat 12:30", "04 Jul 13:00" or "04 Jul 25 13:00".
  func text(for fixture: Fixture) -> String {
    let settles = fixture.field?.settles
    return text(for: settles ?? fixture.start, isDateOnly: fixture.isDateOnly || settles != nil)
  }

  func text(for instant: Instant, isDateOnly: Bool) -> String {
    let time = CivilTime(instant, in: zone)
    let days = time.dayNumber - today.dayNumber
    let date =
      "\(time.day.padded(2)) \(CivilTime.monthNames[time.month - 1])"
      + (time.year == today.year ? "" : " \((time.year % 100).padded(2))")
    guard !isDateOnly else { return date }
    return (days == 0 ? "" : (1...6).contains(days) ? CivilTime.weekdayNames[time.weekday] + " " : date + " ")
      + clock.text(time)
  }

  /// "Sun 28 Dec", with its year where that is another.
  func day(of fixture: Fixture) -> String {
    let time = CivilTime(fixture.start, in: zone)
    return "\(CivilTime.weekdayNames[time.weekday]) \(time.day) \(CivilTime.monthNames[time.month - 1])"
      + (time.year == today.year ? "" : " '\((time.year % 100).padded(2))")
  }

  /// "22 Jun 2027".
  func date(at instant: Instant) -> String {
    let day = CivilTime(instant, in: zone)
    return "\(day.day) \(CivilTime.monthNames[day.month - 1]) \(day.year)"
  }

  func time(of fixture: Fixture) -> String { fixture.isDateOnly ? "" : time(at: fixture.start) }

  func time(at instant: Instant, withSeconds: Bool = false) -> String {
    clock.text(CivilTime(instant, in: zone), withSeconds: withSeconds)
  }

  func isToday(_ instant: Instant) -> Bool { CivilTime(instant, in: zone).dayNumber == today.dayNumber }

  /// "Sun 28 Dec 19:45".
  func moment(at instant: Instant, withSeconds: Bool = false) -> String {
    let day = CivilTime(instant, in: zone)
    return "\(CivilTime.weekdayNames[day.weekday]) \(day.day.padded(2)) \(CivilTime.monthNames[day.month - 1]) "
      + time(at: instant, withSeconds: withSeconds)
  }

  /// For a list of bets.
  func state(of fixture: Fixture) -> Text {
    fixture.status == .live ? Text("● live", Style(.green)) : Text(text(for: fixture), .faint)
  }

  /// A match of about today shows its state in place of its start; an older one keeps its date.
  func showsState(of fixture: Fixture) -> Bool {
    fixture.status == .live
      || fixture.status == .finished
        && (-1...0).contains(CivilTime(fixture.start, in: zone).dayNumber - today.dayNumber)
  }
}
