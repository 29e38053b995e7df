import Linking
import OddsModel

/// The net effect of any number of events, in space that grows only with the board.
struct Conflation: Sendable {
  private struct Odds {
    var quotes: [Quote] = []
    /// Alternates and side bets, of which there may be thousands.
    var others: [QuoteKey: [Quote]] = [:]
    var depth: [Runner]?
    /// Each book's last word on the runners that it has left out.
    var rests: [Book: Event] = [:]

    var isEmpty: Bool { quotes.isEmpty && others.isEmpty && depth == nil && rests.isEmpty }

    var swapped: Odds {
      Odds(
        quotes: quotes.map(\.swapped),
        others: Dictionary(grouping: others.values.joined().map(\.swapped), by: \.key.withoutDraw),
        depth: depth?.map(\.swapped))
    }

    func events(of id: MatchID) -> [Event] {
      rests.values + (quotes + others.values.joined()).map { .quote(id, $0) } + (depth.map { [.depth(id, $0)] } ?? [])
    }

    /// A withdrawal or a suspension that is of a book's whole field.
    mutating func put(_ bare: Quote, onRunnersExcept kept: Set<Bet>) {
      for key in others.keys where key.book == bare.book && key.bet.market == .outright && !kept.contains(key.bet) {
        var quote = bare
        quote.bet = key.bet
        Conflation.replace(with: quote, in: &others[key, default: []])
      }
    }
  }

  private struct Match {
    var wasRemoved = false
    /// What came before the first fixture. Only the receiver knows the teams that it was made for.
    var earlier = Odds()
    var fixture: Fixture?
    var progress = Progress()
    var odds = Odds()
  }

  private var matches: [MatchID: Match] = [:]

  var isEmpty: Bool { matches.isEmpty }
  var hasOddsAheadOfFixture: Bool { matches.values.contains { !$0.earlier.isEmpty } }

  mutating func add(_ event: Event) {
    guard let id = event.matchID, matches.count < Limits.matches || matches[id] != nil else { return }
    var match = matches.removeValue(forKey: id) ?? Match()
    switch event {
    case .removal: match = Match(wasRemoved: true)
    case .fixture(_, let fixture): Self.list(fixture, in: &match)
    case .progress(_, let progress): match.progress = match.progress.followed(by: progress)
    case .quote(_, let quote) where quote.isMain:
      Self.replace(with: quote, in: &match.odds.quotes)
      if quote.isBare { match.odds.put(quote, onRunnersExcept: []) }
    case .rest(_, let quote, let kept):
      match.odds.rests[quote.book] = event
      match.odds.put(quote, onRunnersExcept: kept)
    case .quote(_, let quote) where match.odds.others.count < 2 * Limits.quotesPerMatch:
      Self.replace(with: quote, in: &match.odds.others[quote.key.withoutDraw, default: []])
    case .depth(_, let depth): match.odds.depth = depth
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
      events += match.earlier.events(of: id)
      if let fixture = match.fixture { events.append(.fixture(id, fixture)) }
      if match.progress != Progress() { events.append(.progress(id, match.progress)) }
      events += match.odds.events(of: id)
      taken.append(id)
    }
    if taken.count == matches.count { matches = [:] } else { for id in taken { matches[id] = nil } }
    return events
  }

  /// Only the last fixture goes out, so the quotes that follow it must be put as they stand to its teams.
  private static func list(_ fixture: Fixture, in match: inout Match) {
    switch match.fixture.map({ Sides(of: fixture, after: $0) }) {
    case nil: match.earlier = exchange(&match.odds, with: Odds())
    case .exchanged: match.odds = match.odds.swapped
    case .anotherGame: match = Match(wasRemoved: match.wasRemoved)
    case .same: break
    }
    match.fixture = fixture
    match.progress = Progress()
  }

  private static func replace(with quote: Quote, in quotes: inout [Quote]) {
    if let last = quotes.last(where: { $0.key == quote.key }),
      Order(of: quote, after: last, at: .distantPast) != .current
    {
      return
    }
    // A bare suspension leaves the prices before it on show.
    let keepsPrices = !quote.hasPrices && !quote.isWithdrawal && !quote.hasLay
    quotes.removeAll { $0.key == quote.key && !(keepsPrices && $0.hasPrices) }
    if quotes.count < 2 * Limits.quotesPerLine { quotes.append(quote) }
  }
}
