import OddsFormats
import Platform
import Upstreams
import Wire

/// The games of one league, or some futures, from Polymarket's Gamma API. A listing serves for a minute of polls.
actor PolymarketCatalogue {
  struct Listing {
    var decoder: PolymarketDecoder
    var decoded = Decoded()
    var leftOut: [String] = []
  }

  private static let listingLasts = Interval.seconds(60)
  private static let gamesTag = "100639"
  private static let mostTokens = 4000
  private static let mostPages = 50
  /// A game that was never played stays open for weeks.
  private static let window = (before: Interval.hours(24), after: Interval.hours(21 * 24))

  private let league: String
  private let isInTable: Bool
  private let futures: [Future]
  private let gamma: Address
  private let requester: VenueClient
  private let clock: any TimeSource
  private var leagues: PolymarketLeagues
  private var latest: (time: Instant, listing: Listing)?
  private var found: FoundSlugs?
  private var fetching: Task<Result<Listing, Failure>, Never>?

  init(_ request: Provider.Request, requester: VenueClient) {
    league = request.league
    isInTable = request.known != nil
    futures = request.futures.map(\.future)
    gamma = request.base
    clock = request.clock
    leagues = PolymarketLeagues(asked: request.league)
    self.requester = requester
  }

  /// A caller that is cancelled returns at once, and the listing goes on for the next, until the requester closes.
  func listing() async throws(Failure) -> Listing {
    if let latest, clock.now - latest.time < Self.listingLasts { return latest.listing }
    let task = fetching ?? Task { await refresh() }
    fetching = task
    let answer = Promise<Result<Listing, Failure>>()
    Task { answer.fulfil(await task.value) }
    return try await answer.value(ifCancelled: .failure(.cancelled)).get()
  }

  private func refresh() async -> Result<Listing, Failure> {
    defer { fetching = nil }
    do {
      var listing = futures.isEmpty ? try await readGames() : try await readFutures()
      Self.trim(&listing)
      latest = (clock.now, listing)
      return .success(listing)
    } catch { return .failure(error) }
  }

  private func readGames() async throws(Failure) -> Listing {
    if leagues.isEmpty { try await readSports() }
    let listing = try await read(.games, by: [query])
    if listing.decoder.rows.isEmpty { try await checkThatLeagueIsIdle(listing) }
    return listing
  }

  private func readFutures() async throws(Failure) -> Listing {
    if let found, found.stand(at: clock.now) {
      let listing = try await read(.futures(futures), by: found.slugs.map { [("slug", $0)] })
      // A slug may change.
      if listing.decoder.rows.count == found.slugs.count { return listing }
    }
    let tags = Set(PolymarketTitle.all.filter { futures.map(\.name).contains($0.future) }.map(\.tag)).sorted()
    let listing = try await read(
      .futures(futures), by: tags.map { [("tag_slug", $0), ("exclude_tag_id", Self.gamesTag)] })
    found = FoundSlugs(slugs: listing.decoder.rows.map { $0.slug ?? "" }, time: clock.now)
    return listing
  }

  private func readSports() async throws(Failure) {
    let response = try await requester.ask(gamma.appending("sports"))
    // Without any such list, a league can still be found as a tag.
    guard response.status != 404 else { return }
    var decoder = PolymarketDecoder(wanting: .games, leagues: leagues)
    let decoded = try response.decoded(by: &decoder, name: "Polymarket's sports", now: clock.wall)
    leagues = decoder.listings.leagues
    if leagues.isEmpty, let problem = decoded.problems.first { throw Failure(problem) }
  }

  private func read(_ wanted: PolymarketListings.Wanted, by queries: [Polling.Query]) async throws(Failure) -> Listing {
    var listing = Listing(decoder: PolymarketDecoder(wanting: wanted, leagues: leagues))
    for query in queries { try await readPages(of: [("closed", "false"), ("limit", "100")] + query, into: &listing) }
    return listing
  }

  private func readPages(of query: Polling.Query, into listing: inout Listing) async throws(Failure) {
    var cursors: [String] = []
    while cursors.count < Self.mostPages {
      let address = gamma.appending("events", "keyset", query: query + cursors.suffix(1).map { ("after_cursor", $0) })
      let page = try await requester.ask(address)
        .decoded(by: &listing.decoder, name: "Polymarket's events", now: clock.wall)
      if page.events.isEmpty, let problem = page.problems.first { throw Failure(problem) }
      listing.decoded.append(page)
      guard let cursor = listing.decoder.nextCursor, !cursors.contains(cursor) else { return }
      cursors.append(cursor)
    }
    listing.leftOut.append("the events after the first \(Self.mostPages) pages")
  }

  private var query: Polling.Query {
    // In whole hours, so that Polymarket can answer from its cache.
    let now = clock.wall
    let hour = now - Interval(microseconds: now.microseconds % Interval.hours(1).microseconds)
    return [
      leagues.series.map { ("series_id", $0) } ?? ("tag_slug", league),
      ("start_time_min", (hour - Self.window.before).iso), ("start_time_max", (hour + Self.window.after).iso),
      ("order", "startTime"), ("ascending", "true"),
    ]
  }

  /// Throws unless a listing without games means that there are none just now.
  private func checkThatLeagueIsIdle(_ listing: Listing) async throws(Failure) {
    let unreadable = listing.decoder.listings.unreadable
    guard unreadable == 0 else {
      throw Failure("none of Polymarket's \(unreadable.counting("event")) could be read as a game")
    }
    guard !isInTable, leagues.series == nil else { return }
    let status = try await requester.ask(gamma.appending("tags", "slug", league)).status
    if status == 404 { throw Failure("Polymarket has no league or tag \(league.quoted)", isFinal: true) }
    guard status == 200 else { throw Failure("HTTP \(status) from Polymarket's tags") }
  }

  /// Cuts the listing down to the tokens that can be followed, and notes all that it lacks.
  private static func trim(_ listing: inout Listing) {
    let (games, lines) = listing.decoder.keepSoonest(upTo: mostTokens)
    let unreadable = listing.decoder.listings.unreadable
    let reason = ", to stay within \(mostTokens) tokens"
    let notes = [
      listing.decoder.unread.summary,
      unreadable > 0 ? "\(unreadable.counting("event")) that could not be read as a game" : nil,
      games > 0 ? "the latest \(games.counting("game"))" + reason : nil,
      lines > 0
        ? "\(lines.counting("alternate or prop", plural: "alternates and props")) of the latest games" + reason : nil,
    ]
    listing.leftOut += notes.compactMap { $0 }
    listing.decoded.events = []
  }
}
