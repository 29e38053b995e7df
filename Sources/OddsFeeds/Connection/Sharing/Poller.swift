import OddsModel
import Platform
import Upstreams

/// Makes one source's polls, or takes those of the user's other oddstops. None of them leads: whoever finds a poll due
/// claims it, and the rest wait for what that brings.
actor Poller {
  /// What came of a load, whoever asked for it. Its times are the steady clock's.
  struct Answer: Sendable {
    var result: Result<Snapshot, Failure>
    var askedAt: Instant
    /// Set where it is another's.
    var answeredAt: Instant?
    /// Where it is shared, the time of the system clock by which every oddstop knows it.
    var sharedAt: Instant?
  }

  /// How often a connection looks for what the others have brought.
  static let lookInterval = Interval.milliseconds(250)
  /// Another's failure that names no wait stands for this long.
  private static let failureStands = Interval.seconds(2)

  private let upstream: any Upstream
  private let files: PollFiles?
  private let purchases: SharedPurchases?
  private let clock: any TimeSource
  private let warn: @Sendable (String) async -> Void
  private var presence: LockFile?
  /// What was stored before this time was left by oddstops that have ended.
  private var aloneAt = Instant.distantPast
  private var lastAskedAt = Instant.distantPast
  private var hasWarned = false

  private var meter: CreditMeter? { upstream.plan.meter }

  /// With no folder, it shares nothing.
  init(
    _ upstream: any Upstream, folder: String?, clock: any TimeSource, warn: @escaping @Sendable (String) async -> Void
  ) {
    self.upstream = upstream
    self.clock = clock
    self.warn = warn
    files = folder.flatMap { folder in upstream.plan.sharing.map { PollFiles($0, in: folder) } }
    purchases = files?.purchases.map { SharedPurchases($0, clock: clock) }
    if let credits = files?.credits { upstream.plan.meter?.shareCredits(through: credits) }
  }

  nonisolated var isShared: Bool { files != nil }

  func leave() { presence = nil }

  /// A load that must follow a socket's subscription, and so is this process's own.
  func loadAlone() async -> Answer { await ask(Poll()) }

  func poll() async -> Answer {
    guard let files else { return await ask(Poll()) }
    let start = clock.now
    while !Task.isCancelled {
      do {
        try join(files)
        if let answer = await news(awaitedSince: start) { return answer }
        guard let claim = try await PollClaim.take(files.claim, clock: clock, unless: { files.latest.hasNews }) else {
          continue
        }
        defer { claim.release() }
        // Near the reserve, each of a key's polls must know what the last one left.
        let turn = meter?.isNearReserve == true ? try await PollClaim.take(files.creditsClaim, clock: clock) : nil
        defer { turn?.release() }
        if !Task.isCancelled, !claim.isLost, let answer = await ask(under: claim, into: files.latest) { return answer }
      } catch {
        await warnOnce(of: error)
        return await ask(Poll())
      }
    }
    return Answer(result: .failure(.cancelled), askedAt: start)
  }

  /// Another's poll that this process has not seen, unless the next is due already. One that was awaited is never too
  /// old, or a pane with a short interval might wait for ever.
  func news(awaitedSince start: Instant = .distantFuture) async -> Answer? {
    guard let file = files?.latest, presence != nil, file.hasNews,
      let record = await offloaded({ PollRecord.all(in: file.takeNews(limit: Limits.replyBytes) ?? []).first }),
      !record.answeredAt.isAhead(of: clock.wall)
    else { return nil }
    let answeredAt = min(record.answeredAt - clock.shift, clock.now)
    let askedAt = min(record.askedAt - clock.shift, answeredAt)
    let isLeftOver = answeredAt <= aloneAt
    // Only what was paid for outlasts the oddstops that shared it.
    guard askedAt >= lastAskedAt, !isLeftOver || meter != nil && record.failure == nil else { return nil }
    guard let result = await replay(record, answeredAt: answeredAt, isLeftOver: isLeftOver) else { return nil }
    let stands =
      switch result {
      case .success(let snapshot): snapshot.nextPoll ?? upstream.plan.pollInterval
      case .failure: max(record.failure?.retryAfter ?? .zero, Self.failureStands)
      }
    guard answeredAt > start || clock.now < answeredAt + stands else { return nil }
    lastAskedAt = askedAt
    return Answer(result: result, askedAt: askedAt, answeredAt: answeredAt, sharedAt: record.answeredAt)
  }

  func buy(_ match: MatchID) async throws(Failure) -> Snapshot {
    let poll = Poll()
    let snapshot = try await upstream.loadMoreBets(for: match, in: poll)
    do { try await purchases?.add(poll, for: match) } catch { await warnOnce(of: error) }
    return snapshot
  }

  /// What the others have bought since the last call.
  func othersPurchases() async -> [Event] {
    var events: [Event] = []
    for (match, poll) in await purchases?.takeNews() ?? [] {
      events += (try? await upstream.loadMoreBets(for: match, in: poll))?.decoded.events ?? []
    }
    return events
  }

  private func join(_ files: PollFiles) throws(SystemError) {
    if presence?.isRemoved != false {
      let lock = try LockFile(files.readers)
      if lock.take(), presence == nil { aloneAt = clock.now }
      presence = lock
    }
    presence?.share()
  }

  private func ask(_ poll: Poll) async -> Answer {
    let askedAt = clock.now
    lastAskedAt = askedAt
    do {
      return Answer(result: .success(paced(try await upstream.load(poll), answeredAt: clock.now)), askedAt: askedAt)
    } catch { return Answer(result: .failure(error), askedAt: askedAt) }
  }

  /// Nil where this process was stopped meanwhile, and another has made a later poll.
  private func ask(under claim: PollClaim, into file: SharedFile) async -> Answer? {
    let poll = Poll()
    var answer = await ask(poll)
    guard !claim.isLost else { return file.hasNews ? nil : answer }
    var record = PollRecord(askedAt: answer.askedAt + clock.shift, answeredAt: clock.wall, receipt: meter?.receipt)
    switch answer.result {
    case .success: (record.bodies, answer.sharedAt) = (poll.bodies, record.answeredAt)
    case .failure(let failure):
      guard failure.scope != .process, !Task.isCancelled else { return answer }
      record.failure = failure
    }
    let error = await offloaded { [record] () -> SystemError? in
      do throws(SystemError) { try file.replace(with: record.bytes) } catch { return error }
      return nil
    }
    if let error { await warnOnce(of: error) }
    return answer
  }

  /// Nil for replies that were damaged on the disk.
  private func replay(_ record: PollRecord, answeredAt: Instant, isLeftOver: Bool) async -> Result<Snapshot, Failure>? {
    var receipt = record.receipt
    if isLeftOver { receipt?.interval = nil }
    if let receipt { meter?.notePoll(costing: receipt.cost) }
    guard var failure = record.failure else {
      let snapshot = try? await upstream.load(Poll(replaying: record))
      return snapshot.map { .success(paced($0, answeredAt: answeredAt, by: receipt)) }
    }
    failure.retryAfter = failure.retryAfter.map { answeredAt + $0 - clock.now }
    if failure.scope == .venue { upstream.plan.sharing?.onRefusal?(failure) }
    return .failure(failure)
  }

  /// A source that costs credits is polled when its meter says.
  private func paced(_ snapshot: Snapshot, answeredAt: Instant, by receipt: CreditMeter.Receipt? = nil) -> Snapshot {
    guard let meter else { return snapshot }
    meter.notePoll(at: answeredAt, starts: snapshot.decoded.events.compactMap(\.fixture?.start), by: receipt)
    var snapshot = snapshot
    snapshot.nextPoll = meter.wait
    return snapshot
  }

  private func warnOnce(of error: SystemError) async {
    guard let files, !exchange(&hasWarned, with: true) else { return }
    await warn("cannot share polls through the cache \(Paths.parent(of: files.claim)): \(error)")
  }
}
