import OddsFormats
import Upstreams
import Wire

/// How a venue is asked for one league, and how often it may be.
struct Polling: Sendable {
  typealias Query = [(String, String)]

  enum Paging {
    case cursor
    case offset(pageSize: Int)
  }

  var address: Address
  /// The lists that together make a board.
  var queries: [Query]
  var paging: Paging
  var interval: Interval
  var cacheTime = Interval.zero
  /// Without it, a game is taken to be in play once its start has passed.
  var flagsPlay = true
  /// The list of the games that it has settled since a time, where it has one.
  var settled: (@Sendable (Instant) -> Query)?
  /// Where it is asked for scores.
  var scores: Address?
  /// The lists of side bets, and for how many of the next games they are wanted when none is in view.
  var sideBets: (queries: [Query], nextGames: Int) = ([], 0)
}

/// A venue that is polled for whole lists, one request at a time. With a socket, they tell that what to follow.
struct VenueUpstream<Decoder: VenueDecoder>: Scorekeeper {
  private static var mostPages: Int { 25 }

  let source: Source
  let identity: String
  private(set) var plan = ConnectionPlan()

  private let league: VenueLeague
  private let polling: Polling
  private let client: VenueClient
  private let clock: any TimeSource
  private let sideLists: SideLists

  init(_ request: Provider.Request, league: VenueLeague, polling: Polling) throws(Mistake) {
    if let known = request.known, !league.isInTable {
      throw Mistake("\(Decoder.title) does not cover \(known.title); `oddstop sources` lists those that do")
    }
    var league = league
    league.futures = request.futures.map(\.future)
    self.league = league
    self.polling = polling
    source = request.source
    identity = polling.address.text + " " + league.name
    client = VenueClient(request)
    clock = request.clock
    plan.pollInterval = request.options.interval ?? polling.interval
    sideLists = SideLists(
      polling.sideBets.queries, pollInterval: plan.pollInterval, nextGames: polling.sideBets.nextGames, clock: clock)
    plan.resyncInterval = plan.pollInterval
    plan.books = request.makeBooks()
    plan.cacheTime = polling.cacheTime
    plan.longestWait = .minutes(2)
    plan.coverage = Coverage(request.markets)
    // Two leagues may be read from the same lists, and yet one's failure to be read is not the other's.
    let queries = [league.name] + polling.queries.map { polling.address.appending(query: $0).text }
    plan.sharing = client.sharing(polling.address, asking: queries, options: request.options)
  }

  func close() async {
    await sideLists.close()
    await client.close()
  }

  func focus(on matches: [MatchID]) async { await sideLists.focus(on: matches) }

  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    var decoder = Decoder(slate: Slate(asked: league))
    var decoded = Decoded()
    if poll.answeredAt == nil { try await client.awaitTurn(for: polling.queries.count) }
    for query in polling.queries { decoded.append(try await readPages(of: query, in: poll, by: &decoder)) }
    let lackOfScores = await readScores(in: poll, by: &decoder)
    for game in await sideLists.bets(of: decoder.games, fetching: readSideList) { decoder.slate.add(game) }
    let now = clock.wall
    let games = decoder.games.map { standing(of: $0, at: now) }
    decoded.events = games.flatMap { $0.events(of: Decoder.book) }
    let hasQuotes = decoded.events.count > games.count
    if !hasQuotes { try checkThatNothingIsOnOffer(decoder, problem: decoded.problems.first) }

    let lackOfSideBets = await sideLists.note
    let note =
      games.contains(where: \.isPaused) ? "trading is paused for weekly maintenance" : lackOfScores ?? lackOfSideBets
    var snapshot = Snapshot(decoded, note: note, nextPoll: plan.pollInterval)
    if plan.books != nil { snapshot.rungs = games.flatMap { $0.rungs(of: Decoder.book) } }
    snapshot.leftOut = String(notes: [decoder.leftOut, decoder.unread.summary], separator: ", and ")
    return snapshot
  }

  func results(on days: [Instant]) async throws(Failure) -> [Event] {
    guard let first = days.min(), let query = polling.settled?(first - .hours(24)) else { return [] }
    var decoder = Decoder(slate: Slate(asked: league))
    _ = try await readPages(of: query, in: Poll(), by: &decoder)
    return decoder.games.flatMap { $0.events(of: Decoder.book) }
  }

  /// It takes a turn of its own, so that no poll of games waits behind many of these.
  @Sendable private func readSideList(_ query: Polling.Query) async throws(Failure) -> SideLists.List {
    try await client.awaitTurn(for: 1)
    let time = clock.wall - polling.cacheTime
    var decoder = Decoder(slate: Slate(asked: league))
    let faults = try await readPages(of: query, in: Poll(), by: &decoder)
    return SideLists.List(games: decoder.slate.games, time: time, problem: faults.problems.first)
  }

  /// Prices neither fail nor wait long for a lack of scores, so that is only returned, as a note.
  private func readScores(in poll: Poll, by decoder: inout Decoder) async -> String? {
    guard let address = polling.scores else { return nil }
    let start = clock.now
    for (place, query) in decoder.scoreQueries(at: clock.wall).enumerated() {
      do {
        let response = try await clock.answer(within: .seconds(2), of: start) { [client] () throws(Failure) in
          try await client.ask(address.asking(query), named: "scores \(place)", in: poll)
        }.get()
        let faults = try response.decoded(by: &decoder, name: "\(Decoder.title)'s live data", now: clock.wall)
        if let problem = faults.problems.first { return "no scores: \(problem)" }
      } catch { return "no scores: \(error.cause)" }
    }
    return nil
  }

  /// Returns the faults that it met. The games stay in the decoder.
  private func readPages(of query: Polling.Query, in poll: Poll, by decoder: inout Decoder) async throws(Failure)
    -> Decoded
  {
    var faults = Decoded()
    var count = 0
    var place: Polling.Query = if case .offset = polling.paging { [("offset", "0")] } else { [] }
    for _ in 0..<Self.mostPages {
      let (page, decoded) = try await readPage(query + place, in: poll, by: &decoder)
      faults.append(decoded)
      count += page.count
      guard let next = try self.place(after: page, count: count) else { return faults }
      place = next
    }
    throw Failure("\(Decoder.title)'s list goes on for over \(Self.mostPages) pages", retryAfter: plan.pollInterval)
  }

  private func readPage(_ query: Polling.Query, in poll: Poll, by decoder: inout Decoder) async throws(Failure) -> (
    Page, Decoded
  ) {
    let address = polling.address.asking(query)
    let response = try await client.ask(address, named: query.map { "\($0)=\($1)" }.joined(separator: "&"), in: poll)
    decoder.slate.page = nil
    let decoded: Decoded
    do { decoded = try response.decoded(by: &decoder, name: Decoder.title, now: clock.wall) } catch {
      let isRefused = (400..<500).contains(response.status)
      throw Failure(error.cause, retryAfter: error.retryAfter ?? (isRefused ? plan.pollInterval : nil))
    }
    guard let page = decoder.slate.page else {
      throw Failure("\(Decoder.title) sent \(decoder.slate.notes.last ?? "no list of events")")
    }
    return (page, decoded)
  }

  /// Nil after the last page. `count` is of the events so far.
  private func place(after page: Page, count: Int) throws(Failure) -> Polling.Query? {
    guard case .offset(let pageSize) = polling.paging else { return page.cursor.map { [("cursor", $0)] } }
    guard page.total.map({ count < $0 }) ?? (page.count >= pageSize) else { return nil }
    guard page.count > 0 else { throw Failure("\(Decoder.title)'s list ended before its stated total") }
    return [("offset", String(count))]
  }

  /// With what only the clock tells.
  private func standing(of game: VenueGame, at now: Instant) -> VenueGame {
    var game = game
    game.isPaused = Decoder.book.pause?.holds(at: now) == true
    let isDue = game.fixture.start <= now && !game.fixture.isDateOnly && game.fixture.stoppage == nil
    if !polling.flagsPlay, isDue, game.fixture.status == .scheduled { game.fixture.status = .live }
    return game
  }

  /// Throws where a board without prices may be one that was not understood.
  private func checkThatNothingIsOnOffer(_ decoder: Decoder, problem: String?) throws(Failure) {
    if let problem {
      throw Failure("no price of \(Decoder.title)'s could be read: \(problem)", retryAfter: plan.pollInterval)
    }
    guard decoder.games.isEmpty else { return }
    if let unread = decoder.unread.summary {
      throw Failure("\(Decoder.title) sent only \(unread)", retryAfter: plan.pollInterval)
    }
    guard !league.isInTable, league.futures.isEmpty else { return }
    throw Failure("\(Decoder.title) lists no game under \(league.name.quoted); see `oddstop sources`", isFinal: true)
  }
}
