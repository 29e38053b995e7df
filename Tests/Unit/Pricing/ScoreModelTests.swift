import OddsModel
import Platform
import Testing

@testable import Pricing

struct ScoreModelTests {
  private static let games: [ModelledGame] = [.nfl, .collegeFootball, .nba, .wnba, .baseball, .nhl, .soccer]

  /// The chance above one result, from that above another.
  private func above(_ wanted: Double, given chance: Double, above quoted: Double, _ bet: Bet, in game: ModelledGame)
    -> Double?
  {
    let sign: Double = bet.market == .spread ? -1 : 1
    return game.model(of: bet)?.move(chance, from: Line(sign * quoted)!, to: Line(sign * wanted)!)
  }

  /// The figures come from another program, which sums over every result.
  @Test(
    arguments: [
      (.nfl, .spread, 2.5, 0.5, [3: 0.4547, 3.5: 0.4170, 7.5: 0.2734]),
      (.nfl, .total, 44.5, 0.5, [43.5: 0.5345, 47.5: 0.4138]),
      (.collegeFootball, .spread, 6.5, 0.5, [7: 0.4679, 7.5: 0.4397, 10.5: 0.3787]),
      (.nba, .spread, 5.5, 0.5, [6.5: 0.4632, 10.5: 0.3264]),
      (.baseball, .spread, 0, 0.55, [1.5: 0.3764, -1.5: 0.6653]),
      (.baseball, .total, 8.5, 0.5, [7.5: 0.5773, 9: 0.4424, 9.5: 0.3967]),
      (.nhl, .total, 6, 0.5, [5.5: 0.5511, 6.5: 0.4489]),
    ] as [(ModelledGame, Market, Double, Double, [Double: Double])])
  func aChanceIsMovedAsTheShapeSays(
    game: ModelledGame, market: Market, line: Double, chance: Double, gives: [Double: Double]
  )
    throws
  {
    for (wanted, expected) in gives {
      #expect(try abs(#require(above(wanted, given: chance, above: line, Bet(market), in: game)) - expected) < 2e-4)
    }
  }

  @Test(arguments: games, [Market.spread, .total])
  func aHarderLineIsNeverLikelierAndTheWayBackIsExact(game: ModelledGame, market: Market) throws {
    let totals: [ModelledGame: Double] = [.nfl: 45, .collegeFootball: 55, .nba: 225, .wnba: 165, .baseball: 8, .nhl: 6]
    let main = market == .spread ? 1.5 : totals[game] ?? 2.75
    var random = SeededRandom(seed: 3)
    for _ in 0..<20 {
      let chance = random.uniform(0.3, 0.7)
      let lines = (-6...6).map { main + Double($0) / 4 }
      let chances = try lines.map { try #require(above($0, given: chance, above: main, Bet(market), in: game)) }
      #expect(zip(chances, chances.dropFirst()).allSatisfy { $0 >= $1 - 1e-12 })
      #expect(try abs(#require(above(main, given: chances[0], above: lines[0], Bet(market), in: game)) - chance) < 1e-9)
    }
  }

  @Test func aQuarterLineIsHalfOnEachLineBesideIt() throws {
    let chances = try [2.5, 2.75, 3.5].map { try #require(above($0, given: 0.5, above: 2.5, Bet(.total), in: .soccer)) }
    let (exactlyThree, more) = (chances[0] - chances[2], chances[2])
    #expect(abs(chances[1] - (more + exactlyThree / 2) / (1 - exactlyThree / 2)) < 1e-9)
  }

  @Test(arguments: [-5.5, 400, 1e6]) func aLineBeyondAllResultsIsNotMoved(line: Double) {
    #expect(above(line, given: 0.5, above: 44.5, Bet(.total), in: .nfl) == nil)
    #expect(above(44.5, given: 0.5, above: line, Bet(.total), in: .nfl) == nil)
  }

  @Test(
    arguments: [
      ("americanfootball_nfl", "NFL", .nfl), (nil, "NCAAF", .collegeFootball), ("basketball", "WNBA", .wnba),
      ("baseball_kbo", "KBO", .baseball), (nil, "E0", .soccer), ("ice hockey", "NHL", .nhl),
      ("basketball", "NCAAB", nil), ("basketball", "NBA G League", nil), ("ice hockey", "KHL", nil), (nil, "CFL", nil),
      ("baseball", "NCAA Baseball", nil), ("soccer", "Premier League corners", nil), ("esoccer", "Battle", nil),
      ("american football", nil, nil), (nil, nil, nil),
    ] as [(String?, String?, ModelledGame?)])
  func onlyAGameThatWasFittedHasAModel(sport: String?, league: String?, game: ModelledGame?) {
    #expect(ModelledGame(Competition(sport: sport, league: league)) == game)
  }

  @Test(arguments: games) func noPeriodThreeWayOrUnknownCountIsGuessedAt(game: ModelledGame) {
    let bets = [
      Bet(.moneyline), Bet(.total, period: Period("1H")), Bet(.spread, period: .regulation),
      Bet(.spread, hasDraw: true),
      Bet(.total, subject: "Owls", stat: "team total"), Bet(.total, subject: "Ann Ray", stat: "rebounds"),
    ]
    #expect(bets.allSatisfy { game.model(of: $0) == nil })
  }

  @Test(
    arguments: [("strikeouts", 5, 1.0), ("total-bases", 1.6, 2.4), ("receptions", 4, 1.1), ("yards", 60, 20)]
      as [(Substring, Double, Double)])
  func aPropsVarianceIsItsScaleTimesItsMean(name: Substring, mean: Double, scale: Double) {
    let chances = Shape(named: name).chances(around: mean).enumerated()
    let found = chances.reduce(0) { $0 + Double($1.offset) * $1.element }
    let variance = chances.reduce(0) { $0 + pow(Double($1.offset) - found, 2) * $1.element }
    #expect(abs(found / mean - 1) < 0.01 && abs(variance / found / scale - 1) < 0.02)
  }

  @Test(arguments: [[2.1, 3.3, 3.7], [1.12, 9.5, 26], [7, 4.4, 1.5], [2.9, 2.7, 3.1]])
  func soccerHandicapsBesideTheDrawAreTheMatchResult(odds: [Double]) throws {
    let board = board([
      match(1, league: "EPL"), quote(1, "north", odds[0], odds[2], draw: odds[1]), total(1, "north", 2.5, 1.8, 2.05),
    ])
    let result = try #require(board.moneyline.lines[0].fair?.chances)
    let others = board.otherMarkets(at: board.firstSlot, by: board.rules)
    let handicaps = try [-0.5, 0.5].map { try #require(others.fairHandicap(at: Line($0)!)?.chances[.teamA]) }
    #expect(abs(handicaps[0] - result[.teamA]!) < 1e-3 && abs(handicaps[1] - (1 - result[.teamB]!)) < 1e-3)
  }
}
