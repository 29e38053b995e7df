import OddsFormats
import Platform
import Upstreams
import Wire

/// The futures of Polymarket US. A list has only one market of each event, so it serves to find their slugs.
struct PolymarketUSFuturesUpstream: Upstream {
  /// The tag of each future.
  static let tags = Dictionary(
    uniqueKeysWithValues: Future.all.compactMap { future in
      let tag = future.sport == "golf" ? "golf" : future.league.flatMap(League.named)?.names["polymarket-us"]
      return tag.map { (future.name, $0) }
    })

  private static let pageSize = 50, mostPages = 50

  let source: Source
  let identity: String
  private(set) var plan = ConnectionPlan()

  private let futures: [Future]
  private let events: Address
  private let client: VenueClient
  private let clock: any TimeSource
  private let found = Locked<FoundSlugs?>(nil)

  @Sendable init(_ request: Provider.Request) {
    futures = request.futures.map(\.future)
    events = request.root(usually: "v1").appending("events")
    client = VenueClient(request)
    clock = request.clock
    source = request.source
    identity = events.text + " " + request.league
    plan.pollInterval = request.options.interval ?? .seconds(60)
    plan.resyncInterval = plan.pollInterval
    plan.cacheTime = .seconds(30)
    plan.longestWait = .minutes(2)
  }

  func close() async { await client.close() }

  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    var decoder = PolymarketUSDecoder(slate: Slate())
    var decoded = Decoded()
    for slug in try await slugs() {
      let response = try await client.ask(events.appending("slug", slug))
      if response.status == 404 { found.withLock { $0 = nil } }
      decoded.append(try response.decoded(by: &decoder, name: PolymarketUSDecoder.title, now: clock.wall))
      // Each reply hands over all so far, and only the wanted ones belong on the board.
      decoded.events = []
      if let note = decoder.slate.notes.last { throw Failure("\(PolymarketUSDecoder.title) sent \(note)") }
    }
    decoder.futures.all.filter { $0.known.map { futures.contains($0.future) } == true }.append(to: &decoded)
    if decoded.events.isEmpty, let problem = decoded.problems.first {
      throw Failure(
        "no future of \(PolymarketUSDecoder.title)'s could be read: \(problem)", retryAfter: plan.pollInterval)
    }
    return Snapshot(decoded, nextPoll: plan.pollInterval)
  }

  private func slugs() async throws(Failure) -> [String] {
    if let found = found.withLock({ $0 }), found.stand(at: clock.now) { return found.slugs }
    var slugs: [String] = []
    for tag in Set(futures.compactMap { Self.tags[$0.name] }).sorted() { slugs += try await search(tag) }
    found.withLock { [slugs] in $0 = FoundSlugs(slugs: slugs, time: clock.now) }
    return slugs
  }

  private func search(_ tag: String) async throws(Failure) -> [String] {
    var search = Search(tag: tag, futures: futures)
    for page in 0..<Self.mostPages {
      let query = [
        ("tagSlug", tag), ("closed", "false"), ("limit", "\(Self.pageSize)"), ("offset", "\(page * Self.pageSize)"),
      ]
      search.count = nil
      _ = try await client.ask(events.asking(query)).decoded(
        by: &search, name: PolymarketUSDecoder.title, now: clock.wall)
      guard let count = search.count else { throw Failure("\(PolymarketUSDecoder.title) sent no list of events") }
      if count < Self.pageSize { return search.slugs.sorted() }
    }
    throw Failure(
      "\(PolymarketUSDecoder.title)'s list goes on for over \(Self.mostPages) pages", retryAfter: FoundSlugs.lasts)
  }

  /// Finds some futures in a list of events.
  private struct Search: RecordDecoder {
    let tag: String
    let futures: [Future]
    var slugs = Set<String>()
    /// Of the events in the last list.
    var count: Int?

    mutating func decode(_ json: JSON, into decoded: inout Decoded) {
      guard json["events"].isArray else { return }
      count = Page(of: json["events"]).count
      for event in json["events"].elements {
        let market = event["markets"].first
        guard let slug = event["slug"].name, let ends = market["endDate"].instant ?? event["endDate"].instant,
          let title = market["question"].name ?? event["title"].name,
          let known = PolymarketUSFuture.future(titled: title, under: tag, ends: ends), futures.contains(known.future)
        else { continue }
        slugs.insert(slug)
      }
    }
  }
}
