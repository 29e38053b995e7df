import Analysis
import OddsBoard
import OddsModel
import Pricing
import Testing

/// The prices and sizes to back one side of match 1, beside a poor price for the other.
private func offer(
  _ book: String, on side: Selection, _ levels: (price: Double, size: Double?)..., in currency: String? = nil
) -> Event {
  var quote = Quote(book: Book(book), prices: prices(1.6, nil, 1.6))
  quote[side].back = PriceLadder(levels.map { PriceLadder.Level(Price($0.price)!, size: $0.size) })
  quote.currency = currency.flatMap(Currency.init)
  return .quote(.number(1), quote)
}

private func arbitrage(_ offers: Event..., stake: Int = 100, rules: PricingRules = PricingRules()) throws -> Opportunity
{
  var staking = Staking()
  staking.stake = stake
  let all = board([match(1)] + offers, rules: rules).priced.opportunities(Search([.arbitrage]), staking: staking)
  return try #require(all.first)
}

struct DepthTests {
  private let north = offer("north", on: .teamB, (2, nil))
  /// Against 2.00, the first two levels profit and the third does not.
  private let swap = offer("swap", on: .teamA, (2.5, 20), (2.2, 50), (1.9, 1000))

  @Test func itIsFilledForAsLongAsOneMoreUnitProfits() throws {
    let row = try arbitrage(swap, north, stake: 1000)
    let stakes = try #require(row.stakes)
    // 20 at 2.50 and 50 at 2.20 pay 160, and so do 80 at 2.00.
    #expect(stakes.amounts == [70, 80] && stakes.tickets.map { $0.prize.fixed(2) } == ["160.00", "160.00"])
    #expect(stakes.profit.fixed(2) == "10.00" && row.figure.fixed(6) == "0.066667")
    #expect(row.legs[0].price == Price(2.28571) && row.goodFor?.amount.fixed(0) == "150")
    #expect(row.caveats.text == "The price at swap is the mean of 2 levels: take all down to 2.2.")
  }

  @Test func aStakeMayTakePartOfALevel() throws {
    let stakes = try #require(arbitrage(swap, north, stake: 87).stakes)
    // 20 at 2.50 and 20 at 2.20 pay 94, and so do 47 at 2.00.
    #expect(stakes.amounts == [40, 47] && stakes.profit.fixed(2) == "7.00")
  }

  @Test func aStakeThatTheBestLevelTakesGetsItsPrice() throws {
    let row = try arbitrage(swap, north, stake: 36)
    #expect(row.stakes?.amounts == [16, 20] && row.stakes?.profit.fixed(2) == "4.00")
    #expect(row.legs[0].price == Price(2.5) && row.caveats.isEmpty)
  }

  @Test func twoOrderBooksAreOpenedByTurns() throws {
    let row = try arbitrage(swap, offer("trade", on: .teamB, (2.1, 40), (2, 500)), stake: 1000)
    // 160 comes from 40 at 2.10 and 38 at 2.00.
    #expect(row.stakes?.amounts == [70, 78] && row.stakes?.profit.fixed(2) == "12.00")
  }

  @Test func aBestPriceThatIsTooThinGivesWayToTheNext() throws {
    let row = try arbitrage(offer("swap", on: .teamA, (2.6, 0.5), (2.5, 20)), north)
    #expect(row.legs[0].price == Price(2.5) && row.stakes?.amounts == [20, 25])
  }
}

struct CurrencyTests {
  private let inYen = offer("tokyo", on: .teamA, (2.1, 5000), in: "JPY")
  private let inPounds = offer("leeds", on: .teamB, (2.1, 100), in: "GBP")

  private func rates(in own: String, _ rates: [String: Double] = [:]) -> PricingRules {
    rules {
      $0.rates.own = Currency(own)
      for (code, rate) in rates { $0.rates.rates[Currency(code)!] = rate }
    }
  }

  @Test func sizesAreComparedInTheUsersMoney() throws {
    let row = try arbitrage(inYen, inPounds, rules: rates(in: "GBP", ["JPY": 0.005]))
    #expect(row.stakes?.amounts == [25, 25] && row.stakes?.profit.fixed(2) == "2.50")
    #expect(row.goodFor?.text == "£50")
    #expect(row.caveats.text == "At tokyo, 25 is 5000 JPY.")
  }

  @Test(arguments: [nil, "GBP", "EUR"]) func withoutARateThereIsAReturnButNoStakes(own: String?) throws {
    let row = try arbitrage(inYen, inPounds, rules: own.map { rates(in: $0, ["USD": 0.8]) } ?? PricingRules())
    #expect(row.figure.fixed(4) == "0.0500" && row.stakes == nil && row.goodFor == nil)
    #expect(row.caveats.text == "No stakes: the sizes are in GBP and JPY. Give --currency and --fx.")
  }

  @Test func aUserWhoNamesNoneHasTheOneThatAllSizesAreIn() throws {
    let small = offer("york", on: .teamA, (2.1, 30), in: "GBP")
    #expect(try arbitrage(small, inPounds).stakes?.amounts == [30, 30])
    #expect(try arbitrage(small, inPounds).goodFor?.text == "£60")
    #expect(try arbitrage(small, inPounds, rules: rates(in: "EUR")).stakes == nil)
  }

  @Test func aPriceWithNoSizeNeedsNoRate() throws {
    let row = try arbitrage(offer("tokyo", on: .teamA, (2.1, nil), in: "JPY"), inPounds, rules: rates(in: "GBP"))
    #expect(row.stakes?.amounts == [50, 50])
  }
}
