import Linking
import OddsModel
import Storage

/// One source's match, as the history has it.
package struct PastListing: Sendable {
  let id: Int64
  /// The id of the oldest listing that is linked with it.
  let game: Int64
  /// Against the sides of its game.
  var isSwapped: Bool
  let sourceID: Int64
  package let match: NamedMatch
  /// As it was last seen.
  package internal(set) var fixture: Fixture
  /// When it was first seen, missed from its source, seen in play, and seen to be over.
  let listed: Instant
  var gone, began, ended: Instant?
  /// That to which it has been thinned, or zero.
  var grain: Interval
  /// These three are empty until they are asked for, and in order of time.
  var changes: [PriceChange] = []
  var spells: [ClosedRange<Instant>] = []
  var hearings: [Hearing] = []

  /// A feed may give the id of a game that has been played to the next, even between the same teams.
  func isSameGame(as new: Fixture, at now: Instant) -> Bool {
    let isToCome = new.start > max(fixture.start, now) && new.status == .scheduled
    let isAnotherDay = new.start - fixture.start > .hours(12)
    let isRematch =
      fixture.status == .finished ? isToCome || isAnotherDay : isToCome && isAnotherDay && now > fixture.start
    return !isRematch && Sides(of: new, after: fixture) != .anotherGame
  }

  /// With about this many changes of each quote at most, beside those of line and state.
  func thinned(toSpans count: Int) -> PastListing {
    guard changes.count > count, let first = changes.first?.seen, let last = changes.last?.seen else { return self }
    var listing = self
    listing.grain = max(grain, (last - first) * (1 / Double(count)), .milliseconds(1))
    let dropped = Set(Spans(of: listing.grain, from: fixture.start).placesToDrop(among: changes))
    listing.changes = changes.indices.filter { !dropped.contains($0) }.map { changes[$0] }
    return listing
  }
}

/// One game of the history: a listing, or several that are linked.
package struct PastGame: Sendable {
  /// A change in the game's own sides, at the time that its book gave it.
  package struct Entry: Sendable {
    package let time: Instant
    package let change: PriceChange
    package let source: String
    /// False for a suspension of the prices before it.
    package let hasNewPrices: Bool
  }

  /// Never empty. The first gives the game its names and its id.
  package internal(set) var listings: [PastListing]

  /// It is unique in the file, and stays the same from run to run.
  package var number: Int64 { listings[0].game }
  package var ids: [MatchID] { listings.map(\.match.id) }

  /// With the furthest that any source saw it get.
  package var fixture: Fixture {
    let cast = Cast(of: [self])
    var board = Board(past: cast, rules: PricingRules())
    board.apply(cast.listings { $0.fixture })
    return board.slot(of: cast.key).flatMap(board.namedFixture) ?? listings[0].fixture
  }

  /// One for each new line, price, suspension or withdrawal of a book, in order of time. That a price has gone stale is
  /// no change of the book's, and nor is it withdrawn while another source has it.
  package var entries: [Entry] {
    let all = listings.flatMap { listing in
      listing.changes.map { (change: $0.swapped(if: listing.isSwapped), source: listing.match.source) }
    }
    var latest: [QuoteKey: Entry] = [:]
    var holders: [QuoteKey: Set<String>] = [:]
    var entries: [Entry] = []
    // A withdrawal goes before the quote that takes its place.
    for (change, source) in all.sorted(by: { $0.change.rank < $1.change.rank }) {
      if change.state == .withdrawn {
        holders[change.quote.key]?.remove(source)
      } else {
        holders[change.quote.key, default: []].insert(source)
      }
      let last = latest[change.quote.key]
      let hasNewPrices = last?.change.hasPrices(of: change) != true
      let wasOn = last.map { $0.change.state != .suspended && $0.change.state != .withdrawn }
      let isNews =
        switch change.state {
        case .withdrawn: last?.change.state ?? .withdrawn != .withdrawn && holders[change.quote.key] == []
        case .suspended: hasNewPrices || wasOn == true
        case .open, .traded: hasNewPrices || wasOn == false
        case .stale: hasNewPrices
        }
      guard isNews else { continue }
      let earliest = last?.time ?? .distantPast
      let stated = change.quote.time.flatMap { $0 > earliest && $0 <= change.seen + Quote.clockSlack ? $0 : nil }
      entries.append(
        Entry(time: stated ?? max(change.seen, earliest), change: change, source: source, hasNewPrices: hasNewPrices))
      latest[change.quote.key] = entries.last
    }
    return entries.sorted { $0.time < $1.time }
  }

  func thinned(toSpans count: Int) -> PastGame { PastGame(listings: listings.map { $0.thinned(toSpans: count) }) }
}

extension PriceChange {
  var rank: (Instant, Int) { (seen, state == .withdrawn ? 0 : 1) }
}
