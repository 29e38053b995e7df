import OddsCore
import Testing

struct PayoutTests {
  private func reported(_ names: String...) throws -> MatchReport {
    try read(names.map { try fixtureBytes("cases/reported/\($0)") }).board.reports[0]
  }

  @Test(arguments: [("whole_line_push.json", 0.0), ("quarter_line.json", 2.5)])
  func aPushIsTheWorstCase(name: String, worst: Double) throws {
    let plan = StakePlan.profitable(try reported(name).arbitrages[0], from: 100, canEndLevel: true)
    #expect(abs(plan.worstProfit - worst) < 1e-9)
    #expect(abs(plan.profit - 5) < 1e-9)
  }

  @Test func threePenceOnOfferIsNoArbitrage() throws {
    let report = try reported("betfair_thin_price.jsonl", "betfair_thin_price_book.jsonl")
    #expect(report.arbitrages.isEmpty)
    #expect(report[.moneyline].summary.value == nil)
    #expect(report[.moneyline].appraisals[0].reason == "under one unit of stake is on offer")
  }

  @Test func aThinSideLeavesTheOtherFirmAndStakesStopAtItsSize() throws {
    let board = try nativeBoard(
      #""bookmaker":"swap","teamAOdds":1.7,"teamBOdds":2.2,"teamASize":0.5,"teamBSize":12.9,"currency":"gbp""#,
      #""bookmaker":"north","teamAOdds":2.2,"teamBOdds":1.7"#)
    let arbitrage = board.reports[0].arbitrages[0]
    #expect(arbitrage.goodFor?.text == "£25")
    #expect(StakePlan.profitable(arbitrage, from: 100, canEndLevel: false).tickets.teamB?.cost == 12)
  }

  @Test func aLayPriceIsNeverABack() throws {
    let board = try nativeBoard(
      #""bookmaker":"swap","teamALay":3,"teamBLay":3"#, #""bookmaker":"north","teamAOdds":1.9,"teamBOdds":1.9"#)
    #expect(board.moneyline.summary.best == prices(1.9, nil, 1.9))
    #expect(board.moneyline.appraisals[0].liquidity?.lay == prices(3, nil, 3))
  }

  @Test func aContractsFeeIsExact() {
    let price = Price(1 / 0.56)!
    #expect(abs(price.net(of: .perContract(0.07)) - 1.732358) < 1e-5)
    // 100 contracts cost 56 and a fee of 1.7248, which is rounded up to a cent.
    #expect(price.ticket(for: 58, fee: .perContract(0.07)).prize == 100)
    #expect(price.ticket(for: 58, fee: .perContract(0.07)).cost == 57.73)
    #expect(price.ticket(for: 56, fee: .perContract(0)).prize == 100)
    #expect(OddsFormat.cents.text(price) == "56¢")
    #expect(Price(text: "56¢") == price)
  }

  @Test(arguments: [("americanfootball", true), ("basketball", false)])
  func aTieMayCostAContractDear(sport: String, canTie: Bool) throws {
    let report = try nativeBoard(
      #""bookmaker":"kalshi","teamAOdds":1.25,"teamBOdds":4.5"#, #""bookmaker":"north","teamAOdds":1.12,"teamBOdds":7"#,
      match: #","sport":"\#(sport)""#
    ).reports[0]
    let arbitrage = report.arbitrages[0]
    #expect((arbitrage.worstReturn(canEndLevel: report.fixture.canEndLevel(in: Bet(.moneyline))) < -0.3) == canTie)
    #expect(arbitrage.caveat(on: report.fixture, books: report.books)?.hasPrefix("kalshi has its own rules") == true)
  }

  /// As a bookmaker's rules put it, and with nothing in common with `Wager`.
  private func pays(_ ticket: Ticket, on outcome: Outcome, of arbitrage: Arbitrage, home: Int, away: Int) -> Double {
    let line = arbitrage.line.value
    let isQuarter = (line * 2).rounded() != line * 2
    let halves = (isQuarter ? [line - 0.25, line + 0.25] : [line, line]).map { line in
      let lead = arbitrage.market == .total ? Double(home + away) - line : Double(home - away) + line
      let winner: Outcome = lead > 0 ? .teamA : lead < 0 ? .teamB : .draw
      guard winner == .draw, arbitrage.legs.draw == nil else { return winner == outcome ? ticket.prize : 0 }
      return arbitrage.market == .moneyline && arbitrage.legs[outcome]!.isContract ? ticket.prize / 2 : ticket.cost
    }
    return (halves[0] + halves[1]) / 2
  }

  @Test func everyArbitragePaysItsStatedWorstCaseOverAllScores() throws {
    var random = SeededRandom(seed: 13)
    var found = 0
    for _ in 0..<500 {
      let market = Market.allCases[random.below(3)]
      let isThreeWay = market == .moneyline && random.chance(0.4)
      let line = market == .moneyline ? 0 : Double(random.below(25) - (market == .spread ? 12 : 0)) / 4
      let bet = Bet(market, period: random.chance(0.3) ? "1st half" : nil)
      let events = ["north", "kalshi", "betfair_ex"].map { name -> Event in
        func odds() -> Double { ((isThreeWay ? 3 : 2) * random.uniform(85, 112)).rounded() / 100 }
        var quote = Quote(
          book: Book(name), line: Line(line)!, prices: prices(odds(), isThreeWay ? odds() : nil, odds()))
        var liquidity = Liquidity()
        for outcome in Outcome.allCases where name != "north" { liquidity.sizes[outcome] = random.uniform(0, 150) }
        quote.bet = bet
        quote.liquidity = liquidity
        if market != .moneyline, random.chance(0.5) { quote.offer.flags.insert(.alternate) }
        return .quote(.number(1), quote)
      }
      let report = board([match(1, league: random.chance(0.5) ? "NFL" : "NBA")] + events).reports[0]
      let canEndLevel = report.fixture.canEndLevel(in: bet)
      for arbitrage in (report.markets + report.sideBets).flatMap(\.arbitrages) {
        found += 1
        let plan = StakePlan.profitable(arbitrage, from: 1 + random.below(300), canEndLevel: canEndLevel)
        let scores = (0...9).flatMap { home in (0...9).map { (home, $0) } }
          .filter { $0 != $1 || market != .moneyline || isThreeWay || canEndLevel }
        let profits = scores.map { home, away in
          arbitrage.outcomes.reduce(-plan.total) {
            $0 + pays(plan.tickets[$1]!, on: $1, of: arbitrage, home: home, away: away)
          }
        }
        try #require(abs(profits.min()! - plan.worstProfit) < 1e-9)
        try #require(
          arbitrage.outcomes.allSatisfy { plan.tickets[$0]!.cost <= arbitrage.legs[$0]!.available?.amount ?? .infinity }
        )
      }
    }
    #expect(found > 100)
  }

  @Test func quotesWithOnlyLayPricesChooseNoLineAndOutvoteNoDraw() throws {
    let board = try nativeBoard(
      #""bookmaker":"a","teamALay":3"#, #""bookmaker":"b","teamALay":3"#,
      #""bookmaker":"north","teamAOdds":2.5,"drawOdds":3.3,"teamBOdds":2.9"#,
      #""bookmaker":"a","market":"total","line":1.5,"overLay":3,"currency":"GBP""#,
      #""bookmaker":"north","market":"total","line":2.5,"overOdds":1.9,"underOdds":1.9,"currency":"pounds""#)
    #expect(board.moneyline.summary.best == prices(2.5, 3.3, 2.9))
    #expect(board.summary(at: 0, .total).line.value == 2.5)
  }
}
