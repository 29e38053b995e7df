import CWebSockets
import Platform

/// One connection of libwebsockets. It is valid on its loop's thread until that reports it destroyed.
struct Link {
  let handle: OpaquePointer
  fileprivate let lws: LWS

  func askToWrite() { _ = lws.callback_on_writable(handle) }
  func kill() { lws.set_timeout(handle, PENDING_TIMEOUT_USER_OK, -1) }

  /// Closes the connection unless this is called again in time. Zero calls it off.
  func setDeadline(seconds: Int32) {
    lws.set_timeout(handle, seconds == 0 ? NO_PENDING_TIMEOUT : PENDING_TIMEOUT_USER_OK, seconds)
  }

  /// The library puts a frame's header in front of the bytes, and buffers whatever the kernel does not take.
  func write(_ bytes: some Collection<UInt8>, as kind: lws_write_protocol) -> Bool {
    var padded = [UInt8](repeating: 0, count: Int(lws_padding)) + bytes
    return padded.withUnsafeMutableBufferPointer {
      lws.write(handle, $0.baseAddress.map { $0 + Int(lws_padding) }, bytes.count, kind)
    } >= 0
  }

  /// Adds a fragment to `message`, and says whether that is now whole.
  func gather(_ fragment: UnsafeRawBufferPointer, into message: inout [UInt8]) -> Bool {
    message += fragment
    return lws.functions.is_final_fragment(handle) != 0 && lws.functions.remaining_packet_payload(handle) == 0
  }
}

/// A context of libwebsockets, and the thread that alone may use it.
///
/// Sound as `@unchecked Sendable`: other threads reach only `shared`, under its lock, and wake the context by the one
/// call that the library allows them, while the lock shows that it still exists. The thread keeps this object alive.
final class SocketLoop: @unchecked Sendable {
  typealias Handler = (Link, lws_callback_reasons, UnsafeMutableRawPointer?, Int) -> Int32

  private struct Shared {
    var jobs: [@Sendable () -> Void] = []
    var worker: Worker?
    var isStopped = false
  }

  /// Both run on the loop's thread: for each event, and after each round of them.
  var handler: Handler = { _, _, _, _ in 0 }
  var afterRound: () -> Void = {}
  private(set) var context: OpaquePointer?
  let lws: LWS

  private let shared = Locked(Shared())
  private let protocols = UnsafeMutablePointer<lws_protocols>.allocate(capacity: 2)
  private var texts: [UnsafeMutablePointer<CChar>?] = []

  init() throws(MissingLibrary) { lws = try LWS.loaded.get() }

  deinit {
    protocols.deallocate()
    for text in texts { free(text) }
  }

  /// A C string that lasts as long as the context.
  func keep(_ text: String?) -> UnsafePointer<CChar>? {
    texts.append(text.flatMap { strdup($0) })
    return UnsafePointer(texts[texts.count - 1])
  }

  /// False where the context cannot be made.
  func create(_ configure: (inout lws_context_creation_info) -> Void) -> Bool {
    // Its log would land on the screen.
    lws.set_log_level(0, nil)
    protocols.initialize(repeating: lws_protocols(), count: 2)
    protocols[0].name = keep("feed")
    protocols[0].rx_buffer_size = 16 << 10
    protocols[0].tx_packet_size = 1 << 20
    protocols[0].callback = { handle, reason, _, input, length in
      guard let handle, let lws = try? LWS.loaded.get(), let context = lws.functions.get_context(handle),
        let owner = lws.functions.context_user(context)
      else { return 0 }
      return Unmanaged<SocketLoop>.fromOpaque(owner).takeUnretainedValue().handler(
        Link(handle: handle, lws: lws), reason, input, length)
    }
    var info = lws_context_creation_info()
    info.protocols = UnsafePointer(protocols)
    info.user = Unmanaged.passUnretained(self).toOpaque()
    // All ones means "no change", whether the library's version makes these signed or not.
    info.uid = ~0
    info.gid = ~0
    info.pt_serv_buf_size = 64 << 10
    configure(&info)
    context = lws.create_context(&info)
    if context == nil { shared.withLock { $0.isStopped = true } }
    return context != nil
  }

  func link(_ handle: OpaquePointer) -> Link { Link(handle: handle, lws: lws) }

  func start() { shared.withLock { $0.worker = Worker { self.run() } } }

  /// Waits, after `stop`, until the context and its connections are gone.
  func join() async { await shared.withLock { $0.worker }?.join() }

  private func run() {
    while let jobs = shared.withLock({ $0.isStopped ? nil : exchange(&$0.jobs, with: []) }) {
      for job in jobs { job() }
      afterRound()
      _ = lws.functions.service(context, 0)
      afterRound()
    }
    lws.context_destroy(context)
    // These hold this loop's owner, which holds this loop.
    handler = { _, _, _, _ in 0 }
    afterRound = {}
    shared.withLock { $0.jobs = [] }
  }

  func perform(_ job: @escaping @Sendable () -> Void) {
    shared.withLock { state in
      guard !state.isStopped else { return }
      state.jobs.append(job)
      if state.jobs.count == 1 { lws.cancel_service(context) }
    }
  }

  func stop() {
    shared.withLock { state in
      if !state.isStopped { lws.cancel_service(context) }
      state.isStopped = true
    }
  }
}
