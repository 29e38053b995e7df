import Platform

/// The requests of one source. They share a thread, which starts with the first, and the connections that it keeps.
package final class HTTPClient: Sendable {
  private struct State {
    var loop: TransferLoop?
    var worker: Worker?
    var isClosed = false
  }

  private let settings: ClientSettings
  private let state = Locked(State())

  package init(settings: ClientSettings) {
    var settings = settings
    // Some services refuse an agent that names no HTTP library.
    if let library = ClientSettings.httpLibrary { settings.headers["User-Agent"]?.append(" " + library) }
    self.settings = settings
  }

  deinit { state.withLock { $0.loop }?.stop() }

  /// A GET, or with a `body` a POST. Cancelling the task ends it at once.
  package func fetch(_ address: Address, posting body: String? = nil) async throws(WireError) -> HTTPResponse {
    let request = HTTPRequest(address: address, body: body)
    let loop = try runningLoop()
    let response = try await withTaskCancellationHandler {
      loop.add(request)
      return await request.reply.value
    } onCancel: {
      request.fail("cancelled")
      loop.wake()
    }.get()
    settings.onReply?(address, response)
    return response
  }

  /// Fails the requests under way and all later ones, closes the connections and joins the thread.
  package func close() async {
    let worker = state.withLock { state in
      state.isClosed = true
      state.loop.take()?.stop()
      return state.worker
    }
    await worker?.join()
  }

  private func runningLoop() throws(WireError) -> TransferLoop {
    try state.withLock { state throws(WireError) in
      guard !state.isClosed else { throw WireError(TransferLoop.closedReason) }
      if let loop = state.loop { return loop }
      guard let loop = TransferLoop(settings: settings) else { throw WireError("libcurl could not start") }
      state.loop = loop
      state.worker = Worker { loop.run() }
      return loop
    }
  }
}

/// What a task asks for, and where it awaits the answer.
struct HTTPRequest: Sendable {
  let address: Address
  let body: String?
  let reply = Promise<Result<HTTPResponse, WireError>>()

  func fail(_ reason: String) { reply.fulfil(.failure(WireError(reason))) }
}
