import Engine
import OddsFormats
import Platform
import Wire

/// Offers a store's board as the native feed.
package final class Relay: ServerDelegate {
  package struct Settings: Sendable {
    package var host = "127.0.0.1"
    package var port = 8765
    /// Not empty.
    package var token: String?
    /// That of the whole board, with which every match goes out. A replay's quotes go with the age that they had.
    package var provenance = Provenance.real

    package init() {}
  }

  private struct State {
    var clients: [Server.Peer: RelayClient] = [:]
    var health = SourceHealth(.connecting)
    var pending = PendingChanges()
    var requests: [(peer: Server.Peer, id: MatchID?, matches: Set<MatchID>?)] = []
  }

  /// Changes that follow closely on others wait this long, to go out together.
  private static let pace = Interval.milliseconds(20)
  private static let stallSeconds = 15

  private let store: MatchStore
  private let settings: Settings
  private let clock: any TimeSource
  private let editions: Editions
  private let state = Locked(State())
  private let endedAt = Locked(Instant?.none)
  private let observer = Locked(Observer.ID?.none)
  private let wakeUps = AsyncStream.makeStream(of: Void.self, bufferingPolicy: .bufferingNewest(1))

  package init(store: MatchStore, settings: Settings, clock: any TimeSource) {
    self.store = store
    self.settings = settings
    self.clock = clock
    editions = Editions(clock: clock)
  }

  private var clientCount: Int { state.withLock { $0.clients.count } }

  /// The sources will send no more. A quote with no time of its own gets this one, so that it ages from here.
  package func noteEnd() { endedAt.withLock { $0 = $0 ?? clock.wall } }

  package func listen() async throws(Mistake) -> Server {
    // The gate reads the host and the origin of each request as addresses.
    do { try Address.requireParser() } catch { throw Mistake(error.description) }
    let id = await store.observe { [self] observer in
      observer.changed = { self.gather($0, revision: $1, boardTime: $2) }
      observer.health = { self.report($0) }
    }
    observer.withLock { $0 = id }
    do {
      return try Server(
        host: settings.host == "localhost" ? "127.0.0.1" : settings.host, port: settings.port,
        markerHeader: Dialect.header,
        messageLimit: Limits.messageBytes, stallSeconds: Self.stallSeconds, delegate: self)
    } catch {
      switch error {
      case .missing(let library): throw Mistake(library.description)
      case .cannotListen(let cause):
        throw Mistake("cannot listen on \(settings.host):\(settings.port): \(cause); choose another --host or --port")
      }
    }
  }

  /// Pushes changes until the task is cancelled.
  package func run(_ server: Server) async {
    for await _ in wakeUps.stream {
      await answerSubscriptions()
      let messages = state.withLock { exchange(&$0.pending, with: PendingChanges()) }.messages()
      let peers = state.withLock { state in
        for index in state.clients.indices { state.clients.values[index].add(messages) }
        return Array(state.clients.keys)
      }
      server.wake(peers)
      try? await clock.sleep(for: Self.pace)
    }
    server.stop()
    await server.join()
    if let id = observer.withLock({ $0 }) { await store.stopObserving(id) }
  }

  /// The sequence number lets a client tell a push from a snapshot that overtook it.
  private func stamped(_ event: Event, sequence: Int64, boardTime: Instant) -> Event {
    guard case .quote(let id, var quote) = event else { return marked(event) }
    quote.sequence = sequence
    let end = endedAt.withLock { $0 }
    if settings.provenance == .replay, let time = quote.time {
      quote.time = (end ?? clock.wall) - (boardTime - time)
      quote.flags.insert(.retimed)
    }
    quote.time = quote.time ?? end
    return .quote(id, quote)
  }

  private func marked(_ event: Event) -> Event {
    guard case .fixture(let id, var fixture) = event else { return event }
    fixture.provenance = max(fixture.provenance, settings.provenance)
    return .fixture(id, fixture)
  }

  private func gather(_ events: [Event], revision: Int64, boardTime: Instant) {
    state.withLock { state in
      guard !state.clients.isEmpty else { return }
      state.pending.add(
        events.enumerated().map { stamped($1, sequence: revision + Int64($0) + 1, boardTime: boardTime) })
      wakeUps.continuation.yield()
    }
  }

  /// The relay is as well as its best source, and its note names the others.
  private func report(_ sources: [SourceState]) {
    var health = (sources.first { $0.health.exclusion == nil } ?? sources.first)?.health ?? SourceHealth(.connecting)
    let remarks = sources.filter { $0.health.state != .live }.map { "\($0.source.name) \($0.health.state.rawValue)" }
    let isReplay = settings.provenance == .replay
    let kind = (isReplay ? ["replay"] : remarks) + (sources.contains(where: \.isSimulated) ? ["simulated"] : [])
    health.note = String(notes: kind, separator: ", ")
    state.withLock { state in
      state.health = health
      for index in state.clients.indices { state.clients.values[index].health = .health(health) }
    }
    wakeUps.continuation.yield()
  }

  /// A subscriber gets the present state of its new matches, and then the acknowledgement.
  private func answerSubscriptions() async {
    let requests = state.withLock { exchange(&$0.requests, with: []) }
    guard !requests.isEmpty else { return }
    let (board, revision) = await store.export()
    // Those who add the same matches share the messages. Nil stands for all matches.
    var states: [Set<MatchID>?: [RelayMessage]] = [:]
    func messages(of added: Set<MatchID>?) -> [RelayMessage] {
      if let messages = states[added] { return messages }
      let slots = added?.compactMap { board.key(forPublicID: $0).flatMap(board.slot) } ?? board.slots
      let events = slots.flatMap(board.outboundState).map { stamped($0, sequence: revision, boardTime: board.now) }
      let messages = PendingChanges(events).messages()
      states[added] = messages
      return messages
    }
    for (peer, id, matches) in requests {
      let before = state.withLock { $0.clients[peer]?.subscription }
      let news = before.map { messages(of: matches?.subtracting($0)) } ?? []
      let reply = JSONWriter.line {
        $0.write("op", "ack")
        if let id { $0.write("id", id) }
        $0.write(.following(matches))
      }
      state.withLock { state in
        state.clients[peer]?.subscription = matches
        state.clients[peer]?.add(news)
        state.clients[peer]?.reply(reply.dropLast())
      }
    }
  }

  /// Nil until there is a board.
  private func edition(of list: Editions.List, wanted: Range<Int>) async -> Edition? {
    let (board, revision) = await store.export()
    let isReady = board.sources.contains { $0.health.exclusion == nil && $0.health.state != .reading }
    let isUnread = board.sources.contains {
      $0.source.jointName != nil && [.connecting, .reading].contains($0.health.state)
    }
    guard !isUnread,
      isReady || board.matchCount > 0 && !board.sources.contains(where: { $0.health.state == .reading })
    else { return nil }
    return await offloaded { [self] in
      let slots = board.slots.lazy
      switch list {
      case .matches(let dialect):
        return Edition(
          of: slots.compactMap(board.outboundFixture).compactMap(dialect.version).map(marked), wanted: wanted)
      case .odds(let dialect):
        let quotes = slots.flatMap(board.outboundQuotes).compactMap(dialect.version)
        return Edition(of: quotes.map { self.stamped($0, sequence: revision, boardTime: board.now) }, wanted: wanted)
      }
    }
  }

  // MARK: ServerDelegate

  package func answer(_ request: ServerRequest) async -> ServerReply {
    func refusal(_ status: Int, _ reason: String) -> ServerReply { ServerReply(.error(status, reason)) }
    if let refusal = RelayGate(token: settings.token).refusal(of: request) { return ServerReply(refusal) }
    guard request.path == "/matches" || request.path == "/odds" else {
      return refusal(404, "use /matches, /odds or the WebSocket /stream")
    }
    guard request.isGet else { return refusal(405, "use GET") }
    guard let offset = Int(request.query["offset"] ?? "0"), let limit = Int(request.query["limit"] ?? String(Int.max)),
      min(offset, limit) >= 0
    else { return refusal(400, "limit and offset must be whole numbers, from 0") }
    let entries = offset..<offset + min(limit, .max - offset)
    let dialect = Dialect(header: request.marker)
    let list: Editions.List = request.path == "/matches" ? .matches(dialect) : .odds(dialect)
    let edition = await editions.next(of: list, entries: entries) { await self.edition(of: $0, wanted: $1) }
    return edition?.reply(with: entries) ?? refusal(503, "the relay has no board yet")
  }

  package func refusal(ofUpgrade request: ServerRequest) -> HTTPResponse? {
    RelayGate(token: settings.token).refusal(of: request)
      ?? (request.path != "/stream" ? .error(404, "the socket is at /stream") : nil)
      ?? (clientCount < Limits.clients
        ? nil : .error(503, "the limit of \(Limits.clients) clients is reached"))
  }

  package func opened(_ peer: Server.Peer, by request: ServerRequest) {
    state.withLock { state in
      state.clients[peer] = RelayClient(Dialect(header: request.marker))
      let health = state.health
      state.clients[peer]?.health = .health(health)
    }
    wakeUps.continuation.yield()
  }

  package func received(_ message: [UInt8], from peer: Server.Peer) {
    let request = try? JSONParser().parse(message) { json in
      json["op"] == "subscribe"
        ? (
          peer, json["id"].matchID,
          json["matchIDs"].isArray ? Set(json["matchIDs"].elements.compactMap(\.matchID)) : nil
        ) : nil
    }
    state.withLock { state in
      guard let request else {
        state.clients[peer]?.reply(
          Array(#"{"op":"error","error":"the one request is subscribe, with an id and matchIDs"}"#.utf8))
        return
      }
      // A client that asks faster than it is answered loses its oldest request.
      if state.requests.count(where: { $0.peer == peer }) >= 16,
        let oldest = state.requests.firstIndex(where: { $0.peer == peer })
      {
        state.requests.remove(at: oldest)
      }
      state.requests.append(request)
    }
    wakeUps.continuation.yield()
  }

  package func nextMessage(for peer: Server.Peer) -> [UInt8]? { state.withLock { $0.clients[peer]?.nextMessage() } }
  package func closed(_ peer: Server.Peer) { state.withLock { $0.clients[peer] = nil } }
}
