import Analysis
import OddsModel
import Testing

struct LadderTests {
  private let points = Bet(.total, subject: "Ann Ray", stat: "points")

  @Test func anAlternateReplacesOnlyItsLineAndAnyOtherQuoteItsBet() {
    let board = board([
      match(1), total(1, "north", 8.5, 1.9, 1.9), rung("north", Bet(.total), 9.5, 2.4, 1.6),
      rung("north", Bet(.total), 7.5, 1.6, 2.4), rung("north", Bet(.total), 9.5, 2.5, 1.55),
      rung("north", points, 20.5, 1.9, 1.9, flags: []), rung("north", points, 21.5, 1.95, 1.85, flags: []),
      rung("north", Bet(.total), 7.5, nil, nil),
    ])
    #expect(board.firstQuotes.map(\.line.value).sorted() == [8.5, 9.5, 21.5])
    #expect(board.reports[0][.total].lines.map(\.best.prices) == [overUnder(1.9, 1.9), overUnder(2.5, 1.55)])
  }

  @Test func onlyTheSameBetAtTheSameLineIsCompared() {
    let others = [
      rung("south", points, 21.5, 1.7, 2.2), rung("south", Bet(.total), 20.5, 1.7, 2.2),
      rung("south", Bet(.total, subject: "Bo Lee", stat: "points"), 20.5, 1.7, 2.2),
      rung("south", Bet(.total, subject: "Ann Ray", stat: "assists"), 20.5, 1.7, 2.2),
      rung("south", Bet(.total, period: Period("H1"), subject: "Ann Ray", stat: "points"), 20.5, 1.7, 2.2),
    ]
    var board = board([match(1), rung("north", points, 20.5, 2.2, 1.7)] + others)
    #expect(board.summary(.total).arbitrage == nil)
    board.apply(rung("south", Bet(.total, subject: "ANN RÁY", stat: "Points"), 20.5, 1.7, 2.2))
    #expect(board.summary(.total).arbitrage?.isAside == true)
    #expect(board.counts.arbitrages == 1)
    #expect(board.reports[0].arbitrages.isEmpty)
    #expect(board.reports[0].sideBets.flatMap(\.arbitrages).map { $0.legs.exactReturn.fixed(3) } == ["0.100"])
  }

  @Test func anAlternateMeetsAnotherBooksMainLineButNeverChoosesIt() {
    var board = board([
      match(1), total(1, "north", 8.5, 2.2, 1.7), rung("south", Bet(.total), 8.5, 1.7, 2.2),
      rung("east", Bet(.total), 7.5, 1.6, 2.3), rung("south", Bet(.total), 7.5, 1.6, 2.3),
      rung("west", Bet(.total), 7.5, 1.6, 2.3),
    ])
    #expect(board.summary(.total).line.value == 8.5)
    #expect(board.reports[0].arbitrages.map(\.legs[0].line.value) == [8.5])
    board.apply(total(1, "north", 9.5, 2.2, 1.7))
    #expect(board.counts.arbitrages == 0)
  }

  @Test func aBookThatRepeatsItsMainLineIsNotItsOwnWitness() {
    let board = board([match(1), total(1, "north", 8.5, 2.2, 1.7), rung("north", Bet(.total), 8.5, 1.9, 1.9)])
    #expect(board.summary(.total).edge == nil)
    #expect(board.reports[0][.total].appraisals.map(\.doubt) == [nil, .repeated])
  }

  @Test func aOneSidedQuoteMayBeTheBestAndALegButJudgesNoOther() {
    let board = board([match(1), rung("north", points, 20.5, 2.2, nil), rung("south", points, 20.5, 1.8, 2)])
    let line = board.reports[0].sideBets[0].lines[0]
    #expect(line.best.prices == overUnder(2.2, 2))
    #expect(line.arbitrage?.legs.map(\.book.name) == ["north", "south"])
    #expect(line.fair?.books == 1 && line.edge(of: line.quotes[1], on: .under) == nil)
  }

  @Test func aRungGoesStaleOnASilentBoard() {
    var board = board([
      match(1), rung("north", points, 20.5, 2.2, 1.7, time: epoch), rung("south", points, 20.5, 1.7, 2.2),
    ])
    #expect(board.counts.arbitrages == 1)
    board.apply(.arrival(epoch + .seconds(601), from: 0))
    #expect(board.counts.arbitrages == 0)
  }

  @Test func quotesBeyondTheLimitAreRefusedAndThoseHeldStillChange() {
    var board = board([match(1)])
    for number in 0...Limits.quotesPerMatch { board.apply(rung("north", Bet(.total), Double(number), 1.9, 1.9)) }
    board.apply(rung("north", Bet(.total), 3, 2, 1.8))
    #expect(board.tally.crowded == 1)
    #expect(board[board.firstSlot].quoteCount == Limits.quotesPerMatch)
    let report = board.priced.report(of: Focus(Bet(.total), at: Line(3)), at: board.firstSlot)
    #expect(report.summary.best == overUnder(2, 1.8))
  }

  @Test func anAlertNamesTheSideBet() async {
    let store = await liveStore([match(1)], clock: ManualClock(), alerts: ["is:arb"])
    let texts = await store.alertTexts()
    await store.apply([rung("north", points, 20.5, 2.2, 1.7), rung("south", points, 20.5, 1.7, 2.2)], from: 0)
    #expect(
      texts.withLock { $0 } == [
        "Home 1 v Away 1: Ann Ray points arbitrage of 10.00%: "
          + "Ann Ray points Over 20.5 2.20 at north, stake 50; Ann Ray points Under 20.5 2.20 at south, stake 50 [is:arb]"
      ])
  }
}
