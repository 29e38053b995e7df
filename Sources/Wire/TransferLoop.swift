import CCurl
import Platform

/// A multi handle of libcurl, which holds the open connections, and the loop that drives its transfers.
///
/// Sound as `@unchecked Sendable`: only the thread in `run` uses `transfers` and the handle. Other threads reach
/// `shared`, under its lock, and make the one call that libcurl allows them while the lock shows that the handle exists.
final class TransferLoop: @unchecked Sendable {
  private struct Shared {
    var arrivals: [HTTPRequest] = []
    var isStopped = false
  }

  static let closedReason = "the client is closed"

  private static let isLibraryReady = (try? Curl.loaded.get())?.global_init(Int(CURL_GLOBAL_ALL)) == CURLE_OK
  private static let mostIdleConnections = 4

  private let curl: Curl
  private let settings: ClientSettings
  private let multi: UnsafeMutableRawPointer
  private let shared = Locked(Shared())
  private var transfers: [Transfer] = []

  /// `run` must follow, since it frees the handle.
  init?(settings: ClientSettings) {
    guard Self.isLibraryReady, let curl = try? Curl.loaded.get(), let multi = curl.multi_init() else { return nil }
    // Short of descriptors, libcurl makes a handle that cannot be woken.
    guard curl.multi_wakeup(multi) == CURLM_OK else {
      _ = curl.multi_cleanup(multi)
      return nil
    }
    curl_multi_set_number(curl.functions, multi, CURLMOPT_MAXCONNECTS, Self.mostIdleConnections)
    self.curl = curl
    self.settings = settings
    self.multi = multi
  }

  func add(_ request: HTTPRequest) {
    if !wake(after: { $0.arrivals.append(request) }) { request.fail(Self.closedReason) }
  }

  /// Has the loop drop the transfers that nobody awaits any more.
  func wake() { wake { _ in } }

  func stop() { wake { $0.isStopped = true } }

  /// Blocks until `stop`.
  func run() {
    while let arrivals = shared.withLock({ $0.isStopped ? nil : exchange(&$0.arrivals, with: []) }) {
      for request in arrivals { start(request) }
      dropAnswered()
      advance()
      dropAnswered()
      // libcurl shortens the wait to its next deadline, so an idle loop never wakes.
      _ = curl.multi_poll(multi, nil, 0, .max, nil)
    }
    let unanswered = shared.withLock { exchange(&$0.arrivals, with: []) } + transfers.map(\.request)
    for request in unanswered { request.fail(Self.closedReason) }
    dropAnswered()
    _ = curl.multi_cleanup(multi)
  }

  /// False, with nothing changed, once the loop is stopped.
  @discardableResult
  private func wake(after change: (inout Shared) -> Void) -> Bool {
    shared.withLock { shared in
      guard !shared.isStopped else { return false }
      change(&shared)
      _ = curl.multi_wakeup(multi)
      return true
    }
  }

  private func start(_ request: HTTPRequest) {
    guard let transfer = Transfer(request, settings: settings, curl: curl),
      curl.multi_add_handle(multi, transfer.handle) == CURLM_OK
    else { return request.fail("libcurl could not start") }
    transfers.append(transfer)
  }

  private func advance() {
    var count: Int32 = 0
    let status = curl.multi_perform(multi, &count)
    while let message = curl.multi_info_read(multi, &count)?.pointee {
      transfers.first { $0.handle == message.easy_handle }?.finish(with: message.data.result)
    }
    guard status != CURLM_OK else { return }
    let reason = curl.multi_strerror(status).map { String(cString: $0) } ?? "libcurl failed"
    for transfer in transfers { transfer.request.fail(reason) }
  }

  private func dropAnswered() {
    transfers.removeAll { transfer in
      guard transfer.request.reply.isFulfilled else { return false }
      _ = curl.multi_remove_handle(multi, transfer.handle)
      return true
    }
  }
}
