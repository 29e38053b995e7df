import Engine
import OddsFormats

/// Keeps one live source's part of the board equal to the source, by doing what its `ConnectionMachine` says.
package final class Connection: Feed {
  /// Results carry the epoch of the socket or load that they came from, and those of an abandoned one are dropped.
  fileprivate enum Message: Sendable {
    /// The socket waits on the continuation, which is the back-pressure.
    case push(Push, epoch: Int, CheckedContinuation<Void, Never>)
    case socketClosed(Failure, epoch: Int)
    case loaded(Result<Snapshot, Failure>, epoch: Int)
    case focus([MatchID])
    case wantsMore([MatchID])
    case loadedMore(Result<Snapshot, Failure>)
    case timer, retry, awaited, creditsChanged
  }

  package let source: Source

  fileprivate let upstream: any Upstream
  fileprivate let cache: BoardCache?
  fileprivate let clock: any TimeSource
  fileprivate let inbox = AsyncStream.makeStream(of: Message.self)

  package init(_ upstream: any Upstream, isImplied: Bool = false, cacheFolder: String?, clock: any TimeSource) {
    var source = upstream.source
    source.isImplied = isImplied
    self.source = source
    self.upstream = upstream
    self.clock = clock
    cache = cacheFolder.map { BoardCache(folder: $0, identity: upstream.identity) }
  }

  /// Tells this request from others of the same source.
  package var identity: String { upstream.identity }
  package var creditsForMoreBets: Int? { upstream.plan.creditsForMoreBets }

  package func fetchMoreBets(for matches: [MatchID]) { inbox.continuation.yield(.wantsMore(matches)) }
  package func retry() { inbox.continuation.yield(.retry) }
  package func resume() { if !upstream.plan.isMetered { retry() } }
  package func focus(on matches: [MatchID]) { inbox.continuation.yield(.focus(matches)) }

  package func run(into store: MatchStore, as id: SourceID) async {
    var session = Session(
      connection: self, store: store, id: id,
      machine: ConnectionMachine(kind: source.kind, plan: upstream.plan, seed: .random(in: 0 ... .max)))
    await session.start()
    for await message in inbox.stream {
      if !Task.isCancelled { await session.handle(message) }
      if case .push(_, _, let sender) = message { sender.resume() }
    }
    await session.stop()
    await upstream.close()
  }
}

/// The state of a running connection. One task handles every message in turn, so the store gets events in order.
private struct Session {
  let connection: Connection
  let store: MatchStore
  let id: SourceID
  var machine: ConnectionMachine

  var socket: (epoch: Int, task: Task<Void, Never>)?
  var load: (epoch: Int, askedAt: Instant, task: Task<Void, Never>)?
  var timer: (deadline: Instant, task: Task<Void, Never>)?
  var saving: Task<Void, Never>?
  var buying: [Task<Void, Never>] = []
  var paid = PaidBets()
  var hasNamedLeftOut = false
  var epoch = 0
  /// What was pushed since the snapshot on its way was asked for.
  var overlay = Conflation()
  /// The number of the latest snapshot that the source has made.
  var basis = 0
  var following: Event?
  var note: String?
  /// What the latest snapshot lacked.
  var shortfall: String?
  /// What a relay says of its own sources.
  var relayed: SourceHealth?
  var reported = SourceHealth(.connecting)
  var cached: BoardCache.Contents?
  var nextSave = Instant.distantPast

  private var upstream: any Upstream { connection.upstream }
  private var now: Instant { connection.clock.now }
  /// The machine goes by the steady time. What is shown or stored goes by the system clock.
  private var shift: Interval { connection.clock.shift }

  mutating func start() async {
    do { cached = try await connection.cache?.load() } catch { await store.note(.warning, error.description) }
    if let credits = cached?.credits { upstream.plan.meter?.recall(credits) }
    upstream.plan.meter?.onChange { [inbox = connection.inbox.continuation] in inbox.yield(.creditsChanged) }
    await store.observe { [id, inbox = connection.inbox.continuation] observer in
      observer.awaited = { if $0.contains(id) { inbox.yield(.awaited) } }
    }
    if let contents = cached, let meter = upstream.plan.meter, case let due = contents.savedAt + meter.interval,
      (contents.savedAt..<max(due, contents.savedAt)).contains(now + shift)
    {
      machine.resume(loadedAt: contents.savedAt - shift, nextLoad: due - shift)
      cached = nil
      nextSave = due - shift
      _ = paid.replace(with: contents.events, at: contents.savedAt)
      await commit(Decoded(events: contents.events), age: now + shift - contents.savedAt, recalling: contents.past)
    } else if let contents = cached {
      await store.apply(healthChange() + contents.events(freshAt: now + shift), from: id)
    }
    await step(.timer)
  }

  mutating func stop() async {
    for task in [socket?.task, load?.task, timer?.task] + buying { task?.cancel() }
    for task in [socket?.task, load?.task, timer?.task, saving] + buying { await task?.value }
    save()
    await saving?.value
  }

  mutating func handle(_ message: Connection.Message) async {
    switch message {
    case .push(.opened, socket?.epoch, _): await step(.socketOpened)
    case .push(.data(let decoded, let basis), socket?.epoch, _):
      advanceBasis(to: basis)
      await receive(basis < self.basis ? Decoded() : decoded)
    case .socketClosed(let failure, socket?.epoch): await step(.socketClosed(failure))
    case .loaded(.success(let snapshot), load?.epoch): await receive(snapshot)
    case .loaded(.failure(let failure), load?.epoch): await step(.loadFailed(failure))
    case .push, .socketClosed, .loaded: break
    case .focus(let matches): await upstream.focus(on: matches)
    case .wantsMore(let matches): buy(matches)
    case .loadedMore(.success(let snapshot)): await receive(more: snapshot)
    case .loadedMore(.failure(let failure)):
      await store.note(.warning, "\(upstream.source.name): no more bets: \(failure.cause)")
    case .retry: await step(.retry)
    case .awaited: await step(.awaited)
    case .creditsChanged: await step(.timer)
    case .timer:
      timer = nil
      await step(.timer)
    }
  }

  /// What was read against an older snapshot would bring back its main lines, and undo its successor's suspensions.
  private mutating func advanceBasis(to number: Int) {
    guard number > basis else { return }
    basis = number
    overlay = Conflation()
  }

  private mutating func receive(_ decoded: Decoded) async {
    var decoded = decoded
    var hasData = false
    decoded.events.removeAll { event in
      if case .following = event { following = event }
      guard case .health(let health) = event else {
        if event.matchID != nil { hasData = true }
        if load != nil { overlay.add(event) }
        return !machine.isTrusted
      }
      relayed = health
      return true
    }
    let tally = decoded.isEmpty ? nil : await store.apply(decoded, from: id)
    // A skipped record may have been the one that replaced a price.
    if tally?.wantsSnapshot == true || decoded.skipped > 0 { _ = machine.handle(.doubt, at: now) }
    await step(.heard(hasData: hasData))
  }

  private mutating func receive(_ snapshot: Snapshot) async {
    advanceBasis(to: snapshot.number)
    var decoded = snapshot.decoded
    // A board that took no pushes cannot tell whether the snapshot's teams are still those of the earlier ones.
    let mayHaveOtherTeams = !machine.isTrusted && overlay.hasOddsAheadOfFixture
    decoded.events += overlay.take() + paid.events(for: snapshot.decoded.events)
    await name(leftOut: snapshot.leftOut)
    await weigh(snapshot)
    let heardAt = (load.take()?.askedAt ?? now) - (snapshot.lag ?? upstream.plan.cacheTime)
    note = snapshot.note
    let tally = await commit(decoded, age: now - heardAt, recalling: cached.take()?.past ?? [:])
    let isDoubtful = tally.strangers > 0 || tally.renamed > 0 || mayHaveOtherTeams
    if isDoubtful, snapshot.nextPoll == nil { _ = machine.handle(.doubt, at: now) }
    // What was paid for is saved at once.
    if upstream.plan.isMetered { nextSave = .distantPast }
    await step(.loaded(moved: tally.moved > 0, nextPoll: snapshot.nextPoll))
  }

  /// One match after another, and no further once one has failed.
  private mutating func buy(_ matches: [MatchID]) {
    let task = Task { [upstream, inbox = connection.inbox.continuation, earlier = buying.last] in
      await earlier?.value
      do throws(Failure) {
        for match in matches { inbox.yield(.loadedMore(.success(try await upstream.loadMoreBets(for: match)))) }
      } catch { inbox.yield(.loadedMore(.failure(error))) }
    }
    buying.append(task)
  }

  private mutating func receive(more snapshot: Snapshot) async {
    var decoded = snapshot.decoded
    decoded.events = [.begin(.together)] + paid.replace(with: decoded.events, at: now + shift) + [.commit]
    if await store.apply(decoded, from: id).quotes == 0 {
      let game = snapshot.decoded.events.lazy.compactMap { if case .fixture(_, let game) = $0 { game } else { nil } }
        .first
      await store.note(.warning, "no book offers those markets for \(game?.billing() ?? "this match")")
    }
    // Each purchase says what it lacks.
    hasNamedLeftOut = false
    await name(leftOut: snapshot.leftOut)
    nextSave = .distantPast
    await step(.timer)
  }

  /// Only once, as every poll would say the same.
  private mutating func name(leftOut: String?) async {
    guard let leftOut, !exchange(&hasNamedLeftOut, with: true) else { return }
    await store.note(
      connection.source.isImplied ? .connection : .warning, "\(upstream.source.name): skipped \(leftOut)")
  }

  /// The warning comes when a source begins to fall short, and its note lasts for as long as it does.
  private mutating func weigh(_ snapshot: Snapshot) async {
    let coverage = upstream.plan.coverage
    guard !coverage.markets.isEmpty else { return }
    let earlier = exchange(&shortfall, with: Yield(of: snapshot.decoded.events).shortfall(of: coverage))
    if let shortfall, shortfall != earlier { await store.note(.warning, "\(upstream.source.name): \(shortfall)") }
  }

  @discardableResult
  private mutating func commit(_ snapshot: consuming Decoded, age: Interval, recalling past: [MatchID: PriceHistory])
    async
    -> Tally
  {
    var batch = snapshot
    batch.events.insert(contentsOf: [.begin(.snapshot), .aged(age)], at: 0)
    batch.events += [.commit, following ?? .following(nil)] + (past.isEmpty ? [] : [.recalled(past)])
    return await store.apply(batch, from: id)
  }

  private mutating func step(_ input: ConnectionMachine.Input) async {
    for action in machine.handle(input, at: now) { await perform(action) }
    if let meter = upstream.plan.meter { machine.poll(every: meter.interval) }
    var events = healthChange()
    // With the source out of reach, an expired board is better than none.
    if !events.isEmpty, machine.health.isDown, let contents = cached {
      events += contents.events
      cached = contents.withoutEvents
    }
    if !events.isEmpty { await store.apply(events, from: id) }
    if nextSave <= now { save() }
    let deadline = machine.deadline
    guard deadline < timer?.deadline ?? .distantFuture else { return }
    timer?.task.cancel()
    timer = (
      deadline, connection.clock.alarm(at: deadline) { [connection] in connection.inbox.continuation.yield(.timer) }
    )
  }

  private mutating func healthChange() -> [Event] {
    var health = machine.health
    health.retryAt = health.retryAt.map { $0 + shift }
    health.lastSuccess = health.lastSuccess.map { $0 + shift }
    health.cachedAt = cached?.savedAt
    let notes = [upstream.plan.meter?.summary ?? note ?? relayed?.note, shortfall].compactMap { $0 }
    health.note = notes.isEmpty ? nil : notes.joined(separator: "; ")
    if machine.isTrusted, let relayed, relayed.exclusion != nil {
      health.state = relayed.isDown ? .reconnecting : .syncing
      health.cause = "the relay's source: \(relayed.cause ?? relayed.state.rawValue)"
    }
    return exchange(&reported, with: health) == health ? [] : [.health(health)]
  }

  private mutating func perform(_ action: ConnectionMachine.Action) async {
    epoch += 1
    let upstream = upstream
    let inbox = connection.inbox.continuation
    let epoch = epoch
    switch action {
    case .ping: await upstream.ping()
    case .cancelLoad: load.take()?.task.cancel()
    case .closeSocket:
      socket.take()?.task.cancel()
      // What a lost socket brought may be older than the snapshot, with nothing to follow that would correct it.
      relayed = nil
      following = nil
      overlay = Conflation()
    case .load:
      overlay = Conflation()
      let task = Task {
        do throws(Failure) { inbox.yield(.loaded(.success(try await upstream.load()), epoch: epoch)) } catch {
          inbox.yield(.loaded(.failure(error), epoch: epoch))
        }
      }
      load = (epoch, now, task)
    case .openSocket:
      let task = Task {
        let failure = await upstream.listen { push in
          await withCheckedContinuation { sender in
            if case .terminated = inbox.yield(.push(push, epoch: epoch, sender)) { sender.resume() }
          }
        }
        inbox.yield(.socketClosed(failure, epoch: epoch))
      }
      socket = (epoch, task)
    }
  }

  private mutating func save() {
    guard let cache = connection.cache, reported.exclusion == nil else { return }
    nextSave = now + BoardCache.saveInterval
    let stamp = BoardCache.Contents(savedAt: machine.confirmedAt + shift, credits: upstream.plan.meter?.reading)
    saving = Task { [store, id, earlier = saving] in
      await earlier?.value
      if let warning = await cache.save(store.board, source: id, as: stamp) { await store.note(.warning, warning) }
    }
  }
}
