import Engine
import OddsFormats
import Upstreams

/// The state of a running connection. One task handles every message in turn, so the store gets events in order.
struct ConnectionSession {
  private let connection: Connection
  private let store: MatchStore
  private let id: SourceID
  private let cache: BoardCache?
  private let poller: Poller
  private var machine: ConnectionMachine

  private var socket: (epoch: Int, task: Task<Void, Never>)?
  private var load: (epoch: Int, task: Task<Void, Never>)?
  private var timer: (deadline: Instant, task: Task<Void, Never>)?
  private var looking: Task<Void, Never>?
  private var saving: Task<Void, Never>?
  private var buying: [Task<Void, Never>] = []
  private var paid = PaidBets()
  private var hasNamedLeftOut = false
  private var epoch = 0
  /// What was pushed since the snapshot on its way was asked for.
  private var overlay = Conflation()
  /// The latest load, where the snapshot comes on the socket.
  private var list: (snapshot: Snapshot, heardAt: Instant, sharing: [Event])?
  private var following: Event?
  private var note: String?
  /// What the latest snapshot lacked.
  private var shortfall: String?
  /// What a relay says of its own sources.
  private var relayed: SourceHealth?
  private var reported = SourceHealth(.connecting)
  private var cached: BoardCache.Contents?
  private var nextSave = Instant.distantPast

  private var upstream: any Upstream { connection.upstream }
  private var now: Instant { connection.clock.now }
  /// The machine goes by the steady time. What is shown or stored goes by the system clock.
  private var shift: Interval { connection.clock.shift }

  init(_ connection: Connection, into store: MatchStore, as id: SourceID) {
    self.connection = connection
    self.store = store
    self.id = id
    let upstream = connection.upstream
    cache = connection.cacheFolder.map { BoardCache(folder: $0, identity: upstream.identity) }
    poller = Poller(upstream, folder: connection.cacheFolder, clock: connection.clock) {
      await store.note(.warning, $0)
    }
    machine = ConnectionMachine(kind: connection.source.kind, plan: upstream.plan, seed: .random(in: 0 ... .max))
  }

  mutating func start() async {
    do { cached = try await cache?.load() } catch { await store.note(.warning, error.description) }
    upstream.plan.meter?.onChange { [inbox = connection.inbox.continuation] in inbox.yield(.creditsChanged) }
    await store.observe { [id, inbox = connection.inbox.continuation] observer in
      observer.awaited = { all in
        let own = all.filter { $0.key.source == id }.map { ($0.key.id, $0.value) }
        if !own.isEmpty { inbox.yield(.awaited(Dictionary(uniqueKeysWithValues: own))) }
      }
    }
    if let cached { await store.apply(healthChange() + cached.events(freshAt: now + shift), from: id) }
    await step(.timer)
  }

  mutating func stop() async {
    for task in [socket?.task, load?.task, timer?.task, looking] + buying { task?.cancel() }
    for task in [socket?.task, load?.task, timer?.task, looking, saving] + buying { await task?.value }
    await poller.leave()
    save()
    await saving?.value
  }

  mutating func handle(_ message: Connection.Message) async {
    switch message {
    case .push(.opened, socket?.epoch, _): await step(.socketOpened)
    case .push(.data(let decoded), socket?.epoch, _): await receive(decoded)
    case .push(.snapshot(let snapshot), socket?.epoch, _):
      await commit(snapshot, age: snapshot.lag ?? .zero)
      await step(.synced)
    case .push(.gap(let cause), socket?.epoch, _): await step(.gap(cause))
    case .socketClosed(let failure, socket?.epoch):
      if failure.scope == .socket { await store.note(.warning, "\(upstream.source.name): no socket: \(failure.cause)") }
      await step(.socketClosed(failure))
    case .loaded(let answer, load?.epoch): await receive(answer)
    case .push, .socketClosed, .loaded: break
    case .focus(let matches): await upstream.focus(on: matches)
    case .wantsMore(let matches): buy(matches)
    case .loadedMore(.success(let snapshot)): await receive(more: snapshot)
    case .loadedMore(.failure(let failure)):
      await store.note(.warning, "\(upstream.source.name): no more bets: \(failure.cause)")
    case .retry: await step(.retry)
    case .awaited(let waits):
      if machine.health.state == .live { await upstream.plan.books?.confirm(waits) }
      await step(.awaited)
    case .creditsChanged: await step(.timer)
    case .look:
      looking = nil
      await look()
    case .timer:
      timer = nil
      await step(.timer)
    }
  }

  private mutating func receive(_ decoded: Decoded) async {
    var decoded = decoded
    var hasData = false
    decoded.events.removeAll { event in
      if case .following = event { following = event }
      guard case .health(let health) = event else {
        if event.matchID != nil { hasData = true }
        if load != nil, !machine.sharesPolls { overlay.add(event) }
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

  /// For what other processes bring about: their polls and purchases, the credits left, and noted bets.
  private mutating func look() async {
    if load == nil, machine.sharesPolls, let answer = await poller.news() { await receive(answer) }
    if machine.isTrusted, case let bought = await poller.othersPurchases(), !bought.isEmpty {
      await apply(bought: Decoded(events: bought))
    }
    if await upstream.plan.meter?.catchUp(bets: store.startsOfBets(at: id)) == true { await step(.timer) }
    lookAgain()
  }

  private mutating func lookAgain() {
    guard looking == nil, machine.sharesPolls, poller.isShared || upstream.plan.isMetered else { return }
    // All the sources look at the same moments, which wakes the process less often.
    let pause = Poller.lookInterval.microseconds
    let time = Instant(microseconds: (now.microseconds / pause + 1) * pause)
    looking = connection.clock.alarm(at: time) { [inbox = connection.inbox.continuation] in inbox.yield(.look) }
  }

  private mutating func receive(_ answer: Poller.Answer) async {
    switch answer.result {
    case .success(let snapshot): await receive(snapshot, in: answer)
    case .failure(let failure): await step(.loadFailed(failure))
    }
  }

  private mutating func receive(_ snapshot: Snapshot, in answer: Poller.Answer) async {
    load = nil
    let heardAt = answer.askedAt - (snapshot.lag ?? upstream.plan.cacheTime)
    let sharing = answer.sharedAt.map { [Event.answered(at: $0)] } ?? []
    guard upstream.plan.books == nil else {
      list = (snapshot, heardAt, sharing)
      return await step(.listed(isEmpty: snapshot.rungs.isEmpty, age: now - (answer.answeredAt ?? now)))
    }
    _ = paid.replace(with: await poller.othersPurchases(), at: now + shift)
    // A board that took no pushes cannot tell whether the snapshot's teams are still those of the earlier ones.
    let mayHaveOtherTeams = !machine.isTrusted && overlay.hasOddsAheadOfFixture
    let more = overlay.take() + paid.events(for: snapshot.decoded.events) + sharing
    let tally = await commit(snapshot, followedBy: more, age: now - heardAt)
    let isDoubtful = tally.strangers > 0 || tally.renamed > 0 || mayHaveOtherTeams
    if isDoubtful, snapshot.nextPoll == nil { _ = machine.handle(.doubt, at: now) }
    await step(.loaded(moved: tally.moved > 0, nextPoll: snapshot.nextPoll, age: now - (answer.answeredAt ?? now)))
  }

  /// One match after another, and no further once one has failed.
  private mutating func buy(_ matches: [MatchID]) {
    let task = Task { [poller, inbox = connection.inbox.continuation, earlier = buying.last] in
      await earlier?.value
      do throws(Failure) {
        for match in matches { inbox.yield(.loadedMore(.success(try await poller.buy(match)))) }
      } catch { inbox.yield(.loadedMore(.failure(error))) }
    }
    buying.append(task)
  }

  @discardableResult
  private mutating func apply(bought: Decoded) async -> Tally {
    var batch = bought
    batch.events = [.begin(.together)] + paid.replace(with: bought.events, at: now + shift) + [.commit]
    return await store.apply(batch, from: id)
  }

  private mutating func receive(more snapshot: Snapshot) async {
    if await apply(bought: snapshot.decoded).quotes == 0 {
      let game = snapshot.decoded.events.lazy.compactMap { if case .fixture(_, let game) = $0 { game } else { nil } }
        .first
      await store.note(.warning, "no book offers those markets for \(game?.billing() ?? "this match")")
    }
    // Each purchase says what it lacks.
    hasNamedLeftOut = false
    await name(leftOut: snapshot.leftOut)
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
  private mutating func commit(_ snapshot: Snapshot, followedBy more: [Event] = [], age: Interval) async -> Tally {
    await name(leftOut: snapshot.leftOut)
    await weigh(snapshot)
    note = snapshot.note
    let past = cached.take()?.past ?? [:]
    var batch = snapshot.decoded
    batch.events.insert(contentsOf: [.begin(.snapshot), .aged(age)], at: 0)
    batch.events += more + [.commit, following ?? .following(nil)] + (past.isEmpty ? [] : [.recalled(past)])
    return await store.apply(batch, from: id)
  }

  private mutating func step(_ input: ConnectionMachine.Input) async {
    for action in machine.handle(input, at: now) { await perform(action) }
    if let meter = upstream.plan.meter { machine.poll(every: meter.wait, at: now) }
    lookAgain()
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
    health.note = String(notes: [upstream.plan.meter?.summary ?? note ?? relayed?.note, shortfall], separator: "; ")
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
    case .followList: if let list { await upstream.plan.books?.follow(list.snapshot, asOf: list.heardAt) }
    case .showList:
      guard let list, let shown = await upstream.plan.books?.applyingHalts(to: list.snapshot, asOf: list.heardAt) else {
        break
      }
      await commit(shown, followedBy: list.sharing, age: now - list.heardAt)
    case .cancelLoad: load.take()?.task.cancel()
    case .closeSocket:
      socket.take()?.task.cancel()
      // What a lost socket brought may be older than the snapshot, with nothing to follow that would correct it.
      relayed = nil
      following = nil
      overlay = Conflation()
    case .load:
      overlay = Conflation()
      let task = Task { [poller, isShared = machine.sharesPolls] in
        let answer = isShared ? await poller.poll() : await poller.loadAlone()
        inbox.yield(.loaded(answer, epoch: epoch))
      }
      load = (epoch, task)
    case .openSocket:
      let task = Task {
        let delivery = Delivery { push, sender in
          if case .terminated = inbox.yield(.push(push, epoch: epoch, sender)) { sender.resume() }
        }
        inbox.yield(.socketClosed(await upstream.listen(delivery), epoch: epoch))
      }
      socket = (epoch, task)
    }
  }

  private mutating func save() {
    guard let cache, reported.exclusion == nil else { return }
    nextSave = now + BoardCache.saveInterval
    let savedAt = machine.confirmedAt + shift
    saving = Task { [store, id, earlier = saving] in
      await earlier?.value
      if let warning = await cache.save(store.board, source: id, at: savedAt) { await store.note(.warning, warning) }
    }
  }
}
