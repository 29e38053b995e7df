import OddsBoard
import OddsFormats
import OddsModel
import Pricing
import Testing

/// Inputs that once gave a false signal or a wrong figure.
struct ReportedCaseTests {
  private func board(_ names: String, rules: PricingRules = PricingRules()) throws -> Board {
    try read(names.split(separator: " ").map { try fixtureBytes("cases/reported/\($0)") }, rules: rules).board
  }

  @Test(
    arguments: [
      ("pregame_quote_in_play.json", [1.91, 0, 1.92], "stale: from before the start or last score"),
      ("lagging_book_in_play.json", [1.56, 0, 2.5], "stale: 2 minutes behind the others in play"),
      ("longshot_edge.json", [1.002, 0, 81], nil),
      ("football_without_draw.json", [2.6, 0, 3], "it lacks an outcome that the match has"),
      ("poll_1.json poll_2_sides_flipped.json", [1.68, 0, 2.3], nil),
      ("poll_1.json poll_2_book_gone.json", [1.8, 0, 2.05], nil),
      ("poll_1.json poll_2_new_id.json", [0, 0, 0], "betting is suspended"),
      ("espn_not_bookmakers.json", [1 + 100 / 130, 0, 2.1], "a forecast, an average or a pick'em app, not a book"),
      ("swapped_sides_two_books.json", [2.7, 0, 2.7], "the books are over 20 points apart"),
      ("null_draw.jsonl", [2.65, 3.3, 2.9], "it lacks an outcome that the match has"),
      ("same_id_a.jsonl same_id_b.jsonl", [2.2, 0, 1.7], nil),
      ("sides_corrected.jsonl", [2.2, 0, 1.7], nil),
      ("before_the_goal.jsonl", [1.5, 0, 2.6], "stale: from before the start or last score"),
      ("unreadable_price.jsonl", [1.5, 0, 2.6], nil),
      ("seq_restarts.jsonl", [1.5, 0, 2.6], "its book's quotes are coming out of order"),
      ("seq_after_withdrawal.jsonl", [1.5, 0, 2.6], nil),
      ("older_time.jsonl", [1.5, 0, 2.6], nil),
      ("match_suspended.jsonl", [0, 0, 0], "betting is suspended"),
      ("cancelled.jsonl", [0, 0, 0], "the match is cancelled"),
      ("commission_in_percent.jsonl", [2.04, 0, 2], nil),
      ("one_book_two_spellings.jsonl", [1.5, 0, 2.6], nil),
      ("stale_vetoes_fresh.jsonl", [1.9, 0, 1.9], "stale: not confirmed within --stale-after"),
      ("suspensions_veto_fresh.jsonl", [2.5, 3.3, 2.9], "betting is suspended"),
      ("betfair_away_at_home.jsonl", [1.42, 0, 3.3], nil),
      ("polymarket_away_first.json", [1 / 0.71, 0, 1 / 0.3], nil),
      ("polymarket_postponed.json", [0, 0, 0], "the match is postponed"),
    ] as [(String, [Double], String?)])
  func itGivesTheRightPricesAndNoSignalAlsoWhenReadBack(names: String, best: [Double], reason: String?) throws {
    let first = try board(names)
    for board in [first, try read([printed(first)]).board] {
      #expect(board.moneyline.summary.best == prices(best[0], best[1], best[2]))
      #expect(board.moneyline.appraisals.compactMap(\.reason).first == reason)
      #expect(board.reports.flatMap(\.arbitrages).isEmpty)
      // The fee of that case leaves its books a true difference of opinion.
      #expect(board.moneyline.summary.value == nil || names == "commission_in_percent.jsonl")
    }
  }

  @Test(arguments: [("betfair_away_at_home.jsonl", "Alder Owls"), ("polymarket_away_first.json", "Owls")])
  func theHomeSideComesFirst(name: String, home: String) throws {
    #expect(try board(name).reports[0].fixture.teamA == home)
  }

  @Test func exchangedSidesAreNoMove() throws {
    #expect(try board("poll_1.json poll_2_sides_flipped.json").moneyline.summary.move?.magnitude ?? 1 < 0.005)
  }

  @Test func copiesOfABookChangeNoEdge() throws {
    let lines = try board("sister_books.json").reports.map { $0[.moneyline].lines[0] }
    let edges = lines.map(\.edge)
    let books = lines.map { $0.edge.map($0.quote)?.book }
    #expect(edges.map { $0?.size } == [edges[0]?.size, edges[0]?.size] && edges[0]?.reference == edges[1]?.reference)
    #expect(edges[0]?.selection == edges[1]?.selection && books[0] == books[1])
    #expect(edges[0]?.reference.books == 1)
  }

  @Test func aGameWithNoTimeYetKeepsItsDayAcrossAmerica() throws {
    let start = try board("espn_time_not_set.json").reports[0].fixture.start
    #expect([-10.0, -5, 0].map { CivilTime(start, in: .fixed(.hours($0))).day } == [12, 12, 12])
  }

  @Test func fractionsAreShownAsTheyWereGiven() throws {
    let best = try board("fractions.csv").reports.flatMap { report in
      Selection.results.compactMap { report[.moneyline].summary.best[$0] }
    }
    #expect(best.map(OddsFormat.fractional.text) == ["21/20", "20/21", "23/20", "17/20", "21/20", "4/5"])
  }

  @Test func polledPricesGiveSignalsInPlayOnlyWhenAskedTo() throws {
    var rules = PricingRules()
    #expect(try board("lagging_book_in_play.json").moneyline.summary.edge == nil)
    rules.trustsPollsInPlay = true
    #expect(try board("lagging_book_in_play.json", rules: rules).moneyline.summary.edge != nil)
  }
}
