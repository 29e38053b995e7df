import OddsModel
import Wire

/// What a socket shows at each dial to be let in.
package struct Credentials: Sendable {
  /// A date is in whole seconds, and takes time to come.
  private static let clockSlack = Interval.seconds(5)

  private let name: String
  let headers: @Sendable (Address, _ time: Instant) throws(WireError) -> [String: String]

  /// `name` tells the user which key it is.
  package init(
    named name: String, headers: @escaping @Sendable (Address, _ time: Instant) throws(WireError) -> [String: String]
  ) {
    self.name = name
    self.headers = headers
  }

  /// Nil unless they are what was refused. A signature holds its time, so a wrong clock spoils a good key.
  func refusal(in error: WireError, at now: Instant) -> Failure? {
    guard let status = error.status, status == 401 || status == 403 else { return nil }
    let lead = error.date.flatMap { Instant(written: $0) }.map { now - $0 } ?? .zero
    let skew = max(lead, .zero - lead)
    guard skew > Self.clockSlack else { return .ofSocket("the key was refused (HTTP \(status)); check \(name)") }
    return .ofSocket("the clock is \(skew.brief) \(lead > .zero ? "fast" : "slow"), too far out to sign; set it")
  }
}

extension Failure {
  /// Another dial would only be refused again, but polls would not.
  package static func ofSocket(_ cause: String) -> Failure { Failure(cause, isFinal: true, scope: .socket) }
}
