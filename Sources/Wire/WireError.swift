/// Why a request or a socket failed, in words that never hold its URL.
package struct WireError: Error, Equatable, Sendable {
  package let reason: String
  /// The HTTP status with which a socket was refused.
  package var status: Int?

  package init(_ reason: String, status: Int? = nil) {
    self.reason = reason
    self.status = status
  }
}
