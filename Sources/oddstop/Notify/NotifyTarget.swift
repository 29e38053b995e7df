import OddsModel
import Platform
import Wire

/// Where `--notify` sends. Whoever knows the URL can read the alerts, so no message holds any part of it.
enum NotifyTarget: Sendable {
  case desktop
  case url(Address)

  static let variable = "ODDSTOP_NOTIFY"

  init(_ text: String) throws(Mistake) {
    self =
      text == "desktop" ? .desktop : .url(try Option.address(text, schemes: ["http", "https"], or: "desktop, or "))
  }

  static func fromEnvironment() throws(Mistake) -> NotifyTarget? {
    guard let text = environment(variable) else { return nil }
    do { return try NotifyTarget(text.trimmed) } catch { throw Mistake("\(variable): \(error)") }
  }
}
