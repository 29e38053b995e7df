import OddsFeeds
import OddsFormats
import Providers
import Upstreams

extension Input {
  /// A line is a frame for each exchange's socket, on which the contracts "A" and "B" are followed. A line that is no
  /// frame lets a second pass, and a long one brings the list again.
  func asOrderBooks() -> [[Event]] {
    var listing = Snapshot(Decoded(events: [.fixture(.number(1), Fixture(teamA: "A", teamB: "B", start: Self.now))]))
    let (winner, over) = (
      Rung.Contract("A", yes: .teamA, no: .teamB, listed: nil),
      Rung.Contract("B", yes: .over, no: .under, listed: OrderBook())
    )
    listing.rungs = [
      Rung(Quote(), of: .number(1), contracts: [winner]),
      Rung(Quote(bet: Bet(.total)), of: .number(1), contracts: [over]),
    ]
    let parser = JSONParser()
    return Provider.all.compactMap(\.socket).map { socket in
      var (keeper, now, events) = (BookKeeper(speaking: socket.speech), Self.now, [Event]())
      _ = keeper.follow(listing, asOf: now, at: now)
      for line in lines {
        let isFrame = "[{".utf8.contains(line[0])
        if !isFrame { now = now + .seconds(1) }
        if !isFrame { keeper.confirm(.number(1), at: now) }
        let step =
          isFrame
          ? keeper.read([line], from: 0, with: parser, at: now)
          : line.count > 3 ? keeper.follow(listing, asOf: now, at: now) : keeper.tick(at: now)
        guard step.failure == nil else { break }
        if case .snapshot(let snapshot) = step.push { events += snapshot.decoded.events }
        if case .data(let decoded) = step.push { events += decoded.events }
      }
      // One order book is never an arbitrage by itself.
      for case .quote(_, let quote) in events { precondition(quote.margin ?? 1 > 0) }
      return events
    }
  }
}
