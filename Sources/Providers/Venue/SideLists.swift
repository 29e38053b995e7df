import OddsFormats
import Upstreams

/// A venue's lists of side bets. They are too many for every poll, so they are asked for between polls, and only while
/// some game is wanted. Each poll then takes the wanted games' from the lists that are still recent.
actor SideLists {
  /// One list, as the venue had it at a time of the system clock.
  struct List {
    let games: [VenueGame]
    let time: Instant
    let problem: String?
  }

  typealias Fetch = @Sendable (Polling.Query) async throws(Failure) -> List

  /// So that a game's bets are still there after a look at another screen.
  private static let staysWanted = Interval.minutes(5)

  private let queries: [Polling.Query]
  private let pollInterval: Interval
  /// How many of the next games are wanted, whether or not they are in view.
  private let nextGames: Int
  private let clock: any TimeSource

  private var inView: [MatchID] = []
  private var leftViewAt: [MatchID: Instant] = [:]
  private var lists: [Int: List] = [:]
  private var failures: [Int: String] = [:]
  private var round: Task<Void, Never>?
  private var dueAt = Instant.distantPast

  init(_ queries: [Polling.Query], pollInterval: Interval, nextGames: Int, clock: any TimeSource) {
    (self.queries, self.pollInterval, self.nextGames, self.clock) = (queries, pollInterval, nextGames, clock)
  }

  /// What is wrong with any of them.
  var note: String? {
    let causes = queries.indices.compactMap { failures[$0] ?? lists[$0]?.problem }
    return causes.first.map { "some side bets are missing: \($0)" }
  }

  func focus(on matches: [MatchID]) {
    leftViewAt = leftViewAt.filter { clock.now < $0.value + Self.staysWanted }
    for match in exchange(&inView, with: matches) { leftViewAt[match] = clock.now }
  }

  /// The side bets of the wanted ones among these games. Only the first poll waits, for the games that it always wants.
  func bets(of games: [VenueGame], fetching fetch: @escaping Fetch) async -> [VenueGame] {
    let wanted = wanted(among: games)
    guard !wanted.isEmpty else {
      (lists, failures) = ([:], [:])
      return []
    }
    if round == nil, dueAt <= clock.now {
      let isFirst = dueAt == .distantPast
      // Every second poll, with room for its own unevenness.
      dueAt = clock.now + pollInterval * 1.5
      let task = Task { await refresh(by: fetch) }
      round = task
      if isFirst, nextGames > 0 {
        await withTaskCancellationHandler {
          await task.value
        } onCancel: {
          task.cancel()
        }
      }
    }
    let oldest = clock.wall - pollInterval * 2 - .minutes(1)
    lists = lists.filter { $0.value.time > oldest }
    return queries.indices.compactMap { lists[$0] }.flatMap { list in
      list.games.filter { wanted.contains($0.id) }.map { $0.heard(at: list.time) }
    }
  }

  func close() async {
    round?.cancel()
    await round?.value
  }

  private func wanted(among games: [VenueGame]) -> Set<MatchID> {
    let open = games.filter { $0.fixture.status != .finished }
    let next = open.sorted { ($0.fixture.start, $0.id) < ($1.fixture.start, $1.id) }.prefix(nextGames)
    let seen = open.filter { game in
      inView.contains(game.id) || leftViewAt[game.id].map { clock.now < $0 + Self.staysWanted } == true
    }
    return Set((next + seen).map(\.id))
  }

  /// A list that fails is dropped at once. A refusal ends the round, and holds off the next.
  private func refresh(by fetch: Fetch) async {
    defer { round = nil }
    for (place, query) in queries.enumerated() where !Task.isCancelled {
      do {
        (lists[place], failures[place]) = (try await fetch(query), nil)
      } catch {
        (lists[place], failures[place]) = (nil, error.cause)
        guard error.scope == .venue else { continue }
        dueAt = max(dueAt, clock.now + (error.retryAfter ?? .zero))
        return
      }
    }
  }
}
