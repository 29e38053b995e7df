import OddsFeeds
import OddsFormats
import Wire

/// Polymarket: games from its Gamma API, order books from its CLOB, and changes from its market socket.
actor PolymarketUpstream: Upstream {
  /// With over 500 on one socket, the opening books stop coming.
  private static let tokensPerSocket = 200

  nonisolated let source: Source
  nonisolated let identity: String
  nonisolated let plan: ConnectionPlan

  private let catalogue: PolymarketCatalogue
  private let books, stream: Address
  private let settings: ClientSettings
  private let clock: any TimeSource
  private let requester: VenueClient
  private var dialler: WebSocketClient?
  private var sockets: [(socket: WebSocket, tokens: [String], heardAt: Instant)] = []
  private var unopened = 0
  /// Nil until the sockets have a snapshot to build on.
  private var live: PolymarketDecoder?
  /// The number of the snapshot that `live` began with.
  private var basis = 0
  /// The messages that came while each snapshot was on its way.
  private var missed: [Int: [[UInt8]]] = [:]
  /// Those that came before the first snapshot was asked for, the opening books among them.
  private var early: [[UInt8]] = []
  private var loads = 0
  private let parser = JSONParser()

  @Sendable init(_ request: Provider.Request) {
    let options = request.options
    let base = request.base
    var plan = ConnectionPlan()
    plan.pollInterval = options.interval ?? .seconds(5)
    plan.pingInterval = .seconds(9)
    plan.quietCheck = .seconds(20)
    plan.resyncInterval = PolymarketCatalogue.listingLasts
    plan.coverage = Coverage(request.markets)
    books = (options.baseURL ?? Address("https://clob.polymarket.com") ?? base).appending("books")
    let host = options.baseURL ?? Address("wss://ws-subscriptions-clob.polymarket.com") ?? base
    stream = options.streamURL ?? host.appending("ws", "market")
    settings = options.client
    requester = VenueClient(request)
    catalogue = PolymarketCatalogue(request, requester: requester)
    clock = request.clock
    source = request.source
    identity = base.text + request.league
    self.plan = plan
  }

  func load() async throws(Failure) -> Snapshot {
    loads += 1
    let number = loads
    missed[number] = exchange(&early, with: [])
    defer { missed[number] = nil }
    let listing = try await catalogue.listing()
    var decoder = listing.decoder
    var decoded = listing.decoded
    var hasBooks = true
    try subscribe(toNew: decoder.tokens)
    for tokens in decoder.tokens.batches(of: Self.tokensPerSocket) {
      var request = JSONWriter()
      request.array(nil, tokens) { writer, token in writer.object { $0.write("token_id", token) } }
      let response = try await requester.ask(books, posting: request.text)
      hasBooks = ![404, 405, 501].contains(response.status)
      guard hasBooks else { break }
      let batch = try response.decoded(by: &decoder, name: "Polymarket's books", now: clock.wall)
      if batch.events.isEmpty, let problem = batch.problems.first { throw Failure(problem) }
      decoded.append(batch)
    }
    if !hasBooks, let live, !sockets.isEmpty { decoder.adoptBooks(of: live) }
    if let live { decoder.adoptResolutions(of: live) }
    var ignored = Decoded()
    for message in missed[number] ?? [] { decoder.decode(message: message, with: parser, name: "", into: &ignored) }
    decoded.events = decoder.board(keepingListed: !hasBooks)
    if !Task.isCancelled {
      live = decoder
      basis = number
    }
    var snapshot = Snapshot(decoded, note: Self.note(hasBooks: hasBooks, games: decoder.games))
    snapshot.number = number
    snapshot.leftOut = listing.leftOut.isEmpty ? nil : listing.leftOut.joined(separator: ", and ")
    return snapshot
  }

  private static func note(hasBooks: Bool, games: [PolymarketGame]) -> String? {
    guard hasBooks else { return "no order books: prices may lag" }
    // The listing, which has the scores, is cached at Polymarket's end.
    return games.contains { $0.fixture.status == .live } ? "scores may lag by 5 minutes" : nil
  }

  func listen(_ deliver: @escaping @Sendable (Push) async -> Void) async -> Failure {
    let batches: [[String]]
    do { batches = try await catalogue.listing().decoder.tokens.batches(of: Self.tokensPerSocket) } catch {
      return error
    }
    guard !Task.isCancelled else { return Failure("cancelled") }
    let client = dialler ?? WebSocketClient(stream, settings: settings)
    dialler = client
    sockets = (batches.isEmpty ? [[]] : batches).map { (client.open(), $0, clock.now) }
    unopened = sockets.count
    live = nil
    early = []
    let first = sockets[0].socket
    defer { if sockets.first?.socket === first { sockets = [] } }
    return await withTaskGroup(of: Failure.self) { group in
      for (index, entry) in sockets.enumerated() {
        group.addTask {
          let error = await entry.socket.pump {
            if let push = await self.receive($0, on: entry.socket, index: index) { await deliver(push) }
          }
          return Failure(error.reason)
        }
      }
      defer { group.cancelAll() }
      return await group.next() ?? Failure("no socket")
    }
  }

  func close() async {
    await requester.close()
    await dialler?.close()
  }

  func ping() {
    for entry in sockets {
      // One dead socket must not hide behind the others.
      if clock.now - entry.heardAt > plan.pingInterval * 1.5 { entry.socket.close() } else { entry.socket.send("PING") }
    }
  }

  private func receive(_ messages: [[UInt8]]?, on socket: WebSocket, index: Int) -> Push? {
    guard sockets.indices.contains(index), sockets[index].socket === socket else { return nil }
    guard let messages else {
      socket.send(Self.subscription(sockets[index].tokens, ("type", "market")))
      unopened -= 1
      return unopened == 0 ? .opened : nil
    }
    var decoded = Decoded()
    // "PONG" and other words come as plain text.
    for message in messages where message.first.map("[{".utf8.contains) == true {
      for number in missed.keys { missed[number]?.append(message) }
      if live == nil, missed.isEmpty { early.append(message) }
      live?.decode(message: message, with: parser, name: "Polymarket's socket", into: &decoded)
    }
    sockets[index].heardAt = clock.now
    return unopened == 0 ? .data(decoded, basis: basis) : nil
  }

  /// Adds games that were listed after the sockets opened.
  private func subscribe(toNew tokens: [String]) throws(Failure) {
    let new = Set(tokens).subtracting(sockets.flatMap(\.tokens)).sorted()
    guard unopened == 0, !new.isEmpty,
      let index = sockets.indices.min(by: { sockets[$0].tokens.count < sockets[$1].tokens.count })
    else { return }
    guard sockets[index].tokens.count + new.count <= 2 * Self.tokensPerSocket else {
      throw Failure("subscribing to new games")
    }
    sockets[index].tokens += new
    sockets[index].socket.send(Self.subscription(new, ("operation", "subscribe")))
  }

  private static func subscription(_ tokens: [String], _ kind: (key: String, value: String)) -> String {
    var writer = JSONWriter()
    writer.object {
      $0.array("assets_ids", tokens) { $0.write(nil, $1) }
      $0.write(kind.key, kind.value)
      $0.flag("custom_feature_enabled", true)
    }
    return writer.text
  }
}

extension Array {
  func batches(of size: Int) -> [[Element]] {
    stride(from: 0, to: count, by: size).map { Array(self[$0...].prefix(size)) }
  }
}
