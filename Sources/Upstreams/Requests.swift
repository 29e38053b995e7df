import OddsFormats
import Wire

extension HTTPClient {
  /// Any reply at all.
  package func ask(_ address: Address, posting json: String? = nil) async throws(Failure) -> HTTPResponse {
    do { return try await fetch(address, posting: json) } catch { throw Failure(error.reason) }
  }
}

extension HTTPResponse {
  /// Throws unless the status is one of success and the body is JSON.
  package func decoded(by decoder: inout some RecordDecoder, name: String, now: Instant) throws(Failure) -> Decoded {
    guard (200..<300).contains(status) else {
      throw Failure("HTTP \(status) from \(name)", retryAfter: retryAfter(now: now))
    }
    do { return try decoder.decode(whole: body, name: name) } catch { throw Failure(error.description) }
  }

  /// Given in seconds or as a date, and heeded up to an hour.
  package func retryAfter(now: Instant) -> Interval? {
    headers["retry-after"].flatMap { Double(plain: $0).map(Interval.seconds) ?? Instant(written: $0).map { $0 - now } }
      .map { min($0, .hours(1)) }
  }
}

extension WebSocket {
  /// Passes on nil when the socket opens and then its messages, until it closes or the task is cancelled.
  package func pump(isolation: isolated (any Actor)? = #isolation, _ handle: (_ messages: [[UInt8]]?) async -> Void)
    async
    -> WireError
  {
    defer { close() }
    while let event = await events.receive() {
      switch event {
      case .opened: await handle(nil)
      case .messages(let messages): await handle(messages)
      case .closed(let error): return error
      }
    }
    return WireError("the socket was lost")
  }
}
