import CWebSockets
import Platform

/// One WebSocket connection, from the side that dialled.
///
/// Sound as `@unchecked Sendable`: its mutable state belongs to the loop's thread, and its methods only queue work there.
package final class WebSocket: @unchecked Sendable {
  package enum Event: Sendable {
    case opened
    /// None for a pong, which is only a sign of life.
    case messages([[UInt8]])
    case closed(WireError)
  }

  /// While nobody takes these, nothing more is read from the network.
  package let events = Handoff<Event>(capacity: 4)

  /// Nil for a socket that could not be dialled at all.
  fileprivate let loop: SocketLoop?
  /// Of its own handshake, beside the client's.
  fileprivate let headers: [String: String]
  fileprivate var link: Link?
  /// Nil stands for a ping.
  fileprivate var outbox: [String?] = []
  fileprivate var partial: [UInt8] = []
  fileprivate var inbox: [[UInt8]]?
  fileprivate var failure: WireError?

  fileprivate init(loop: SocketLoop?, headers: [String: String] = [:]) {
    self.loop = loop
    self.headers = headers
  }

  package func send(_ text: String) { queue(text) }
  package func ping() { queue(nil) }

  package func close() {
    events.close()
    loop?.perform { self.link?.kill() }
  }

  private func queue(_ item: String?) {
    loop?.perform {
      self.outbox.append(item)
      self.link?.askToWrite()
    }
  }

  /// Returns how many bytes it has passed on.
  @discardableResult
  fileprivate func flush() -> Int {
    guard let messages = inbox.take() else { return 0 }
    events.send(.messages(messages))
    return messages.reduce(0) { $0 + $1.count }
  }

  fileprivate func end() {
    flush()
    link = nil
    events.send(.closed(failure ?? WireError("the server closed the socket")))
    events.close()
  }
}

/// Opens sockets to one address. A context is costly, so it keeps one for all of them.
package final class WebSocketClient: Sendable {
  private let dialler: Result<Dialler, MissingLibrary>
  /// The events of the sockets that may still be open. Nil once the client is closed.
  private let streams: Locked<[Handoff<WebSocket.Event>]?>

  package init(_ address: Address, settings: ClientSettings) {
    dialler = Result { () throws(MissingLibrary) in try Dialler(address, settings: settings) }
    streams = Locked((try? dialler.get())?.isReady == true ? [] : nil)
  }

  deinit { stop() }

  /// After `close`, the socket's events end at once.
  package func open(headers: [String: String] = [:]) -> WebSocket {
    let dialler: Dialler
    do { dialler = try self.dialler.get() } catch {
      let socket = WebSocket(loop: nil)
      socket.failure = WireError(error.description)
      socket.end()
      return socket
    }
    let socket = WebSocket(loop: dialler.loop, headers: headers)
    streams.withLock { streams in
      guard let earlier = streams else { return socket.events.close() }
      streams = earlier.filter { !$0.isClosed } + [socket.events]
      dialler.loop.perform { dialler.dial(socket) }
    }
    return socket
  }

  /// Ends every socket and joins the thread, which may first have to finish looking up a name.
  package func close() async {
    stop()
    try? await dialler.get().loop.join()
  }

  private func stop() {
    // The thread may be blocked on events that nobody takes.
    for events in streams.withLock({ $0.take() }) ?? [] { events.close() }
    try? dialler.get().loop.stop()
  }
}

/// The client's work on the loop's thread.
///
/// Sound as `@unchecked Sendable`: after `init`, its mutable state and the library's pointers are used only there.
private final class Dialler: @unchecked Sendable {
  let loop: SocketLoop
  private(set) var isReady = false

  private let settings: ClientSettings
  private var request = lws_client_connect_info()
  private var sockets: [Int: WebSocket] = [:]
  private var lastNumber = 0
  /// Why no socket can be opened.
  private var obstacle: WireError?

  init(_ address: Address, settings: ClientSettings) throws(MissingLibrary) {
    loop = try SocketLoop()
    var settings = settings
    settings.headers["Authorization"] = settings.headers["Authorization"] ?? address.basicAuthorization
    self.settings = settings
    isReady = loop.create { info in
      info.port = CONTEXT_PORT_NO_LISTEN
      info.fd_limit_per_thread = 64
      // An empty proxy stops the library from reading http_proxy by its own rules.
      info.http_proxy_address = loop.keep("")
      if address.isSecure { chooseAuthorities(in: &info) }
    }
    guard isReady else { return }
    if let proxy = address.proxy { obstacle = route(through: proxy) }
    request.context = loop.context
    request.port = Int32(address.port ?? (address.isSecure ? 443 : 80))
    request.address = loop.keep(address.bareHost)
    request.host = loop.keep(address.authority)
    request.path = loop.keep(address.target)
    // A redirect would take the token to another host.
    request.ssl_connection = Int32(
      LCCSCF_HTTP_NO_FOLLOW_REDIRECT.rawValue | (address.isSecure ? LCCSCF_USE_SSL.rawValue : 0))
    request.alpn = loop.keep("http/1.1")
    loop.handler = handle
    loop.afterRound = flush
    loop.start()
  }

  /// With more than a few frames in hand, more are waiting, and there is no rest.
  private func flush() {
    let bytes = sockets.values.reduce(0) { $0 + $1.flush() }
    if settings.restMicroseconds > 0, (1..<4096).contains(bytes) { usleep(settings.restMicroseconds) }
  }

  /// Unless it is given a file, the library also trusts whatever lies in ../share, from the working folder.
  private func chooseAuthorities(in info: inout lws_context_creation_info) {
    let file = settings.caFile ?? ClientSettings.systemCAFile
    info.client_ssl_ca_filepath = loop.keep(file ?? "/dev/null")
    info.options = lws_client_options
    // Reading the system's authorities is most of a context's cost, so it is not done twice.
    if file != nil, settings.caFile == nil { info.options |= lws_without_default_authorities }
  }

  /// An error where the library cannot use this proxy. It would otherwise connect directly.
  private func route(through proxy: Address) -> WireError? {
    guard proxy.scheme == "http" else { return WireError("only an HTTP proxy can carry a socket") }
    let text = "http://\(proxy.plainCredentials.map { $0 + "@" } ?? "")\(proxy.host):\(proxy.port ?? 1080)"
    guard let host = loop.lws.get_vhost_by_name(loop.context, "default"), loop.lws.set_proxy(host, text) == 0 else {
      return WireError("the proxy's name or password is too long")
    }
    return nil
  }

  func dial(_ socket: WebSocket) {
    if let obstacle {
      socket.failure = obstacle
      return socket.end()
    }
    lastNumber += 1
    sockets[lastNumber] = socket
    // The pointer is only a number, and is never followed.
    request.opaque_user_data = UnsafeMutableRawPointer(bitPattern: lastNumber)
    let handle = loop.lws.client_connect_via_info(&request)
    if let handle, sockets[lastNumber] != nil {
      socket.link = loop.link(handle)
      return
    }
    socket.failure = socket.failure ?? WireError("cannot connect")
    sockets.removeValue(forKey: lastNumber)?.end()
  }

  private func handle(_ link: Link, _ reason: lws_callback_reasons, _ input: UnsafeMutableRawPointer?, _ length: Int)
    -> Int32
  {
    let number = Int(bitPattern: loop.lws.functions.get_opaque_user_data(link.handle))
    guard let socket = sockets[number] else { return 0 }
    switch reason {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
      guard let cursor = input?.assumingMemoryBound(to: UnsafeMutablePointer<UInt8>?.self) else { return -1 }
      let end = cursor.pointee.map { $0 + length }
      for (name, value) in settings.headers.merging(socket.headers, uniquingKeysWith: { $1 }) {
        guard
          loop.lws.add_http_header_by_name(link.handle, name + ":", value, Int32(value.utf8.count), cursor, end) == 0
        else { return -1 }
      }
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
      guard socket.events.send(.opened) else { return -1 }
    case LWS_CALLBACK_CLIENT_RECEIVE:
      guard
        socket.partial.count + length + loop.lws.functions.remaining_packet_payload(link.handle)
          <= settings.messageLimit
      else {
        socket.failure = WireError("a message is over the limit of \(settings.messageLimit >> 20) MB")
        return -1
      }
      if socket.inbox == nil { socket.inbox = [] }
      if link.gather(UnsafeRawBufferPointer(start: input, count: length), into: &socket.partial) {
        socket.inbox?.append(exchange(&socket.partial, with: []))
      }
    case LWS_CALLBACK_CLIENT_RECEIVE_PONG: if socket.inbox == nil { socket.inbox = [] }
    case LWS_CALLBACK_CLIENT_WRITEABLE where !socket.outbox.isEmpty:
      let text = socket.outbox.removeFirst()
      // The library does not report a pong that is empty.
      guard link.write((text ?? "alive?").utf8, as: text == nil ? LWS_WRITE_PING : LWS_WRITE_TEXT) else { return -1 }
      if !socket.outbox.isEmpty { link.askToWrite() }
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
      let words = input.map { String(cString: $0.assumingMemoryBound(to: CChar.self)) } ?? ""
      socket.failure = Self.error(words, status: Int(loop.lws.http_client_http_response(link.handle)))
      var date = [CChar](repeating: 0, count: 64)
      let length = loop.lws.hdr_copy(link.handle, &date, Int32(date.count), WSI_TOKEN_HTTP_DATE)
      if length > 0 {
        socket.failure?.date = String(decoding: date.prefix(Int(length)).map(UInt8.init(bitPattern:)), as: UTF8.self)
      }
      sockets.removeValue(forKey: number)?.end()
    case LWS_CALLBACK_CLIENT_CLOSED, LWS_CALLBACK_WSI_DESTROY: sockets.removeValue(forKey: number)?.end()
    default: break
    }
    return 0
  }

  private static func error(_ words: String, status: Int) -> WireError {
    if words.contains("unauthorized") { return WireError("HTTP 401", status: 401) }
    if status >= 200 { return WireError("HTTP \(status)", status: status) }
    let isTLS = ["ssl", "tls", "cert"].contains { words.lowercased().contains($0) }
    return WireError(
      isTLS
        ? "TLS failed; check the certificate, or give --ca-file"
        : words.hasPrefix("HS:") ? "not a WebSocket" : "cannot connect")
  }
}
