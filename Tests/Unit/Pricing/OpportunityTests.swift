import Analysis
import OddsModel
import Pricing
import Testing

struct OpportunityTests {
  private func rows(_ kind: Opportunity.Kind, isFreeBet: Bool = false, _ events: [Event]) -> [Opportunity] {
    board([match(1)] + events).priced.opportunities(Search([kind], with: Promotion(isFreeBet ? .freeBet : nil)))
  }

  private func exchange(lay: Double, size: Double? = nil) -> Event {
    var quote = Quote(book: Book("betfair"), prices: prices(2.0, nil, 1.9))
    quote[.teamA].lay = PriceLadder(Price(lay), size: size)
    return .quote(.number(1), quote)
  }

  @Test func aMiddleHasItsWindowCostGainAndBreakEvenRate() throws {
    let middle = try #require(
      rows(.middle, [total(1, "north", 8.5, 1.91, 1.91), total(1, "south", 9.5, 1.91, 1.91)]).first)
    let stakes = try #require(middle.stakes)
    #expect(stakes.amounts == [50, 50] && middle.window == 9...9 && middle.chance == nil)
    #expect(abs(stakes.worstProfit + 4.5) < 1e-9 && abs(stakes.bestProfit - 91) < 1e-9)
    #expect(abs(middle.breakEven! - 4.5 / 95.5) < 1e-9)
  }

  @Test func betweenWholeLinesAHitIsAWinAndAPush() throws {
    let middle = try #require(
      rows(.middle, [total(1, "north", 8, 1.91, 1.91), total(1, "south", 9, 1.91, 1.91)]).first)
    #expect(middle.window == 8...9 && abs(middle.stakes!.bestProfit - 45.5) < 1e-9)
  }

  @Test func aLadderGivesTheChanceOfAHit() throws {
    let ladder = [rung("west", Bet(.total), 8.5, 1.8, 1.8), rung("west", Bet(.total), 9.5, 2.5, 1.5)]
    let middle = try #require(
      rows(.middle, ladder + [total(1, "north", 8.5, 1.91, 1.91), total(1, "south", 9.5, 1.7, 2.1)]).first)
    #expect((0.12...0.15).contains(middle.chance ?? 0))
  }

  @Test func booksThatDisagreeOnTheFavouriteOrAnImpossibleTieMakeNoMiddle() {
    for line in [7, 0.5] {
      let quotes = [
        rung("north", Bet(.spread), line, 1.91, 1.91, flags: []),
        rung("south", Bet(.spread), -line, 1.91, 1.91, flags: []),
      ]
      #expect(rows(.middle, quotes).isEmpty)
    }
  }

  @Test func aLayLocksTheSameResultEitherWayWithinItsSize() throws {
    let back = quote(1, "north", 2.1, 1.75)
    let lay = try #require(rows(.lay, [back, exchange(lay: 2.15)]).first)
    let stakes = try #require(lay.stakes)
    #expect(stakes.amounts == [100, 100] && abs(lay.liability! - 115) < 1e-9)
    #expect(abs(stakes.worstProfit + 5) < 1e-9 && abs(stakes.bestProfit + 5) < 1e-9)

    let free = try #require(rows(.lay, isFreeBet: true, [back, exchange(lay: 2.15)]).first?.stakes)
    #expect(free.amounts == [100, 52.38] && abs(free.worstProfit - 49.76) < 0.01)
    #expect(rows(.lay, [back, exchange(lay: 2.15, size: 40)]).first?.stakes?.amounts == [40, 40])
    #expect(rows(.lay, [back, exchange(lay: 2.15, size: 0.5)]).isEmpty)
  }

  @Test func anAlertNamesTheSideBookPriceAndStakeOfEachLeg() async {
    let store = await liveStore(
      [match(1), quote(1, "north", 2.1, 1.8)], clock: ManualClock(), alerts: ["is:arb", "is:middle"])
    let texts = await store.alertTexts()
    await store.apply(
      [quote(1, "south", 1.8, 2.1), total(1, "north", 8.5, 1.91, 1.91), total(1, "south", 9.5, 1.91, 1.91)], from: 0)
    #expect(
      texts.withLock { $0 } == [
        "Home 1 v Away 1: moneyline arbitrage of 5.00%: Home 1 2.10 at north, stake 50; Away 1 2.10 at south, stake 50 [is:arb]",
        "Home 1 v Away 1: total middle, -4.5% on a miss: Over 8.5 1.91 at north, stake 50; Under 9.5 1.91 at south, stake 50 [is:middle]",
      ])
  }

  @Test func myBooksLimitTheLegsUnlessTheBoardHasNoneOfThem() {
    let board = board([match(1), quote(1, "north", 2.1, 1.8), quote(1, "south", 1.8, 2.1), quote(1, "west", 1.8, 2.05)])
    for (mine, books) in [(["north", "west"], ["north", "west"]), (["elsewhere"], ["north", "south"])] {
      let priced = PricedBoard(board, rules: board.rules(forMyBooks: Set(mine)))
      #expect(priced.opportunities(Search([.arbitrage])).first?.legs.map(\.book.name) == books)
    }
  }
}
