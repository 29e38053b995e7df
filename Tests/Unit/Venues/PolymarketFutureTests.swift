import OddsModel
import Testing

@testable import Providers

struct PolymarketFutureTests {
  private static let out = #""closed":true,"outcomePrices":"[\"0\", \"1\"]","bestAsk":0.001,"#

  /// What is in `more` comes first, and so counts.
  private func runner(_ name: String, more: String = "") -> String {
    """
    {\(more)"question":"Will \(name) win?","conditionId":"0x1","groupItemTitle":"\(name)","outcomes":["Yes","No"],
     "active":true,"bestBid":0.2,"bestAsk":0.25,"feeSchedule":{"rate":0.03},"clobTokenIds":["y\(name)","n\(name)"]}
    """
  }

  private func event(titled title: String = "2031 NBA Champion ", more: String = "", _ markets: [String] = []) -> String
  {
    """
    {\(more)"id":"7","slug":"cup","title":"\(title)","endDate":"2031-07-01T00:00:00Z","negRisk":true,
     "tags":[{"slug":"sports"},{"slug":"nba"}],"markets":\(jsonList(markets))}
    """
  }

  private func game(_ type: String, _ question: String, answers: String = #""Yes","No""#) -> String {
    """
    {"id":"1","slug":"nfl-fox-owl","title":"Foxes vs. Owls","startTime":"2030-05-04T19:00:00Z","markets":[
     {"sportsMarketType":"moneyline","outcomes":["Foxes","Owls"]},
     {"sportsMarketType":"\(type)","question":"\(question)","outcomes":[\(answers)],"bestBid":0.2,"bestAsk":0.25}]}
    """
  }

  @Test func onlyOpenRunnersHavePrices() throws {
    let saved = try SavedReplies(
      event([
        runner("Owls"), runner("Foxes", more: Self.out), runner("Hares", more: #""closed":true,"#),
        runner("Team A", more: #""active":false,"#), runner("Any other", more: #""negRiskOther":true,"#),
      ]))
    let field = try #require(saved.fixture.field)
    #expect(try saved.fixture.title == "2031 NBA Champion" && field.future == "nba-2031")
    #expect(field.runners == [.init("Owls"), .init("Foxes", status: .lost), .init("Hares")])
    #expect(saved.quotes.map(\.prices) == [[.yes: Price(4), .no: Price(1.25)], Prices()])
    #expect(saved.quotes[0].fee == .perContract(0.03) && saved.quotes[0].currency == nil)
    #expect(saved.quotes[1].flags.contains(.suspended))
  }

  @Test(arguments: [false, true]) func anAugmentedFieldIsNeverComplete(isAugmented: Bool) throws {
    let teams = Franchise.all.filter { $0.league == .nba }.map { runner($0.fullName) }
    let saved = try SavedReplies(event(more: #""negRiskAugmented":\#(isAugmented),"#, teams))
    #expect(try saved.fixture.field?.isComplete == !isAugmented)
  }

  @Test func aLaterListingWithdrawsWhoeverHasGone() throws {
    let saved = try SavedReplies(
      event([runner("Owls"), runner("Foxes"), runner("Hares")]),
      event([runner("Owls"), runner("Foxes", more: Self.out)])
    )
    #expect(saved.quotes.filter(\.isWithdrawal).map(\.bet.subject) == ["Foxes", "Hares"])
  }

  @Test(arguments: [true, false]) func anyOtherFutureKeepsItsOwnTitle(isExclusive: Bool) throws {
    let fixture = try SavedReplies(event(titled: "NBA MVP", more: #""negRisk":\#(isExclusive),"#, [runner("Ann Ray")]))
      .fixture
    #expect(fixture.title == "NBA MVP" && fixture.league == "NBA" && fixture.sport == "basketball")
    #expect(fixture.field?.future == nil && fixture.field?.settles == fixture.start)
    #expect(fixture.field?.winners == (isExclusive ? 1 : nil))
  }

  @Test func aListOfMarketsMakesOneField() throws {
    let markets = ["Owls", "Foxes", "Owls"].map { runner($0, more: #""events":[\#(event())],"#) }
    #expect(try SavedReplies(jsonList(markets)).fixtures.last?.field?.runners.map(\.name) == ["Owls", "Foxes"])
  }

  @Test func whatMakesNoFieldOfASportCostsNoOther() throws {
    let saved = try SavedReplies(
      jsonList([
        event(titled: "Crowd", more: #""id":"1","#, (0...Limits.runners).map { runner("Owl \($0)") }),
        event(
          titled: "Mayor", more: #""id":"2","slug":"sea-mayor","tags":[{"slug":"politics"}],"#, [runner("Ann Ray")]),
        event([runner("Owls")]),
      ]))
    #expect(try saved.fixture.title == "2031 NBA Champion")
    #expect(saved.problems == [#""Crowd": it has 257 runners, and a field may have at most 256"#])
    #expect(saved.leftOut.first?.hasPrefix("1 Polymarket listing other than") == true)
  }

  @Test(
    arguments: [
      ("NBA: 2031 Champion", "", "2031-07-01", "nba"),
      ("2030–31 NBA Champion", "", "2031-07-01", "nba"),
      ("Pro Football: 2031 Champion", "", "2031-03-31", "nfl"),
      ("UEFA Champions League Winner ", "", "2031-05-31", "ucl"),
      ("Ligue 1: 2031 Champion", "", "2031-05-31", "ligue1"),
      ("The Masters - Winner", "golf", "2031-04-14", "masters"),
      ("2031 US Open Winner", "golf", "2031-06-21", "usopen"),
      ("2031 US Open Winner", "tennis", "2031-09-10", nil),
      ("NBA: 2031 Eastern Conference Champion", "nba", "2031-06-01", nil),
      ("2031 NBA Cup Winner", "nba", "2031-07-01", nil),
      ("2031 NBA MVP Winner", "nba", "2031-07-01", nil),
      ("2032 NBA Champion", "nba", "2031-07-01", nil),
      ("2031 NFL Champion", "nfl", "2031-12-31", nil),
      ("2031 World Cup Winner", "soccer", "2031-07-20", nil),
      ("2030 FIFA Club World Cup Winner", "soccer", "2030-07-20", nil),
    ] as [(String, String, String, String?)])
  func onlyTheTitleItselfIsLinked(title: String, tag: String, ends: String, name: String?) throws {
    let ends = try #require(Instant(iso: ends + "T00:00:00Z"))
    #expect(PolymarketTitle.future(titled: title, tags: [tag], ends: ends)?.future.name == name)
  }

  @Test func everyTitleIsOfTheTable() {
    #expect(PolymarketTitle.names.count == PolymarketTitle.all.count)
  }

  @Test(
    arguments: [
      ("both_teams_to_score", "Foxes vs. Owls: Both Teams to Score", "both teams to score"),
      ("both_teams_to_score", "Foxes vs. Owls: Both Teams to Score in First Half", nil),
      ("anytime_touchdowns", "Ann Ray: Anytime Touchdown", "Ann Ray anytime td"),
      ("first_touchdowns", "Ann Ray: First Touchdown", "Ann Ray first td"),
      ("team_first_touchdowns", "Ann Ray: First Touchdown", nil),
      ("soccer_anytime_goalscorer", "Ann Ray: Anytime Goalscorer", "Ann Ray anytime goal"),
      ("nrfi", "Will there be a run scored in the first inning?: Foxes vs. Owls", "run in 1st inning"),
      ("nrfi", "NRFI: Foxes vs. Owls", nil),
      ("team_totals", "Owls Team Total: O/U 20.5", "Owls team total"),
      ("team_totals", "Owls 1H Team Total: O/U 10.5", nil),
      ("team_totals", "Hares Team Total: O/U 20.5", nil),
      ("first_half_team_totals", "Foxes 1H Team Total: O/U 10.5", "Foxes 1st half team total"),
      ("soccer_first_half_team_totals", "Foxes vs. Owls: Owls 1st Half O/U 0.5", "Owls 1st half team total"),
    ] as [(String, String, String?)])
  func aGamesSideBetIsWhatItsQuestionAsks(type: String, question: String, title: String?) throws {
    let saved = try SavedReplies(game(type, question))
    let quote = saved.quotes.first(where: \.bet.isSideBet)
    #expect(quote?.bet.title == title)
    #expect(quote.map { $0.price(of: $0.bet.market.sides.first) == Price(4) } ?? (saved.leftOut + saved.problems != []))
  }

  @Test func aSideBetInAListOfMarketsStandsForItsGame() throws {
    let saved = try SavedReplies(
      """
      [{"question":"Owls vs. Foxes: Both Teams to Score","conditionId":"0x1","sportsMarketType":"both_teams_to_score",
        "outcomes":["Yes","No"],"bestAsk":0.25,"events":[{"id":"2","parentEventId":1,"slug":"cup-owl-fox-more-markets",
        "title":"Owls vs. Foxes - More Markets","startTime":"2030-05-04T19:00:00Z"}]}]
      """)
    #expect(try saved.fixture.title == "Owls v Foxes" && saved.fixture.sport == "soccer")
    #expect(saved.quotes.map { $0.price(of: .yes) } == [Price(4)] && saved.leftOut.isEmpty)
  }

  private func marketInUS(_ question: String, _ team: String, kind: String = "champ", more: String = "") -> String {
    """
    {\(more)"slug":"tec-mlb-\(kind)-2030-09-27-\(team)","question":"\(question)","title":"\(team)",
     "sportsMarketType":"futures","endDate":"2030-11-06T16:00:00Z","status":"MARKET_STATUS_OPEN","feeCoefficient":0.06,
     "bestBidQuote":{"value":"0.2"},"bestAskQuote":{"value":"0.25"},"marketSides":[{"long":true,"price":"0.9"}]}
    """
  }

  @Test(arguments: [false, true]) func polymarketUSsMarketsAreGroupedByTheirQuestion(isEvent: Bool) throws {
    let markets = jsonList([
      marketInUS("World Series Champion", "Owls"), marketInUS("National League Champion", "Owls", kind: "nlchamp"),
      marketInUS("World Series Champion", "Foxes", more: #""closed":true,"#),
      marketInUS("Mayor", "Ann", more: #""category":"politics","#),
    ])
    let saved = try SavedReplies(
      isEvent ? #"{"event":{"slug":"e","markets":\#(markets)}}"# : #"{"markets":\#(markets)}"#)
    #expect(saved.fixtures.map(\.title) == ["2030 World Series Winner", "National League Champion"])
    #expect(saved.fixtures.map(\.field?.winners) == [1, nil] && saved.fixtures.allSatisfy { $0.league == "MLB" })
    #expect(saved.quotes.map { $0.price(of: .no) } == [Price(1.25), nil, Price(1.25)])
    #expect(saved.quotes[0].price(of: .yes) == Price(4) && saved.quotes[0].fee == .perContract(0.06))
    #expect(saved.quotes[1].flags.contains(.suspended) && saved.leftOut.count == 1)
  }
}
