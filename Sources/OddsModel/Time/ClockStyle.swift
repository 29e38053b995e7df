import Platform

/// How the time of day is written.
public enum ClockStyle: String, CaseIterable, Sendable {
  case twelveHour = "12"
  case twentyFourHour = "24"

  private static let twelveHourLocales = ["en_US", "es_US", "en_CA", "en_AU", "en_NZ", "en_IN", "en_PH"]

  /// By the locale's name, since over ssh it is often named and not installed.
  public static var local: ClockStyle {
    let name = environment("LC_ALL") ?? environment("LC_TIME") ?? environment("LANG") ?? ""
    return twelveHourLocales.contains(where: name.hasPrefix) ? .twelveHour : .twentyFourHour
  }

  /// "13:05" or "1:05p".
  public func text(_ time: CivilTime, withSeconds: Bool = false) -> String {
    let digits = withSeconds ? time.secondsText : time.clockText
    guard self == .twelveHour else { return digits }
    return "\((time.hour + 11) % 12 + 1)\(digits.dropFirst(2))\(time.hour < 12 ? "a" : "p")"
  }
}
