import Analysis
import OddsModel
import Pricing
import Testing

struct PayoutTests {
  private func reported(_ names: String...) throws -> MatchReport {
    try read(names.map { try fixtureBytes("cases/reported/\($0)") }).board.reports[0]
  }

  @Test(arguments: [("whole_line_push.json", 0.0), ("quarter_line.json", 2.5)])
  func aPushIsTheWorstCase(name: String, worst: Double) throws {
    let board = try read([fixtureBytes("cases/reported/\(name)")]).board
    let plan = try #require(board.priced.opportunities(Search([.arbitrage])).first?.stakes)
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
    #expect(arbitrage.legs.goodFor(in: nil)?.text == "£25")
    #expect(board.priced.opportunities(Search([.arbitrage])).first?.stakes?.amounts == [12, 12])
  }

  @Test func aLayPriceIsNeverABack() throws {
    let board = try nativeBoard(
      #""bookmaker":"swap","teamALay":3,"teamBLay":3"#, #""bookmaker":"north","teamAOdds":1.9,"teamBOdds":1.9"#)
    #expect(board.moneyline.summary.best == prices(1.9, nil, 1.9))
    #expect(board.moneyline.appraisals[0].quote.layPrices == prices(3, nil, 3))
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
    #expect((arbitrage.worstReturn(in: report.fixture) < -0.3) == canTie)
    let caveat = try #require(arbitrage.caveats(in: report.fixture).text)
    #expect(caveat.contains("Kalshi has its own rules") && caveat.hasPrefix("A tie loses") == canTie)
  }

  @Test func quotesWithOnlyLayPricesChooseNoLineAndHideNoDraw() throws {
    let board = try nativeBoard(
      #""bookmaker":"a","teamALay":3"#, #""bookmaker":"b","teamALay":3"#,
      #""bookmaker":"north","teamAOdds":2.5,"drawOdds":3.3,"teamBOdds":2.9"#,
      #""bookmaker":"a","market":"total","line":1.5,"overLay":3,"currency":"GBP""#,
      #""bookmaker":"north","market":"total","line":2.5,"overOdds":1.9,"underOdds":1.9,"currency":"pounds""#)
    #expect(board.moneyline.summary.best == prices(2.5, 3.3, 2.9))
    #expect(board.summary(.total).line.value == 2.5)
  }
}
