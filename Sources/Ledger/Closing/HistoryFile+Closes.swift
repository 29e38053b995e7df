import History
import Linking
import Storage

/// Closes and results that were seen before a bet was noted, or by an oddstop that keeps no ledger.
extension HistoryFile {
  package func news(of legs: [FollowedLeg], rules: PricingRules, at now: Instant) throws(StorageError) -> [MatchNews] {
    try legs.filter { $0.mayLearnFromHistory(at: now) }.map { leg throws(StorageError) in
      try news(of: leg, rules: rules, at: now)
    }.flatMap(\.self)
  }

  /// For a bet that is being noted in play: its book had that very price before the start, and not since.
  package func wasOnOfferOnlyBeforePlay(_ leg: FollowedLeg) throws(StorageError) -> Bool {
    try games(of: leg).contains(where: leg.wasOfferedOnlyBeforePlay)
  }

  /// The games that have begun and that the bet may be on, each as it stood before its start. Nil for none.
  package func board(
    forBetPlacedAt placed: Instant, rules: PricingRules, at now: Instant, where isWanted: (Board) -> Bool
  )
    throws(StorageError) -> Board?
  {
    func board(of games: [PastGame]) -> Board { Board(beforePlayOf: games, rules: rules) }
    let longestGame = Interval.hours(6)
    let games = try games(starting: min(placed - longestGame, now)...now).filter { isWanted(board(of: [$0])) }
    guard games.count == 1 else { return games.isEmpty ? nil : board(of: games) }
    return board(of: [try filled(games[0], with: \.isMainOrRunner)])
  }

  /// The games of bets in words, where it has them.
  package func findings(of legs: [LooseLeg], rules: PricingRules) throws(StorageError) -> [Finding] {
    guard let first = legs.map(\.span.lowerBound).min(), let last = legs.map(\.span.upperBound).max() else { return [] }
    return PricedBoard(Board(beforePlayOf: try games(starting: first...last), rules: rules)).findings(of: legs)
  }

  /// With the teams' other games of the day, since the bet must be told from them.
  private func games(of leg: FollowedLeg) throws(StorageError) -> [PastGame] {
    let (start, topic) = (leg.game.fixture.start, leg.bet.topic)
    return try games(starting: start - .hours(24)...start + .hours(24)).filter(leg.mayBeOn).map {
      game throws(StorageError) in try filled(game, hearings: true) { $0.isMain || $0.bet.mayBe(on: topic) }
    }
  }

  private func news(of leg: FollowedLeg, rules: PricingRules, at now: Instant) throws(StorageError) -> [MatchNews] {
    let games = try games(of: leg)
    guard let first = games.map(\.fixture.start).min() else { return [] }
    let cast = Cast(of: games)
    var (board, watch) = (Board(past: cast, rules: rules), LedgerWatch())
    let valuations = Valuations(rules: board.rules)
    watch.watch([leg], on: PricedBoard(board, cache: valuations))
    for event in cast.eventsAsHeard(from: first - MatchNews.closingSpell * 2, until: now) {
      let changes = valuations.follow(board.apply(event), at: board.now)
      watch.follow(changes, on: PricedBoard(board, cache: valuations))
    }
    return watch.takeNews(on: PricedBoard(board, cache: valuations)).filter { !$0.accounts.isEmpty }.map { news in
      var news = news
      news.isFromHistory = true
      news.wasOfferedOnlyBeforePlay = games.contains(where: leg.wasOfferedOnlyBeforePlay)
      return news
    }
  }
}

extension Board {
  fileprivate init(beforePlayOf games: [PastGame], rules: PricingRules) {
    let cast = Cast(of: games)
    self.init(past: cast, rules: rules)
    apply(cast.eventsBeforePlay)
  }
}

extension FollowedLeg {
  fileprivate func mayLearnFromHistory(at now: Instant) -> Bool {
    !isPractice && game.fixture.start < now && (result == .open || close == nil)
  }

  fileprivate func mayBeOn(_ past: PastGame) -> Bool {
    let fixture = game.fixture
    return past.listings.map(\.fixture).contains { other in
      Sides(of: other, after: fixture) != .anotherGame || Game(fixture).likeness(to: Game(other)) != nil
    }
  }

  fileprivate func wasOfferedOnlyBeforePlay(in past: PastGame) -> Bool {
    let played = past.fixture
    guard !isLay, let price, let isSwapped = Sides(of: played, after: game.fixture).isSwapped else { return false }
    let pick = game.pick.swapped(if: isSwapped)
    let own = past.entries.map(\.change).filter {
      $0.quote.book == id.book && $0.quote.bet.topic == bet.topic
    }
    func isOffer(_ change: PriceChange) -> Bool {
      // Odds are rounded as they are typed.
      let offered =
        change.state == .open && change.quote.line == pick.line ? change.quote.price(of: pick.selection) : nil
      return offered.map { ($0.decimal - price.decimal).magnitude < 0.006 } == true
    }
    let standing = Dictionary(own.map { ($0.quote.key, $0) }) { $1 }.values
    return own.contains { $0.seen < played.start && isOffer($0) }
      && !own.contains { $0.seen >= played.start && isOffer($0) } && !standing.contains(where: isOffer)
  }
}
