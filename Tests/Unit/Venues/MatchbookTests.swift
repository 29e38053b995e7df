import OddsModel
import Testing

struct MatchbookTests {
  /// What is in `more` comes first, and so counts.
  private func runner(_ name: String, back: [Double] = [2], lay: [Double] = [], more: String = "") -> String {
    let levels = (back.map { ("back", $0) } + lay.map { ("lay", $0) }).map { side, odds in
      #"{"side":"\#(side)","decimal-odds":\#(odds),"available-amount":\#(odds * 10),"currency":"GBP"}"#
    }
    return #"{\#(more)"name":"\#(name)","status":"open","prices":\#(jsonList(levels))}"#
  }

  private func market(_ name: String, _ runners: String..., status: String = "open") -> String {
    #"{"name":"\#(name)","market-type":"total","status":"\#(status)","runners":\#(jsonList(runners))}"#
  }

  private func reply(_ markets: String..., name: String = "Owls at Foxes", league: String = "nhl", more: String = "")
    -> String
  {
    """
    {"per-page":20,"events":[{\(more)"id":9007199254740993,"name":"\(name)","start":"2030-05-04T19:00:00.000Z",
     "status":"open","meta-tags":[{"type":"COMPETITION","url-name":"\(league)"}],"markets":\(jsonList(markets))}]}
    """
  }

  private var moneyline: String {
    market("Moneyline", runner("Owls", back: [2.4, 2.5], lay: [2.7, 2.6]), runner("Foxes", back: [], lay: [1.7]))
  }

  @Test func bothTeamsToScoreIsAYesNoBet() throws {
    let both = market("Both Teams To Score", runner("Yes", back: [1.8], lay: [1.9]), runner("No", back: [2.1]))
    let quote = try #require(try SavedReplies(reply(both, league: "english-premier-league")).quotes.first)
    #expect(quote.bet == Bet(.yesNo, stat: "both teams to score") && quote[.yes].lay.price == Price(1.9))
    #expect(quote.prices == [.yes: Price(1.8), .no: Price(2.1)])
  }

  @Test func thePriceIsTheHighestBackBesideTheLowestLay() throws {
    let saved = try SavedReplies(reply(moneyline))
    let quote = try saved.main(.moneyline)
    #expect(try (saved.fixture.title, saved.fixture.sport) == ("Foxes v Owls", "ice hockey"))
    #expect(quote.prices == prices(nil, nil, 2.5))
    #expect(quote.layPrices == prices(1.7, nil, 2.6))
    #expect(quote.available(on: .teamB) == Money(25, in: .pounds))
    #expect(quote[.teamB].lay.size == 26)
    #expect(quote.fee == .onWinnings(0.04))
    #expect(try read(text: reply(moneyline)).decoded.events.first?.matchID == .number(9_007_199_254_740_993))
  }

  @Test func marketsAreChosenByName() throws {
    let sides = (runner("OVER 2.5", more: #""handicap":2.5,"#), runner("UNDER 2.5", more: #""handicap":2.5,"#))
    let regularTime = market("Match Odds", runner("Owls", back: [3]), runner("Draw", back: [4]), runner("Foxes"))
    let hockey = try SavedReplies(reply(market("1st Half Total", sides.0, sides.1), regularTime))
    #expect(hockey.quotes.isEmpty)
    #expect(hockey.leftOut.first?.contains("(1st Half Total, Match Odds)") == true)
    let soccer = try SavedReplies(
      reply(market("Total", sides.1, sides.0), regularTime, name: "Owls vs Foxes", league: "english-premier-league"))
    #expect(try soccer.main(.moneyline).prices == prices(3, 4, 2))
    #expect(soccer.lines(.total) == [2.5])
  }

  @Test(arguments: [
    (#""handicap":-1,"#, #""handicap":1,"#, [1.0]), (#""handicap":-1,"#, #""handicap":2,"#, []),
    (#""asian-handicap":"+0.5/1.0","#, #""asian-handicap":"-0.5/1.0","#, [-0.75]),
    (#""asian-handicap":"-0.0/0.5","#, #""asian-handicap":"+0.0/0.5","#, [0.25]),
  ])
  func aHandicapIsTheHomeRunners(away: String, home: String, lines: [Double]) throws {
    let handicap = market("Handicap", runner("Owls II (x)", more: away), runner("Owls (x)", more: home))
    #expect(try SavedReplies(reply(handicap, name: "Owls II at Owls")).lines(.spread) == lines)
  }

  @Test func eventMarketAndRunnerMustAllBeOpen() throws {
    let suspended = #""status":"suspended","#
    for text in [
      reply(moneyline, more: suspended), reply(market("Moneyline", runner("Owls"), status: "suspended")),
      reply(market("Moneyline", runner("Owls", more: suspended))),
    ] {
      let offer = try SavedReplies(text).main(.moneyline)
      #expect(offer.prices.isEmpty && offer.flags.contains(.suspended))
    }
    #expect(try SavedReplies(reply(moneyline, more: suspended)).fixture.stoppage == .suspended)
    #expect(try SavedReplies(reply(moneyline, more: #""in-running-flag":true,"#)).fixture.status == .live)
  }

  @Test func anOutrightIsNoFault() throws {
    let saved = try SavedReplies(reply(market("Winner", runner("Owls")), name: "Cup 2030"))
    #expect(saved.fixtures.isEmpty && saved.problems.isEmpty)
    #expect(saved.leftOut == ["1 Matchbook listing other than a game between two sides"])
  }

  @Test func aLaterReplyWithdrawsAMarketThatItLacks() throws {
    #expect(try SavedReplies(reply(moneyline), reply()).quotes.isEmpty)
  }

  @Test(arguments: ["Owls at Foxes (G1)", "Owls (G2) at Foxes (G2)", "Owls at Foxes"], ["", " (G1)"])
  func aDoubleheadersNumberIsNoPartOfAName(name: String, number: String) throws {
    let handicap = market(
      "Handicap", runner("Owls\(number) +1.5", more: #""handicap":1.5,"#),
      runner("Foxes\(number) -1.5", more: #""handicap":-1.5,"#))
    let saved = try SavedReplies(reply(handicap, name: name, league: "major-league-baseball"))
    #expect(try (saved.fixture.title, saved.fixture.league) == ("Foxes v Owls", "MLB"))
    #expect(saved.lines(.spread) == [-1.5])
  }

  @Test func aHandicapAgainstItsRunnersNameIsSkipped() throws {
    let handicap = market(
      "Handicap", runner("Owls -1.5", more: #""handicap":1.5,"#), runner("Foxes +1.5", more: #""handicap":-1.5,"#))
    let saved = try SavedReplies(reply(handicap))
    #expect(saved.quotes.isEmpty && saved.problems.count == 1)
  }
}
