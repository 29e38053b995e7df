import CWebSockets
import Platform

package struct ServerRequest: Sendable {
  package var isGet = true
  package var path = "/"
  package var query: [String: String] = [:]
  package var host, origin, authorization: String?
  /// The value of the header that the server was told to look for.
  package var marker: String?

  package init() {}
}

package enum ServerError: Error {
  case missing(MissingLibrary)
  case cannotListen(SystemError)
}

/// Decides what a `Server` says. All but `answer` are called on the server's thread, and must not block.
package protocol ServerDelegate: AnyObject, Sendable {
  func answer(_ request: ServerRequest) async -> ServerReply
  /// Nil lets the request become a WebSocket.
  func refusal(ofUpgrade request: ServerRequest) -> HTTPResponse?
  func opened(_ peer: Server.Peer, by request: ServerRequest)
  func received(_ message: [UInt8], from peer: Server.Peer)
  /// Asked only when the peer can take more, so a slow one's news waits with the delegate.
  func nextMessage(for peer: Server.Peer) -> [UInt8]?
  func closed(_ peer: Server.Peer)
}

/// HTTP and WebSocket on one port.
///
/// Sound as `@unchecked Sendable`: after `init`, its mutable state and the library's pointers are used only on the
/// loop's thread.
package final class Server: @unchecked Sendable {
  package typealias Peer = Int

  private final class Visitor {
    let peer: Peer
    var request = ServerRequest()
    var isSocket = false
    var isWaiting = false
    var partial: [UInt8] = []
    var reply: ServerReply?
    /// How much of the reply's body has gone. Nil until its head has.
    var bytesSent: Int?

    init(peer: Peer) { self.peer = peer }
  }

  /// The library keeps a copy of what the kernel does not take of a piece, for each peer.
  private static let pieceBytes = 64 << 10

  package private(set) var port = 0

  private let loop: SocketLoop
  private let delegate: any ServerDelegate
  private let markerHeader: String
  private let messageLimit: Int
  private let stallSeconds: Int32
  private var visitors: [OpaquePointer: Visitor] = [:]
  private var links: [Peer: Link] = [:]
  private var lastPeer = 0

  /// A peer that takes nothing for `stallSeconds` is dropped.
  package init(
    host: String, port: Int, markerHeader: String, messageLimit: Int, stallSeconds: Int, delegate: any ServerDelegate
  )
    throws(ServerError)
  {
    do { loop = try SocketLoop() } catch { throw .missing(error) }
    self.delegate = delegate
    self.markerHeader = markerHeader.lowercased() + ":"
    self.messageLimit = messageLimit
    self.stallSeconds = Int32(stallSeconds)
    // The library sizes its tables by this limit, so it must be neither small nor huge.
    limitOpenFiles(to: 8192)
    do { try checkListening(on: host, port: port) } catch { throw .cannotListen(error) }
    let isCreated = loop.create { info in
      info.port = Int32(port)
      info.options = lws_server_options | (host.contains(":") ? 0 : lws_without_ipv6)
      info.iface = loop.keep(host == "0.0.0.0" || host == "::" ? nil : host)
    }
    guard isCreated, let vhost = loop.lws.get_vhost_by_name(loop.context, "default") else {
      throw .cannotListen(SystemError(EADDRNOTAVAIL))
    }
    self.port = Int(loop.lws.get_vhost_listen_port(vhost))
    loop.handler = handle
    loop.start()
  }

  package func stop() { loop.stop() }

  /// Waits, after `stop`, until the port and every connection are closed and the server's thread has gone.
  package func join() async { await loop.join() }

  /// The delegate has messages for these peers.
  package func wake(_ peers: [Peer]) {
    loop.perform { for link in peers.compactMap({ self.links[$0] }) { self.askToWrite(link) } }
  }

  private func askToWrite(_ link: Link) {
    guard let visitor = visitors[link.handle], !visitor.isWaiting else { return }
    visitor.isWaiting = true
    link.setDeadline(seconds: stallSeconds)
    link.askToWrite()
  }

  private func handle(_ link: Link, _ reason: lws_callback_reasons, _ input: UnsafeMutableRawPointer?, _ length: Int)
    -> Int32
  {
    if reason == LWS_CALLBACK_HTTP || reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE {
      return greet(link, isUpgrade: reason != LWS_CALLBACK_HTTP)
    }
    guard let visitor = visitors[link.handle] else { return 0 }
    switch reason {
    case LWS_CALLBACK_HTTP_WRITEABLE: return continueReply(to: visitor, on: link) ? 0 : -1
    case LWS_CALLBACK_ESTABLISHED:
      // A large kernel buffer would hold seconds of old prices where they cannot be conflated.
      var size: Int32 = 128 << 10
      setsockopt(loop.lws.get_socket_fd(link.handle), SOL_SOCKET, SO_SNDBUF, &size, 4)
      visitor.isSocket = true
      delegate.opened(visitor.peer, by: visitor.request)
    case LWS_CALLBACK_RECEIVE:
      guard visitor.partial.count + length + loop.lws.remaining_packet_payload(link.handle) <= messageLimit else {
        return -1
      }
      if link.gather(UnsafeRawBufferPointer(start: input, count: length), into: &visitor.partial) {
        delegate.received(exchange(&visitor.partial, with: []), from: visitor.peer)
      }
    case LWS_CALLBACK_SERVER_WRITEABLE:
      visitor.isWaiting = false
      link.setDeadline(seconds: 0)
      guard let message = delegate.nextMessage(for: visitor.peer) else { return 0 }
      guard link.write(message, as: LWS_WRITE_TEXT) else { return -1 }
      askToWrite(link)
    case LWS_CALLBACK_CLOSED, LWS_CALLBACK_CLOSED_HTTP, LWS_CALLBACK_WSI_DESTROY:
      visitors[link.handle] = nil
      links[visitor.peer] = nil
      if visitor.isSocket { delegate.closed(visitor.peer) }
    default: break
    }
    return 0
  }

  /// False where the connection must end.
  private func continueReply(to visitor: Visitor, on link: Link) -> Bool {
    guard let reply = visitor.reply else { return true }
    visitor.isWaiting = false
    let next = visitor.bytesSent.map { $0..<min($0 + Self.pieceBytes, reply.length) }
    let bytes = if let next { reply.piece(next) } else { Optional(reply.head) }
    guard let bytes, link.write(bytes, as: LWS_WRITE_HTTP) else { return false }
    visitor.bytesSent = next?.upperBound ?? 0
    guard visitor.bytesSent == reply.length else {
      askToWrite(link)
      return true
    }
    // A connection that is kept open must not keep the body too.
    visitor.reply = nil
    return loop.lws.http_transaction_completed(link.handle) == 0
  }

  private func greet(_ link: Link, isUpgrade: Bool) -> Int32 {
    lastPeer += 1
    let visitor = Visitor(peer: lastPeer)
    let peer = lastPeer
    let request = request(on: link)
    if let earlier = visitors.updateValue(visitor, forKey: link.handle) { links[earlier.peer] = nil }
    links[peer] = link
    visitor.request = request
    if isUpgrade {
      guard let refusal = delegate.refusal(ofUpgrade: request) else { return 0 }
      _ = link.write(ServerReply(refusal).head + refusal.body, as: LWS_WRITE_HTTP)
      return -1
    }
    link.setDeadline(seconds: 60)
    Task {
      let reply = await delegate.answer(request)
      loop.perform { [self] in
        guard let link = links[peer] else { return }
        visitors[link.handle]?.reply = reply
        askToWrite(link)
      }
    }
    return 0
  }

  private func request(on link: Link) -> ServerRequest {
    func text(_ copy: (UnsafeMutablePointer<CChar>, Int32) -> Int32) -> String? {
      var buffer = [CChar](repeating: 0, count: 4096)
      let count = Int(copy(&buffer, 4096))
      return count > 0 ? String(decoding: buffer.prefix(count).map(UInt8.init(bitPattern:)), as: UTF8.self) : nil
    }
    func header(_ token: lws_token_indexes) -> String? { text { loop.lws.hdr_copy(link.handle, $0, $1, token) } }
    var request = ServerRequest()
    request.isGet = header(WSI_TOKEN_GET_URI) != nil
    request.path = header(WSI_TOKEN_GET_URI) ?? "/"
    request.host = header(WSI_TOKEN_HOST)
    request.origin = header(WSI_TOKEN_ORIGIN)
    request.authorization = header(WSI_TOKEN_HTTP_AUTHORIZATION)
    request.marker = text {
      loop.lws.hdr_custom_copy(link.handle, $0, $1, markerHeader, Int32(markerHeader.utf8.count))
    }
    for index in Int32(0)..<16 {
      let pair =
        text { loop.lws.hdr_copy_fragment(link.handle, $0, $1, WSI_TOKEN_HTTP_URI_ARGS, index) }?.split(
          separator: "=", maxSplits: 1) ?? []
      if let name = pair.first { request.query[String(name)] = pair.dropFirst().joined() }
    }
    return request
  }
}
