import OddsModel
import Platform
import Wire

/// Where `--notify` sends. Whoever knows the URL can read the alerts, so no message holds any part of it.
enum NotifyTarget: Sendable {
  case desktop
  case url(Address)

  static let variable = "ODDSTOP_NOTIFY"

  init(_ text: String) throws(Mistake) {
    guard text != "desktop" else {
      self = .desktop
      return
    }
    do { try Address.requireParser() } catch { throw Mistake(error.description) }
    guard let address = Address(text), ["http", "https"].contains(address.scheme) else {
      throw Mistake("must be desktop, or a URL that starts with http:// or https://")
    }
    self = .url(address)
  }

  static func fromEnvironment() throws(Mistake) -> NotifyTarget? {
    guard let text = environment(variable) else { return nil }
    do { return try NotifyTarget(text.trimmed) } catch { throw Mistake("\(variable): \(error)") }
  }
}
