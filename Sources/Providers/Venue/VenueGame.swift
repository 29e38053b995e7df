import OddsCore

/// One game at one venue, with a ladder of lines for each market that its reply covered.
struct VenueGame {
  let id: MatchID
  var fixture: Fixture
  /// For the rungs that state none.
  var fee: Fee?
  var ladders: [Market: [Line: Rung]] = [:]

  init(id: MatchID, home: String, away: String, start: Instant, league: VenueLeague) throws(Mistake) {
    guard home != away else { throw Mistake("its two sides have one name") }
    self.id = id
    fixture = Fixture(teamA: home, teamB: away, start: start, league: league.title)
    fixture.sport = league.sport
    fixture.hasDraw = league.sport == "soccer"
  }

  subscript(market: Market, line: Line) -> Rung {
    get { ladders[market]?[line] ?? Rung() }
    set { ladders[market, default: [:]][line] = newValue }
  }

  /// With what a later reply says of it. A ladder is replaced whole, so that prices of two moments never mix.
  func followed(by later: VenueGame) -> VenueGame {
    var game = later.authority >= authority ? later : self
    game.ladders = facing(game.fixture).ladders.merging(later.facing(game.fixture).ladders) { $1 }
    return game
  }

  /// The same bets, with the sides exchanged.
  var mirrored: VenueGame {
    var game = self
    game.fixture.teamA = fixture.teamB
    game.fixture.teamB = fixture.teamA
    game.fixture.winner = fixture.winner.map { PerOutcome<Outcome>(.teamB, .draw, .teamA)[$0] }
    for (market, ladder) in ladders where market != .total {
      game.ladders[market] = Dictionary(uniqueKeysWithValues: ladder.map { ($0.key.opposite, $0.value.mirrored) })
    }
    return game
  }

  func events(of book: Book) -> [Event] {
    [.fixture(id, fixture)] + Market.allCases.flatMap { quotes(in: $0, of: book) }.map { .quote(id, $0) }
  }

  /// A winner market says most about the game, and a total least.
  private var authority: Int { ladders[.moneyline] != nil ? 2 : ladders[.spread] != nil ? 1 : 0 }

  private func facing(_ other: Fixture) -> VenueGame {
    fixture.teamA == other.teamB || fixture.teamB == other.teamA ? mirrored : self
  }

  /// No venue marks a main line, so it is taken to be the one that is tight and near even money.
  private func quotes(in market: Market, of book: Book) -> [Quote] {
    let ladder = ladders[market] ?? [:]
    let flags: Quote.Flags = market == .moneyline && fixture.hasDraw ? [.polled, .threeWay] : .polled
    let priced = ladder.filter(\.value.isPriced).sorted {
      ($0.value.prices.distanceFromEven, $0.key) < ($1.value.prices.distanceFromEven, $1.key)
    }
    if priced.isEmpty, fixture.status != .finished, let line = ladder.filter(\.value.isHalted).keys.min() {
      return [Quote(book: book, market: market, line: line, flags: flags.union(.suspended))]
    }
    return priced.enumerated().map { place, entry in
      var quote = Quote(book: book, market: market, line: entry.key, prices: entry.value.prices, flags: flags)
      quote.liquidity = entry.value.liquidity
      quote.offer.fee = entry.value.fee ?? fee
      if place > 0 { quote.offer.flags.insert(.alternate) }
      return quote
    }
  }
}
