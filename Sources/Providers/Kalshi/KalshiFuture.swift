import OddsFormats

/// An event of Kalshi's with a market for each runner.
struct KalshiFuture {
  struct Runner {
    let entry: Field.Runner
    let contract: Contract
  }

  /// The ticker of each one's event, less its year.
  static let tickers = [
    "nba": "KXNBA", "nfl": "KXSB", "mlb": "KXMLB", "nhl": "KXNHL", "wnba": "KXWNBA", "ncaaf": "KXNCAAF",
    "ncaab": "KXMARMAD", "ncaaw": "KXWMARMAD", "mls": "KXMLSCUP", "epl": "KXPREMIERLEAGUE", "laliga": "KXLALIGA",
    "bundesliga": "KXBUNDESLIGA", "seriea": "KXSERIEA", "ligue1": "KXLIGUE1", "ucl": "KXUCL", "uel": "KXUEL",
    "worldcup": "KXMENWORLDCUP", "masters": "KXPGATOUR-MAST", "pga": "KXPGATOUR-PGC", "usopen": "KXPGATOUR-USO",
    "open": "KXPGATOUR-THOC",
  ]

  static let golf = "KXPGATOUR"

  private let ticker: String
  private let title: String
  private let sport: String?
  private let isExclusive: Bool
  private let settles: Instant?
  private var runners: [Runner]

  /// Nil for an event of another kind, such as a ladder of a team's wins, a parlay, or any bet of one day.
  init?(_ ticker: String, event: JSON?, markets: [KalshiMarket], feeMultiplier: Double) {
    let scope = event?["product_metadata"]["competition_scope"].name
    guard let first = markets.first, event?["category"].name ?? "Sports" == "Sports",
      !KalshiTicker.namesDay(ticker) || scope == "Future" || scope == "Awards", markets.allSatisfy(\.isOnRunner)
    else { return nil }
    self.ticker = ticker
    let stated = (event?["title"].name ?? Self.title(askedBy: first))?.filter { $0 != "?" }.trimmed
    title = stated.flatMap { $0.isEmpty ? nil : $0 } ?? ticker
    sport = markets.lazy.compactMap { ($0.team ?? $0.player)?.sport }.first
    // A list of markets does not say, but a tournament is played until one has won it.
    isExclusive = event?["mutually_exclusive"].bool ?? (Self.series(of: ticker) == Self.golf)
    settles = markets.compactMap { $0.json["expected_expiration_time"].instant }.max()
    // A market that was listed twice by mistake is made inactive.
    let current = Set(markets.filter { !$0.isUnopened }.map(\.wording.text.letters))
    runners = markets.filter { !$0.isUnopened || !current.contains($0.wording.text.letters) }.map { market in
      Runner(
        entry: Field.Runner(market.wording.text, status: market.runnerStatus),
        contract: market.contract(feeMultiplier: feeMultiplier))
    }
  }

  static func series(of ticker: String) -> String { String(ticker.prefix { $0 != "-" }) }

  static func known(as ticker: String) -> Future? {
    let stem = ticker.dropLast(2)
    return year(in: ticker) == nil
      ? nil : Future.all.first { tickers[$0.name].map { [$0, $0 + "-"].contains(String(stem)) } == true }
  }

  /// A list of markets may break off within a field. Otherwise a later reply replaces an earlier.
  mutating func resume(after earlier: KalshiFuture?) {
    guard let earlier, Set(earlier.runners.map(\.contract.symbol)).isDisjoint(with: runners.map(\.contract.symbol))
    else { return }
    runners = earlier.runners + runners
  }

  func game() throws(Mistake) -> VenueGame {
    var game = VenueGame(id: MatchID(ticker), field: try fixture())
    for runner in runners where runner.contract.isOpen { game.add(runner.contract, on: Bet(runner: runner.entry.name)) }
    let isWon = game.fixture.field?.winners == 1 && runners.contains { $0.entry.status == .won }
    if isWon || runners.allSatisfy({ $0.entry.status != .active }) { game.fixture.status = .finished }
    return game
  }

  private func fixture() throws(Mistake) -> Fixture {
    let entries = runners.map(\.entry)
    let year = Self.year(in: ticker)
    if let future = Self.known(as: ticker), let year {
      return try future.fixture(in: settles.map(future.year(nearest:)) ?? year, runners: entries, settles: settles)
    }
    let yearsEnd = year.map { CivilTime(year: $0, month: 12, day: 31, hour: 12).instant(in: .utc) }
    guard let start = settles ?? yearsEnd else { throw Mistake("it has no date") }
    let league = League.all.first { $0.names["kalshi"].map { ticker.hasPrefix("KX" + $0) } == true }
    var fixture = try Fixture(future: title, runners: entries, isExclusive: isExclusive, settles: start, league: league)
    fixture.field?.settles = settles
    fixture.sport = league?.sport ?? sport.map(League.usualName)
    fixture.isStartGuessed = settles == nil
    return fixture
  }

  private static func year(in ticker: String) -> Int? { UInt(ticker.suffix(2)).map { 2000 + Int($0) } }

  /// A list of markets has only such questions as "Will Ann Ray win the River Open?".
  private static func title(askedBy market: KalshiMarket) -> String? {
    guard let question = market.json["title"].name else { return nil }
    guard question.hasPrefix("Will "), let name = question.firstRange(of: market.wording.text) else { return question }
    let rest = question[name.upperBound...].trimmed.trimmingPrefix("win the ")
    return rest.first?.isLetter == true || rest.first?.isNumber == true
      ? rest.prefix(1).uppercased() + rest.dropFirst() : nil
  }
}
