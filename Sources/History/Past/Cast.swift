import OddsBoard

/// Past games as the matches of a board, so that they are priced by the same rules as present ones.
package struct Cast {
  struct Part {
    let key: MatchKey
    /// With the sides of its game.
    let listing: PastListing
    let leader: MatchKey
  }

  /// Something that happened at a time.
  private struct Cue {
    let time: Instant
    let source: SourceID
    let events: [Event]
  }

  /// The end of a spell that is still going on is this far behind in the file.
  private static let spellLag = Interval.seconds(3)

  package private(set) var sources: [Source] = []
  private(set) var parts: [Part] = []

  package init(of games: [PastGame]) {
    for game in games {
      var leader: MatchKey?
      for listing in game.listings {
        guard let key = key(for: listing) else { continue }
        leader = leader ?? key
        parts.append(Part(key: key, listing: listing.withSidesOfGame, leader: leader ?? key))
      }
    }
  }

  package var keys: [MatchKey] { parts.map(\.key) }
  /// The first game's.
  package var key: MatchKey { parts[0].key }

  /// Each price stands until it changes or nobody is watching, which is how a chart draws it.
  package func eventsAsSeen(until end: Instant, showingGaps: Bool = true) -> [Event] {
    let cues = parts.flatMap { part in
      let source = part.key.source
      let spells = (showingGaps ? part.listing.spells : []).flatMap { spell in
        let lost = end - spell.upperBound < Self.spellLag ? .distantFuture : spell.upperBound + .milliseconds(1)
        return [
          Cue(time: spell.lowerBound, source: source, events: [.health(SourceHealth(.live))]),
          Cue(time: lost, source: source, events: [.health(SourceHealth(.reconnecting))]),
        ]
      }
      var standing = Standing()
      let changes = part.listing.moments.map { moment in
        Cue(
          time: moment[moment.startIndex].seen, source: source, events: standing.take(moment, of: part.key.id, at: nil))
      }
      return spells + changes + progress(of: part)
    }
    return events(of: cues.filter { $0.time <= end }, health: .live)
  }

  /// As polls, so that a price counts only while its source confirmed it, and gives no signal in play. It needs the
  /// hearings.
  package func eventsAsHeard(from begin: Instant = .distantPast, until end: Instant) -> [Event] {
    let turns = parts.flatMap { $0.listing.changes.map(\.seen) + [$0.listing.fixture.start] }.sorted()
    let cues = parts.flatMap { polls(of: $0, around: turns, from: begin) + progress(of: $0) }
    return events(of: cues.filter { $0.time <= end }, health: .polling) + [.arrival(end, from: 0)]
  }

  /// They leave each game with the last quotes before its start.
  package var eventsBeforePlay: [Event] {
    listings(as: \.fixtureBeforePlay)
      + parts.flatMap { part in
        var standing = Standing()
        let moments = part.listing.moments.prefix { $0[$0.startIndex].seen < part.listing.fixture.start }
        return [.arrival(.distantPast, from: part.key.source)]
          + moments.flatMap { standing.take($0, of: part.key.id, at: nil) }
      }
  }

  /// Lists and links them all.
  func listings(at time: Instant = .distantPast, as fixture: (PastListing) -> Fixture) -> [Event] {
    parts.flatMap { part -> [Event] in
      let link = part.leader == part.key ? [] : [Event.link(part.key, Link(leader: part.leader, isSwapped: false))]
      return [.arrival(time, from: part.key.source), .fixture(part.key.id, fixture(part.listing))] + link
    }
  }

  private mutating func key(for listing: PastListing) -> MatchKey? {
    if !sources.contains(where: { $0.name == listing.match.source }), sources.count < Limits.sources {
      var source = Source(name: listing.match.source, kind: .pushed)
      source.hasRecordedLinks = true
      sources.append(source)
    }
    guard let place = sources.firstIndex(where: { $0.name == listing.match.source }) else { return nil }
    let key = MatchKey(listing.match.id, source: SourceID(place))
    // A source may have given one id to two of them.
    return parts.contains { $0.key == key } ? MatchKey(MatchID("\(key.id)#\(listing.id)"), source: key.source) : key
  }

  private func events(of cues: [Cue], health: SourceHealth.State) -> [Event] {
    let cues = cues.sorted { $0.time < $1.time }
    guard let first = cues.first?.time else { return [] }
    var events = [Event.session(sources)] + listings(at: first, as: \.fixtureBeforePlay)
    for source in sources.sourceIDs { events += [.arrival(first, from: source), .health(SourceHealth(health))] }
    events.reserveCapacity(cues.reduce(events.count) { $0 + 1 + $1.events.count })
    for cue in cues {
      events.append(.arrival(cue.time, from: cue.source))
      events += cue.events
    }
    return events
  }

  private func progress(of part: Part) -> [Cue] {
    let listing = part.listing
    var playing = listing.fixtureBeforePlay
    playing.status = .live
    // A postponement is known only as the game's last state.
    let last = listing.ended ?? (listing.fixture.stoppage == nil ? nil : listing.changes.last?.seen ?? listing.listed)
    return [(listing.began, playing), (last, listing.fixture)].compactMap { time, fixture in
      time.map { Cue(time: $0, source: part.key.source, events: [.fixture(part.key.id, fixture)]) }
    }
  }

  /// A hearing matters only beside a turn, which is a change at any source, or the start.
  private func polls(of part: Part, around turns: [Instant], from begin: Instant) -> [Cue] {
    let (listing, id) = (part.listing, part.key.id)
    var hearings = listing.hearings
    if listing.grain > .zero {
      // Only at the end of a span do a thinned game's quotes stand as they really did.
      let spans = Spans(of: listing.grain, from: listing.fixture.start)
      hearings = hearings.indices.filter {
        $0 + 1 == hearings.count || spans.number(at: hearings[$0].time) != spans.number(at: hearings[$0 + 1].time)
      }.map { hearings[$0] }
    }
    var moments = listing.moments[...]
    var turns = turns[...]
    var standing = Standing()
    var cues: [Cue] = []
    func takeChanges(until time: Instant) {
      while let moment = moments.first, case let seen = moment[moment.startIndex].seen, seen <= time {
        let events = standing.take(moments.removeFirst(), of: id, at: seen)
        if seen < time, seen >= begin, listing.grain == .zero {
          cues.append(Cue(time: seen, source: part.key.source, events: events))
        }
      }
    }
    for (place, hearing) in hearings.enumerated() {
      takeChanges(until: hearing.time)
      let next = place + 1 < hearings.count ? hearings[place + 1].time : .distantFuture
      let isBesideTurn = turns.first ?? .distantFuture <= next
      turns = turns.drop { $0 <= hearing.time }
      guard isBesideTurn || cues.isEmpty, hearing.time >= begin else { continue }
      let quotes = standing.all(of: id, at: hearing.time)
      cues.append(Cue(time: hearing.time, source: part.key.source, events: quotes + [.heard(age: hearing.age)]))
    }
    takeChanges(until: .distantFuture)
    return cues
  }
}

/// The quotes of a listing, as its changes leave them.
private struct Standing {
  private var quotes: [QuoteKey: Quote] = [:]
  /// In the order in which they came, so that the events are the same each time.
  private var keys: [QuoteKey] = []

  /// Returns the events of changes that came together. `time` is that which the quotes are to bear.
  mutating func take(_ changes: ArraySlice<PriceChange>, of id: MatchID, at time: Instant?) -> [Event] {
    var sent: [Quote] = []
    for change in changes {
      let key = change.quote.key
      if quotes.updateValue(change.quote, forKey: key) == nil { keys.append(key) }
      sent.append(change.quote)
      // A board takes the withdrawal or suspension of a moneyline for that of the three-way too.
      guard !change.quote.hasPrices, key.bet == Bet(.moneyline) else { continue }
      if let threeWay = quotes[QuoteKey(book: key.book, bet: key.bet.with(draw: true))] { sent.append(threeWay) }
    }
    return Self.events(of: sent, id, at: time)
  }

  func all(of id: MatchID, at time: Instant) -> [Event] {
    let all = keys.compactMap { quotes[$0] }
    return Self.events(of: all.filter(\.isWithdrawal) + all.filter { !$0.isWithdrawal }, id, at: time)
  }

  private static func events(of quotes: [Quote], _ id: MatchID, at time: Instant?) -> [Event] {
    let events = quotes.map { quote in
      var quote = quote
      quote.time = time
      return Event.quote(id, quote)
    }
    return events.count > 1 ? [.begin(.together)] + events + [.commit] : events
  }
}

extension PastListing {
  /// Its changes, in runs that were seen at one time.
  fileprivate var moments: [ArraySlice<PriceChange>] {
    var moments: [ArraySlice<PriceChange>] = []
    var rest = changes[...]
    while let first = rest.first {
      let moment = rest.prefix { $0.seen == first.seen }
      moments.append(moment.count > 1 ? moment.sorted { $0.rank < $1.rank }[...] : moment)
      rest = rest.dropFirst(moment.count)
    }
    return moments
  }

  fileprivate var fixtureBeforePlay: Fixture {
    var before = fixture
    (before.status, before.stoppage, before.score, before.ending) = (.scheduled, nil, nil, nil)
    (before.periodScores, before.winner) = ([], nil)
    before.field = before.field?.undecided
    return before
  }

  fileprivate var withSidesOfGame: PastListing {
    guard isSwapped else { return self }
    var listing = self
    (listing.isSwapped, listing.fixture) = (false, fixture.swapped)
    listing.changes = changes.map { $0.swapped(if: true) }
    return listing
  }
}
