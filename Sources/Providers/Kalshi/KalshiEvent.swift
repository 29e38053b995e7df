import OddsFormats

/// One series of one game at Kalshi: its winner, its spread, its total or a kind of side bet.
struct KalshiEvent {
  private(set) var game: VenueGame
  private let ticker: KalshiTicker
  private let titled: Matchup
  /// The title's sides, by the fuller names that their markets may have.
  private let named: Matchup
  /// The names that two of its players have, which other venues could not tell apart.
  private let namesakes: Set<String>

  init(_ ticker: KalshiTicker, title: String?, markets: [KalshiMarket], league: VenueLeague) throws(Mistake) {
    // A total's markets name no side, and a side bet's may have other names for them.
    let sided = ticker.market == .total || ticker.sideBet != nil ? [] : markets.filter { !$0.isTie }
    guard let titled = title.flatMap(Self.matchup) ?? Self.matchup(of: sided, ticker: ticker) else {
      throw Mistake("it does not name two sides")
    }
    func fullest(_ name: String, isFirst: Bool) -> String {
      let own = sided.filter { Self.isFirstSide($0, of: titled, ticker: ticker) == isFirst }.compactMap(\.teamName)
      return own.first { $0.count > name.count } ?? name
    }
    self.ticker = ticker
    self.titled = titled
    let players = Dictionary(grouping: markets.filter { $0.player != nil }, by: \.playerName.letters)
    namesakes = Set(players.filter { Set($0.value.map(\.player?.id)).count > 1 }.keys)
    named = Matchup(
      fullest(titled.first, isFirst: true), fullest(titled.second, isFirst: false), isAtSecond: titled.isAtSecond)

    let (home, away) = named.sides(isVisitorFirst: league.isAmerican)
    let (start, isGuessed) = Self.start(of: markets, ticker: ticker)
    game = try VenueGame(id: ticker.game, home: home, away: away, start: start ?? ticker.start, league: league)
    game.fixture.isDateOnly = start == nil
    game.fixture.isStartGuessed = isGuessed
    game.isOnRegulation = Wording(title).isOnRegulation || markets.contains(where: \.wording.isOnRegulation)
    game.period = ticker.sideBet?.period
    // An event that comes without its markets says nothing of their prices.
    guard !markets.isEmpty else { return }
    game.cover(ticker.market, stat: ticker.sideBet?.stat)
    if ticker.sideBet?.stat == Bet.touchdowns { game.cover(.yesNo, stat: Bet.anytimeTouchdown) }
    guard ticker.market == .moneyline, game.isOnFullGame else { return }
    if markets.contains(where: \.isTie) { game.fixture.hasDraw = true }
    if markets.allSatisfy(\.isSettled) {
      game.fixture.status = .finished
      game.fixture.ending = markets.lazy.compactMap(\.oddResult).first
      game.fixture.winner = markets.first { $0.json["result"] == "yes" }.flatMap { try? outcome(of: $0) }
    }
  }

  mutating func add(_ market: KalshiMarket, feeMultiplier: Double) throws(Mistake) {
    let contract = market.contract(feeMultiplier: feeMultiplier)
    switch ticker.market {
    case .moneyline: game.addWinner(contract, on: try outcome(of: market))
    case .spread: game.addSpread(contract, on: try side(of: market), handicap: try market.line().opposite)
    case .total where ticker.sideBet?.stat == Bet.touchdowns && (try? market.line()) == Line(0.5):
      game.add(
        contract, on: game.bet(on: .yesNo, subject: try subject(of: market), stat: Bet.anytimeTouchdown))
    case .total, .yesNo, .outright:
      let bet = game.bet(on: ticker.market, subject: try subject(of: market), stat: ticker.sideBet?.stat)
      game.add(contract, on: bet, at: bet.market.hasLine ? try market.line() : .zero)
    }
  }

  /// The player or the team whose count it is.
  private func subject(of market: KalshiMarket) throws(Mistake) -> String? {
    switch ticker.sideBet?.stat {
    case nil, Bet.firstInningRun: return nil
    case Bet.teamTotal: return try side(of: market) == .teamA ? game.fixture.teamA : game.fixture.teamB
    default:
      let name = market.playerName
      guard name.contains(where: \.isLetter) else { throw Mistake("it names no player") }
      guard !namesakes.contains(name.letters) else { throw Mistake("two players of its game are named \(name.quoted)") }
      return name
    }
  }

  /// The name of the side that a market is about.
  func teamName(of market: KalshiMarket) -> String? {
    let stat = ticker.sideBet?.stat
    guard stat == Bet.teamTotal || stat == nil && ticker.market != .total, !market.isTie else { return nil }
    return Self.isFirstSide(market, of: titled, ticker: ticker).map { $0 ? named.first : named.second }
  }

  private func outcome(of market: KalshiMarket) throws(Mistake) -> Selection {
    market.isTie ? .draw : try side(of: market)
  }

  private func side(of market: KalshiMarket) throws(Mistake) -> Selection {
    guard let name = teamName(of: market) else { throw Mistake("it names neither side") }
    return name == game.fixture.teamA ? .teamA : .teamB
  }

  /// Nil where only the day is known. A ticker keeps its time when a game is moved, and then the guess is the better.
  private static func start(of markets: [KalshiMarket], ticker: KalshiTicker) -> (Instant?, isGuessed: Bool) {
    let guess = markets.lazy.compactMap(\.start).first
    let isMoved = guess.map { max($0 - ticker.start, ticker.start - $0) > .hours(1) } ?? false
    return ticker.hasTime && !isMoved ? (ticker.start, false) : (guess, true)
  }

  /// By name, or else by code, and never by its place in the reply. In tennis a title has only surnames.
  private static func isFirstSide(_ market: KalshiMarket, of titled: Matchup, ticker: KalshiTicker) -> Bool? {
    let name = market.teamName ?? ""
    if name == titled.first || name == titled.second { return name == titled.first }
    let fits = [titled.first, titled.second].map { name.hasSuffix(" " + $0) }
    let byCode = ticker.isFirstSide(marketTicker: market.ticker)
    guard fits[0] != fits[1] else { return byCode }
    return byCode == fits[1] ? nil : fits[0]
  }

  private static func matchup(title: String) -> Matchup? {
    Matchup(title: Wording(title).text.split(separator: " Winner?").first?.trimmed ?? "")
  }

  /// A list of markets comes without its events' titles.
  private static func matchup(of markets: [KalshiMarket], ticker: KalshiTicker) -> Matchup? {
    let names = [true, false].compactMap { isFirst in
      markets.first { ticker.isFirstSide(marketTicker: $0.ticker) == isFirst }?.teamName
    }
    return names.count == 2 ? Matchup(names[0], names[1]) : nil
  }
}
