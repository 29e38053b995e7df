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

  /// A secret, but for the desktop.
  var text: String { if case .url(let address) = self { address.text } else { "desktop" } }

  static func fromEnvironment() throws(Mistake) -> NotifyTarget? {
    guard let text = environment(variable) else { return nil }
    do { return try NotifyTarget(text.trimmed) } catch { throw Mistake("\(variable): \(error)") }
  }
}
