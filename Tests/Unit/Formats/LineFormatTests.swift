import OddsBoard
import OddsFormats
import OddsModel
import Testing

/// Alternates, periods, props, sizes and lay prices, from each format that has them.
struct LineFormatTests {
  private func lines(_ board: Board) -> [String] {
    board.firstQuotes.map { quote in
      let prices = quote.runners.compactMap { $0.back.price?.decimal.trimmed(3) }.joined(separator: "/")
      return
        "\(quote.bet.title) \(quote.line.text(in: quote.bet.market))\(quote.isAlternate ? "*" : "") \(prices)"
    }
    .sorted()
  }

  private func oddsAPI(_ markets: String, book: String = "north") -> String {
    """
    {"id":"g","sport_key":"icehockey_x","commence_time":"2030-05-04T19:00:00Z","home_team":"Owls","away_team":"Foxes",
     "bookmakers":[{"key":"\(book)","last_update":"2030-05-04T12:00:00Z","markets":[\(markets)]}]}
    """
  }

  @Test func printedJSONKeepsThemApartAndReadsBack() throws {
    let board = try nativeBoard(
      #""bookmaker":"a","market":"total","line":8.5,"overOdds":1.9,"underOdds":1.9,"overSize":20.5,"underLay":2,"contractFee":0.07"#,
      #""bookmaker":"a","market":"total","line":9.5,"overOdds":2.4,"alternate":true"#,
      #""bookmaker":"a","market":"spread","line":-1,"teamAOdds":2,"teamBOdds":1.8,"period":"first_half""#,
      #""bookmaker":"a","teamAOdds":2,"teamBOdds":1.8,"period":"FT""#)
    #expect(lines(board) == ["1st half spread -1 2/1.8", "moneyline  2/1.8", "total 8.5 1.9/1.9", "total 9.5* 2.4"])
    let counts = try JSONParser().parse(printed(board)) { json in
      [json.first["quotes"], json.first["otherQuotes"]].map { Array($0.elements).count }
    }
    #expect(counts == [2, 2])
    #expect(printed(try read([printed(board)]).board) == printed(board))
  }

  @Test(arguments: [#""overSize":-1"#, #""currency":"pounds","overSize":9"#, #""underLay":0.5"#])
  func anUnreadablePropIsWithdrawnAndLeavesTheMainLine(fault: String) throws {
    let main = #"{"matchID":1,"bookmaker":"a","market":"total","line":8.5,"overOdds":1.9,"underOdds":1.9"#
    let prop = main + #","subject":"Ann Ray","stat":"points""#
    let listing = #"{"matchID":1,"teamA":"A","teamB":"B","startTime":"2030-05-04T19:00:00Z"}"#
    let result = try read(text: [listing, main + "}", prop + "}", "\(prop),\(fault)}"].joined(separator: "\n"))
    #expect(lines(result.board) == ["total 8.5 1.9/1.9"])
    #expect(result.decoded.skipped == 1)
  }

  @Test func theOddsAPIsKeysNameTheirBets() throws {
    let teams = #"[{"name":"Owls","price":2},{"name":"Foxes","price":1.8}]"#
    let result = try read(
      text: oddsAPI(
        """
        {"key":"h2h_lay","outcomes":[{"name":"Owls","price":2.1},{"name":"Foxes","price":1.9}]},
        {"key":"h2h","outcomes":\(teams)},{"key":"h2h_1st_5_innings","outcomes":\(teams)},
        {"key":"h2h_3_way","outcomes":[{"name":"Owls","price":2.5},{"name":"Foxes","price":2.4},{"name":"Draw","price":4}]},
        {"key":"alternate_spreads_p1","outcomes":[{"name":"Owls","price":3,"point":-1.5},{"name":"Owls","price":1.2,"point":1.5},
          {"name":"Foxes","price":1.4,"point":1.5}]},
        {"key":"team_totals","outcomes":[{"name":"Over","description":"Owls","price":1.9,"point":2.5}]},
        {"key":"odd_even","outcomes":[{"name":"Yes","price":1.5},{"name":"No","price":2.5}]}
        """))
    #expect(
      lines(result.board) == [
        "1st 5 innings moneyline  2/1.8", "1st period spread +1.5* 1.2", "1st period spread -1.5* 3/1.4",
        "Owls team total 2.5 1.9", "moneyline  2/1.8", "regulation moneyline  2.5/4/2.4",
      ])
    #expect(result.board.moneyline.appraisals.map(\.quote.layPrices) == [prices(2.1, nil, 1.9)])
    #expect(result.leftOut == ["1 market of a kind that oddstop does not read (odd_even)"])
  }

  @Test(arguments: [("1.79", "2.17"), ("-127", "117")])
  func aContractThroughTheOddsAPIGetsItsCentsAndItsFeeBack(home: String, away: String) throws {
    let market = #"{"key":"h2h","outcomes":[{"name":"Owls","price":\#(home)},{"name":"Foxes","price":\#(away)}]}"#
    let appraisal = try read(text: oddsAPI(market, book: "kalshi")).board.moneyline.appraisals[0]
    #expect(appraisal.quote.prices == prices(1 / 0.56, nil, 1 / 0.46))
    #expect(appraisal.fee == .perContract(0.07))
  }

  @Test func aPropWithNoPlayerIsSkipped() throws {
    let result = try read(text: oddsAPI(#"{"key":"player_points","outcomes":[{"name":"Over","price":2,"point":1.5}]}"#))
    #expect(lines(result.board).isEmpty)
    #expect(result.decoded.problems == ["Owls v Foxes, north: a prop names no player"])
  }

  @Test func propsAloneAndAThreeWayAloneAreRead() throws {
    let props = try read([fixtureBytes("cases/reported/oddsapi_props_only.json")]).board
    #expect(lines(props) == ["Player One points 20.5 1.9/1.9"])
    let threeWay = try read([fixtureBytes("cases/reported/oddsapi_3_way_only.json")]).board
    #expect(threeWay.moneyline.summary.best.selections == [.teamA, .teamB, .draw])
  }

  @Test func polymarketGivesItsWholeLadderWithSizes() throws {
    func market(_ type: String, _ line: Double, bid: Double, ask: Double, outcomes: String = #"["Over","Under"]"#)
      -> String
    {
      """
      {"sportsMarketType":"\(type)","line":\(line),"bestBid":\(bid),"bestAsk":\(ask),"outcomes":\(outcomes),
       "question":"Ann Ray: Assists O/U \(line)","clobTokenIds":["o\(line)","u\(line)"],"feeSchedule":{"rate":0.03}}
      """
    }
    let markets = [
      market("moneyline", 0, bid: 0.5, ask: 0.5, outcomes: #"["Owls","Foxes"]"#),
      market("totals", 1.5, bid: 0.02, ask: 0.98),
      market("totals", 2.5, bid: 0.5, ask: 0.625), market("first_half_totals", 0.5, bid: 0.5, ask: 0.5),
      market("assists", 7.5, bid: 0.5, ask: 0.5, outcomes: #"["Yes","No"]"#),
      market("map_handicap", 4, bid: 0.5, ask: 0.5, outcomes: "[]"),
    ]
    let listing = #"{"id":"7","slug":"s","title":"Owls vs. Foxes","startTime":"2030-05-04T19:00:00Z","markets":["#
    let messages = """
      {"event_type":"book","asset_id":"o2.5","asks":[{"price":"0.6","size":"900"},{"price":"0.5","size":"40"}]}
      {"event_type":"price_change","price_changes":[{"asset_id":"o2.5","side":"SELL","price":"0.5","size":"30","best_ask":"0.5"}]}
      """
    let result = try read([listing + markets.joined(separator: ",") + "]}", messages].map { Array($0.utf8) })
    #expect(
      lines(result.board) == [
        "1st half total 0.5 2/2", "Ann Ray assists 7.5 2/2", "moneyline  2/2", "total 1.5* 1.02/1.02", "total 2.5 2/2",
      ])
    let main = result.board.reports[0][.total].appraisals[0]
    #expect(main.available(on: .over)?.text == "$15")
    #expect(main.fee == .perContract(0.03))
    #expect(result.leftOut == ["1 market of a kind that oddstop does not read (map_handicap)"])
  }

  private func betfair(_ id: String, _ type: String, runners: [(Int, Double)], prices: String, name: String = "")
    -> String
  {
    let listed = runners.enumerated().map { #"{"id":\#($1.0),"hc":\#($1.1),"sortPriority":\#($0)}"# }
    return """
      {"op":"mcm","pt":1904122800000,"mc":[{"id":"\(id)","rc":[\(prices)],"marketDefinition":{"eventId":"9","status":"OPEN",\
      "marketType":"\(type)","bettingType":"ASIAN_HANDICAP_DOUBLE_LINE","marketTime":"2030-05-04T19:00:00Z",\(name)\
      "runners":[\(listed.joined(separator: ","))]}}]}

      """
  }

  @Test func betfairsLinesJoinTheirMatchWhicheverComesFirst() throws {
    let handicap = betfair(
      "1.2", "ASIAN_HANDICAP", runners: [(1, -0.25), (2, 0.25), (1, -1), (2, 1)],
      prices: #"{"id":1,"hc":-0.25,"atb":[[2,9]]},{"id":2,"hc":0.25,"atb":[[1.9,9]]},{"id":1,"hc":-1,"atb":[[3,9]]}"#)
    let goals = betfair(
      "1.3", "OVER_UNDER_25", runners: [(7, 0), (8, 0)], prices: #"{"id":7,"atb":[[1.7,9]]},{"id":8,"atb":[[2.3,9]]}"#,
      name: #""eventName":"Owls v Foxes","#)
    let odds = betfair(
      "1.1", "MATCH_ODDS", runners: [(1, 0), (2, 0)],
      prices: #"{"id":1,"atb":[[1.5,1],[1.6,2],[1.7,3],[1.8,4]],"trd":[[1.8,10],[1.7,5]],"tv":5}"#)
    for text in [odds + handicap + goals, goals + handicap + odds] {
      let board = try read(text: text).board
      let slot = try #require(board.slots.first)
      #expect(board.reports.map(\.key.id.description) == ["1.1"])
      #expect(board.standingQuotes(at: slot).count == 4)
      #expect(board.priced.summary(at: slot, .spread).line.value == -0.25)
      #expect(board.priced.summary(at: slot, .total).best == overUnder(2.3, 1.7))
      let owls = board.moneyline.valuation.orderBook?.quote[.teamA]
      #expect(owls?.back.levels.map(\.size) == [4, 3, 2])
      #expect(owls?.traded == 15)
    }
    #expect(try read(text: goals).board.reports.map(\.fixture.title) == ["Owls v Foxes"])
  }
}
