import OddsCore

/// The net effect of any number of events, in space that grows only with the board.
struct Conflation: Sendable {
  private struct Match {
    var wasRemoved = false
    var fixture: Fixture?
    var status: MatchStatus?
    var score: String?
    var quotes: [Quote] = []
  }

  private var matches: [MatchID: Match] = [:]

  var isEmpty: Bool { matches.isEmpty }

  mutating func add(_ event: Event) {
    guard let id = event.matchID, matches.count < Limits.matches || matches[id] != nil else { return }
    var match = matches.removeValue(forKey: id) ?? Match()
    switch event {
    case .removal: match = Match(wasRemoved: true)
    case .fixture(_, let fixture):
      match.fixture = fixture
      match.status = nil
      match.score = nil
    case .progress(_, let status, let score):
      match.status = status ?? match.status
      match.score = score ?? match.score
    case .quote(_, let quote): Self.replace(with: quote, in: &match.quotes)
    default: break
    }
    matches[id] = match
  }

  /// Hands over whole matches, until there are `limit` events or none are left.
  mutating func take(limit: Int = .max) -> [Event] {
    var events: [Event] = []
    var taken: [MatchID] = []
    for (id, match) in matches {
      guard events.count < limit else { break }
      if match.wasRemoved { events.append(.removal(id)) }
      if let fixture = match.fixture { events.append(.fixture(id, fixture)) }
      if match.status != nil || match.score != nil { events.append(.progress(id, match.status, score: match.score)) }
      events += match.quotes.map { .quote(id, $0) }
      taken.append(id)
    }
    if taken.count == matches.count { matches = [:] } else { for id in taken { matches[id] = nil } }
    return events
  }

  private static func replace(with quote: Quote, in quotes: inout [Quote]) {
    if let last = quotes.last(where: { $0.key == quote.key })?.offer.sequence, let sequence = quote.offer.sequence,
      sequence < last
    {
      return
    }
    // A bare suspension leaves the prices before it on show.
    let keepsPrices = quote.offer.prices.isEmpty && !quote.offer.isWithdrawal
    quotes.removeAll { $0.key == quote.key && !(keepsPrices && !$0.offer.prices.isEmpty) }
    if quotes.count < 2 * Limits.quotesPerMatch { quotes.append(quote) }
  }
}
