import Platform
import Pricing

/// A simulated match and its hidden truth.
struct DemoMatch {
  let id: Int64
  let start: Instant
  var status = MatchStatus.scheduled
  var isSuspended = false
  /// Team A's true advantage, in log-odds. It wanders around `centre`, which news and scores move.
  var strength: Double
  var centre: Double
  var score = (teamA: 0, teamB: 0)

  private let leagueIndex: Int
  private let teams: (Int, Int)
  private let opening: Double

  init(id: Int64, start: Instant, random: inout SeededRandom) {
    let turn = Int(id) / DemoLeague.all.count
    self.id = id
    self.start = start
    leagueIndex = (Int(id) + turn / 2) % DemoLeague.all.count
    // Teams are dealt in turn, so that none plays twice at once.
    let count = DemoLeague.all[leagueIndex].teams.count
    teams = (2 * turn % count, (2 * turn + 1 + 2 * (2 * turn / count)) % count)
    opening = 0.15 + 0.55 * random.normal()
    strength = opening
    centre = opening
  }

  var league: DemoLeague { DemoLeague.all[leagueIndex] }

  var names: (teamA: String, teamB: String) { (league.teams[teams.0], league.teams[teams.1]) }

  var fixture: Event {
    let text = status == .scheduled ? nil : "\(score.teamA)-\(score.teamB)"
    return .fixture(
      .number(id),
      Fixture(
        teamA: names.teamA, teamB: names.teamB, start: start, league: league.name, status: status,
        score: text))
  }

  /// `view` is the strength that the book believes in; for a total, its leaning to the over.
  func quote(from book: DemoBook, market: Market, view: Double) -> Quote {
    if let model = league.game?.model(of: Bet(market)) {
      let line = market == .total ? league.total : opening > 0 ? -1.5 : 1.5
      return quote(
        from: book, market: market, line: line, logOdds: logOdds(by: model, of: market, at: line, view: view), draw: 0)
    }
    let draw = market == .moneyline && league.hasDraw ? 0.28 * exp(-view * view / 6) + 0.01 : 0
    let handicap = (-opening * league.pointsPerStrength).rounded(.down) + 0.5
    let line = market == .moneyline ? 0 : market == .spread ? handicap : league.total
    return quote(from: book, market: market, line: line, logOdds: logOdds(of: market, view: view), draw: draw)
  }

  func logOdds(of market: Market, view: Double) -> Double { market == .spread ? 0.8 * (view - opening) : view }

  /// Where the league has a score model, a book's lines agree with each other and with its moneyline.
  func logOdds(by model: ScoreModel, of market: Market, at line: Double, view: Double) -> Double {
    let even = Line(market == .total ? league.total : 0) ?? .zero
    let chance = model.move(1 / (1 + exp(-view)), from: even, to: Line(line) ?? even) ?? 0.5
    return log(chance / (1 - chance))
  }

  func quote(from book: DemoBook, market: Market, line: Double, logOdds: Double, draw: Double) -> Quote {
    let share = 1 / (1 + exp(-min(max(logOdds, -3), 3)))
    let prices: Prices = [
      market.sides.first: book.price(share * (1 - draw)), .draw: draw > 0 ? book.price(draw) : nil,
      market.sides.second: book.price((1 - share) * (1 - draw)),
    ]
    return Quote(
      book: book.book, bet: Bet(market), line: Line(line) ?? .zero, prices: prices, flags: isSuspended ? .suspended : []
    )
  }
}
