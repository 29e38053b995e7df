import OddsFormats
import OddsModel
import Testing

@testable import Pricing

struct PricingTests {
  /// Published by the R package implied, by penaltyblog and by mberk/shin.
  @Test(
    arguments: [
      (Devig.multiplicative, [4.2, 3.7, 1.95], [0.2331556, 0.2646631, 0.5021813], 1e-7),
      (.additive, [4.2, 3.7, 1.95], [0.2310332, 0.2632083, 0.5057585], 1e-7),
      (.power, [4.2, 3.7, 1.95], [0.2311414, 0.2630644, 0.5057942], 1e-5),
      (.oddsRatio, [4.2, 3.7, 1.95], [0.2320048, 0.2636415, 0.5043537], 1e-5),
      (.shin, [4.2, 3.7, 1.95], [0.2315716, 0.2635742, 0.5048542], 1e-5),
      (.power, [2.05, 3.2, 3.8], [0.4667139, 0.2908985, 0.2423876], 1e-5),
      (.oddsRatio, [2.7, 2.3, 4.4], [0.3588103, 0.4225611, 0.2186286], 1e-5),
      (.shin, [2.7, 2.3, 4.4], [0.3593439196, 0.4232438482, 0.2174122322], 1e-7),
      (.shin, [2.6, 2.4, 4.3], [0.3729940603, 0.4047794109, 0.2222265287], 1e-7),
      (.shin, [1.5, 0, 2.74], [0.6508515815, 0, 0.3491484185], 1e-7),
    ] as [(Devig, [Double], [Double], Double)])
  func marginsAreRemovedAsPublished(method: Devig, odds: [Double], expected: [Double], tolerance: Double) {
    let found = method.chances(of: prices(odds[0], odds[1], odds[2]))
    for (outcome, value) in zip(Selection.results, expected) {
      #expect(abs((found[outcome] ?? 0) - value) <= tolerance)
    }
  }

  @Test func everyCaseGivesItsExpectedAnswer() throws {
    let cases = try JSONParser().parse(fixtureBytes("cases/expected.json")) { json in
      json.members.map {
        (name: $0.key.string!, best: $0.value["best"].elements.map(\.number), profit: $0.value["arbitrage"].number)
      }
    }
    #expect(cases.count == 11)
    for (name, best, profit) in cases {
      let report = try read([fixtureBytes("cases/" + name)]).board.reports[0]
      #expect(report[.moneyline].summary.best == prices(best[0], best[1], best[2]), "\(name)")
      #expect(report.arbitrages.map { $0.legs.exactReturn.fixed(6) } == (profit.map { [$0.fixed(6)] } ?? []), "\(name)")
    }
  }

  @Test func arbitragesProfitAndNoneIsMissed() throws {
    var random = SeededRandom(seed: 1)
    var rules = PricingRules()
    var found = 0
    rules.commissions = ["b0": 0.05, "b1": 0.02]
    for _ in 0..<1500 {
      let isThreeWay = random.chance(0.5)
      let outcomes: [Selection] = isThreeWay ? Selection.results : [.teamA, .teamB]
      let quotes = (0...random.below(4)).map { number in
        func odds() -> Double { (Double(outcomes.count) * random.uniform(85, 107)).rounded() / 100 }
        let line = Line(random.chance(0.8) ? -1.5 : 1.5)!
        return Quote(
          book: Book("b\(number)"), bet: Bet(.spread), line: line,
          prices: prices(odds(), isThreeWay ? odds() : nil, odds()), flags: random.chance(0.1) ? .suspended : [])
      }
      let board = board([match(1)] + quotes.map { .quote(.number(1), $0) }, rules: rules)
      let reported = board.reports[0].arbitrages

      func net(_ quote: Quote, _ outcome: Selection) -> Double {
        1 + (quote.prices[outcome]!.decimal - 1) * (1 - (rules.commissions[quote.book.name] ?? 0))
      }
      let open = quotes.filter { !$0.flags.contains(.suspended) && $0.prices.impliedTotal >= 0.97 }
      let picks = outcomes.reduce([[Quote]()]) { picks, _ in picks.flatMap { pick in open.map { pick + [$0] } } }
      let returns = picks.filter { Set($0.map(\.line)).count == 1 && Set($0.map(\.book)).count > 1 }.map { pick in
        1 / zip(pick, outcomes).reduce(0) { $0 + 1 / net($1.0, $1.1) } - 1
      }
      #expect(abs((reported.map(\.legs.exactReturn).max() ?? 0) - (returns.filter { $0 > 1e-5 }.max() ?? 0)) < 1e-9)

      var staking = Staking()
      staking.stake = 1 + random.below(200)
      for row in board.priced.opportunities(Search([.arbitrage]), staking: staking) {
        found += 1
        let stakes = try #require(row.stakes)
        for (leg, stake) in zip(row.legs, stakes.amounts) {
          let offer = open.first { $0.book == leg.book && $0.line == leg.line }
          #expect(stake == stake.rounded() && stake * net(offer!, leg.selection) > stakes.total)
        }
      }
    }
    #expect(found > 100)
  }

  @Test func anIncompleteBetHasNoMarginFairPriceOrArbitrage() {
    let bet = Bet(.moneyline, hasDraw: true)
    let report = board([match(1), rung("north", bet, 0, 3, 2.5, flags: []), rung("south", bet, 0, 2.5, 3, flags: [])])
      .moneyline
    #expect(report.summary.best == prices(3, nil, 3))
    #expect(report.summary.margin == nil)
    #expect(report.lines[0].fair == nil)
    #expect(report.arbitrages.isEmpty)
  }

  @Test(arguments: [1, 3]) func anEmptyExchangeMakesNoValue(books: Int) {
    let report = board([match(1), quote(1, "betfair", 1.01, 1.01)] + (0..<books).map { quote(1, "b\($0)", 1.45, 2.8) })
      .moneyline
    #expect(report.summary.value == nil)
  }

  @Test func aCommaMarksThousandsBesideASignOrASlash() {
    let read: [String: Double?] = [
      "+1,200": 13, "−2,500": 1.04, "+10,000": 101, "1,000/1": 1001, "1/1,000": 1.001, "1,200": 1.2, "+150,5": 2.505,
      "+150.000": 2.5, "+1.200": nil,
    ]
    for (text, decimal) in read { #expect(Price(text: text) == decimal.flatMap { Price($0) }, "\(text)") }
  }

  @Test func formatsAffectDisplayOnly() {
    let favourite = Price(text: "-145")!
    let outsider = Price(text: "+130")!
    #expect(
      board([match(1), quote(1, "north", favourite.decimal, 2), quote(1, "south", 1.6, outsider.decimal)]).moneyline
        .arbitrages.isEmpty)
    #expect(OddsFormat.allCases.map { $0.text(outsider) } == ["2.30", "+130", "13/10", "43.5%", "43.5¢"])
    #expect(OddsFormat.allCases.map { $0.text(Price(american: -110)!) } == ["1.91", "-110", "10/11", "52.4%", "52.4¢"])
    #expect(
      ["2,5", "6/4", "+150", "40%", "evens", "1", "nan", "-50"].map { Price(text: $0)?.decimal } == [
        2.5, 2.5, 2.5, 2.5, 2, nil, nil, nil,
      ])
  }

  @Test func anEdgeLeavesItsOwnBookOutOfTheFairPrice() throws {
    let events = [match(1), quote(1, "north", 1.9, 1.9), quote(1, "south", 2.2, 1.7)]
    let line = board(events, rules: Unit.rules { $0.devig = .multiplicative }).moneyline.lines[0]
    let edge = try #require(line.edge)
    #expect(line.quote(with: edge).book.name == "south")
    #expect(edge.selection == .teamA)
    #expect(edge.size.fixed(6) == "0.100000")

    var rules = PricingRules()
    rules.onlyBooks = ["north"]
    rules.sharp = "south"
    let limited = board(events, rules: rules).moneyline
    #expect(limited.summary.best == prices(1.9, nil, 1.9))
    #expect(limited.arbitrages.isEmpty)
    #expect(limited.lines[0].fair?.chances[.teamA]?.fixed(4) == "0.4359")
  }

  @Test func lastTradedPricesAndLoneBooksMakeNoArbitrage() {
    #expect(
      board([match(1), quote(1, "north", 2.2, 1.8), quote(1, "south", 1.8, 2.2, flags: .lastTraded)]).moneyline
        .arbitrages.isEmpty)
    let lone = board([match(1), quote(1, "north", 2.1, 2.1)]).moneyline
    #expect(lone.summary.margin! < 0)
    #expect(lone.arbitrages.isEmpty)
  }

  @Test func steamIsThreeBooksMovingOneWayWithinAMinute() {
    var board = board(
      [match(1)] + ["a", "b", "c"].map { quote(1, $0, 1.9, 1.9) } + ["a", "b"].map { quote(1, $0, 1.75, 2.1) })
    #expect(board.moneyline.summary.steam == nil)
    board.apply(quote(1, "c", 1.75, 2.1))
    #expect(board.moneyline.summary.steam == .teamA)
    board.apply(.arrival(epoch + .seconds(61), from: 0))
    #expect(board.moneyline.summary.steam == nil)
  }
}

extension Devig {
  /// Those of one quote by itself.
  func chances(of prices: Prices) -> BySelection<Double> {
    var fair = prices.values.map(\.impliedProbability)
    var values = fair.mutableSpan
    removeMargin(from: &values, at: values.indices)
    return BySelection(prices.selections) { prices.selections.firstIndex(of: $0).map { fair[$0] } }
  }
}
