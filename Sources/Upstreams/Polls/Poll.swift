import OddsModel
import Platform
import Wire

/// The replies that make one snapshot. They are either asked for and kept for the other oddstops, or all come from
/// another's poll, so an upstream decodes both in the same way.
package final class Poll: Sendable {
  /// Set where another oddstop made it.
  package let answeredAt: Instant?
  private let kept: Locked<[String: [UInt8]]>

  package init() {
    answeredAt = nil
    kept = Locked([:])
  }

  package init(replaying record: PollRecord) {
    answeredAt = record.answeredAt
    kept = Locked(record.bodies)
  }

  package var bodies: [String: [UInt8]] { kept.withLock { $0 } }

  /// `name` tells the request from the poll's others, and must hold no secret.
  package func reply(
    _ name: String, isolation: isolated (any Actor)? = #isolation,
    to request: () async throws(Failure) -> HTTPResponse
  ) async throws(Failure) -> HTTPResponse {
    guard answeredAt == nil else {
      guard let body = bodies[name] else { throw Failure("the shared poll lacks a reply") }
      return HTTPResponse(status: 200, body: body)
    }
    let response = try await request()
    kept.withLock { $0[name] = response.body }
    return response
  }
}

/// What the oddstops that share a source's polls have in common. It may hold a key, and so is only ever hashed.
package struct Sharing: Sendable {
  package let request: String
  /// What is asked for beside it, to buy more bets.
  package var moreBets: String?
  /// Whose credits are spent.
  package var account: String?
  /// Is told when the venue has turned another oddstop away.
  package var onRefusal: (@Sendable (Failure) -> Void)?

  /// A pane with a proxy or certificates that do not work must not fail the others, so those count too.
  package init(_ address: Address, asking queries: [String] = [], options: SourceOptions) {
    let route = [address.proxy?.text, options.caFile.map(Paths.absolute), options.secret].map { $0 ?? "" }
    request = ([address.text] + queries + route).joined(separator: "\n")
  }
}
