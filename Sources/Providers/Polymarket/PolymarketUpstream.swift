import OddsFormats
import Upstreams
import Wire

/// Polymarket: games or futures from its Gamma API, and order books from its CLOB or its market socket.
struct PolymarketUpstream: Upstream {
  private static let booksPerRequest = 200

  let source: Source
  let identity: String
  private(set) var plan = ConnectionPlan()

  private let catalogue: PolymarketCatalogue
  private let books: Address
  private let clock: any TimeSource
  private let requester: VenueClient

  @Sendable init(_ request: Provider.Request) {
    let options = request.options
    books = (options.baseURL ?? Address("https://clob.polymarket.com") ?? request.base).appending("books")
    requester = VenueClient(request)
    catalogue = PolymarketCatalogue(request, requester: requester)
    clock = request.clock
    source = request.source
    identity = request.base.text + request.league
    plan.pollInterval = options.interval ?? .seconds(request.futures.isEmpty ? 5 : 15)
    plan.resyncInterval = plan.pollInterval * 4
    if request.futures.isEmpty { plan.coverage = Coverage(request.markets) }
    plan.books = request.makeBooks()
  }

  func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    let listing = try await catalogue.listing()
    var decoder = listing.decoder
    var decoded = listing.decoded
    var hasBooks = true
    for tokens in decoder.tokens.batches(of: Self.booksPerRequest) {
      var request = JSONWriter()
      request.array(nil, tokens) { writer, token in writer.object { $0.write("token_id", token) } }
      let response = try await requester.ask(books, posting: request.text)
      hasBooks = ![404, 405, 501].contains(response.status)
      guard hasBooks else { break }
      let batch = try response.decoded(by: &decoder, name: "Polymarket's books", now: clock.wall)
      if batch.events.isEmpty, let problem = batch.problems.first { throw Failure(problem) }
      decoded.append(batch)
    }
    decoded.events = decoder.board(keepingListed: !hasBooks)
    // The listing, which has the scores, is cached at Polymarket's end.
    let isInPlay = decoder.rows.contains { $0.fixture.status == .live }
    var snapshot = Snapshot(decoded)
    snapshot.note =
      !hasBooks ? "no order books by HTTP: polled prices may lag" : isInPlay ? "scores may lag by 5 minutes" : nil
    snapshot.rungs = decoder.rungs
    snapshot.leftOut = String(notes: listing.leftOut, separator: ", and ")
    return snapshot
  }

  func close() async { await requester.close() }
}
