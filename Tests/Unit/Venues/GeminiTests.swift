import OddsModel
import Testing

struct GeminiTests {
  /// What is in `more` comes first, and so counts.
  private func contract(_ ticker: String, _ label: String = "", yes: Double = 0.4, no: Double = 0.62, more: String = "")
    -> String
  {
    """
    {\(more)"ticker":"\(ticker)","label":"\(label)","marketState":"open",
     "prices":{"buy":{"yes":"\(yes)","no":"\(no)"},"bestAsk":"\(yes)","bestBid":"\(1 - no)"}}
    """
  }

  private func event(_ kind: String, _ contracts: String..., league: String = "NBA", more: String = "") -> String {
    """
    {\(more)"ticker":"\(league)-3005041900-OWL-FOX-\(kind)","slug":"s","title":"Oakton vs Foxley","status":"active",
     "isLive":true,"startTime":"2030-05-04T19:00:00.000Z","contracts":\(jsonList(contracts)),
     "participants":[{"name":"Oakton Owls","abbreviation":"OWL","side":"away"},
                     {"name":"Foxley Foxes","abbreviation":"FOX","side":"home"}]}
    """
  }

  @Test func aGameIsNotInPlayBecauseItIsLive() throws {
    let saved = try SavedReplies(event("M", contract("OWL"), contract("FOX", yes: 0.63, no: 0.41)))
    #expect(try saved.fixture.title == "Foxley Foxes v Oakton Owls")
    #expect(try (saved.fixture.status, saved.fixture.league) == (.scheduled, "NBA"))
    #expect(try saved.main(.moneyline).prices == costing(0.62, nil, 0.4))
    #expect(try saved.main(.moneyline).book.usualFee == .perContract(0.07))
  }

  @Test func linesComeFromLabelsOnceThoughTheirEventsAreListedTwice() throws {
    let spread = event(
      "S", contract("OWL1", "Oakton wins by more than 1.5 points"),
      contract("FOX76", "Foxley 76 wins by more than 6.5 points", yes: 0.2, no: 0.82))
    let total = event("T", contract("O210", "More than 210.5 points scored"), contract("U", "Fewer than 200.5 points"))
    let winner = event("M", contract("OWL"), more: #""events":[\#(spread)],"#)
    let saved = try SavedReplies(#"{"data":\#(jsonList([winner, spread, total])),"pagination":{"offset":0}}"#)
    #expect(saved.fixtures.count == 1)
    #expect(saved.lines(.spread) == [1.5, -6.5])
    #expect(try saved.main(.spread).prices == costing(0.62, nil, 0.4))
    #expect(saved.lines(.total) == [210.5])
    #expect(saved.problems.count == 1)
  }

  @Test func aDrawIsItsOwnContract() throws {
    let saved = try SavedReplies(event("M", contract("OWL"), contract("D", yes: 0.25), league: "EPL"))
    #expect(try saved.main(.moneyline).prices == costing(nil, 0.25, 0.4))
  }

  @Test func aLastTradeOrAClosedContractIsNoPrice() throws {
    let traded = contract("OWL", more: #""prices":{"buy":{"yes":"0.4","no":"0.6"},"lastTradePrice":"0.4"},"#)
    #expect(try SavedReplies(event("M", traded)).quotes.isEmpty)
    let closed = contract("OWL", more: #""marketState":"closed","#)
    #expect(try SavedReplies(event("M", closed)).main(.moneyline).prices.isEmpty)
  }

  @Test(arguments: [#"{"type":"total","scope":{"type":"half"}}"#, #"{"type":"total","subject":"team"}"#])
  func partsOfAGameAreLeftOut(about: String) throws {
    let saved = try SavedReplies(
      event("T", contract("O", "More than 99.5 points"), more: #""sportsMarket":\#(about),"#))
    #expect(saved.quotes.isEmpty && saved.leftOut.count == 1)
  }

  @Test(arguments: [("EPL", nil), ("NHL", "regulation")] as [(String, String?)])
  func regulationIsTheFullGameOnlyInSoccer(league: String, period: String?) throws {
    let scope = #""sportsMarket":{"scope":{"type":"regulation"}},"#
    let saved = try SavedReplies(
      event("M", contract("OWL"), contract("X", "Tie", more: #""sportsSide":"tie","#), league: league, more: scope),
      event("REGS", contract("OWL1", "Oakton wins by more than 1.5 goals"), league: league),
      event("T", contract("O2", "Reg Time: More than 2.5 goals scored"), league: league))
    #expect(
      saved.quotes.map(\.bet) == Market.gameLines.map { Bet($0, period: Period(period), hasDraw: $0 == .moneyline) })
    #expect(saved.quotes.first?.prices == costing(nil, 0.4, 0.4))
    #expect(try saved.fixture.hasDraw == (period == nil))
  }

  @Test func aContractAtOddsWithItsLabelIsSkipped() throws {
    let saved = try SavedReplies(
      event("M", contract("OWL", "Oakton", more: #""sportsSide":"home","#)),
      event("S", contract("OWL1", "Foxley wins by more than 1.5 points")),
      event("T", contract("O2", "More than 2.5 points", more: #""strike":{"value":"3.5"},"#)))
    #expect(saved.quotes.isEmpty)
    #expect(saved.problems.count { $0.hasSuffix("contradicts its own words") } == 3)
  }
}
