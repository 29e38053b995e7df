import OddsModel
import Testing

@testable import OddsFormats

struct BetfairStreamTests {
  private func market(_ number: Int, type: String = "MATCH_ODDS", status: String = "OPEN") -> String {
    let definition =
      #"{"marketType":"\#(type)","status":"\#(status)","eventId":"\#(number)","marketTime":"2030-05-04T10:00:00Z","runners":[{"id":1},{"id":2}]}"#
    return change(
      #"{"id":"1.\#(number)","marketDefinition":\#(definition),"rc":[{"id":1,"atb":[[2.1,500]]},{"id":2,"atb":[[1.8,500]]}]}"#
    )
  }

  private func change(_ market: String, more: String = "") -> String {
    #"{"op":"mcm","pt":1904115600000\#(more),"mc":[\#(market)]}"#
  }

  private func events(of messages: [String], by decoder: inout BetfairDecoder) throws -> [Event] {
    try decoder.decode(whole: Array(messages.joined(separator: "\n").utf8), name: "pipe").events
  }

  @Test(arguments: [
    #"{"op":"mcm","pt":1904115600000,"ct":"HEARTBEAT","status":503}"#,
    #"{"op":"status","statusCode":"FAILURE","errorCode":"TIMEOUT","connectionClosed":true}"#,
  ])
  func pricesAreOfflineFromAFaultUntilTheStreamHasCaughtUp(fault: String) throws {
    var decoder = BetfairDecoder()
    decoder.isFollowed = true
    var board = board(try events(of: [market(1), fault], by: &decoder))
    #expect(board.moneyline.summary.exclusion == .offline)
    board.apply(try events(of: [change("", more: #","ct":"RESUB_DELTA","segmentType":"SEG_START""#)], by: &decoder))
    #expect(board.moneyline.summary.exclusion == .offline)
    board.apply(try events(of: [change("", more: #","ct":"RESUB_DELTA","segmentType":"SEG_END""#)], by: &decoder))
    #expect(board.moneyline.summary.exclusion == nil)
    #expect(board.sources[0].health.cause == nil)
  }

  @Test func closedMarketsAreLetGoAndOpenOnesStillMove() throws {
    var decoder = BetfairDecoder()
    decoder.isFollowed = true
    let closed = (1...3000).map { market($0, type: "CORRECT_SCORE", status: "CLOSED") }
    let move = change(#"{"id":"1.0","rc":[{"id":1,"atb":[[2.2,500]]}]}"#)
    let board = board(try events(of: closed.prefix(10) + [market(0)] + closed.dropFirst(10) + [move], by: &decoder))
    #expect(board.moneyline.summary.best == prices(2.2, nil, 1.8))
    #expect(decoder.markets.count == 1001)
    #expect(decoder.leftOut?.hasPrefix("3000 Betfair markets") == true)
  }
}
