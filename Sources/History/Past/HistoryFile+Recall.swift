import OddsBoard
import Storage

/// What a running oddstop takes over from the time before it began.
extension HistoryFile {
  /// How far back `w` goes.
  private static let newsLasts = Interval.hours(72)
  /// A shorter gap is a restart, and hides nothing.
  private static let shortestGap = Interval.seconds(30)

  /// A row's openings and trend. Nil unless the history knew it before this run began.
  package func priceHistory(of members: [Member], rules: PricingRules, runBegan: Instant, at now: Instant)
    throws(StorageError) -> PriceHistory?
  {
    guard let game = try game(of: members, at: now), game.listings.contains(where: { $0.listed < runBegan }) else {
      return nil
    }
    let cast = Cast(of: [try filled(game, with: \.isMainOrRunner).thinned(toSpans: 50).withLongFirstSpell])
    var board = Board(past: cast, rules: rules)
    board.apply(cast.eventsAsSeen(until: now, showingGaps: false) + [.arrival(now, from: 0)])
    return board.slot(of: cast.key).flatMap { board.priceHistory(at: $0, between: members[0].fixture.teams) }
  }

  /// What happened at these sources in the last days, by the system clock.
  package func happenings(
    at sources: [Source], rules: PricingRules, wording: AlertWording, runBegan: Instant, at now: Instant
  ) throws(StorageError) -> [Happening] {
    let begin = runBegan - Self.newsLasts
    var all: [Happening] = []
    for source in sources {
      let spells = try spells(of: source.name, within: begin...max(begin, now))
      for (earlier, later) in zip(spells, spells.dropFirst())
      where earlier.upperBound < runBegan && later.lowerBound - earlier.upperBound >= Self.shortestGap {
        all.append(Happening(blindTo: source.name, over: earlier.upperBound...later.lowerBound))
      }
    }
    for game in try games() where game.listings.contains(where: { $0.gone ?? now > begin && $0.listed < runBegan }) {
      let keys = game.listings.compactMap { listing in
        sources.firstIndex { $0.name == listing.match.source }.map { MatchKey(listing.match.id, source: SourceID($0)) }
      }
      guard let key = keys.first else { continue }
      let past = try filled(game, hearings: true, with: \.isMainOrRunner).since(begin)
      all += past.happenings(of: key, rules: rules, wording: wording, from: begin, runBegan: runBegan)
    }
    return all
  }
}

extension PastGame {
  /// A busy game is looked at only so often, or the list would take minutes to make.
  private static let mostLooks = 150

  /// A board takes its first second for the opening, and a second run may have come sooner than that.
  fileprivate var withLongFirstSpell: PastGame {
    var game = self
    let end = listings.compactMap(\.spells.first?.upperBound).min() ?? .distantPast
    for (number, listing) in listings.enumerated() {
      for place in listing.changes.prefix(while: { $0.seen <= end }).indices {
        game.listings[number].changes[place].seen.move(by: .seconds(-1))
      }
    }
    return game
  }

  fileprivate func since(_ begin: Instant) -> PastGame {
    PastGame(
      listings: listings.map { listing in
        var recent = listing
        let earlier = listing.changes.prefix { $0.seen < begin }
        recent.changes = Array(listing.changes[earlier.endIndex...])
        if Set(recent.changes.map(\.seen)).count > Self.mostLooks { recent = recent.thinned(toSpans: Self.mostLooks) }
        recent.changes = earlier + recent.changes
        return recent
      })
  }

  fileprivate func happenings(
    of key: MatchKey, rules: PricingRules, wording: AlertWording, from begin: Instant, runBegan: Instant
  ) -> [Happening] {
    // The first snapshot of this run tells what has moved since the last one ended.
    let end = listings.compactMap { $0.hearings.first { $0.time >= runBegan }?.time }.max() ?? runBegan
    let cast = Cast(of: [self])
    var board = Board(past: cast, rules: rules)
    let valuations = Valuations(rules: board.rules)
    var (survey, chronicle) = (Survey(of: board), Chronicle())
    for event in cast.eventsAsHeard(from: begin, until: end) {
      // A moment is looked at as it ends.
      if case .arrival(let time, _) = event, time > board.clock || time == end {
        let priced = PricedBoard(board, cache: valuations)
        for turn in survey.catchUp(with: priced, quotes: .max) {
          chronicle.follow(turn, on: priced, wording: wording, at: board.now)
        }
      }
      for change in valuations.follow(board.apply(event), at: board.now) { _ = survey.follow(change) }
    }
    let spells = listings.flatMap(\.spells)
    let spellEnds = spells.map(\.upperBound).sorted()
    func isKnown(_ entry: Happening) -> Bool {
      let endsGap = spells.contains { (entry.time - $0.lowerBound).seconds.magnitude < 1 }
      return entry.kind == .line || entry.time < runBegan && !(entry.kind == .steam && endsGap)
    }
    return chronicle.all.filter { $0.time >= begin && isKnown($0) }.map { entry in
      entry.recalled(of: key, seenUntil: min(spellEnds.first { $0 >= entry.time } ?? runBegan, runBegan))
    }
  }
}

extension Board {
  package init(past cast: Cast, rules: PricingRules) {
    var rules = rules
    rules.linksSources = true
    self.init(sources: cast.sources, rules: rules)
  }
}
