import OddsModel
import Testing

struct PolymarketUSTests {
  private let owls = #""team":{"name":"Oakton Owls","ordering":"away"},"#
  private let foxes = #""team":{"name":"Foxley Foxes","ordering":"home"},"#

  /// Its misleading fields are all there. What is in `more` comes first, and so counts.
  private func market(
    _ type: String, long: String = "", short: String = "", bid: Double = 0.3, ask: Double = 0.31, more: String = ""
  ) -> String {
    """
    {\(more)"slug":"m","sportsMarketType":"\(type)","ep3Status":"OPEN","feeCoefficient":0.0695,"title":"Foxley Foxes",
     "outcomes":"[\\"Foxes\\",\\"Owls\\"]","outcomePrices":"[\\"0.1\\",\\"0.1\\"]",
     "bestBidQuote":{"value":"\(bid)"},"bestAskQuote":{"value":"\(ask)"},
     "marketSides":[{\(short)"long":false,"price":"0.1"},{\(long)"long":true,"price":"0.1"}]}
    """
  }

  private func reply(_ markets: String..., league: String = "nfl", more: String = "") -> String {
    """
    {"events":[{\(more)"id":"7","slug":"\(league)-owl-fox-2030-05-04","title":"OWL Owls vs FOX Foxes",
     "startTime":"2030-05-04T19:00:00Z","markets":\(jsonList(markets))}]}
    """
  }

  private func winner(more: String = "") -> String {
    market("football_team_full_game_winner", long: owls, short: foxes, more: more)
  }

  @Test func theLongSideCostsTheAskAndTheShortOneLessTheBid() throws {
    let saved = try SavedReplies(reply(winner()))
    let quote = try saved.main(.moneyline)
    #expect(try saved.fixture.title == "Foxley Foxes v Oakton Owls")
    #expect(try (saved.fixture.sport, saved.fixture.league) == ("american football", "NFL"))
    #expect(quote.prices == costing(0.7, nil, 0.31))
    #expect(quote.fee == .perContract(0.0695))
    #expect(quote.book == Book("Polymarket US") && quote.book != Book("polymarket"))
  }

  @Test func aSpreadsLineIsThatOfTheLongSideAndHalvesAreLeftOut() throws {
    let saved = try SavedReplies(
      reply(
        market("football_team_full_game_spread", long: owls, short: foxes, more: #""line":-3.5,"#),
        market("football_team_full_game_spread", long: foxes, short: owls, bid: 0.5, ask: 0.51, more: #""line":-1.5,"#),
        market("football_team_first_half_spread", long: owls, short: foxes, more: #""line":-0.5,"#)))
    #expect(saved.lines(.spread) == [-1.5, 3.5])
    #expect(saved.quotes.map(\.prices) == [costing(0.51, nil, 0.5), costing(0.7, nil, 0.31)])
    #expect(saved.leftOut.first?.contains("football_team_first_half_spread") == true)
  }

  @Test func totalsAloneTakeTheirSidesFromTheTitle() throws {
    let total = reply(market("football_team_full_game_total", more: #""line":44.5,"#))
    #expect(try SavedReplies(total).fixture.title == "FOX Foxes v OWL Owls")
    #expect(try SavedReplies(total).main(.total).prices == overUnder(1 / 0.31, 1 / 0.7))
    #expect(try SavedReplies(reply(winner()), total).fixture.title == "Foxley Foxes v Oakton Owls")
  }

  @Test func aSoccerResultIsThreeMarkets() throws {
    let type = "soccer_team_full_time_winner"
    let saved = try SavedReplies(
      reply(
        market(type, long: owls, short: owls), market(type, long: foxes, short: foxes, bid: 0.1, ask: 0.95),
        market(type, ask: 0.35, more: #""slug":"m-draw","#), league: "epl"))
    #expect(try saved.main(.moneyline).prices == costing(0.95, 0.35, 0.31))
  }

  @Test func onlyWhatCanBeTradedIsAPrice() throws {
    let noBid = try SavedReplies(reply(winner(more: #""bestBidQuote":null,"#)))
    #expect(try noBid.main(.moneyline).prices == costing(nil, nil, 0.31))
    let barred = market("football_team_full_game_winner", long: owls + #""tradable":false,"#, short: foxes)
    #expect(try SavedReplies(reply(barred)).main(.moneyline).prices == costing(0.7, nil, nil))
    for state in [#""ep3Status":"HALTED","#, #""closed":true,"#] {
      let offer = try SavedReplies(reply(winner(more: state))).main(.moneyline)
      #expect(offer.prices.isEmpty && offer.flags.contains(.suspended))
    }
  }

  @Test func statusAndStoppagesAreRead() throws {
    #expect(try SavedReplies(reply(winner(), more: #""live":true,"#)).fixture.status == .live)
    #expect(try SavedReplies(reply(winner(), more: #""ended":true,"#)).fixture.status == .finished)
    #expect(try SavedReplies(reply(winner(), more: #""period":"POST","#)).fixture.stoppage == .postponed)
  }

  @Test(arguments: [("OPEN", "", true), ("HALTED", "OPEN", false)])
  func statusOutranksTheDeprecatedOne(status: String, deprecated: String, isOpen: Bool) throws {
    let market = winner(more: #""status":"MARKET_STATUS_\#(status)","ep3Status":"\#(deprecated)","#)
    #expect(try SavedReplies(reply(market)).main(.moneyline).prices.isEmpty != isOpen)
  }

  @Test func aLineAgainstItsSidesDescriptionIsSkipped() throws {
    let spread = market(
      "football_team_full_game_spread", long: owls + #""description":"-3.50","#, short: foxes, more: #""line":3.5,"#)
    let saved = try SavedReplies(reply(spread))
    #expect(saved.quotes.isEmpty && saved.problems.count == 1)
  }

  @Test func totalsWithNoTitleJoinTheGameOfAnEarlierReply() throws {
    let total = reply(market("football_team_full_game_total", more: #""line":44.5,"#), more: #""title":null,"#)
    #expect(try SavedReplies(reply(winner()), total).lines(.total) == [44.5])
  }
}
