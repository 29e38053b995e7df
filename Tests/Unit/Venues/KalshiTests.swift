import OddsModel
import Testing

struct KalshiTests {
  private let game = "30MAY041910OWLFOX"

  /// What is in `more` comes first, and so counts.
  private func market(_ code: String, _ name: String, yes: Double = 0.5, no: Double = 0.52, more: String = "") -> String
  {
    """
    {\(more)"ticker":"T-\(code)","yes_sub_title":"\(name)","status":"active","yes_ask_dollars":"\(yes)",
     "yes_ask_size_fp":"100.00","no_ask_dollars":"\(no)","yes_bid_size_fp":"10.00"}
    """
  }

  private func reply(
    _ ticker: String, _ title: String = "Oakton vs Foxley", _ markets: [String], more: String = "",
    milestone: String = ""
  ) -> String {
    """
    {"events":[{\(more)"event_ticker":"\(ticker)","title":"\(title)","markets":\(jsonList(markets))}],
     "milestones":[\(milestone)],"cursor":""}
    """
  }

  private func winner(_ markets: String..., more: String = "", milestone: String = "") -> String {
    reply("KXMLBGAME-\(game)", "Oakton vs Foxley", markets, more: more, milestone: milestone)
  }

  private var spread: String {
    reply(
      "KXMLBSPREAD-\(game)", "Oakton vs Foxley: Spread",
      [
        market("FOX4", "Foxley wins by over 3.5 runs", yes: 0.2, no: 0.81, more: #""floor_strike":3.5,"#),
        market("OWL2", "Oakton wins by over 1.5 runs", yes: 0.4, no: 0.61, more: #""floor_strike":1.5,"#),
      ])
  }

  private var total: String {
    reply(
      "KXMLBTOTAL-\(game)", "Oakton vs Foxley: Total Runs",
      [
        market("8", "Over", yes: 0.98, no: 0.98, more: #""floor_strike":7.5,"#),
        market("9", "Over", yes: 0.45, no: 0.57, more: #""floor_strike":8.5,"#),
        market("10", "Over", yes: 0.3, no: 0.72, more: #""floor_strike":10,"#),
      ])
  }

  @Test(arguments: [false, true]) func aSideCostsTheLessOfItsYesAndTheOpponentsNo(isReversed: Bool) throws {
    let markets = [market("FOX", "Foxley", yes: 0.6, no: 0.43), market("OWL", "Oakton", yes: 0.42, no: 0.59)]
    let saved = try SavedReplies(
      reply("KXMLBGAME-\(game)", "Oakton vs Foxley", isReversed ? markets.reversed() : markets))
    let quote = try saved.main(.moneyline)
    #expect(try saved.fixture.title == "Foxley v Oakton")
    #expect(quote.prices == costing(0.59, nil, 0.42))
    #expect(quote.available(on: .teamA) == Money(5.9, in: .dollars))
    #expect(quote.available(on: .teamB) == Money(42, in: .dollars))
    #expect(quote.fee == .perContract(0.07))
    #expect(quote.flags.contains(.polled))
  }

  @Test func inSoccerTheHomeSideIsFirstAndNoIsNotTheOpponent() throws {
    let markets = [market("OWL", "Oakton", yes: 0.5, no: 0.51), market("FOX", "Foxley", yes: 0.6, no: 0.41)]
    let withoutTie = try SavedReplies(reply("KXEPLGAME-30MAY04OWLFOX", "Oakton vs Foxley", markets))
    #expect(try withoutTie.fixture.teamA == "Oakton")
    #expect(try withoutTie.main(.moneyline).prices == costing(0.5, nil, 0.6))
    #expect(try withoutTie.main(.moneyline).bet.hasDraw)
    let withTie = reply("KXELSEGAME-30MAY04OWLFOX", "Oakton vs Foxley", markets + [market("TIE", "Tie", yes: 0.25)])
    #expect(try SavedReplies(withTie).main(.moneyline).prices == costing(0.5, 0.25, 0.6))
  }

  @Test func anAskOfOneOrAMarketThatIsNotActiveIsNoPrice() throws {
    let closed = market("OWL", "Oakton", more: #""status":"inactive","#)
    let saved = try SavedReplies(winner(market("FOX", "Foxley", yes: 1, no: 0.02), closed))
    #expect(try saved.main(.moneyline).prices == costing(nil, nil, 0.02))
    #expect(try SavedReplies(winner(closed)).main(.moneyline).flags.contains(.suspended))
  }

  @Test func laddersTakeTheirLinesFromTheStrikeAndTheTightEvenRungIsMain() throws {
    let saved = try SavedReplies(spread, total)
    #expect(saved.lines(.spread) == [1.5, -3.5])
    #expect(try saved.main(.spread).prices == costing(0.61, nil, 0.4))
    #expect(saved.lines(.total) == [8.5, 10.5, 7.5])
    #expect(saved.quotes.filter(\.isMain).count == 2)
  }

  @Test func repliesMakeOneGameAloneAndInAnyOrder() throws {
    let winner = winner(market("FOX", "Foxley"))
    let expected = try SavedReplies(winner, spread, total)
    #expect(try (expected.fixture.sport, expected.fixture.league) == ("baseball", "MLB"))
    for saved in try [SavedReplies(total, spread, winner), SavedReplies(spread, winner, total)] {
      #expect(saved.fixtures == expected.fixtures)
      #expect(saved.quotes == expected.quotes)
    }
    #expect(try SavedReplies(total).fixtures == expected.fixtures)
    #expect(try SavedReplies(spread).fixtures == expected.fixtures)
  }

  @Test func aLaterReplyReplacesPricesAndNeverImprovesThem() throws {
    let saved = try SavedReplies(winner(market("FOX", "Foxley", yes: 0.3, no: 0.71)), winner(market("FOX", "Foxley")))
    #expect(try saved.main(.moneyline).prices == costing(0.5, nil, 0.52))
  }

  @Test func aMilestoneGivesTheStartTheHomeSideAndTheStatus() throws {
    let milestone = """
      {"start_date":"2030-05-04T23:40:00Z","related_event_tickers":["KXMLBGAME-\(game)"],
       "details":{"home_team_id":"o","away_team_id":"f","status":"postponed"}}
      """
    let oakton = market("OWL", "Oakton", yes: 0.3, no: 0.71, more: #""custom_strike":{"baseball_team":"o"},"#)
    let saved = try SavedReplies(spread, winner(oakton, milestone: milestone))
    #expect(try saved.fixture.title == "Oakton v Foxley")
    #expect(try saved.fixture.start.iso == "2030-05-04T23:40:00Z")
    #expect(try saved.fixture.stoppage == .postponed)
    #expect(try saved.main(.moneyline).prices == costing(0.3, nil, 0.71))
    #expect(saved.lines(.spread) == [-1.5, 3.5])
    #expect(try saved.main(.spread)[.teamA].back.size == 40)
  }

  @Test(arguments: [
    ("30MAY04", "02:30", "23:30", true), ("30MAY041910", "02:30", "23:10", false),
    ("30MAY041310", "02:30", "23:30", true),
  ])
  func withoutAMilestoneTheStartIsTheTickersOrAGuess(date: String, end: String, start: String, isGuessed: Bool) throws {
    let timed = market("FOX", "Foxley", more: #""occurrence_datetime":"2030-05-05T\#(end):00Z","#)
    let fixture = try SavedReplies(reply("KXMLBGAME-\(date)OWLFOX", "Oakton vs Foxley", [timed])).fixture
    #expect((fixture.start.iso, fixture.isStartGuessed) == ("2030-05-04T\(start):00Z", isGuessed))
  }

  @Test func aMilestonesStartIsNoGuess() throws {
    let ticker = "KXNBAGAME-30MAY04OWLFOX"
    let milestone = #"{"start_date":"2030-05-04T23:40:00Z","related_event_tickers":["\#(ticker)"]}"#
    #expect(try SavedReplies(reply(ticker, "Oakton vs Foxley", [])).fixture.isStartGuessed)
    #expect(try !SavedReplies(reply(ticker, "Oakton vs Foxley", [], milestone: milestone)).fixture.isStartGuessed)
  }

  @Test(arguments: [
    ("30MAR091910", "2030-03-10T00:10:00Z"), ("30MAR101910", "2030-03-10T23:10:00Z"),
    ("30NOV021910", "2030-11-02T23:10:00Z"), ("30NOV031910", "2030-11-04T00:10:00Z"),
    ("30JAN09", "2030-01-09T17:00:00Z"),
  ])
  func aTickerHasNewYorksTime(date: String, start: String) throws {
    let fixture = try SavedReplies(reply("KXMLBGAME-\(date)OWLFOX", "Oakton at Foxley", [])).fixture
    #expect(fixture.start.iso == start)
    #expect(fixture.isDateOnly == (date.count == 7))
  }

  @Test func aDoubleheaderIsTwoGames() throws {
    let games = (1...2).map { number in
      reply("KXMLBGAME-30MAY04OWLFOXG\(number)", "Oakton vs Foxley (Game \(number))", [market("FOX", "Foxley")])
    }
    #expect(try SavedReplies(games[0], games[1]).fixtures.map(\.title) == ["Foxley v Oakton", "Foxley v Oakton"])
  }

  @Test func tennisPlayersHaveTheirFullNames() throws {
    let markets = [market("LEE", "Bea Lee"), market("RAY", "Ann Ray")]
    let saved = try SavedReplies(reply("KXWTAMATCH-30MAY04RAYLEE", "Ray vs Lee", markets))
    #expect(try saved.fixture.title == "Ann Ray v Bea Lee")
  }

  @Test func anEventsOwnFeeCounts() throws {
    let saved = try SavedReplies(winner(market("FOX", "Foxley"), more: #""fee_multiplier_override":2,"#))
    #expect(try saved.main(.moneyline).fee == .perContract(0.14))
  }

  @Test func aMarketOfNeitherSideIsSkipped() throws {
    let saved = try SavedReplies(winner(market("ELK", "Elkton")))
    #expect(saved.quotes.isEmpty)
    #expect(saved.problems == [#""T-ELK": it names neither side"#])
  }

  @Test(arguments: [
    "KXMLBWINS-30FOX", "KXNBA2HSPREAD-30MAY04OWLFOX", "KXELSETEAMTOTAL-30MAY04OWLFOX", "KXNFLRECPROT-30MAY04OWLFOX",
    "KXNFLRECLADDER-30MAY04OWLFOX", "KXNFLRECYDSESCALATOR-30MAY04OWLFOX",
  ])
  func aSeriesThatIsNotKnownIsCountedAndNamed(ticker: String) throws {
    let markets = [market("FOX", "Foxley", more: #""floor_strike":1.5,"#)]
    let saved = try SavedReplies(reply(ticker, "Oakton vs Foxley: Team Total", markets))
    let series = ticker.prefix { $0 != "-" }
    #expect(saved.fixtures.isEmpty && saved.problems.isEmpty)
    #expect(saved.leftOut == ["1 market of a kind that oddstop does not read (\(series))"])
  }

  @Test(arguments: [("EPL", nil, "Oakton"), ("NHL", "regulation", "Foxley")] as [(String, String?, String)])
  func regulationTimeIsNoPartOfANameAndOnlyInSoccerTheFullGame(league: String, period: String?, home: String) throws {
    let markets = [("OWL", "Oakton"), ("FOX", "Foxley"), ("TIE", "Tie")].map { market($0, "Reg Time: \($1)", yes: 0.6) }
    let saved = try SavedReplies(reply("KX\(league)GAME-30MAY04OWLFOX", "Oakton vs Foxley", markets))
    #expect(try (saved.fixture.teamA, saved.fixture.hasDraw) == (home, period == nil))
    #expect(saved.quotes.map(\.bet) == [Bet(.moneyline, period: Period(period), hasDraw: true)])
    #expect(saved.quotes.map(\.prices) == [costing(0.6, 0.6, 0.6)])
  }

  @Test(arguments: ["Over 7.5 runs scored", "Under 8.5 runs scored"])
  func aStrikeAgainstItsOwnWordsIsSkipped(words: String) throws {
    let saved = try SavedReplies(
      reply("KXMLBTOTAL-\(game)", "Oakton vs Foxley: Total", [market("9", words, more: #""floor_strike":8.5,"#)]))
    #expect(saved.quotes.isEmpty && saved.problems.count == 1)
  }

  @Test func eventsWithoutMarketsLeaveThePricesOfAnotherReply() throws {
    #expect(try SavedReplies(winner(market("FOX", "Foxley")), winner()).quotes.count == 1)
  }

  @Test(arguments: [("yes", nil), ("scalar", "scalar")] as [(String, String?)])
  func aResultThatIsNeitherYesNorNoIsADoubt(result: String, ending: String?) throws {
    let settled = market("FOX", "Foxley", more: #""status":"finalized","result":"\#(result)","#)
    #expect(try SavedReplies(winner(settled)).fixture.ending == ending)
  }
}
