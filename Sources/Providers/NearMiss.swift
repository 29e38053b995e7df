import OddsModel
import Upstreams

/// A league that is spelt almost like one of the table. It may well be a key of the provider's own, as "shl" is beside
/// "nhl", so it is asked for, and the hint is given only when that comes to nothing.
struct NearMiss<Wrapped: Upstream>: Upstream {
  let upstream: Wrapped
  let hint: String

  var source: Source { upstream.source }
  var plan: ConnectionPlan { upstream.plan }
  var identity: String { upstream.identity }

  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    var snapshot: Snapshot
    do { snapshot = try await upstream.load(poll) } catch { throw hinting(error) }
    if snapshot.decoded.events.isEmpty { snapshot.note = "no games; \(hint)" }
    return snapshot
  }

  func listen(_ deliver: Delivery) async -> Failure {
    hinting(await upstream.listen(deliver))
  }

  func loadMoreBets(for match: MatchID, in poll: Poll) async throws(Failure) -> Snapshot {
    try await upstream.loadMoreBets(for: match, in: poll)
  }

  func ping() async { await upstream.ping() }
  func focus(on matches: [MatchID]) async { await upstream.focus(on: matches) }
  func close() async { await upstream.close() }

  private func hinting(_ failure: Failure) -> Failure {
    failure.isFinal && failure.scope != .socket
      ? Failure("\(failure.cause); \(hint)", isFinal: true, scope: failure.scope) : failure
  }
}

extension NearMiss: Scorekeeper where Wrapped: Scorekeeper {
  var listsWholeDays: Bool { upstream.listsWholeDays }

  func results(on days: [Instant]) async throws(Failure) -> [Event] { try await upstream.results(on: days) }
  func boxScore(of match: MatchID) async throws(Failure) -> [Event] { try await upstream.boxScore(of: match) }
}

extension Upstream {
  func asNearMiss(hint: String) -> any Upstream { NearMiss(upstream: self, hint: hint) }
}
