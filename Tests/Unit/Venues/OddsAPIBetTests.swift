import OddsModel
import Testing

/// The Odds API's futures and yes/no bets.
struct OddsAPIBetTests {
  private func market(_ key: String, _ prices: KeyValuePairs<String, Double>) -> String {
    #"{"key":"\#(key)","outcomes":\#(jsonList(prices.map { #"{"name":"\#($0)","price":\#($1)}"# }))}"#
  }

  private func book(_ key: String, _ markets: String..., minute: Int = 10) -> String {
    #"{"key":"\#(key)","last_update":"2029-01-01T12:\#(minute):00Z","markets":\#(jsonList(markets))}"#
  }

  private func future(_ books: String..., key: String = "golf_us_open_winner", at time: String = "2030-06-13") -> String
  {
    """
    [{"id":"f","has_outrights":true,"sport_key":"\(key)","sport_title":"Some Winner","home_team":null,
      "commence_time":"\(time)T12:00:00Z","bookmakers":\(jsonList(books))}]
    """
  }

  private func game(_ books: String..., sport: String = "soccer_epl") -> String {
    """
    [{"id":"g","sport_key":"\(sport)","home_team":"Owls","away_team":"Foxes","commence_time":"2030-05-04T19:00:00Z",
      "bookmakers":\(jsonList(books))}]
    """
  }

  @Test func aBookHasOnlyYesAndAnExchangeItsLay() throws {
    let saved = try SavedReplies(
      future(
        book("north", market("outrights", ["Ann Ray": 5, "Bo Lee": 151, "Cy Fox": 501])),
        book(
          "betfair", market("outrights_lay", ["ANN RAY": 5.6, "Di Elk": 900]), market("outrights", ["Ann Ray": 5.4]))
      ))
    #expect(try saved.fixture.field?.runners.map(\.name) == ["Ann Ray", "Bo Lee", "Cy Fox", "Di Elk"])
    #expect(saved.quotes.map { $0.price(of: .yes)?.decimal } == [5, 151, 501, 5.4, nil])
    #expect(saved.quotes.map { $0[.yes].lay.price?.decimal } == [nil, nil, nil, 5.6, 900])
    #expect(saved.quotes.allSatisfy { $0.price(of: .no) == nil })
  }

  @Test func aFieldWithNoPriceUnder100IsInAmericanOdds() throws {
    let saved = try SavedReplies(future(book("north", market("outrights", ["Ann Ray": 400, "Bo Lee": 15000]))))
    #expect(saved.quotes.map { $0.price(of: .yes)?.decimal } == [5, 151])
  }

  @Test(
    arguments: [
      ("basketball_nba_championship_winner", "2029-10-20", "nba-2030", "2030-06-22"),
      ("basketball_nba_championship_winner", "2030-06-04", "nba-2030", "2030-06-04"),
      ("baseball_mlb_world_series_winner", "2030-03-28", "mlb-2030", "2030-11-02"),
      ("soccer_fifa_world_cup_winner", "2030-12-18", "worldcup-2030", "2030-12-18"),
      ("golf_us_open_winner", "2030-06-13", "usopen-2030", "2030-06-13"),
      ("river_cup_winner", "2030-06-13", nil, "2030-06-13"),
    ] as [(String, String, String?, String)])
  func theSeasonIsTheYearOfSettling(key: String, commences: String, name: String?, start: String) throws {
    let fixture = try SavedReplies(future(book("north", market("outrights", ["Owls": 5])), key: key, at: commences))
      .fixture
    #expect(fixture.field?.future == name && fixture.start.iso.hasPrefix(start))
  }

  @Test func aTeamThatBooksSpellInTwoWaysIsOneRunner() throws {
    let books = [("north", "LA Clippers"), ("south", "Los Angeles Clippers")].map {
      book($0, market("outrights", [$1: 9]))
    }
    let saved = try SavedReplies(future(books.joined(separator: ","), key: "basketball_nba_championship_winner"))
    #expect(try saved.fixture.field?.runners.count == 1)
    #expect(saved.quotes.count == 2)
  }

  @Test func aLaterPollWithdrawsTheRunnerThatItLacksButNotAnotherRegions() throws {
    let first = future(book("north", market("outrights", ["Ann Ray": 5, "Bo Lee": 9])))
    let later = market("outrights", ["Ann Ray": 4])
    let same = try SavedReplies(first, future(book("north", later, minute: 20)))
    #expect(same.quotes.filter(\.isWithdrawal).map(\.bet.subject) == ["Bo Lee"])
    #expect(same.fixtures.last?.field?.runners.map(\.name) == ["Ann Ray"])
    let other = try SavedReplies(first, future(book("south", later, minute: 20)))
    #expect(other.quotes.filter(\.isWithdrawal).isEmpty)
    #expect(other.fixtures.last?.field?.runners.map(\.name) == ["Ann Ray", "Bo Lee"])
  }

  @Test func aRunnerWithTwoPricesIsLeftOutAtThatBook() throws {
    let saved = try SavedReplies(future(book("north", market("outrights", ["Ann Ray": 5, "Ann Ray": 9, "Bo Lee": 3]))))
    #expect(saved.quotes.map(\.bet.subject) == ["Bo Lee"])
    #expect(saved.problems == [#"north: the runner "Ann Ray" comes twice"#])
  }

  @Test func aFutureThatIsLeftOutDoesNotAgeTheGames() throws {
    let games = game(book("north", market("h2h", ["Owls": 2, "Foxes": 4, "Draw": 3])))
    let futures = future(book("north", market("outrights", ["Ann Ray": 5]), minute: 59))
    func events(_ files: String...) throws -> [Event] {
      try read(files.map { Array($0.utf8) }).decoded.events.filter { $0 != .begin(.message) && $0 != .endOfMessage }
    }
    #expect(try events(games, futures) == events(games))
    #expect(try events(games.dropLast() + "," + futures.dropFirst()) == events(games))
  }

  @Test func drawNoBetIsAnAlternateSpreadAtZeroInSoccerAlone() throws {
    let quotes = book("north", market("draw_no_bet", ["Owls": 1.5, "Foxes": 2.6]))
    let quote = try #require(try SavedReplies(game(quotes)).quotes.first)
    #expect(quote.market == MarketKey(Bet(.spread)) && quote.isAlternate && quote.prices == prices(1.5, nil, 2.6))
    #expect(try SavedReplies(game(quotes, sport: "icehockey_nhl")).leftOut.first?.hasSuffix("(draw_no_bet)") == true)
  }

  @Test(arguments: [
    ("player_anytime_td", "anytime td"), ("player_1st_td", "first td"), ("player_goal_scorer_anytime", "anytime goal"),
    ("player_first_goal_scorer", "first goal"),
  ])
  func eachScorerIsAYesNoBet(key: String, stat: String) throws {
    let scorers = """
      {"key":"\(key)","outcomes":[{"name":"Yes","description":"Ann Ray","price":3},
        {"name":"No","description":"Ann Ray","price":1.3},{"name":"Yes","description":"No Scorer","price":101}]}
      """
    let saved = try SavedReplies(game(book("north", market("btts", ["Yes": 1.7, "No": 2.1]), scorers)))
    #expect(
      saved.quotes.map(\.bet) == [Bet(.yesNo, stat: "both teams to score")]
        + ["Ann Ray", "No Scorer"].map { Bet(.yesNo, subject: $0, stat: stat) })
    #expect(saved.quotes.map { $0.prices.values.map(\.decimal) } == [[1.7, 2.1], [3, 1.3], [101]])
  }
}
