import OddsCore
import Platform
import Wire

/// Where `--notify` sends. Whoever knows the URL can read the alerts, so no message holds any part of it.
enum NotifyTarget: Sendable {
  case desktop
  case url(Address)

  static let variable = "ODDSTOP_NOTIFY"

  init(_ text: String) throws(Mistake) {
    if text == "desktop" {
      self = .desktop
    } else if let address = Address(text), ["http", "https"].contains(address.scheme) {
      self = .url(address)
    } else {
      throw Mistake("must be desktop, or a URL that starts with http:// or https://")
    }
  }

  static func fromEnvironment() throws(Mistake) -> NotifyTarget? {
    guard let text = environment(variable) else { return nil }
    do { return try NotifyTarget(text.trimmed) } catch { throw Mistake("\(variable): \(error)") }
  }
}
