import OddsFormats
import Testing

/// Kalshi's futures, props, team totals and periods.
struct KalshiBetTests {
  private let game = "30MAY04OWLFOX"

  /// What is in `more` comes first, and so counts.
  private func market(_ code: String, _ words: String, yes: Double = 0.5, no: Double = 0.52, more: String = "")
    -> String
  {
    """
    {\(more)"ticker":"T-\(code)","yes_sub_title":"\(words)","status":"active","yes_ask_dollars":"\(yes)",
     "yes_ask_size_fp":"100.00","no_ask_dollars":"\(no)","yes_bid_size_fp":"10.00",
     "expected_expiration_time":"2030-07-01T14:00:00Z"}
    """
  }

  private func event(_ ticker: String, _ title: String = "Oakton vs Foxley", _ markets: [String], more: String = "")
    -> String
  {
    #"{\#(more)"event_ticker":"\#(ticker)","title":"\#(title)","markets":\#(jsonList(markets))}"#
  }

  private func reply(_ events: String...) -> String { #"{"events":\#(jsonList(events)),"cursor":""}"# }

  private func page(of ticker: String, _ markets: [String]) -> String {
    #"{"markets":\#(jsonList(markets.map { #"{"event_ticker":"\#(ticker)","# + $0.dropFirst() })),"cursor":""}"#
  }

  private var winner: String { event("KXNFLGAME-\(game)", "Oakton vs Foxley", [market("FOX", "Foxley")]) }
  private var title: String { event("KXNBA-30", "Champion", [market("OWL", "Oakton"), market("FOX", "Foxley")]) }

  @Test func aRunnerHasItsYesAndItsNoWithTheirSizesAndTheFee() throws {
    let markets = [
      market("OWL", "Oakton", yes: 0.4, no: 0.62), market("FOX", "Foxley", yes: 0.01, no: 1),
      market("ELK", "Elkton", yes: 0.001, more: #""status":"finalized","result":"no","#),
      market("GB", "Granite Bay", yes: 0.001, more: #""status":"closed","#),
      market("OWL2", "Oakton", more: #""status":"inactive","#),
    ]
    let saved = try SavedReplies(reply(event("KXNBA-30", "Pro Champion", markets)))
    let field = try #require(try saved.fixture.field)
    #expect(saved.fixtures.map { [$0.title, $0.league] } == [["2030 NBA Champion", "NBA"]])
    #expect((field.future, field.winners, field.isComplete) == ("nba-2030", 1, false))
    #expect(field.runners.map(\.status) == [.active, .active, .lost, .active])
    #expect(saved.quotes.map(\.bet) == [Bet(runner: "Foxley"), Bet(runner: "Oakton")])
    #expect(saved.quotes.map(\.prices) == [[.yes: Price(100)], [.yes: Price(2.5), .no: Price(1 / 0.62)]])
    #expect(saved.quotes[1].available(on: .yes) == Money(40, in: .dollars))
    #expect(saved.quotes[1].available(on: .no) == Money(6.2, in: .dollars))
    #expect(saved.quotes.allSatisfy { $0.fee == .perContract(0.07) })
  }

  @Test(arguments: [("true", 1), ("false", nil)] as [(String, Int?)])
  func anotherFutureOpensUnderItsOwnTitle(isExclusive: String, winners: Int?) throws {
    let more = #""mutually_exclusive":\#(isExclusive),"#
    let fixture = try SavedReplies(reply(event("KXNFLMVP-30", "MVP?", [market("A", "Ann Ray")], more: more))).fixture
    #expect((fixture.title, fixture.league, fixture.sport) == ("MVP", "NFL", "american football"))
    #expect((fixture.field?.future, fixture.field?.winners) == (nil, winners))
    #expect(fixture.start.iso == "2030-07-01T14:00:00Z" && fixture.field?.settles == fixture.start)
  }

  @Test func aMajorStartsOnItsThursdayHoweverLateKalshiExpectsToSettle() throws {
    let fixture = try SavedReplies(page(of: "KXPGATOUR-MAST30", [market("A", "Ann Ray")])).fixture
    #expect((fixture.field?.future, fixture.start.iso) == ("masters-2030", "2030-04-11T00:00:00Z"))
  }

  @Test func pagesOfMarketsMakeOneFieldAndALaterPollReplacesIt() throws {
    let ann = market("A", "Ann Ray", more: #""title":"Will Ann Ray finish top 5 in the River Open?","#)
    let pages = [[market("B", "Bo Lee")], [ann], [ann]].map { page(of: "KXPGATOP5-RIV30", $0) }
    let paged = try SavedReplies(pages[0], pages[1])
    #expect(try (paged.fixture.title, paged.fixture.field?.winners) == ("Finish top 5 in the River Open", nil))
    #expect(paged.quotes.map(\.bet.subject) == ["Ann Ray", "Bo Lee"])
    #expect(try SavedReplies(pages[0], pages[1], pages[2]).quotes.map(\.bet.subject) == ["Ann Ray"])
  }

  @Test func aFieldThatIsRefusedCostsNoOther() throws {
    let crowd = (0...Limits.runners).map { market("R\($0)", "Runner \($0)") }
    let twins = [market("A", "Ann Ray"), market("B", "Ann Ray")]
    let saved = try SavedReplies(reply(event("KXBIG-30", "Big", crowd), event("KXTWO-30", "Two", twins), title))
    #expect(try saved.fixture.title == "2030 NBA Champion")
    #expect(
      saved.problems == [
        #""KXBIG-30": it has 257 runners, and a field may have at most 256"#,
        #""KXTWO-30": two runners are named "Ann Ray""#,
      ])
  }

  @Test func besideAGameAFutureIsReadOnlyWhenAskedFor() throws {
    for files in [[reply(title, winner)], [reply(title), reply(winner)]] {
      let saved = try SavedReplies(files: files.map { Array($0.utf8) })
      #expect(saved.fixtures.map(\.title) == ["Foxley v Oakton"] && saved.quotes.count == 1)
      #expect(saved.leftOut == ["1 future that --futures would show (2030 NBA Champion)"])
    }
    var options = ReadingOptions()
    options.wantsFutures = true
    let both = try read(text: reply(title, winner), options: options)
    #expect(both.board.matchCount == 2 && both.leftOut.isEmpty)
  }

  @Test func yesIsOverAndOneTouchdownIsTheAnytimeScorer() throws {
    let markets = [
      market("A-1", "Ann Ray: 1+", more: #""floor_strike":0.5,"#), market("A-2", "Ann Ray: 2+", yes: 0.2, no: 0.81),
      market("A-3", "Ann Ray: 3+", more: #""floor_strike":3.5,"#),
    ]
    let saved = try SavedReplies(
      reply(
        winner, event("KXNFLTD-\(game)", "Oakton vs Foxley: Touchdowns", markets),
        event("KXNFLFIRSTTD-\(game)", "Oakton vs Foxley: First Touchdown", [market("NONE", "No Touchdown")])))
    #expect(saved.fixtures.count == 1 && saved.problems == [#""T-A-3": its line contradicts its own words"#])
    #expect(
      saved.quotes.map(\.bet) == [
        Bet(.moneyline), Bet(.yesNo, subject: "Ann Ray", stat: "anytime td"),
        Bet(.total, subject: "Ann Ray", stat: "tds"), Bet(.yesNo, subject: "No Touchdown", stat: "first td"),
      ])
    #expect(saved.quotes[2].line.value == 1.5 && saved.quotes[2].prices == [.over: Price(5), .under: Price(1 / 0.81)])
  }

  @Test(arguments: [false, true]) func aPeriodsWinnerIsThreeWayAndNoIsNotTheOpponent(hasTie: Bool) throws {
    let sides = [market("OWL", "Oakton wins 1H", yes: 0.4, no: 0.45), market("FOX", "Foxley wins 1H", no: 0.3)]
    let half = event("KXNFL1H-\(game)", "Oakton vs Foxley: 1st Half", sides + (hasTie ? [market("TIE", "Tie 1H")] : []))
    let saved = try SavedReplies(reply(winner, half))
    #expect(saved.fixtures.map(\.hasDraw) == [false])
    #expect(saved.quotes[1].bet == Bet(.moneyline, period: Period("1H"), hasDraw: true))
    #expect(saved.quotes[1].prices == costing(0.5, hasTie ? 0.5 : nil, 0.4))
  }

  @Test func aPeriodThatIsSettledDoesNotEndItsGame() throws {
    let won = market("FOX", "Foxley", more: #""status":"finalized","result":"yes","#)
    #expect(try SavedReplies(reply(event("KXEPL1H-\(game)", "Oakton vs Foxley", [won]))).fixture.status == .scheduled)
  }

  @Test func aTeamKeepsTheNameThatItsGameHas() throws {
    let title = "OWL Owls vs FOX Foxes: Team Total"
    let total = event("KXNFLTEAMTOTAL-\(game)", title, [market("OWL21", "OWL Owls over 20.5 points scored")])
    let spread = event("KXNFL1QSPREAD-\(game)", title, [market("OWL4", "OWL Owls wins 1Q by over 3.5 points")])
    for saved in [try SavedReplies(reply(total, spread, winner)), try SavedReplies(reply(winner, spread, total))] {
      #expect(try saved.fixture.title == "Foxley v Oakton")
      #expect(
        saved.quotes.dropFirst().map { "\($0.bet.title) \($0.line.value)" } == [
          "1st quarter spread 3.5", "Oakton team total 20.5",
        ])
    }
  }

  @Test func aPlayerWhomALaterReplyLacksHasGone() throws {
    let polls = [[market("A", "Ann Ray: 5+"), market("B", "Bo Lee: 5+")], [market("B", "Bo Lee: 6+")]]
      .map { reply(event("KXMLBKS-\(game)", "Oakton vs Foxley: Strikeouts", $0)) }
    let quotes = try SavedReplies(polls[0], polls[1]).quotes
    #expect(quotes.map { "\($0.bet.title) \($0.line.value)" } == ["Bo Lee pitcher strikeouts 5.5"])
  }

  @Test func twoPlayersOfOneNameAreLeftOut() throws {
    let markets = [1, 2].map { market("A\($0)", "Ann Ray: \($0)+", more: #""custom_strike":{"a_player":"\#($0)"},"#) }
    let saved = try SavedReplies(reply(event("KXMLBTB-\(game)", "Oakton vs Foxley: Total Bases", markets)))
    #expect(saved.quotes.isEmpty && saved.problems.first == #""T-A1": two players of its game are named "Ann Ray""#)
  }

  @Test func aListOfMarketsNamesItsGameInTheRules() throws {
    let rules = #""rules_primary":"If a run is scored in the 1st inning of the Oakton vs Port M professional game","#
    let saved = try SavedReplies(page(of: "KXMLBRFI-\(game)", [market("Y", "Yes", more: rules)]))
    #expect(try saved.fixture.title == "Port M v Oakton")
    #expect(saved.quotes.map(\.bet) == [Bet(.yesNo, stat: "run in 1st inning")])
  }
}
