import OddsFormats
import Platform
import Upstreams
import Wire

/// A server of the native feed: `/matches`, `/odds` and the socket `/stream`.
package actor NativeUpstream: Upstream {
  package nonisolated let source: Source
  package nonisolated let plan: ConnectionPlan
  package nonisolated let identity: String

  private let base: Address
  private let stream: Address
  private let settings: ClientSettings
  private let isLean: Bool
  private let clock: any TimeSource
  private let requester: HTTPClient
  private var sockets: WebSocketClient?
  private(set) var socket: WebSocket?
  private var wanted: [MatchID] = []
  private var requests = 0

  package init(_ address: Address, options: SourceOptions, clock: any TimeSource) {
    var plan = ConnectionPlan()
    var settings = options.client
    settings.headers[Dialect.header] = String(Dialect.version)
    settings.headers["Authorization"] = options.secret.map { "Bearer \($0)" }
    plan.pollInterval = options.interval ?? plan.pollInterval
    // Snapshots are what a metered link can least afford.
    if options.isLean {
      plan.quietCheck = .minutes(1)
      plan.resyncInterval = .minutes(30)
    }
    base = options.baseURL ?? address
    stream = options.streamURL ?? address.appending("stream")
    source = Source(name: address.shown, kind: .pushed)
    identity = base.text
    plan.sharing = Sharing(base, asking: [String(Dialect.version)], options: options)
    self.plan = plan
    self.settings = settings
    requester = HTTPClient(settings: settings)
    isLean = options.isLean
    self.clock = clock
  }

  package nonisolated func load(_ poll: Poll) async throws(Failure) -> Snapshot {
    async let matches = list("matches", in: poll)
    async let odds = list("odds", in: poll)
    var decoded = try await matches.get()
    decoded.append(try await odds.get())
    if decoded.events.isEmpty, let problem = decoded.problems.first { throw Failure("nothing usable in \(problem)") }
    return Snapshot(decoded)
  }

  private nonisolated func list(_ name: String, in poll: Poll) async -> Result<Decoded, Failure> {
    do {
      let response = try await poll.reply(name) { () throws(Failure) in try await requester.ask(base.appending(name)) }
      if let refusal = refusal(status: response.status) { return .failure(refusal) }
      // Two large replies could take both threads of Swift's pool, and the keys would wait.
      return await offloaded { [now = clock.wall] in
        var decoder = NativeDecoder()
        return Result { () throws(Failure) in try response.decoded(by: &decoder, name: "/" + name, now: now) }
      }
    } catch { return .failure(error) }
  }

  private nonisolated func refusal(status: Int?) -> Failure? {
    guard let status, status == 401 || status == 403 else { return nil }
    let words = settings.headers["Authorization"] == nil ? "access was refused" : "the token was refused"
    return Failure("\(words) (HTTP \(status)); set ODDSTOP_TOKEN or give --token-file", isFinal: true)
  }

  package func listen(_ deliver: Delivery) async -> Failure {
    let client = sockets ?? WebSocketClient(stream, settings: settings)
    sockets = client
    let socket = client.open()
    // Nothing would ever empty a dead socket's outbox.
    defer { if self.socket === socket { self.socket = nil } }
    var decoder = NativeDecoder(for: .pushed)
    let parser = JSONParser()
    let error = await socket.pump { messages in
      guard let messages else {
        self.socket = socket
        subscribe()
        return await deliver(.opened)
      }
      var decoded = Decoded()
      for message in messages { decoder.decode(message: message, with: parser, name: "/stream", into: &decoded) }
      await deliver(.data(decoded))
    }
    // A proxy may forbid sockets and yet pass requests, so only the plain refusal of a token is final here.
    return refusal(status: error.status == 401 ? 401 : nil) ?? Failure(error.reason)
  }

  package func close() async {
    await requester.close()
    await sockets?.close()
  }

  package func ping() { socket?.ping() }

  package func focus(on matches: [MatchID]) {
    wanted = matches
    subscribe()
  }

  private func subscribe() {
    guard isLean else { return }
    requests += 1
    var message = JSONWriter()
    message.object {
      $0.write("op", "subscribe")
      $0.write("id", requests)
      $0.array("matchIDs", wanted) { $0.write(nil, $1) }
    }
    socket?.send(message.text)
  }
}
