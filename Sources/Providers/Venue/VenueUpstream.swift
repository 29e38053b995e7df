import OddsCore
import OddsFeeds
import OddsFormats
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
  /// Between two requests of one poll.
  var pause: Interval
  /// After a 429 that names no time. By default one interval.
  var penalty: Interval?
  /// Without it, a game is taken to be in play once its start has passed.
  var flagsPlay = true
}

/// A venue that is polled for whole lists, one request at a time.
struct VenueUpstream<Decoder: VenueDecoder>: Upstream {
  private static var mostPages: Int { 25 }

  let source: Source
  let identity: String
  private(set) var plan = ConnectionPlan()

  private let league: VenueLeague
  private let polling: Polling
  private let requester: HTTPClient
  private let clock: any TimeSource

  init(_ request: Provider.Request, league: VenueLeague, polling: Polling) throws(Mistake) {
    if let known = request.known, !league.isInTable {
      throw Mistake("\(Decoder.title) does not cover \(known.title); `oddstop sources` lists those that do")
    }
    self.league = league
    self.polling = polling
    source = request.source
    identity = polling.address.text + " " + league.name
    requester = HTTPClient(settings: request.options.client)
    clock = request.clock
    plan.pollInterval = request.options.interval ?? polling.interval
    plan.longestWait = .minutes(2)
  }

  func close() async { await requester.close() }

  func load() async throws(Failure) -> Snapshot {
    var decoder = Decoder(slate: Slate(asked: league))
    var decoded = Decoded()
    for (index, query) in polling.queries.enumerated() {
      if index > 0 { try await pause() }
      decoded.append(try await readPages(of: query, by: &decoder))
    }
    let games = decoder.games.map(withPlay)
    decoded.events = games.flatMap { $0.events(of: Decoder.book) }
    let hasQuotes = decoded.events.count > games.count
    if !hasQuotes { try checkThatNothingIsOnOffer(decoder, problem: decoded.problems.first) }

    let note = hasQuotes || games.isEmpty ? nil : "games but no prices"
    var snapshot = Snapshot(decoded, note: note, nextPoll: plan.pollInterval)
    let leftOut = [decoder.leftOut, decoder.unread.summary].compactMap { $0 }
    snapshot.leftOut = leftOut.isEmpty ? nil : leftOut.joined(separator: ", and ")
    return snapshot
  }

  /// Returns the faults that it met. The games stay in the decoder.
  private func readPages(of query: Polling.Query, by decoder: inout Decoder) async throws(Failure) -> Decoded {
    var faults = Decoded()
    var count = 0
    var place: Polling.Query = if case .offset = polling.paging { [("offset", "0")] } else { [] }
    for _ in 0..<Self.mostPages {
      let (page, decoded) = try await readPage(query + place, by: &decoder)
      faults.append(decoded)
      count += page.count
      guard let next = try self.place(after: page, count: count) else { return faults }
      place = next
      try await pause()
    }
    throw Failure("\(Decoder.title)'s list goes on for over \(Self.mostPages) pages", retryAfter: plan.pollInterval)
  }

  private func readPage(_ query: Polling.Query, by decoder: inout Decoder) async throws(Failure) -> (Page, Decoded) {
    var address = polling.address
    address.query = address.appending(query: query).query
    let response = try await requester.ask(address)
    decoder.slate.page = nil
    let decoded: Decoded
    do { decoded = try response.decoded(by: &decoder, name: Decoder.title, now: clock.wall) } catch {
      throw Failure(error.cause, retryAfter: error.retryAfter ?? wait(after: response.status))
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

  private func wait(after status: Int) -> Interval? {
    switch status {
    case 429: polling.penalty ?? plan.pollInterval
    case 400..<500: plan.pollInterval
    default: nil
    }
  }

  private func pause() async throws(Failure) {
    do { try await clock.sleep(for: min(polling.pause, plan.pollInterval)) } catch { throw Failure("cancelled") }
  }

  private func withPlay(_ game: VenueGame) -> VenueGame {
    var game = game
    let isDue = game.fixture.start <= clock.wall && !game.fixture.isDateOnly && game.fixture.stoppage == nil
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
    guard !league.isInTable else { return }
    throw Failure("\(Decoder.title) lists no game under \(league.name.quoted); see `oddstop sources`", isFinal: true)
  }
}
