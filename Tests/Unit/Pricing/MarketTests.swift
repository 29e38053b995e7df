import OddsBoard
import OddsFormats
import OddsModel
import Pricing
import Testing

/// What every kind of market owes, and the compiler cannot ask of a new one.
struct MarketTests {
  private func line(of market: Market) -> Line { market.hasLine ? Line(2.5) ?? .zero : .zero }

  @Test(arguments: Market.allCases)
  func aQuoteIsWrittenAndReadBack(market: Market) throws {
    let bet = Bet(market, subject: market == .outright ? "Owls" : nil, stat: market == .yesNo ? "overtime" : nil)
    var quote = Quote(book: Book("north"), bet: bet, line: line(of: market))
    for side in quote.bet.selections {
      quote[side] = Runner(side, back: PriceLadder(Price(1.9), size: 30), lay: PriceLadder(Price(2), size: 40))
    }
    let text = String(decoding: JSONWriter.array(of: [match(1), .quote(.number(1), quote)]), as: UTF8.self)
    #expect(try read(text: text).board.firstQuotes == [quote])
  }

  @Test(arguments: Market.allCases)
  func eachSideCanWinAndCanLose(market: Market) {
    for side in market.selections(withDraw: false) {
      let wager = Wager(Pick(side, in: Bet(market), at: line(of: market)))
      let payouts = wager.decisiveScores(canEndLevel: false).map {
        wager.payout(of: Ticket(cost: 1, prize: 2), for: $0)
      }
      #expect(Set(payouts) == [0, 2])
    }
  }
}
