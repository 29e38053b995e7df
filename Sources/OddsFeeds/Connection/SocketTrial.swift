import OddsModel
import Upstreams

extension Upstream {
  /// Opens the socket once, and returns its snapshot, or nil where it is of a kind that brings none. `listing` is what
  /// a load has just given.
  package func trySocket(following listing: Snapshot, at now: Instant) async throws(Failure) -> Snapshot? {
    let pushes = AsyncStream.makeStream(of: Push.self, bufferingPolicy: .bufferingOldest(16))
    let listening = Task {
      defer { pushes.continuation.finish() }
      return await listen(
        Delivery { push, sender in
          pushes.continuation.yield(push)
          sender.resume()
        })
    }
    var found: Snapshot??
    for await push in pushes.stream {
      if case .opened = push { await plan.books?.follow(listing, asOf: now) }
      if case .opened = push, plan.books == nil { found = .some(nil) }
      if case .snapshot(let snapshot) = push { found = snapshot }
      if found != nil { break }
    }
    listening.cancel()
    let failure = await listening.value
    await plan.books?.close()
    guard let found else { throw failure }
    return found
  }
}
