import OddsFeeds
import OddsModel
import Platform
import Providers

/// Asks one live source for one snapshot, and watches its replies.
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
        throw .usage(Mistake(unknown: "league", word, known: League.words).description)
      }
      throw .usage("--check asks live sources; `oddstop print` reads a file such as \(word.quoted)")
    }
    self.upstream = upstream
    self.clock = clock
    self.replies = replies
  }

  func ask(within limit: Interval) async -> Finding {
    let start = clock.now
    let late = Result<Snapshot, Failure>.failure(Failure("no answer within \(limit.seconds.trimmed(2)) s"))
    let result = await withTaskGroup(of: Result<Snapshot, Failure>.self) { group in
      group.addTask {
        do throws(Failure) { return .success(try await upstream.load()) } catch { return .failure(error) }
      }
      group.addTask {
        try? await clock.sleep(for: limit)
        return late
      }
      defer { group.cancelAll() }
      return await group.next() ?? late
    }
    let time = clock.now - start
    await upstream.close()
    return Finding(
      name: upstream.source.name, result: result, time: time, replies: replies.withLock { $0 },
      plan: upstream.plan)
  }
}
