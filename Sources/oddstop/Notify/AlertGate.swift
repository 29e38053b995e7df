import Engine
import Platform
import Storage

/// Stands between the store and one target or command, so that all the user's oddstops send each alert once between
/// them. It lets through what nobody has sent, and the sender claims that just before it goes out. An alert that
/// another oddstop has claimed waits here, and comes through again if that one fails.
actor AlertGate {
  /// What a sender claims an alert by. One that comes through without it is simply sent.
  struct Ticket: Sendable {
    let episode: Episode.ID
    let alert: Alert
  }

  typealias Pass = @Sendable (Alert, Ticket?) -> Void

  /// What the store and the senders leave for the next round.
  private struct Inbox {
    var fired: [(alert: Alert, firing: Firing)] = []
    var refused: [Ticket] = []
    var waived: [Episode.ID] = []
  }

  static let pause = Interval.seconds(1)
  /// Beyond this, the file has stalled in a storm.
  private static let mostWaiting = 5000

  private let flag: String
  private let file: SentFile
  private let store: MatchStore
  private let clock: any TimeSource
  private let startedAt: Instant
  private let inbox = Locked(Inbox())
  private let uptimes = Locked(Uptimes())
  private let hasWarned = Locked(false)
  private let wakeUps = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))
  private var observer: Observer.ID?
  private var tasks: (rounds: Task<Void, Never>, ticks: Task<Void, Never>)?
  private var episodes: [Episode.ID: Episode] = [:]
  private var revision: Int64 = 0
  /// The episode that each alert last fired in.
  private var latest: [Alert.Subject: Episode.ID] = [:]
  private var held: [Ticket] = []

  /// `flag` is the option whose value is `recipient`.
  init(flag: String, recipient: String, folder: String, store: MatchStore, clock: any TimeSource) {
    self.flag = flag
    file = SentFile(folder: folder, recipient: "\(flag) \(recipient)")
    self.store = store
    self.clock = clock
    startedAt = clock.wall
  }

  func start(
    taking alerts: any WritableKeyPath<Observer, (@Sendable (Alert) -> Void)?> & Sendable,
    passingTo pass: @escaping Pass
  ) async {
    observer = await store.observe { [self] observer in
      observer.health = { [uptimes, clock] states in uptimes.withLock { $0.follow(states, at: clock.wall) } }
      observer[keyPath: alerts] = { alert in if !self.admit(alert) { pass(alert, nil) } }
    }
    let rounds = Task { for await _ in wakeUps.stream { await round(pass) } }
    let ticks = Task {
      while (try? await clock.sleep(until: clock.now + Self.pause)) != nil { wakeUps.continuation.yield() }
    }
    tasks = (rounds, ticks)
  }

  /// Lets the last alerts through, and saves which have ended.
  func finish() async {
    guard let tasks = tasks.take() else { return }
    if let observer { await store.stopObserving(observer) }
    tasks.ticks.cancel()
    wakeUps.continuation.yield()
    wakeUps.continuation.finish()
    await tasks.rounds.value
  }

  // MARK: For the sender

  /// Blocks. Returns those that the sender must leave alone.
  nonisolated func claim(_ tickets: [Ticket]) -> [Ticket] {
    guard !tickets.isEmpty else { return [] }
    do {
      var granted = try file.claim(tickets.map(\.episode), at: clock.wall)
      // Two rows that are one game elsewhere have one episode.
      let refused = tickets.filter { granted.remove($0.episode) == nil }
      inbox.withLock { $0.refused += refused }
      return refused
    } catch {
      warn(of: error)
      return []
    }
  }

  /// Blocks. Returns those that a claim would now refuse, and claims none.
  nonisolated func takeBack(from tickets: [Ticket]) -> [Ticket] {
    let taken = Set(((try? file.read()) ?? []).filter { !$0.isFree(at: clock.wall) }.map(\.id))
    let refused = tickets.filter { taken.contains($0.episode) }
    inbox.withLock { $0.refused += refused }
    return refused
  }

  /// Blocks.
  nonisolated func release(_ tickets: [Ticket], asSent isSent: Bool) {
    guard !tickets.isEmpty else { return }
    do { try file.release(tickets.map(\.episode), asSent: isSent) } catch { warn(of: error) }
  }

  /// For an alert that a line will only count.
  nonisolated func waive(_ ticket: Ticket) {
    inbox.withLock { $0.waived.append(ticket.episode) }
    wakeUps.continuation.yield()
  }

  // MARK: Rounds

  /// False for one that the sender must send as it is, since no other oddstop can know it or there is no room.
  private nonisolated func admit(_ alert: Alert) -> Bool {
    guard let firing = alert.firing ?? uptimes.withLock({ $0.firing(of: alert) }) else { return false }
    defer { wakeUps.continuation.yield() }
    return inbox.withLock { inbox in
      guard inbox.fired.count < Self.mostWaiting else { return false }
      inbox.fired.append((alert, firing))
      return true
    }
  }

  private func round(_ pass: Pass) async {
    let inbox = inbox.withLock { exchange(&$0, with: Inbox()) }
    var unplaced = inbox.fired
    held += inbox.refused
    do {
      let placed = try await place(unplaced)
      held += placed
      unplaced = []
      try await reload()
      passOnWhatIsFree(to: pass)
      try await save(await news(of: Array(episodes.values), on: store), waiving: Set(inbox.waived))
    } catch {
      warn(of: error)
      for alert in exchange(&held, with: []).map(\.alert) + unplaced.map(\.alert) { pass(alert, nil) }
    }
  }

  private func place(_ fired: [(alert: Alert, firing: Firing)]) async throws(StorageError) -> [Ticket] {
    guard !fired.isEmpty else { return [] }
    let firings = await linked(fired.map(\.firing), on: store)
    let placed = try await offloadedToDisk { [file, latest, startedAt, now = clock.wall] () throws(StorageError) in
      try file.change(at: now) { episodes in
        var latest = latest
        return zip(fired.map(\.alert), firings).map { alert, firing in
          let id = episodes.place(firing, after: latest[alert.subject], runningSince: startedAt)
          latest[alert.subject] = id
          return Ticket(episode: id, alert: alert)
        }
      }
    }
    for ticket in placed { latest[ticket.alert.subject] = ticket.episode }
    hasWarned.withLock { $0 = false }
    return placed
  }

  private func reload() async throws(StorageError) {
    let newest = file.database.exists ? try await offloadedToDisk(file.database.revision) : 0
    guard newest != revision else { return }
    episodes = Dictionary(try await offloadedToDisk(file.read).map { ($0.id, $0) }) { first, _ in first }
    revision = newest
    latest = latest.filter { episodes[$0.value] != nil }
  }

  private func passOnWhatIsFree(to pass: Pass) {
    for ticket in exchange(&held, with: []) where episodes[ticket.episode]?.isSent != true {
      if episodes[ticket.episode]?.isFree(at: clock.wall) == false {
        held.append(ticket)
      } else {
        pass(ticket.alert, ticket)
      }
    }
  }

  private func save(_ news: [Episode.ID: Episode], waiving waived: Set<Episode.ID>) async throws(StorageError) {
    guard !news.isEmpty || !waived.isEmpty else { return }
    try await offloadedToDisk { [file, now = clock.wall] () throws(StorageError) in
      try file.change(at: now) { episodes in
        for (index, old) in episodes.enumerated() {
          episodes[index].isSent = old.isSent || waived.contains(old.id)
          episodes[index].endedAt = old.endedAt ?? news[old.id]?.endedAt
          episodes[index].matches.formUnion(news[old.id]?.matches ?? [])
        }
      }
    }
  }

  /// Once for each run of failures.
  private nonisolated func warn(of error: StorageError) {
    guard !hasWarned.withLock({ exchange(&$0, with: true) }) else { return }
    Task { await store.note(.warning, "\(flag) may repeat an alert: \(file.words(for: error))") }
  }

  // MARK: On the board

  /// A match fires as it is listed, a moment before it is linked.
  private func linked(_ firings: [Firing], on store: isolated MatchStore) -> [Firing] {
    firings.map { firing in
      var firing = firing
      for slot in store.board.slots(of: firing.sighting.matches) {
        firing.sighting.matches.formUnion(store.board.sharedMatches(at: slot))
      }
      return firing
    }
  }

  /// The standing episodes that have ended here, or whose rows have gained a match.
  private func news(of episodes: [Episode], on store: isolated MatchStore) -> [Episode.ID: Episode] {
    var news: [Episode.ID: Episode] = [:]
    for old in episodes where old.endedAt == nil {
      var episode = old
      var lapses = uptimes.withLock { $0.lapses(of: old) }
      for slot in store.board.slots(of: old.matches) {
        if let lapse = store.lapse(of: old.rule, at: slot) {
          lapses.append(lapse)
        } else {
          episode.matches.formUnion(store.board.sharedMatches(at: slot))
        }
      }
      episode.endedAt = lapses.first(where: old.isEnded)?.time
      if episode != old { news[old.id] = episode }
    }
    return news
  }
}

extension Board {
  fileprivate func slots(of matches: Set<NamedMatch>) -> Set<Slot> {
    let keys = matches.compactMap { match in
      sources.sourceIDs.first { sources[$0].source.name == match.source }.map { MatchKey(match.id, source: $0) }
    }
    return Set(keys.compactMap(slot))
  }
}
