import OddsModel
import Pricing
import Testing

/// A market with six runners, which no board lists yet.
struct RaceTests {
  private let runners = (0..<6).map { Selection.participant(ParticipantID($0)) }

  private func valuation(_ books: KeyValuePairs<String, [Double?]>, method: Devig = .multiplicative) -> Valuation {
    let quotes = books.map { book, odds in
      let priced = zip(runners, odds).map { Runner($0, back: PriceLadder($1.flatMap { Price($0) })) }
      return HeldQuote(Quote(MarketKey(Bet(.moneyline)), runners: priced, by: Book(book)), from: 0, at: epoch)
    }
    return Valuation(
      of: Bet(.moneyline), among: quotes, in: Circumstances(now: epoch), rules: rules { $0.devig = method })
  }

  @Test func everyRunnerHasItsBestPriceItsChanceAndItsEdge() throws {
    // North's prices imply 50, 25, 20, 12.5, 12.5 and 5%, which is 125%.
    let race = valuation(["north": [2, 4, 5, 8, 8, 20], "south": [1.9, 3.8, 5, 7, 12, 16]])
    let line = try #require(race.lines.first)
    #expect(race.lines.count == 1 && line.selections == runners)
    #expect(line.best.prices.values.map(\.decimal) == [2, 4, 5, 8, 12, 20])
    #expect(line.best.books.values.map(\.name) == ["north", "north", "north", "north", "south", "north"])
    #expect(line.best.margin?.fixed(6) == "0.208333" && line.arbitrage == nil)
    #expect(
      line.chances(of: line.quotes[0]).values.map { $0.fixed(3) } == [
        "0.400", "0.200", "0.160", "0.100", "0.100", "0.040",
      ])
    #expect(line.edge?.selection == runners[4] && line.edge.map(line.quote)?.book == Book("south"))
    #expect(line.edge?.size.fixed(6) == "0.200000" && line.hasValue)
  }

  @Test(arguments: Devig.allCases) func theChancesAddUpAndKeepTheirOrder(method: Devig) throws {
    let chances = try #require(valuation(["north": [2, 4, 5, 8, 9, 16]], method: method).lines[0].fair).chances.values
    #expect(chances.count == 6 && abs(chances.reduce(0, +) - 1) < 1e-9)
    #expect(zip(chances, chances.dropFirst()).allSatisfy { $0 > $1 })
  }

  @Test func anArbitrageHasALegOnEveryRunner() throws {
    // The best prices imply 25, 20, 20, 12.5, 12.5 and 5%, which is 95%.
    let race = valuation(["north": [4, 4, 5, 6, 8, 15], "south": [3.2, 5, 4, 8, 6, 20]])
    let arbitrage = try #require(race.lines[0].arbitrage)
    #expect(arbitrage.legs.map(\.selection) == runners)
    #expect(arbitrage.legs.map(\.book.name) == ["north", "south", "north", "south", "north", "south"])
    #expect(abs(arbitrage.attainableReturn - 5.0 / 95) < 1e-9)
  }

  @Test func aBookThatLacksARunnerGivesNoSignal() {
    let line = valuation(["north": [4, 4, 5, 6, 8, 15], "south": [3.2, 5, 4, 8, nil, 20]]).lines[0]
    #expect(line.quotes.map(\.doubt) == [nil, .partial] && line.arbitrage == nil && !line.hasValue)
    #expect(line.best.prices[runners[5]] == Price(20))
  }
}
