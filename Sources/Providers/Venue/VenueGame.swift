import OddsModel
import Upstreams

/// One game or future at one venue, with a ladder of lines for each market that its reply covered.
struct VenueGame {
  let id: MatchID
  var fixture: Fixture
  /// For the lines that state none.
  var fee: Fee?
  /// What is added to it is a bet on regulation time.
  var isOnRegulation = false
  /// What is added to it is a bet on this part of the game.
  var period: Period?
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

  /// Of a future, which is whole as it is.
  init(id: MatchID, field fixture: Fixture) {
    (self.id, self.fixture) = (id, fixture)
    cover(.outright)
  }

  subscript(bet: Bet, line: Line) -> VenueLine {
    get { ladders[bet]?[line] ?? VenueLine() }
    set { ladders[bet, default: [:]][line] = newValue }
  }

  func bet(on market: Market, subject: String? = nil, stat: String? = nil) -> Bet {
    Bet(market, period: period ?? (isOnRegulation ? .regulation : nil), subject: subject, stat: stat)
  }

  /// What is added to it is a bet on the game's result. In soccer, regulation time is the full game.
  var isOnFullGame: Bool { period == nil && (!isOnRegulation || isSoccer) }
  var canBeDrawn: Bool { fixture.hasDraw || isOnRegulation || period != nil }

  /// The reply holds all of this market, for every subject, so whatever an earlier one had of it has gone.
  mutating func cover(_ market: Market, stat: String? = nil) { ladders[bet(on: market, stat: stat)] = [:] }

  /// With prices that are older than the poll that shows them.
  func heard(at time: Instant) -> VenueGame {
    var game = self
    game.ladders = ladders.mapValues { $0.mapValues { $0.heard(at: time) } }
    return game
  }

  /// With what a later reply says of it. A ladder is replaced whole, so that prices of two moments never mix.
  func followed(by later: VenueGame) -> VenueGame {
    var game = later.authority >= authority ? later : self
    let new = later.ladders(facing: game.fixture)
    let kept = ladders(facing: game.fixture).filter { bet, _ in
      bet.subject == nil || new[Bet(bet.market, period: bet.period, stat: bet.stat)] == nil
    }
    game.ladders = kept.merging(new) { $1 }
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
        (quote.time, quote.heardAt) = (line.heardAt, line.heardAt)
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
    for (bet, ladder) in ladders where bet.period == .regulation && isSoccer {
      shown[bet] = nil
      shown[bet.with(period: nil)] = ladder
    }
    return shown.sorted { $0.key < $1.key }
  }

  private var isSoccer: Bool { fixture.sport == "soccer" }

  /// A winner market says most about the game, and a prop or a period least.
  private var authority: Int {
    let whole = ladders.keys.filter(\.isOnWholeGame)
    guard !whole.isEmpty || ladders.isEmpty else { return -1 }
    let telling = whole.filter { !$0.isSideBet || isSoccer }.map(\.market)
    return telling.contains(.moneyline) ? 2 : telling.contains(.spread) ? 1 : 0
  }

  /// With the other's sides, and its names for the teams that are subjects.
  private func ladders(facing other: Fixture) -> [Bet: [Line: VenueLine]] {
    let game = fixture.teamA == other.teamB || fixture.teamB == other.teamA ? swapped : self
    guard game.fixture.participants != other.participants else { return game.ladders }
    let renamed = game.ladders.map { bet, ladder in
      let place = bet.subject.flatMap(game.fixture.participants.firstIndex)
      return (place.map { bet.with(subject: other.participants[$0]) } ?? bet, ladder)
    }
    return Dictionary(renamed) { $1 }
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
