import OddsFeeds
import OddsModel
import Platform
import Providers
import Upstreams

/// Asks one live source for one snapshot, watches its replies, and tries its socket.
struct Probe {
  private let upstream: any Upstream
  private let clock: any TimeSource
  private let replies: Locked<[Finding.Reply]>

  init(_ word: String, settings: Settings, limiters: inout Feeds.Limiters, clock: any TimeSource) throws(Stop) {
    let replies = Locked<[Finding.Reply]>([])
    var network = settings.network
    network.odds = settings.view.odds
    network.onReply = { address, response in replies.withLock { $0.append((address.shown, response)) } }
    guard
      let upstream = try Feeds.upstream(
        named: word, demo: settings.demo, network: network, limiters: &limiters, clock: clock)
    else {
      guard word == "-" || Paths.kind(of: word) != nil else {
        throw .usage(Mistake(unknown: "league", word, known: League.words + Future.words).description)
      }
      throw .usage("--check asks live sources; `oddstop print` reads a file such as \(word.quoted)")
    }
    self.upstream = upstream
    self.clock = clock
    self.replies = replies
  }

  func ask(within limit: Interval) async -> Finding {
    let start = clock.now
    let result = await clock.answer(within: limit, of: start) { () throws(Failure) in try await upstream.load() }
    let time = clock.now - start
    var socket: Result<Snapshot?, Failure>?
    if upstream.source.kind == .pushed, let listing = try? result.get(),
      upstream.plan.books == nil || !listing.rungs.isEmpty
    {
      socket = await clock.answer(within: limit, of: start) { () throws(Failure) in
        try await upstream.trySocket(following: listing, at: start)
      }
    }
    await upstream.close()
    return Finding(
      source: upstream.source, result: result, socket: socket, time: time, replies: replies.withLock { $0 },
      plan: upstream.plan)
  }
}
