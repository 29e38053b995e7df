import Linking
import OddsModel

/// The alternates and props that were fetched on request. No snapshot has them, and none may remove them: they stay
/// while their match does, and go stale by their own times.
struct PaidBets {
  private var matches: [MatchID: (fixture: Fixture, quotes: [Quote])] = [:]

  /// Takes the events of one match or more, and returns those that put them in place of what was held.
  mutating func replace(with events: [Event], at time: Instant) -> [Event] {
    var fresh: [MatchID: (fixture: Fixture, quotes: [Quote])] = [:]
    for event in events {
      if case .fixture(let id, let fixture) = event { fresh[id] = (fixture, []) }
      guard case .quote(let id, var quote) = event, !quote.isMain else { continue }
      quote.time = quote.time ?? time
      fresh[id]?.quotes.append(quote)
    }
    return fresh.sorted { $0.key < $1.key }.flatMap { id, match -> [Event] in
      let keys = Set(match.quotes.map(\.key))
      let gone = matches.updateValue(match, forKey: id)?.quotes.map(\.key).filter { !keys.contains($0) } ?? []
      return [.fixture(id, match.fixture)] + (gone.map(Quote.init(withdrawing:)) + match.quotes).map { .quote(id, $0) }
    }
  }

  /// Those of the matches that a snapshot still lists with the same sides. The others are forgotten.
  mutating func events(for snapshot: [Event]) -> [Event] {
    guard !matches.isEmpty else { return [] }
    let held = exchange(&matches, with: [:])
    var events: [Event] = []
    for case .fixture(let id, let fixture) in snapshot {
      guard let match = held[id], Sides(of: fixture, after: match.fixture) == .same else { continue }
      matches[id] = match
      events += match.quotes.map { .quote(id, $0) }
    }
    return events
  }
}
