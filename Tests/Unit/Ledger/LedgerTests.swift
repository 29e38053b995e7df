import OddsBoard
import OddsModel
import Pricing
import Testing

@testable import Ledger

struct LedgerTests {
  private static let start = Instant(microseconds: 1_700_000_000_000_000)

  private func entry(_ outcome: Selection, _ market: Market, _ line: Double) throws -> LedgerEntry {
    noted(
      Pick(outcome, in: Bet(market), at: try #require(Line(line))),
      on: Fixture(teamA: "Owls", teamB: "Bears", start: Self.start), at: 3, book: "apex", placed: Self.start)
  }

  private func settled(_ entry: LedgerEntry, _ score: String, sport: String? = nil) -> LedgerEntry {
    var entry = entry
    var fixture = entry.followedLegs[0].game.fixture
    (fixture.status, fixture.score, fixture.sport) = (.finished, score, sport)
    entry.take(
      MatchNews(
        id: entry.followedLegs[0].id, start: Self.start, hasBegun: true,
        accounts: [Account(fixture: fixture, isSwapped: false)]))
    return entry
  }

  @Test(arguments: [
    (-0.5, LedgerEntry.Result.won, 20.0), (-0.75, .halfWon, 10), (-1, .push, 0), (-1.25, .halfLost, -5),
    (-1.5, .lost, -10),
  ])
  func settlesWholeHalfAndQuarterLines(line: Double, result: LedgerEntry.Result, profit: Double) throws {
    for bet in [try entry(.teamA, .spread, line), try entry(.over, .total, 2 - line)] {
      #expect(settled(bet, "2-1").result == result)
      #expect(settled(bet, "2-1").profit == profit)
      #expect(bet.profit(if: result) == profit)
    }
  }

  @Test func takesFeesFromLaysAndNoStakeFromFreeBets() throws {
    var lay = try entry(.teamA, .spread, -0.25)
    (lay.isLay, lay.fee) = (true, .onWinnings(0.5))
    #expect(["1-0", "0-0", "0-1"].map { settled(lay, $0).result } == [.lost, .halfWon, .won])
    #expect(["1-0", "0-0", "0-1"].map { settled(lay, $0).profit } == [-20, 2.5, 5])
    #expect(lay.risked == 20)
    var free = try entry(.teamB, .moneyline, 0)
    free.reward = .freeBet
    #expect(["1-0", "0-1"].map { settled(free, $0).profit } == [0, 20])
  }

  @Test(arguments: [("3-2 aet", "soccer"), ("6-3 6-4", nil), ("2-0", "tennis"), ("2-2", "icehockey"), ("-1-2", nil)])
  func guessesNothing(score: String, sport: String?) throws {
    let bet = settled(try entry(.teamA, .moneyline, 0), score, sport: sport)
    #expect(bet.result == .open)
    #expect(bet.remark != nil)
  }

  @Test func hedgesABetWhoseSidesHaveBeenExchanged() throws {
    var board = Board(sources: [Source(name: "file", kind: .file)])
    board.apply([
      .health(SourceHealth(.ended)), .fixture(.number(1), Fixture(teamA: "Bears", teamB: "Owls", start: Self.start)),
      .quote(.number(1), Quote(book: Book("zenith"), prices: prices(2, nil, 2))),
    ])
    let standing = board.priced.standing(of: try entry(.teamA, .moneyline, 0))
    #expect(standing.edge == 0.5)
    #expect(standing.hedge?.legs.map(\.name) == ["Bears"])
    #expect(standing.hedge?.legs.map(\.stake) == [15])
    #expect(standing.hedge?.locked == 5)
  }

  @Test func newsOfABetThatHasBeenEditedIntoAnotherSettlesNothing() throws {
    var bet = try entry(.teamA, .moneyline, 0)
    var fixture = bet.followedLegs[0].game.fixture
    (fixture.status, fixture.score) = (.finished, "2-1")
    let news = MatchNews(
      id: bet.followedLegs[0].id, start: Self.start, hasBegun: true,
      accounts: [Account(fixture: fixture, isSwapped: false)])
    bet.legs[0].game?.fixture.teams = Teams("Hares", "Foxes")
    bet.take(news)
    #expect(bet.result == .open)
  }

  @Test func everyAmericanPriceAndSmallFractionPaysToTheCent() throws {
    func profit(on stake: Int, at price: Price?) -> Double? {
      var bet = LedgerEntry([LedgerLeg(words: "x", price: price)], at: .unnamed, stake: Double(stake), placed: epoch)
      bet.state(.won, profit: nil)
      return bet.profit
    }
    #expect((100...1000).filter { profit(on: $0 * 1000, at: Price(american: -Double($0))) != 100_000 } == [])
    #expect((1...99).filter { profit(on: $0 * 1000, at: Price(100 / Double($0))) != Double(100 - $0) * 1000 } == [])
    #expect(profit(on: 100_000, at: Price(1.952)) == 95200)
  }

  /// The other calculation is in whole numbers: prices in hundredths, and each leg's return in two-hundredths.
  @Test func parlaysPayAsASeparateCalculationDoes() {
    var random = SeededRandom(seed: 29)
    let results: [LedgerEntry.Result] = [.won, .won, .won, .push, .void, .halfWon, .halfLost, .lost]
    for _ in 0..<3000 {
      let legs = (0..<2 + random.below(4)).map { _ in (price: 105 + random.below(400), result: results[random.below(8)])
      }
      let (stake, boost, isFree) = (1 + random.below(50000), random.below(3) * 25, random.below(5) == 0)
      var (top, bottom) = (Int128(stake), Int128(1))
      for leg in legs {
        let returns =
          [.won: 2 * leg.price, .halfWon: leg.price + 100, .halfLost: 100, .lost: 0] as [LedgerEntry.Result: Int]
        (top, bottom) = (top * Int128(returns[leg.result] ?? 200), bottom * 200)
      }
      top -= Int128(stake) * bottom
      (top, bottom) = (isFree ? max(top, 0) * 100 : top * Int128(top > 0 ? 100 + boost : 100), bottom * 100)
      let cents = (2 * abs(top) + bottom) / (2 * bottom) * top.signum()

      var bet = LedgerEntry(
        legs.map { leg in
          var own = LedgerLeg(words: "x", price: Price(Double(leg.price) / 100))
          own.result = leg.result
          return own
        }, at: .unnamed, stake: Double(stake) / 100, placed: epoch)
      bet.reward = isFree ? .freeBet : .boost(Double(boost) / 100)
      #expect(bet.profit == Double(cents) / 100, "\(legs) \(stake) \(boost) \(isFree)")
    }
  }

  @Test func whatIsAtRiskIsTheWorstResult() throws {
    func risk(_ bets: [LedgerEntry]) throws -> GameRisk {
      try #require(GameRisk.all(of: bets, rates: ExchangeRates()).first)
    }
    let (home, away, over) = (
      try entry(.teamA, .moneyline, 0), try entry(.teamB, .spread, -0.5), try entry(.over, .total, 2.5)
    )
    #expect(try risk([home, over]).atRisk == 20)
    #expect(try risk([home, away]).atRisk == 0 && risk([home, away]).holding.amounts.values.allSatisfy { $0 == 0 })
    #expect(try risk([home, away, over]).staked == 30)
    #expect(try risk([home, home]).holding.amounts == [Side(.teamA, in: Bet(.spread)): 20])
  }
}
