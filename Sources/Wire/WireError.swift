/// Why a request, a socket or a key failed, in words that never hold its URL.
package struct WireError: Error, Equatable, Sendable {
  package let reason: String
  /// The HTTP status with which a socket was refused.
  package var status: Int?
  /// The Date header of that refusal.
  package var date: String?

  package init(_ reason: String, status: Int? = nil) {
    self.reason = reason
    self.status = status
  }
}
