import Analysis
import OddsFormats
import OddsModel
import Platform
import Printouts
import Testing

struct FormatTests {
  private func reports(_ name: String, until: String? = nil) throws -> [MatchReport] {
    var options = ReadingOptions()
    options.until = until.flatMap { Instant(iso: $0) }
    return try read([fixtureBytes("formats/" + name)], options: options).board.reports
  }

  @Test(arguments: Paths.names(in: fixturesFolder + "/formats")) func anySplitOfTheInputGivesTheSameBoard(name: String)
    throws
  {
    let bytes = try fixtureBytes("formats/" + name)
    let whole = try read([bytes])
    #expect(whole.board.matchCount > 0)
    for piece in [1, 2, 7, 64] {
      let split = try read([bytes], piece: piece)
      #expect(split.board.reports == whole.board.reports)
      #expect(split.decoded.problems == whole.decoded.problems)
    }
  }

  @Test(arguments: Paths.names(in: fixturesFolder + "/formats")) func printedJSONReadsBackAsTheSameBoard(name: String)
    throws
  {
    let first = printed(try read([fixtureBytes("formats/" + name)]).board)
    #expect(String(decoding: printed(try read([first]).board), as: UTF8.self) == String(decoding: first, as: UTF8.self))
  }

  @Test func aMatchThatFinishedLiveReadsBackWithNoArbitrage() throws {
    let live = board([match(1, status: .finished), quote(1, "north", 2.2, 1.7), quote(1, "south", 1.8, 2.1)])
    let printed = JSONWriter.line { $0.write(live.reports[0], id: .number(1), boardTime: live.now) }
    #expect(try read([printed]).board.moneyline.arbitrages.isEmpty)
  }

  @Test func badLinesAreSkippedAndNumbered() throws {
    let decoded = try read([fixtureBytes("cases/bad-lines.jsonl")]).decoded
    #expect(decoded.problems.map { $0.prefix(12) } == (4...8).map { "file: line \($0)" })
    let deep = String(repeating: "[", count: 70) + String(repeating: "]", count: 70)
    let text =
      #"{"matchID":1,"teamA":"A","teamB":"B","startTime":0,"status":"abandoned","new":{}}"#
      + "\n{\"matchID\":1,\"x\":\(deep)}\n"
    #expect(try read(text: text).board.matchCount == 1)
    #expect(try read(text: text).decoded.problems == ["file: line 2: JSON nested more than 64 deep"])
  }

  @Test func aPlaceholderPriceWithdrawsTheBooksLastQuote() throws {
    let text = """
      {"matchID":1,"teamA":"A","teamB":"B","startTime":0,"bookmaker":"south","teamAOdds":2.2,"teamBOdds":1.7}
      {"matchID":1,"bookmaker":"south","teamAOdds":15,"teamBOdds":1.0}
      {"matchID":1,"bookmaker":"north","teamAOdds":15,"teamBOdds":1.01}
      """
    let (board, decoded, _) = try read(text: text)
    #expect(board.moneyline.summary.best == prices(15, nil, 1.01))
    #expect(decoded.skipped == 1)
  }

  @Test func feedTextStaysTextInCSVAndJSON() throws {
    let board = try read([fixtureBytes("cases/awkward-names.jsonl")]).board
    let csv = board.reports.map { CSVPrintout.row($0, id: $0.key.id) }
    #expect(csv[4].contains(#","'=HYPERLINK(""x"")",$(touch pwned),"#))
    #expect(try read(text: CSVPrintout.header + csv.joined()).board.reports[4].fixture.teamA == #"=HYPERLINK("x")"#)
    #expect(
      (JSONWriter.array(of: board.priced.slots().compactMap(board.outboundFixture)) + csv.joined().utf8).allSatisfy {
        $0 >= 32 || $0 == 10
      })
  }

  @Test(arguments: [
    ("", "it is empty"), ("Dear diary,\nnothing.\n", "its format is unknown; oddstop reads"),
    (#"{"oddstop":"recording","version":3}"#, "this recording is version 3"),
  ])
  func aFileWithNothingUsableSaysWhy(text: String, reason: String) {
    #expect(#expect(throws: Mistake.self) { try read(text: text) }?.description.hasPrefix(reason) == true)
  }

  @Test func theOddsAPIMatchesOutcomesByName() throws {
    let report = try reports("oddsapi.json")[0]
    #expect(report.fixture.title == "Bay Comets v Iron Foxes")
    #expect(
      report.markets.map(\.summary.best) == [
        prices(1 + 100 / 145, nil, 2.3), prices(1 + 100 / 110, nil, 1 + 100 / 110), overUnder(1 + 100 / 120, 2),
      ])
    #expect(report.markets.map(\.summary.line.value) == [0, -3.5, 221.5])
  }

  @Test func oneNegativePriceDoesNotMakeAReplyAmerican() throws {
    let text = String(decoding: try fixtureBytes("cases/reported/poll_1.json"), as: UTF8.self)
    let (board, decoded, _) = try read(
      text: text.replacing("2.28", with: "101").replacing("1.69", with: "1.01").replacing("1.68", with: "-5"))
    #expect(board.moneyline.summary.best == prices(101, nil, 1.01))
    #expect(decoded.skipped == 1)
  }

  @Test func aPollOfOtherBooksWithdrawsNothing() throws {
    let first = try fixtureBytes("cases/reported/poll_1.json")
    let other = String(decoding: first, as: UTF8.self).replacing("north", with: "east").replacing("south", with: "west")
    #expect(try read([first, Array(other.utf8)]).board.moneyline.lines[0].usableBooks == 4)
  }

  @Test func pollsFormAHistoryInAnyOrder() throws {
    let early = try fixtureBytes("formats/oddsapi.json")
    let late = Array(
      String(decoding: early, as: UTF8.self).replacing("T09:00", with: "T09:05").replacing(":130", with: ":140").utf8)
    let summary = try read([late, early]).board.moneyline.summary
    #expect(summary.best[.teamB] == Price(2.4))
    #expect(summary.opening?.prices[.teamB] == Price(2.3))
  }

  @Test func espnGivesCurrentAndOpeningPricesAndScores() throws {
    let reports = try reports("espn.json")
    #expect(reports.map(\.fixture.title) == ["Cape Orcas v Frost Ravens", "Polar Wolves v Birch Moose"])
    #expect(reports.map(\.fixture.score) == ["3-1", nil])
    #expect(
      reports[1].markets.map(\.summary.best) == [
        prices(1.8, nil, 2), prices(2.8, nil, 1 + 100 / 220), overUnder(1 + 100 / 110, nil),
      ])
    #expect(reports[1][.moneyline].summary.opening?.prices == prices(1 + 100 / 150, nil, 2.3))
  }

  @Test func polymarketTakesTheLowestAskWhereverItIsListed() throws {
    let reports = try reports("polymarket.jsonl")
    #expect(reports.map(\.fixture.title) == ["Bay Comets v Iron Foxes", "Harbour City v Northgate"])
    #expect(reports.map { $0[.moneyline].summary.best } == [prices(1.25, nil, 4), prices(2, 3.125, 4)])
    #expect(reports[0][.spread].summary.line.value == 2.5)
    #expect(reports[0][.moneyline].appraisals[0].fee.rate == 0.03)
  }

  @Test func aSimulatedGameStaysSimulatedBeforeItsResult() throws {
    var options = ReadingOptions()
    options.until = Instant(iso: "2030-05-04T12:00Z")
    let game = """
      {"matchID":1,"teamA":"Owls","teamB":"Foxes","startTime":"2030-05-04T19:00Z",\
      "status":"finished","score":"2-1","provenance":"simulated"}
      """
    let fixture = try #require(try read([Array(game.utf8)], options: options).board.reports.first).fixture
    #expect(fixture.status == .scheduled)
    #expect(fixture.provenance == .simulated)
  }

  @Test func betfairFollowsItsLaddersToTheResult() throws {
    let opening = try reports("betfair.jsonl", until: "2030-05-04T09:00:59Z")[0]
    #expect(opening.fixture.title == "Harbour City v Northgate")
    #expect(opening[.moneyline].summary.best == prices(2.2, 3.6, 3.5))
    #expect(opening[.moneyline].valuation.orderBook?.quote[.teamA].lay.price == Price(2.3))
    #expect(opening[.moneyline].valuation.orderBook?.quote[.teamB].back.size == 20)
    #expect(
      try reports("betfair.jsonl", until: "2030-05-04T09:01:00Z")[0][.moneyline].summary.best == prices(2.1, 3.6, 3.5))
    let (board, _, leftOut) = try read([fixtureBytes("formats/betfair.jsonl")])
    #expect(board.reports[0].fixture.winner == .teamB)
    #expect(board.moneyline.summary.exclusion == .suspended)
    #expect(
      leftOut == ["1 Betfair market that oddstop does not read (OVER_UNDER_25)"])
  }

  @Test func footballDataKeepsClosingAndEarlierPricesApart() throws {
    let (board, decoded, _) = try read([fixtureBytes("formats/football-data.csv")])
    let played = board.reports[0]
    let coming = board.reports[1]
    #expect(played.fixture.start.iso == "2030-05-04T14:00:00Z")
    #expect(coming.fixture.start.iso == "2030-12-04T15:00:00Z")
    #expect(played.fixture.score == "2-1")
    #expect(played[.moneyline].summary.best == prices(2.2, 3.4, 3.3))
    #expect(played[.moneyline].summary.opening?.prices == prices(2.6, 3.3, 2.8))
    #expect(played[.spread].summary.line.value == -0.75)
    #expect(played[.total].summary.best == overUnder(1.9, 1.95))
    #expect(coming[.moneyline].appraisals.map { $0.book.name } == ["bet365"])
    #expect(decoded.problems == ["file: line 3: \"VCD\" is \"c\", but must be odds above 1"])
  }

  @Test(arguments: [#""teamA":"Owls","teamB":"Foxes","startTime":"TBD""#, #""teamA":"Owls""#])
  func aRecordWhoseMatchCannotBeReadWithdrawsItsQuote(match: String) throws {
    let result = try read(
      text: """
        {"matchID":1,"teamA":"Owls","teamB":"Foxes","startTime":1900000000}
        {"matchID":1,"bookmaker":"north","teamAOdds":2.2,"teamBOdds":1.7}
        {"matchID":1,\(match),"bookmaker":"north","teamAOdds":1.7,"teamBOdds":2.2}
        {"matchID":1,"bookmaker":"south","teamAOdds":1.7,"teamBOdds":2.2}
        """)
    #expect(result.decoded.skipped == 1)
    #expect(result.board.moneyline.summary.best == prices(1.7, nil, 2.2))
  }

  @Test func textIdsAreToldApartHoweverAlike() throws {
    let ids = ["a", "a\\u0000", "aaaaaaaa", "aaaaaaaaa", "aaaaaaaabaaaaaaaa", "aaaaaaaacaaaaaaaa", "é"]
    let listings = ids.map { #"{"matchID":"\#($0)","teamA":"A","teamB":"B","startTime":1900000000}"# }
    let quotes = ids.enumerated().map { #"{"matchID":"\#($1)","teamAOdds":\#($0 + 2),"teamBOdds":1.1}"# }
    let board = try read(text: (listings + quotes + quotes).joined(separator: "\n")).board
    #expect(Set(board.reports.map { $0[.moneyline].summary.best[.teamA]?.decimal }) == [2, 3, 4, 5, 6, 7, 8])
  }

  @Test(arguments: ["2030-05-04T09:08:07Z", "2028-02-29T23:59:59.012Z"])
  func theUsualTimestampIsReadAsAnyOther(text: String) {
    #expect(Instant(iso: text)?.iso == text)
    #expect(Instant(iso: text) == Instant(iso: " " + text))
    for place in text.indices { #expect(Instant(iso: "\(text[..<place])x\(text[place...].dropFirst())") == nil) }
  }
}
