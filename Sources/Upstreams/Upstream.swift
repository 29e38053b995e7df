import OddsFormats

/// A live source, described by its requests. `Connection` decides when to make them.
package protocol Upstream: Sendable {
  var source: Source { get }
  var plan: ConnectionPlan { get }
  /// Tells this source's cache from that of any other, or of the same one with other options.
  var identity: String { get }

  /// Everything that the source has. Where the plan says that its polls are shared, each request goes through `poll`.
  func load(_ poll: Poll) async throws(Failure) -> Snapshot

  /// One match's alternates and props, where the plan names a cost for them.
  func loadMoreBets(for match: MatchID, in poll: Poll) async throws(Failure) -> Snapshot

  /// Opens the socket and passes on what it brings, until it fails or the task is cancelled.
  func listen(_ deliver: Delivery) async -> Failure

  func ping() async
  func focus(on matches: [MatchID]) async

  /// Ends its threads and connections for good.
  func close() async
}

extension Upstream {
  package var identity: String { source.name }
  package func listen(_ deliver: Delivery) async -> Failure {
    await plan.books?.listen(deliver) ?? Failure("it has no socket")
  }
  /// In a poll that nobody shares.
  package func load() async throws(Failure) -> Snapshot { try await load(Poll()) }
  package func loadMoreBets(for match: MatchID, in poll: Poll) async throws(Failure) -> Snapshot {
    throw Failure("it has no more")
  }
  package func ping() async { await plan.books?.ping() }
  package func close() {}
  package func focus(on matches: [MatchID]) {}
}

package struct ConnectionPlan: Sendable {
  package var pollInterval = Interval.seconds(2)
  package var pingInterval = Interval.seconds(5)
  /// A socket that has brought no data for this long is checked against a snapshot.
  package var quietCheck = Interval.seconds(10)
  /// A socket in good order is checked this often, since the plainest feed cannot push that a match has gone.
  package var resyncInterval = Interval.minutes(5)
  /// How long its server may keep a reply, and send it again.
  package var cacheTime = Interval.zero
  package var longestWait = Interval.seconds(30)
  /// Set where each snapshot costs money, so that none is loaded before it is due unless the user asks.
  package var meter: CreditMeter?
  package var isMetered: Bool { meter != nil }
  /// Set where a snapshot lacks alternates and props, which cost this much for each match.
  package var creditsForMoreBets: Int?
  /// Set where the user's oddstops may take each other's polls.
  package var sharing: Sharing?
  /// Set where the snapshot comes on the socket. A load is then the list of what to follow, and a poll to fall back on.
  package var books: BookStream?
  /// A snapshot that has less is reported.
  package var coverage = Coverage()

  package init() {}
}

package struct Snapshot: Sendable {
  package var decoded: Decoded
  /// Shown beside the source's state.
  package var note: String?
  /// In place of the plan's interval.
  package var nextPoll: Interval?
  /// In place of the plan's cache time, where the reply tells how far behind it is.
  package var lag: Interval?
  /// What the source sent that is no part of a board.
  package var leftOut: String?
  /// What a socket of order books is to follow.
  package var rungs: [Rung] = []

  package init(_ decoded: Decoded, note: String? = nil, nextPoll: Interval? = nil) {
    self.decoded = decoded
    self.note = note
    self.nextPoll = nextPoll
  }
}

package enum Push: Sendable {
  /// Any subscription that needs no list is in force.
  case opened
  /// Empty for a mere sign of life.
  case data(Decoded)
  case snapshot(Snapshot)
  /// Something was missed, for this reason, and no price can be believed until the next snapshot.
  case gap(String)
}

/// Takes a socket's pushes, in the order in which an actor hands them over.
package struct Delivery: Sendable {
  /// It resumes the sender when it can take more, which is the back-pressure.
  private let take: @Sendable (Push, _ sender: CheckedContinuation<Void, Never>) -> Void

  package init(_ take: @escaping @Sendable (Push, _ sender: CheckedContinuation<Void, Never>) -> Void) {
    self.take = take
  }

  package func callAsFunction(_ push: Push, isolation: isolated (any Actor)? = #isolation) async {
    await withCheckedContinuation { take(push, $0) }
  }
}

package struct Failure: Error, Equatable, Sendable {
  /// Who else would meet it: only this socket, nobody but this process, all that make the same request, or all that ask
  /// the venue for anything.
  package enum Scope: Sendable { case socket, process, source, venue }

  package static let cancelled = Failure("cancelled")

  package var cause: String
  /// Trying again would only be refused again.
  package var isFinal = false
  package var retryAfter: Interval?
  package var scope: Scope

  package init(_ cause: String, isFinal: Bool = false, retryAfter: Interval? = nil, scope: Scope = .source) {
    self.cause = cause
    self.isFinal = isFinal
    self.retryAfter = retryAfter
    self.scope = scope
  }
}
