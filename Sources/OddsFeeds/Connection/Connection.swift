import Engine
import OddsFormats
import Upstreams

/// Keeps one live source's part of the board equal to the source, by doing what its `ConnectionMachine` says.
package final class Connection: Feed {
  /// Results carry the epoch of the socket or load that they came from, and those of an abandoned one are dropped.
  enum Message: Sendable {
    /// The socket waits on the continuation, which is the back-pressure.
    case push(Push, epoch: Int, CheckedContinuation<Void, Never>)
    case socketClosed(Failure, epoch: Int)
    case loaded(Poller.Answer, epoch: Int)
    case focus([MatchID])
    case wantsMore([MatchID])
    case loadedMore(Result<Snapshot, Failure>)
    /// The matches that signals wait to hear of, each with the delay that they must first outlast.
    case awaited([MatchID: Interval])
    case timer, look, retry, creditsChanged
  }

  package let source: Source

  let upstream: any Upstream
  let cacheFolder: String?
  let clock: any TimeSource
  let inbox = AsyncStream.makeStream(of: Message.self)

  package init(_ upstream: any Upstream, isImplied: Bool = false, cacheFolder: String?, clock: any TimeSource) {
    var source = upstream.source
    source.isImplied = isImplied
    self.source = source
    self.upstream = upstream
    self.clock = clock
    self.cacheFolder = cacheFolder
  }

  /// Tells this request from others of the same source.
  package var identity: String { upstream.identity }
  package var creditsForMoreBets: Int? { upstream.plan.creditsForMoreBets }

  package func fetchMoreBets(for matches: [MatchID]) { inbox.continuation.yield(.wantsMore(matches)) }
  package func retry() { inbox.continuation.yield(.retry) }
  package func resume() { if !upstream.plan.isMetered { retry() } }
  package func focus(on matches: [MatchID]) { inbox.continuation.yield(.focus(matches)) }

  package func run(into store: MatchStore, as id: SourceID) async {
    var session = ConnectionSession(self, into: store, as: id)
    await session.start()
    for await message in inbox.stream {
      if !Task.isCancelled { await session.handle(message) }
      if case .push(_, _, let sender) = message { sender.resume() }
    }
    await session.stop()
    await upstream.plan.books?.close()
    await upstream.close()
  }
}
