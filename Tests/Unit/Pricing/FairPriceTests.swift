import OddsModel
import Pricing
import Testing

struct FairPriceTests {
  private let soft = [quote(1, "a", 1.9, 1.9), quote(1, "b", 1.85, 1.95), quote(1, "c", 1.8, 2)]
  private let generous = quote(1, "generous", 2.2, 1.68)

  private func chance(_ teamA: Double, _ teamB: Double) -> Double {
    Devig.power.chances(of: prices(teamA, nil, teamB))[.teamA]!
  }

  private func edge(_ quotes: [Event], rules: PricingRules = PricingRules()) throws -> Edge {
    try #require(board([match(1)] + quotes, rules: rules).moneyline.lines[0].edge)
  }

  @Test func softBooksGiveTheChanceMidwayBetweenTheirMedianAndTheirLowest() throws {
    let edge = try edge(soft + [generous])
    #expect(abs(edge.size - (2.2 * (0.5 + chance(1.85, 1.95)) / 2 - 1)) < 1e-8)
    #expect(edge.reference.books == 3)
  }

  @Test func valueNeedsASharpBookOrFourOthersThatDiffer() throws {
    func shortfall(_ more: Event...) throws -> Shortfall? { try edge(soft + more + [generous]).reference.shortfall }
    #expect(try shortfall() == .fewBooks)
    #expect(try shortfall(quote(1, "copy", 1.9, 1.9)) == .fewBooks)
    #expect(try shortfall(quote(1, "d", 1.88, 1.92)) == nil)
    #expect(try edge([quote(1, "pinnacle", 1.95, 1.95), generous]).isSignal)
    #expect(try abs(edge([soft[0], generous]).size - 0.1) < 1e-8)
  }

  @Test func anEdgeOnFewBooksIsNoAlert() async {
    let store = await liveStore([match(1)] + soft, clock: ManualClock(), alerts: ["edge>3"])
    let texts = await store.alertTexts()
    await store.apply([generous], from: 0)
    #expect(texts.withLock { $0 } == [])
    await store.apply([quote(1, "d", 1.88, 1.92)], from: 0)
    #expect(texts.withLock { $0.count } == 1)
  }

  @Test(arguments: [(99.0, Standing.Role.soft), (100, .sharp)])
  func anExchangeIsSharpOnlyWithEnoughOnEachSide(size: Double, role: Standing.Role) throws {
    let board = try nativeBoard(
      #""bookmaker":"kalshi","teamAOdds":1.96,"teamBOdds":2,"teamASize":900,"teamBSize":\#(size)"#)
    #expect(board.moneyline.appraisals[0].role == role)
  }

  @Test func theBestGuessCountsEveryBookWithTheSamePrices() throws {
    let crowd = ["a", "b", "c"].map { quote(1, $0, 1.9, 1.9) }
    let fair = try #require(board([match(1), generous] + crowd).moneyline.lines[0].fair)
    #expect(fair.chances[.teamA]?.fixed(6) == "0.500000" && fair.books == 4)
  }

  @Test(arguments: ["Pinnacle", "matchbook"]) func aSharpBookCapsTheChance(name: String) throws {
    let report = board([match(1), generous, quote(1, name, 2.1, 1.85)] + soft).moneyline
    #expect(
      try abs(
        #require(report.valuation.edge(of: report.appraisals[0], on: .teamA)).size - (2.2 * chance(2.1, 1.85) - 1))
        < 1e-8)
  }

  @Test func aCrowdBelowTheSharpBookPullsItsChanceHalfwayDown() throws {
    let report = board([match(1), generous, quote(1, "pinnacle", 1.8, 2.12), soft[0]]).moneyline
    let sharp = chance(1.8, 2.12)
    let crowd = ((sharp + 0.5) / 2 + 0.5) / 2
    let reference = try #require(report.lines[0].edge(of: report.appraisals[0], on: .teamA)).reference
    #expect(abs(reference.chance - (sharp + crowd) / 2) < 1e-8)
  }

  @Test func aWideExchangeIsNoJudge() {
    let report = board([match(1), quote(1, "matchbook", 1.7, 1.7)] + soft).moneyline
    #expect(report.appraisals[0].role == .none && report.appraisals[0].abstention == .wideGap)
    #expect(report.lines[0].fair?.books == 3)
  }

  @Test func softBooksFindNoValueAtASharpOne() {
    let report = board([match(1), quote(1, "pinnacle", 2.2, 1.77)] + soft).moneyline
    #expect(report.valuation.edge(of: report.appraisals[0], on: .teamA)?.size ?? 0 < 0)
  }

  @Test func anotherMethodOrAChosenBookIsTakenAtItsWord() throws {
    let quotes = [soft[0], generous]
    #expect(try abs(edge(quotes, rules: rules { $0.devig = .power }).size - 0.1) < 1e-8)
    let chosen = try edge(soft + [generous], rules: rules { $0.sharp = "c" })
    #expect(abs(chosen.size - (2.2 * 2 / 3.8 - 1)) < 1e-8)
  }

  @Test func valueAtAMinorityLineOfAnyMarketIsFoundAndAlerted() async {
    let main = ["a", "b", "c"].map { total(1, $0, 8, 1.9, 1.9) }
    let store = await liveStore([match(1)] + main, clock: ManualClock(), alerts: ["is:value"])
    let texts = await store.alertTexts()
    await store.apply([total(1, "pinnacle", 8.5, 1.95, 1.95), total(1, "e", 8.5, 2.1, 1.75)], from: 0)
    #expect(texts.withLock { $0 } == ["Home 1 v Away 1: Over 8.5 2.10 at e, edge 5.0%, stake 11 [is:value]"])
  }

  @Test func theLineOnShowIsOneOfMyBooks() {
    let quotes = [total(1, "a", 8, 1.9, 1.9), total(1, "b", 8, 1.9, 1.9), total(1, "mine", 8.5, 2, 1.8)]
    let summary = board([match(1)] + quotes, rules: rules { $0.onlyBooks = ["mine"] }).reports[0][.total].summary
    #expect(summary.line.value == 8.5)
    #expect(summary.best == overUnder(2, 1.8))
  }

  @Test func aSmallArbitrageIsKeptButNotAnnounced() {
    let board = board([match(1), quote(1, "north", 2.01, 1.9), quote(1, "south", 1.9, 2)])
    #expect(board.moneyline.summary.arbitrage != nil)
    #expect(board.counts.arbitrages == 0)
  }

  @Test(arguments: [-265.0, -833, -7000, -20000, 105, 2500]) func anAmericanPriceIsShownAsItWasGiven(number: Double) {
    #expect(OddsFormat.american.text(Price(american: number)!) == number.fixed(0, signed: true))
  }
}
