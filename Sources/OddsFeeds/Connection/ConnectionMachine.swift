import OddsModel
import Upstreams

/// Decides what one source's connection does next. It is pure: time comes in as an argument, and work goes out as actions.
struct ConnectionMachine {
  enum Input: Equatable {
    case socketOpened
    case socketClosed(Failure)
    case heard(hasData: Bool)
    /// `moved` is whether the snapshot changed a price that the board held.
    /// Another oddstop's poll has an `age`, and may come with no load under way.
    case loaded(moved: Bool, nextPoll: Interval?, age: Interval = .zero)
    case loadFailed(Failure)
    /// In place of `loaded`, where the snapshot comes on the socket and a load is the list of what to follow.
    case listed(isEmpty: Bool, age: Interval = .zero)
    /// That snapshot has come; or the socket has missed something, and is asking for another.
    case synced
    case gap(String)
    /// The board may have missed something: a quote named an unknown match, or a message could not be read.
    case doubt
    /// A signal waits for this source to be heard again.
    case awaited
    case retry
    case timer
  }

  enum Action: Equatable {
    case openSocket, closeSocket, ping, load, cancelLoad
    /// The latest list goes to the socket, or its own prices go on the board.
    case followList, showList
  }

  private enum Socket: Equatable {
    case closed(reopenAt: Instant)
    case opening(giveUpAt: Instant)
    case open(since: Instant)
  }

  private static let patience = Interval.seconds(5)
  /// A push that was on its way when a snapshot overtook it has this long to arrive.
  private static let grace = Interval.seconds(2)
  /// A connection that lasts this long wipes out the failures before it.
  private static let probation = Interval.seconds(20)
  private static let failuresBeforePolling = 3
  /// Between two polls that are made ahead of their time.
  private static let shortestPause = Interval.seconds(5)
  /// Order books on a socket outlast their list by this long. Only the list tells of scores and of games that are off.
  private static let listLasts = Interval.minutes(2)

  private(set) var health = SourceHealth(.connecting)

  private let hasSocket: Bool
  private let plan: ConnectionPlan
  private var random: SeededRandom
  private var socket = Socket.closed(reopenAt: .distantFuture)
  private var socketFault: String?
  /// It is not dialled again until the user asks.
  private var isSocketRefused = false
  private var isListEmpty = true
  private var failures = 0
  private var socketFailures = 0
  private var doubts = 0
  private var retryAt: Instant?
  private var loadingSince: Instant?
  private var nextLoad = Instant.distantFuture
  private var heardAt = Instant.distantPast
  private var dataAt = Instant.distantPast
  private var pingAt = Instant.distantPast
  private var loadedAt = Instant.distantPast
  /// Set while the open socket is known to be in step with a snapshot.
  private var isSynced = false
  private var isDoubtful = false
  private var deafAt: Instant?
  /// Whether the next poll is made ahead of its time, and when one may be.
  private var isHurried = false
  private var mayHurryAt = Instant.distantPast
  private var actions: [Action] = []

  /// It starts at the first `timer`.
  init(kind: Source.Kind, plan: ConnectionPlan, seed: UInt64) {
    hasSocket = kind == .pushed
    self.plan = plan
    random = SeededRandom(seed: seed)
    retryAt = .distantPast
  }

  var isTrusted: Bool { health.exclusion == nil }

  /// A load need not follow a subscription, and so may be anybody's.
  var sharesPolls: Bool { !isSocketOpen || hasBooks }

  /// The last moment at which the board is known to have equalled the source's.
  var confirmedAt: Instant { isSynced ? max(heardAt, loadedAt) : loadedAt }

  /// When it next wants a `timer`.
  var deadline: Instant {
    var times = [
      retryAt, deafAt, loadingSince.map { isTrusted && !isFlowing ? $0 + Self.patience : .distantFuture } ?? loadIsDue,
    ]
    switch socket {
    case .closed(let time), .opening(let time): times.append(time)
    case .open: times += [pingAt, deadAt]
    }
    return times.compactMap { $0 }.min() ?? .distantFuture
  }

  private var isSocketOpen: Bool { if case .open = socket { true } else { false } }
  private var hasBooks: Bool { plan.books != nil }
  private var deadAt: Instant { heardAt + plan.pingInterval + Self.patience }

  /// The socket had brought data shortly before the snapshot was asked for, or has since, or vouches for itself.
  private var isFlowing: Bool { isSynced && (hasBooks || dataAt + plan.quietCheck > loadingSince ?? dataAt) }

  /// Asking again within its cache time would bring the same reply.
  private var hurryPause: Interval { max(Self.shortestPause, plan.cacheTime) }

  private var loadIsDue: Instant {
    guard isSynced, !hasBooks else { return nextLoad }
    // A source that always has something to doubt is asked less and less often.
    let doubted = isDoubtful ? loadedAt + .seconds(min(60, 0.25 * Double(1 << min(doubts, 8)))) : .distantFuture
    return min(nextLoad, doubted, max(dataAt, loadedAt) + plan.quietCheck)
  }

  /// Moves the poll that it is waiting for. One that is moved into the past is due, and not overdue.
  mutating func poll(every interval: Interval, at now: Instant) {
    if health.state == .polling { nextLoad = max(loadedAt + interval, min(nextLoad, now)) }
  }

  mutating func handle(_ input: Input, at now: Instant) -> [Action] {
    switch input {
    case .timer: tick(now)
    case .retry:
      isSocketRefused = false
      if hasBooks, isTrusted || loadingSince != nil {
        if case .closed = socket, isTrusted, !isListEmpty { openSocket(now) }
        if loadingSince == nil { load(now) }
      } else if isTrusted || loadingSince != nil {
        if case .closed = socket, hasSocket { openSocket(now) } else if loadingSince == nil { load(now) }
      } else {
        socketFailures = 0
        attempt(now)
      }
    case .socketOpened:
      socket = .open(since: now)
      heardAt = now
      pingAt = now + plan.pingInterval
      if health.state == .connecting { health.state = .syncing }
      // A snapshot asked for before the subscription could miss what happened between the two.
      if hasBooks { actions.append(.followList) } else { load(now) }
    case .socketClosed(let failure): loseSocket(failure, now)
    case .heard(let hasData):
      heardAt = now
      if hasData {
        dataAt = now
        deafAt = nil
      }
    case .loaded(let moved, let nextPoll, let age):
      if loadingSince == nil { adoptPoll(answeredAt: now - age, now) }
      finishLoad(moved: moved, nextPoll: nextPoll, now - age)
    case .loadFailed(let failure) where hasBooks && isSynced && !failure.isFinal && now < loadedAt + Self.listLasts:
      health.cause = "no list: \(failure.cause)"
      actions.append(.cancelLoad)
      loadingSince = nil
      nextLoad = now + max(Self.shortestPause, failure.retryAfter ?? .zero)
    case .loadFailed(let failure): fail(failure, now)
    case .listed(let isEmpty, let age):
      if loadingSince == nil { adoptPoll(answeredAt: now - age, now) }
      (loadingSince, loadedAt, isListEmpty) = (nil, now - age, isEmpty)
      takeList(now)
    case .synced:
      if !isSynced { (health, nextLoad) = (SourceHealth(.live), loadedAt + plan.resyncInterval) }
      isSynced = true
      heardAt = now
    case .gap(let cause):
      health = SourceHealth(.syncing, cause: cause)
      health.lastSuccess = confirmedAt
      isSynced = false
    case .doubt: isDoubtful = true
    case .awaited: hurry(now)
    }
    return exchange(&actions, with: [])
  }

  private mutating func tick(_ now: Instant) {
    if let retryAt, retryAt <= now { attempt(now) }
    switch socket {
    case .closed(let time): if time <= now { openSocket(now) }
    case .opening(let time): if time <= now { loseSocket(Failure("no answer in time"), now) }
    case .open(let since):
      if now - since > Self.probation, isSynced {
        failures = 0
        socketFailures = 0
      }
      if hasBooks, isSynced, loadedAt + plan.resyncInterval + Self.listLasts <= now {
        fail(Failure(health.cause ?? "the list of games is overdue"), now)
      } else if deadAt <= now {
        loseSocket(Failure("the link is dead: no answer to pings"), now)
      } else if let deafAt, deafAt <= now {
        loseSocket(Failure("the socket has stopped sending prices"), now)
      } else if pingAt <= now {
        pingAt = now + plan.pingInterval
        actions.append(.ping)
      }
    }
    // After a sleep the poll is late before it is even sent.
    let awaitedSince = loadingSince ?? loadIsDue
    if loadingSince == nil, loadIsDue <= now { load(now) }
    if isTrusted, !isFlowing, awaitedSince + Self.patience <= now {
      health = SourceHealth(.syncing, cause: "an answer is overdue")
      health.lastSuccess = confirmedAt
    }
  }

  private mutating func hurry(_ now: Instant) {
    guard health.state == .polling, !plan.isMetered, loadingSince == nil else { return }
    isHurried = true
    nextLoad = min(nextLoad, max(now, mayHurryAt))
  }

  private mutating func attempt(_ now: Instant) {
    retryAt = nil
    health.retryAt = nil
    if health.state == .failed { health.state = .connecting }
    if case .opening = socket { return }
    guard hasSocket, !hasBooks else { return load(now) }
    guard socketFailures >= Self.failuresBeforePolling else { return openSocket(now) }
    socket = .closed(reopenAt: now + backoff(socketFailures + 2))
    load(now)
  }

  private mutating func openSocket(_ now: Instant) {
    socket = .opening(giveUpAt: now + Self.patience)
    actions.append(.openSocket)
  }

  private mutating func load(_ now: Instant) {
    if loadingSince != nil { actions.append(.cancelLoad) }
    if isHurried { mayHurryAt = now + hurryPause }
    isHurried = false
    doubts = isDoubtful ? doubts + 1 : 0
    loadingSince = now
    isDoubtful = false
    actions.append(.load)
  }

  /// It came ahead of this connection's own, so it counts as hurried, and ends any wait to try again.
  private mutating func adoptPoll(answeredAt time: Instant, _ now: Instant) {
    mayHurryAt = time + hurryPause
    isHurried = false
    retryAt = nil
    if hasSocket, !hasBooks, socket == .closed(reopenAt: .distantFuture) { socket = .closed(reopenAt: now) }
  }

  /// A socket is dialled only once there is something to follow. Polled prices stay on the board until it is whole.
  private mutating func takeList(_ now: Instant) {
    var isShown = health.state == .polling
    switch socket {
    case .open: actions.append(.followList)
    case .opening: break
    case .closed where isListEmpty || isSocketRefused: (socket, isShown) = (.closed(reopenAt: .distantFuture), true)
    case .closed(let time) where isShown || socketFailures >= Self.failuresBeforePolling:
      if time == .distantFuture { socket = .closed(reopenAt: now + backoff(socketFailures)) }
      isShown = true
    case .closed: openSocket(now)
    }
    guard !isShown else { return showList() }
    nextLoad = loadedAt + plan.resyncInterval
    if isSynced { health.cause = nil }
    if health.state == .connecting { health.state = .syncing }
  }

  private mutating func showList() {
    let loading = loadingSince
    finishLoad(moved: false, nextPoll: nil, loadedAt)
    loadingSince = loading
    actions.append(.showList)
  }

  private mutating func finishLoad(moved: Bool, nextPoll: Interval?, _ now: Instant) {
    if isSynced, moved, !isFlowing { deafAt = now + Self.grace }
    loadingSince = nil
    loadedAt = now
    if isSocketOpen, !hasBooks {
      isSynced = true
      health = SourceHealth(.live)
      nextLoad = now + plan.resyncInterval
    } else {
      failures = 0
      health = SourceHealth(.polling, cause: socketFault.map { "no socket: \($0)" })
      nextLoad = now + (nextPoll ?? plan.pollInterval)
      if nextLoad - now > SourceHealth.quickPoll { health.lastSuccess = now }
    }
  }

  private mutating func loseSocket(_ failure: Failure, _ now: Instant) {
    socketFailures = socketFailures + 1
    socketFault = failure.cause
    isSocketRefused = failure.scope == .socket
    guard !isSynced, !failure.isFinal || isSocketRefused else {
      return fail(isSocketRefused ? Failure(failure.cause) : failure, now)
    }
    // The socket never came to be relied on, so polling takes over, or goes on.
    actions.append(.closeSocket)
    let wait = max(backoff(socketFailures + 1), failure.retryAfter ?? .zero)
    socket = .closed(reopenAt: isSocketRefused ? .distantFuture : now + wait)
    if health.state == .polling { health.cause = "no socket: \(failure.cause)" }
    if hasBooks, !isTrusted, now <= loadedAt + Self.patience * 2 { showList() }
    if loadingSince == nil, !isTrusted { load(now) }
  }

  private mutating func fail(_ failure: Failure, _ now: Instant) {
    // With the whole source down, the socket is not what is at fault.
    if !isSynced, !failure.isFinal { socketFailures = 0 }
    let lastSuccess = confirmedAt == .distantPast ? nil : confirmedAt
    actions += [.closeSocket, .cancelLoad]
    socket = .closed(reopenAt: .distantFuture)
    loadingSince = nil
    nextLoad = .distantFuture
    loadedAt = confirmedAt
    isSynced = false
    deafAt = nil
    failures = failures + 1
    retryAt = failure.isFinal ? nil : now + max(backoff(failures), failure.retryAfter ?? .zero)
    health = SourceHealth(failure.isFinal ? .failed : .reconnecting, cause: failure.cause)
    health.retryAt = retryAt
    health.lastSuccess = lastSuccess
  }

  /// Doubles from half a second. The jitter keeps the clients of a restarted server from returning in step.
  private mutating func backoff(_ count: Int) -> Interval {
    min(.seconds(0.25 * Double(1 << min(count, 20))), plan.longestWait) * random.uniform(0.5, 1)
  }
}
