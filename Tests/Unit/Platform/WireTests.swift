import OddsModel
import Platform
import Providers
import Testing
import Wire

@testable import OddsFeeds
@testable import Upstreams

/// One connection to a server on loopback that the test speaks for, by hand.
private struct Caller {
  let file: File

  /// Empty once the client has hung up.
  @discardableResult
  func request() async -> String {
    await offloaded { [file] in String(decoding: (try? file.read()) ?? [], as: UTF8.self) }
  }

  func reply(_ body: String) throws {
    try file.write("HTTP/1.1 200 OK\r\nContent-Length: \(body.utf8.count)\r\n\r\n\(body)")
  }
}

private struct Listener {
  let file = File(descriptor: socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0))
  let address: Address

  init() throws {
    var name = sockaddr_in()
    name.sin_family = sa_family_t(AF_INET)
    name.sin_addr.s_addr = INADDR_LOOPBACK.bigEndian
    var size = socklen_t(MemoryLayout<sockaddr_in>.size)
    let descriptor = file.descriptor
    // The system's calls take any kind of address as a `sockaddr`.
    let isListening = withUnsafeMutablePointer(to: &name) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        bind(descriptor, $0, size) == 0 && listen(descriptor, 8) == 0 && getsockname(descriptor, $0, &size) == 0
      }
    }
    try #require(isListening)
    address = try #require(Address("http://127.0.0.1:\(name.sin_port.bigEndian)/"))
  }

  func nextCaller() async -> Caller {
    Caller(file: await offloaded { [file] in File(descriptor: accept(file.descriptor, nil, nil)) })
  }
}

/// A server that sends to each socket for as long as it takes messages.
private final class Flood: ServerDelegate {
  let joined = Promise<Server.Peer>()

  func answer(_ request: ServerRequest) async -> ServerReply { ServerReply(HTTPResponse(status: 404)) }
  func refusal(ofUpgrade request: ServerRequest) -> HTTPResponse? { nil }
  func opened(_ peer: Server.Peer, by request: ServerRequest) { joined.fulfil(peer) }
  func received(_ message: [UInt8], from peer: Server.Peer) {}
  func nextMessage(for peer: Server.Peer) -> [UInt8]? { Array(repeating: 32, count: 1000) }
  func closed(_ peer: Server.Peer) {}
}

// In turn, because libwebsockets keeps its log level and more in globals.
@Suite(.serialized, .timeLimit(.minutes(1))) struct WireTests {
  private let client = HTTPClient(settings: ClientSettings())
  private let listener: Listener

  init() throws { listener = try Listener() }

  private func fetch(_ name: String = "") -> Task<String, Never> {
    Task {
      do throws(WireError) {
        return String(decoding: try await client.fetch(listener.address.appending(name)).body, as: UTF8.self)
      } catch { return error.reason }
    }
  }

  @Test func pollsShareOneConnection() async throws {
    var reply = fetch()
    let caller = await listener.nextCaller()
    for poll in 1...5 {
      if poll > 1 { reply = fetch() }
      await caller.request()
      try caller.reply("poll \(poll)")
      #expect(await reply.value == "poll \(poll)")
    }
    await client.close()
    #expect(await caller.request().isEmpty)
  }

  @Test func aConnectionThatTheServerClosedIsReplaced() async throws {
    for _ in 1...2 {
      let reply = fetch()
      let caller = await listener.nextCaller()
      await caller.request()
      try caller.reply("hello")
      #expect(await reply.value == "hello")
    }
    await client.close()
  }

  @Test func aSlowRequestHoldsUpNoOther() async throws {
    let slow = fetch("slow")
    let slowCaller = await listener.nextCaller()
    let quick = fetch("quick")
    let quickCaller = await listener.nextCaller()
    await quickCaller.request()
    try quickCaller.reply("quick")
    #expect(await quick.value == "quick")
    try slowCaller.reply("slow")
    #expect(await slow.value == "slow")
    await client.close()
  }

  @Test func cancellingEndsARequestAndItsConnection() async {
    let reply = fetch()
    let caller = await listener.nextCaller()
    await caller.request()
    reply.cancel()
    #expect(await reply.value == "cancelled")
    #expect(await caller.request().isEmpty)
    await client.close()
  }

  @Test func closingFailsTheRequestsUnderWayAndAllLaterOnes() async {
    let reply = fetch()
    let caller = await listener.nextCaller()
    defer { withExtendedLifetime(caller) {} }
    await client.close()
    #expect(await reply.value == "the client is closed")
    #expect(await fetch().value == "the client is closed")
  }

  @Test func aSocketNobodyReadsDoesNotHoldUpClosing() async throws {
    let flood = Flood()
    let server = try Server(
      host: "127.0.0.1", port: 0, markerHeader: "x", messageLimit: 100, stallSeconds: 60, delegate: flood)
    let sockets = WebSocketClient(try #require(Address("ws://127.0.0.1:\(server.port)/")), settings: ClientSettings())
    let socket = sockets.open()
    server.wake([await flood.joined.value])
    for _ in 1...2 { _ = await socket.events.receive() }
    await sockets.close()
    #expect(socket.events.isClosed)
    #expect(await sockets.open().events.receive() == nil)
    server.stop()
    await server.join()
    #expect(throws: Never.self) { try checkListening(on: "127.0.0.1", port: server.port) }
  }

  @Test func aSourceLetsGoOfASocketThatHasEnded() async throws {
    let server = try Server(
      host: "127.0.0.1", port: 0, markerHeader: "x", messageLimit: 100, stallSeconds: 60, delegate: Flood())
    let address = try #require(Address("http://127.0.0.1:\(server.port)/"))
    let upstream = NativeUpstream(address, options: SourceOptions(), clock: ManualClock())
    let listening = Task { await upstream.listen(Delivery { $1.resume() }) }
    await eventually { await upstream.socket != nil }
    server.stop()
    await server.join()
    _ = await listening.value
    #expect(await upstream.socket == nil)
    await upstream.close()
  }

  @Test(arguments: [("2030-05-09T07:00:00Z", true), ("2030-05-09T09:00:00Z", false)])
  func aPollInKalshisWeeklyPauseIsSuspended(time: String, isPaused: Bool) async throws {
    let clock = ManualClock()
    clock.setSystemClock(aheadBy: try #require(Instant(iso: time)) - clock.now)
    var options = SourceOptions()
    options.baseURL = listener.address
    let upstream = try Provider(named: "kalshi").upstream(league: "wta", options: options, choices: [:], clock: clock)
    let loading = Task { try await upstream.load() }
    let caller = await listener.nextCaller()
    await caller.request()
    let market = #"{"yes_sub_title":"Lee","status":"active","yes_ask_dollars":0.5,"updated_time":"2030-05-09T08:00Z"}"#
    try caller.reply(
      #"{"events":[{"event_ticker":"KXWTAMATCH-30MAY10RAYLEE","title":"Ray vs Lee","markets":[\#(market)]}]}"#)
    let snapshot = try await loading.value
    guard case .quote(_, let quote) = try #require(snapshot.decoded.events.last) else { throw Mistake("no quote") }
    #expect(quote.flags.contains(.suspended) == isPaused)
    #expect((snapshot.note != nil) == isPaused)
    await upstream.close()
  }

  @Test func polymarketsListingOutlastsTheLoadThatAskedForIt() async throws {
    var options = SourceOptions()
    options.baseURL = listener.address
    let upstream = try Provider(named: "polymarket").upstream(
      league: "nba", options: options, choices: [:], clock: ManualClock())
    let abandoned = Task { try? await upstream.load() }
    let caller = await listener.nextCaller()
    #expect(await caller.request().hasPrefix("GET /sports"))
    try caller.reply(#"[{"sport":"nba","series":"1"}]"#)
    #expect(await caller.request().hasPrefix("GET /events"))
    abandoned.cancel()
    _ = await abandoned.value

    let loading = Task { try await upstream.load() }
    let market = #"{"sportsMarketType":"moneyline","outcomes":["Owls","Foxes"],"clobTokenIds":["a","b"]}"#
    try caller.reply(#"{"events":[{"id":1,"slug":"game","startTime":1904119200,"markets":[\#(market)]}]}"#)
    #expect(await caller.request().hasPrefix("POST /books"))
    try caller.reply("[]")
    #expect(try await loading.value.decoded.events.count { $0.fixture != nil } == 1)
    await upstream.close()
  }
}
