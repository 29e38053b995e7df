import OddsModel
import Testing

@testable import OddsFormats

struct BetfairRaceTests {
  private static let horses = #"{"id":1,"name":"Owl"},{"id":2,"name":"Fox"},{"id":3,"name":"Hare"}"#
  private static let meeting = #""eventTypeId":"7","venue":"Ashby","timezone":"Europe/London""#
  private static let game = #""eventTypeId":"1","eventName":"Owls v Foxes""#
  private static let offers = #"{"id":1,"atb":[[2,5]]},{"id":2,"atb":[[3,5]]}"#

  private var decoder = BetfairDecoder()

  private func market(
    _ type: String = "WIN", id: String = "1.1", of event: String = meeting, more: String = #""numberOfWinners":1"#,
    status: String = "OPEN", runners: String = horses, prices: String = offers
  ) -> String {
    #"{"id":"\#(id)","marketDefinition":{"marketType":"\#(type)","status":"\#(status)","eventId":"9",\#(event),\#(more),"#
      + #""marketTime":"2030-05-04T13:20:00Z","runners":[\#(runners)]},"rc":[\#(prices)]}"#
  }

  private mutating func decode(_ changes: String..., at second: Int = 0) throws -> Decoded {
    let message = #"{"op":"mcm","pt":\#(1_904_115_600 + second)000,"mc":[\#(changes.joined(separator: ","))]}"#
    return try decoder.decode(whole: Array(message.utf8), name: "race")
  }

  /// Each quote as its bet's words and its first price, or a dash where it is withdrawn.
  private func prices(_ decoded: Decoded) -> [String] {
    decoded.quotes.map { "\($0.bet.title) \($0.price(of: $0.bet.market.sides.first)?.decimal.trimmed(2) ?? "-")" }
  }

  @Test(
    arguments: [
      ("WIN", meeting, #""numberOfWinners":1,"name":"1m Hcap""#, "Ashby 14:20 win", 1),
      ("OTHER_PLACE", meeting, #""numberOfWinners":2"#, "Ashby 14:20 place (2)", 2),
      ("EACH_WAY", meeting, #""numberOfWinners":2,"eachWayDivisor":4.0"#, "Ashby 14:20 each way 1/4", nil),
      ("WIN", #""venue":"Ashby","timezone":"Australia/Queensland""#, #""numberOfWinners":0"#, "Ashby 23:20 win", nil),
      ("WIN", #""venue":"Ashby","timezone":"/etc/localtime""#, #""numberOfWinners":1"#, "Ashby 13:20 win", 1),
      (
        "TOP_N_FINISH", #""eventTypeId":"3","eventName":"Elm Open""#, #""numberOfWinners":2"#, "Elm Open top 2 finish",
        2
      ),
      ("WINNER", #""eventTypeId":"3""#, #""numberOfWinners":1"#, "Market 1.1 winner", 1),
    ] as [(String, String, String, String, Int?)])
  mutating func aTitleTellsItsMarket(type: String, event: String, more: String, title: String, winners: Int?) throws {
    let fixture = try #require(try decode(market(type, of: event, more: more)).fixtures.first)
    #expect(fixture.title == title)
    #expect(fixture.field?.winners == winners)
    #expect(fixture.field?.isEachWay == (type == "EACH_WAY"))
  }

  @Test mutating func onlyWhatMovesIsSentAgain() throws {
    #expect(prices(try decode(market())) == ["Owl 2", "Fox 3"])
    #expect(try decode(market()).events.isEmpty)
    let move = try decode(#"{"id":"1.1","rc":[{"id":2,"atl":[[3.2,7]],"trd":[[3,40]]},{"id":1,"atb":[[2,0]]}]}"#)
    #expect(prices(move) == ["Fox 3", "Owl -"])
    #expect(move.events.first == .begin(.message) && move.events.last == .endOfMessage && move.fixtures.isEmpty)
    let fox = try #require(move.quotes.first)
    #expect(fox[.yes].lay.size == 7 && fox[.yes].traded == 40 && fox[.no] == Runner(.no))
  }

  @Test mutating func aNonRunnerLosesItsPriceAndTheRestAreSuspended() throws {
    _ = try decode(market())
    let runners =
      #"{"id":2,"status":"REMOVED","adjustmentFactor":25,"removalDate":"2030-05-04T09:00:00Z"},{"id":1,"bsp":2.5},"#
      + #"{"id":3,"status":"HIDDEN"}"#
    let decoded = try decode(market(more: #""complete":true"#, status: "SUSPENDED", runners: runners))
    let field = try #require(decoded.fixtures.first?.field)
    #expect(field.runners.map(\.name) == ["Fox", "Owl"] && !field.isComplete)
    #expect(field.runners[0].status == .removed && field.runners[0].factor == 25 && field.runners[0].removedAt != nil)
    #expect(field.runners[1].startingPrice == nil)
    #expect(prices(decoded) == ["Fox -", "Owl 2"] && decoded.quotes[1].flags.contains(.suspended))
    #expect(try decode(#"{"id":"1.1","rc":[{"id":2,"atb":[[9,5]]}]}"#).events.isEmpty)
  }

  @Test mutating func aResultHasItsStartingPrices() throws {
    let runners = #"{"id":1,"status":"WINNER","bsp":2.5},{"id":2,"status":"LOSER","bsp":"NaN"}"#
    let decoded = try decode(market(more: #""bspReconciled":true"#, status: "CLOSED", runners: runners))
    #expect(decoded.fixtures.first?.status == .finished && decoded.quotes.isEmpty)
    #expect(decoded.fixtures.first?.field?.runners.map(\.status) == [.won, .lost])
    #expect(decoded.fixtures.first?.field?.runners.map(\.startingPrice) == [Price(2.5), nil])
  }

  @Test mutating func aPriceFollowsItsRunnerToANewName() throws {
    #expect(prices(try decode(market(runners: #"{"id":1},{"id":2,"name":"Fox"}"#))) == ["Runner 1 2", "Fox 3"])
    #expect(prices(try decode(market())) == ["Runner 1 -", "Owl 2"])
    let catalogue = #"{"marketId":"1.1","runners":[{"selectionId":2,"runnerName":"2. Fox"}]}"#
    #expect(prices(try decoder.decode(whole: Array(catalogue.utf8), name: "names")) == ["Fox -", "2. Fox 3"])
  }

  @Test mutating func lastTradedPricesGoWithTheFirstOffer() throws {
    let traded = try decode(market(prices: #"{"id":1,"ltp":2},{"id":2,"ltp":3}"#))
    #expect(traded.quotes.map(\.flags) == [.lastTraded, .lastTraded])
    #expect(prices(try decode(#"{"id":"1.1","rc":[{"id":1,"atb":[[1.9,5]]}]}"#)) == ["Owl 1.9", "Fox -"])
  }

  @Test mutating func aFieldThatGrowsTooLargeLosesItsRowAndNoOther() throws {
    _ = try decode(market())
    let crowd = (1...Limits.runners + 1).map { #"{"id":\#($0)}"# }.joined(separator: ",")
    let decoded = try decode(market(runners: crowd), market(id: "1.2"))
    #expect(decoded.events.contains(.removal(MatchID("1.1"))) && decoded.fixtures.count == 1)
    #expect(decoded.problems == [#"Betfair market "1.1": it has 257 runners, and a field may have at most 256"#])
    #expect(decoder.leftOut == "1 Betfair market that oddstop does not read (WIN)")
  }

  @Test mutating func aMarketThatIsReadAgainStartsAfresh() throws {
    _ = try decode(market(), at: 60)
    var end = Decoded()
    decoder.endFile(into: &end)
    #expect(prices(try decode(market(prices: #"{"id":1,"atb":[[1.5,5]]}"#))) == ["Owl 1.5", "Fox -"])
  }

  @Test(arguments: [false, true]) mutating func besideGamesFieldsMustBeAskedFor(isAsked: Bool) throws {
    decoder = BetfairDecoder(wantsFutures: isAsked)
    let game = market("MATCH_ODDS", id: "1.2", of: Self.game)
    let decoded = try decode(market(), game, market(id: "1.3"))
    #expect(decoded.events.contains(.removal(MatchID("1.1"))) != isAsked)
    #expect(decoded.fixtures.count == (isAsked ? 3 : 2))
    #expect(decoder.leftOut?.contains("--futures") ?? false != isAsked)
  }

  @Test mutating func bothTeamsToScoreCanStandForItsGame() throws {
    let answers = #"{"id":1,"name":"No"},{"id":2,"name":"Yes"}"#
    let decoded = try decode(market("BOTH_TEAMS_TO_SCORE", of: Self.game, runners: answers))
    #expect(decoded.fixtures.map(\.title) == ["Owls v Foxes"])
    #expect(prices(decoded) == ["both teams to score 3"] && !decoded.quotes[0].isAlternate)
  }

  @Test mutating func drawNoBetIsTheHandicapOfZeroUnlessThatIsListed() throws {
    let level = try decode(market("DRAW_NO_BET", of: Self.game, runners: #"{"id":1},{"id":2}"#))
    #expect(prices(level) == ["spread 2"] && level.quotes[0].alternateLine == .zero)
    let handicap = market(
      "ASIAN_HANDICAP", id: "1.2", of: Self.game, more: #""bettingType":"ASIAN_HANDICAP_DOUBLE_LINE""#,
      runners: #"{"id":1,"hc":0},{"id":2,"hc":0}"#, prices: #"{"id":1,"atb":[[2.1,5]]}"#)
    #expect(prices(try decode(handicap)) == ["spread -", "spread 2.1"])
    #expect(try decode(#"{"id":"1.1","rc":[{"id":1,"atb":[[2.2,5]]}]}"#).events.isEmpty)
    #expect(decoder.leftOut?.contains("DRAW_NO_BET") == true)
  }
}

extension Decoded {
  fileprivate var fixtures: [Fixture] { events.compactMap(\.fixture) }
  fileprivate var quotes: [Quote] { events.compactMap { if case .quote(_, let quote) = $0 { quote } else { nil } } }
}
