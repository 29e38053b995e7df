import Analysis
import OddsModel
import Testing

/// Saved replies of ESPN and Polymarket.
struct ProviderReplyTests {
  private func reported(_ name: String) throws -> [MatchReport] {
    try read([fixtureBytes("cases/reported/" + name)]).board.reports
  }

  private func market(_ type: String, _ first: String, _ second: String, _ more: String = "") -> String {
    #"{"sportsMarketType":"\#(type)","outcomes":["\#(first)","\#(second)"],"bestBid":0.2,"bestAsk":0.25\#(more)}"#
  }

  private func event(_ slug: String, _ title: String, _ markets: [String], _ more: String = "") -> String {
    let start = #""startTime":"2030-05-04T19:00:00Z""#
    return #"{"id":"\#(slug)","slug":"\#(slug)","title":"\#(title)",\#(start),"#
      + #""markets":[\#(markets.joined(separator: ","))]\#(more)}"#
  }

  @Test func espnsSummaryOfAGameGivesItsPrices() throws {
    let reports = try reported("espn_game_summary.json")
    #expect(reports.map(\.fixture.title) == ["Alder Owls v Birch Foxes"])
    #expect(reports.first?[.moneyline].summary.best == prices(1 + 100 / 130, nil, 2.1))
  }

  @Test func espnNamesThePairsOfADoublesMatch() throws {
    #expect(
      try reported("espn_tennis_doubles.json").map(\.fixture.teamB) == ["Player Two", "Player Three / Player Four"])
  }

  @Test(
    arguments: [
      ("nba", "Owls", "basketball"), ("cfb", "Owls", "american football"), ("nhl", "Owls", "ice hockey"),
      ("epl", "Foxes", "soccer"), ("atp", "Foxes", "tennis"), ("xyz", "Foxes", nil),
    ] as [(String, String, String?)])
  func polymarketsLeagueTellsTheSportAndTheHomeSide(league: String, home: String, sport: String?) throws {
    let text = event("\(league)-fox-owl", "Foxes vs. Owls", [market("moneyline", "Foxes", "Owls")])
    let report = try #require(read(text: text).board.reports.first)
    #expect(report.fixture.teamA == home)
    #expect(report.fixture.sport == sport)
    #expect(report[.moneyline].summary.best[home == "Foxes" ? .teamA : .teamB] == Price(4))
  }

  @Test(arguments: ["Foxes", "Owls"]) func polymarketsCollegesGoByTheirSchools(awayNickname: String) throws {
    let teams =
      #","teams":[{"name":"Foxes","alias":"Birch","ordering":"home"},"#
      + #"{"name":"\#(awayNickname)","alias":"Alder State","ordering":"away"}],"seriesSlug":"cfb-2030""#
    let text = event("cfb-bir-ald", "Birch vs. Alder State", [market("moneyline", "Birch", "Alder State")], teams)
    let report = try #require(read(text: text).board.reports.first)
    #expect(report.fixture.title == "Birch v Alder State")
    #expect(report[.moneyline].summary.best == prices(4, nil, 1.25))
    #expect(!report.fixture.canEndLevel(in: Bet(.moneyline)))
  }

  @Test(arguments: [false, true]) func polymarketsSiblingEventAddsToItsGame(isSiblingFirst: Bool) throws {
    let winners = ["Owls", "Draw", "Foxes"].map { market("moneyline", "Yes", "No", #","groupItemTitle":"\#($0)""#) }
    let lines = [
      market("spreads", "Foxes", "Owls", #","line":-1.5"#), market("totals", "Over", "Under", #","line":2.5"#),
    ]
    let events = [
      event("epl-owl-fox", "Owls vs. Foxes", winners),
      event("epl-owl-fox-more-markets", "Owls vs. Foxes - More Markets", lines),
    ]
    let (board, _, leftOut) = try read(text: (isSiblingFirst ? events.reversed() : events).joined(separator: "\n"))
    #expect(board.reports.count == 1)
    let report = try #require(board.reports.first)
    #expect(report.markets.map(\.summary.line.value) == [0, 1.5, 2.5])
    #expect(report[.spread].summary.best == prices(1.25, nil, 4))
    #expect(leftOut.isEmpty)
  }

  @Test(arguments: [("", true), (#""event_type":"book","#, false)])
  func polymarketsSavedBooksArePollsUnlessItsSocketSentThem(kind: String, isPolled: Bool) throws {
    let winner = market("moneyline", "Foxes", "Owls", #","clobTokenIds":["a","b"]"#)
    let books = ["a", "b"].map { #"{\#(kind)"asset_id":"\#($0)","asks":[{"price":"0.5","size":"90"}]}"# }
    let text = ([event("a", "Foxes vs. Owls", [winner], #","live":true"#)] + books).joined(separator: "\n")
    #expect(try read(text: text).board.moneyline.appraisals.map(\.doubt) == [isPolled ? .polled : nil])
  }
}
