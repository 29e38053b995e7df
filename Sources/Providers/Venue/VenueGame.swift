import OddsFeeds
import OddsModel

/// One game at one venue, with a ladder of lines for each market that its reply covered.
struct VenueGame {
  let id: MatchID
  var fixture: Fixture
  /// For the lines that state none.
  var fee: Fee?
  /// What is added to it is a bet on regulation time.
  var isOnRegulation = false
  /// Its venue takes no bets just now.
  var isPaused = false

  private var ladders: [Bet: [Line: VenueLine]] = [:]

  init(id: MatchID, home: String, away: String, start: Instant, league: VenueLeague) throws(Mistake) {
    guard home != away else { throw Mistake("its two sides have one name") }
    self.id = id
    fixture = Fixture(teamA: home, teamB: away, start: start, league: league.title)
    fixture.sport = league.sport
    fixture.hasDraw = league.sport == "soccer"
  }

  subscript(market: Market, line: Line) -> VenueLine {
    get { ladders[bet(on: market)]?[line] ?? VenueLine() }
    set { ladders[bet(on: market), default: [:]][line] = newValue }
  }

  /// What is added to it is a bet on the game's result. In soccer, regulation time is the full game.
  var isOnFullGame: Bool { !isOnRegulation || isSoccer }
  var canBeDrawn: Bool { fixture.hasDraw || isOnRegulation }

  /// The reply holds all of this market, so whatever an earlier one had of it has gone.
  mutating func cover(_ market: Market) { ladders[bet(on: market)] = [:] }

  /// With what a later reply says of it. A ladder is replaced whole, so that prices of two moments never mix.
  func followed(by later: VenueGame) -> VenueGame {
    var game = later.authority >= authority ? later : self
    game.ladders = facing(game.fixture).ladders.merging(later.facing(game.fixture).ladders) { $1 }
    return game
  }

  /// The same bets, with the sides exchanged.
  var swapped: VenueGame {
    var game = self
    game.fixture.teamA = fixture.teamB
    game.fixture.teamB = fixture.teamA
    game.fixture.winner = fixture.winner?.swapped
    game.fixture.periodScores = fixture.periodScores.map(\.swapped)
    for (bet, ladder) in ladders where bet.market != .total {
      game.ladders[bet] = Dictionary(uniqueKeysWithValues: ladder.map { ($0.key.opposite, $0.value.swapped) })
    }
    return game
  }

  func events(of book: Book) -> [Event] {
    let quotes = shownLadders.flatMap { bet, ladder in
      lines(of: ladder, on: bet, at: book, where: \.isPriced).map { blank, line in
        var quote = blank
        for runner in line.runners(on: blank.bet) { quote[runner.selection] = runner }
        quote.flags.insert(.polled)
        quote.currency = line.currency
        return quote
      }
    }
    return [.fixture(id, fixture)] + quotes.map { .quote(id, $0) }
  }

  /// For a socket, which may yet bring prices where the list has none.
  func rungs(of book: Book) -> [Rung] {
    shownLadders.flatMap { bet, ladder in
      lines(of: ladder, on: bet, at: book) { !$0.contracts.isEmpty }.map { Rung($0, of: id, contracts: $1.contracts) }
    }
  }

  private var shownLadders: [(key: Bet, value: [Line: VenueLine])] {
    var shown = ladders
    // Only now is the sport sure: a reply of totals alone may not tell it.
    for (bet, ladder) in ladders where bet.isSideBet && isSoccer {
      shown[bet] = nil
      shown[Bet(bet.market)] = ladder
    }
    return shown.sorted { $0.key < $1.key }
  }

  private var isSoccer: Bool { fixture.sport == "soccer" }

  private func bet(on market: Market) -> Bet { Bet(market, period: isOnRegulation ? .regulation : nil) }

  /// A winner market says most about the game, and a total least.
  private var authority: Int {
    let telling = ladders.keys.filter { !$0.isSideBet || isSoccer }.map(\.market)
    return telling.contains(.moneyline) ? 2 : telling.contains(.spread) ? 1 : 0
  }

  private func facing(_ other: Fixture) -> VenueGame {
    fixture.teamA == other.teamB || fixture.teamB == other.teamA ? swapped : self
  }

  /// Each with its quote, but for the prices. No venue marks a main line, so it is taken to be the one that is tight and
  /// near even money.
  private func lines(of ladder: [Line: VenueLine], on bet: Bet, at book: Book, where isOpen: (VenueLine) -> Bool)
    -> [(Quote, VenueLine)]
  {
    let hasDraw =
      bet.market == .moneyline && (fixture.hasDraw || bet.isSideBet || ladder.values.contains { $0.has(.draw) })
    let bet = bet.with(draw: hasDraw)
    let open = ladder.filter { isOpen($0.value) }.sorted {
      ($0.value.prices.distanceFromEven(in: bet.market), $0.key) < (
        $1.value.prices.distanceFromEven(in: bet.market), $1.key
      )
    }
    if open.isEmpty, fixture.status != .finished, let line = ladder.filter(\.value.isHalted).keys.min() {
      return [(Quote(book: book, bet: bet, line: line, flags: .suspended), VenueLine())]
    }
    return open.enumerated().map { place, entry in
      var quote = Quote(book: book, bet: bet, line: entry.key, flags: isPaused ? .suspended : [])
      quote.fee = entry.value.fee ?? fee
      if place > 0 { quote.flags.insert(.alternate) }
      return (quote, entry.value)
    }
  }
}
