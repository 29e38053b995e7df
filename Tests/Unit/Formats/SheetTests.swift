import OddsBoard
import OddsFormats
import OddsModel
import Testing

struct SheetTests {
  private let clean = String(decoding: try! fixtureBytes("formats/sheet.csv"), as: UTF8.self)

  /// A bar ends a row, and "@" stands for the date and teams of one match.
  private func text(of rows: String) -> String {
    rows.replacing("|", with: "\n").replacing("@", with: "2030-05-04 19:00,A,B") + "\n"
  }

  private func sheet(_ rows: String) throws -> Board { try read(text: text(of: rows)).board }

  @Test(arguments: [
    "My bets\r\n\r\n HOME ; away ;DATE;time;1;x;2\r\nAtlético Peñón;Grünwald 04;04.05.2030;19:45;2,5;3,25;3\r\n;;\r\nEagles;Tigers;24.05.2030;13:00;1,5;;2,75",
    "\u{FEFF}Home\tAway\tDate\tTime\t1\tX\t2\rAtlético Peñón\tGrünwald 04\t5/4/30\t7:45 PM\t+150\t225\t200\rEagles\tTigers\t5/24/30\t1pm\t-200\t\t175\r",
    "teamA,teamB,startTime,teamAOdds,drawOdds,teamBOdds\n\"Atlético Peñón\",Grünwald 04,\"Sat 4th May 2030, 19:45\",6/4,9/4,2/1\nEagles,Tigers,\"May 24, 2030 1:00 pm\",1/2,-,7/4\n",
    "Home Team,Away Team,Date,Time,Home Odds,Draw,Away Odds\nAtlético Peñón,Grünwald 04,47607,19:45,2.5,3.25,3\nEagles,Tigers,2030/05/24 00:00:00,13:00:00,1.5,,2.75\n",
  ])
  func everySpellingGivesTheCleanBoard(text: String) throws {
    let (board, decoded, _) = try read(text: text)
    #expect(decoded.problems.isEmpty)
    #expect(try board.reports == read(text: clean).board.reports)
  }

  @Test func aByteOrderMarkWinsOverTheNamedEncoding() throws {
    let little = clean.utf16.flatMap { [UInt8($0 & 255), UInt8($0 >> 8)] }
    var options = ReadingOptions()
    options.encoding = "latin1"
    for bytes in [
      [0xFF, 0xFE] + little, [0xFE, 0xFF, 0] + little.dropLast(), [0xEF, 0xBB, 0xBF] + clean.utf8,
      clean.unicodeScalars.map { UInt8($0.value) },
    ] {
      #expect(try read([bytes], options: options, piece: 3).board.reports == read(text: clean).board.reports)
    }
  }

  @Test func ambiguousDatesNameTheFlagThatSettlesThem() throws {
    let text = "Home,Away,Date,1,2\nA,B,03/04/2030,1.9,1.9\n"
    #expect(#expect(throws: Mistake.self) { try read(text: text) }?.description.contains("--date-order") == true)
    var options = ReadingOptions()
    options.dateOrder = .mdy
    #expect(
      CivilTime(try read(text: text, options: options).board.reports[0].fixture.start, in: .local).dateText
        == "2030-03-04")
  }

  @Test func aLostDrawOrABookSpeltTwoWaysMakesNoArbitrage() throws {
    let rows = ["A,B,north,2.5,,2.9", "a,b,south,2.6,N/A,2.8", "C,D,Twin,2.2,,1.7", "C,D,twin,1.7,,2.2"]
    let reports = try read(text: "Date,Home,Away,Book,1.0,X,2.0\n" + rows.map { "2030-05-04,\($0)\n" }.joined()).board
      .reports
    #expect(reports.map { $0[.moneyline].summary.best } == [prices(2.6, nil, 2.9), prices(1.7, nil, 2.2)])
    #expect(reports.flatMap(\.arbitrages).isEmpty)
    #expect(reports[0][.moneyline].summary.margin == nil)
  }

  @Test(arguments: [
    ("Date,Home,Away,1,Two", "Start from --columns 1="), ("Date,Home,Away,Mine,Yours", "Its columns are"),
  ])
  func aHeaderThatLacksPricesSaysSo(header: String, advice: String) {
    let mistake = #expect(throws: Mistake.self) { try read(text: header + "\n2030-05-04,A,B,1.9,2.05\n") }
    #expect(mistake?.description.contains("Missing: a column of prices for each side. " + advice) == true)
  }

  @Test func aBadCellLosesItsQuoteAndABadRowOnlyItself() throws {
    let (board, decoded, _) = try read(
      text: clean + "C,D,2030-06-01,10:00,two,,2\n\"E,F,2030-06-02\nG,H,someday,,2,,2\nI,J,2030-06-03,10:00,2,,2\n")
    #expect(board.reports.map { $0.fixture.teamA.prefix(1) } == ["A", "E", "C", "I"])
    #expect(board.reports[2][.moneyline].appraisals.isEmpty)
    #expect(decoded.problems.map { $0.prefix(12) }.sorted() == (4...6).map { "file: line \($0)" })
  }

  /// North's first prices would make an arbitrage with South's.
  @Test(arguments: [
    "date,home,away,book,name,price|@,north,A,2.2|@,north,B,1.7|@,north,A,OFF|@,north,B,OFF|@,south,A,1.7|@,south,B,2.2",
    "date,home,away,book,name,price|@,north,A,2.2|@,north,A,OFF|@,north,B,1.7|@,south,A,1.7|@,south,B,2.2",
    "date,home,away,book,name,price|@,north,A,2.2|@,north,B,1.7|@,north,A,-|@,north,B,|@,south,A,1.7|@,south,B,2.2",
    "date,home,away,selection,Pinnacle,Unibet|@,A,2.2,2.3|@,B,1.7,1.6|@,A,OFF,1.7|@,B,OFF,2.2",
    "date,home,away,book,home_ml,away_ml,last_update|@,north,2.2,1.7,|@,north,1.7,2.2,soon|@,south,1.7,2.2,",
    "date,home,away,book,name,price,last_update|@,north,A,2.2,|@,north,A,1.7,soon|@,south,A,1.7,|@,south,B,2.2,",
    "date,home,away,matchID,book,home_ml,away_ml|@,1,north,2.2,1.7|TBD,A,B,1,north,1.7,2.2|@,1,south,1.7,2.2",
    "date,home,away,matchID,book,home_ml,away_ml|@,1,north,2.2,1.7|,A,B,1,north,1.7,2.2|@,1,south,1.7,2.2",
  ])
  func aRowThatCannotBeReadWithdrawsItsBooksLastPrice(rows: String) throws {
    let report = try sheet(rows).reports[0]
    #expect(report[.moneyline].summary.best == prices(1.7, nil, 2.2))
    #expect(report.arbitrages.isEmpty)
  }

  @Test(arguments: [
    "date,home,away,book,total_line,over_odds,under_odds|@,north,8.5,2.2,1.7|@,north,OFF,1.7,2.2|@,south,8.5,1.7,2.2",
    "date,home,away,book,market,name,point,price|@,north,totals,Over,8.5,2.2|@,north,totals,Over,OFF,1.7|@,south,totals,Over,8.5,1.7|@,south,totals,Under,8.5,2.2",
  ])
  func aLineThatCannotBeReadWithdrawsItsBooksLastPrice(rows: String) throws {
    #expect(try sheet(rows).reports[0][.total].summary.best == overUnder(1.7, 2.2))
  }

  @Test(arguments: [
    ("book,home_ml,away_ml|@,north,-180,150|@,south,,155", 2.55),
    ("book,home_ml,away_ml|@,south,,155|@,north,-180,150", 2.55),
    ("book,home_ml,away_ml|@,north,-180,150|@,south,1.01,|@,south,,155", 155),
    ("book,home_ml,away_ml|@,south,,155", 155),
    (#"book,home_ml,away_ml|@,south,-2500,"1,200""#, 13),
    (#"book,home_ml,away_ml|@,south,"-2,500","+1,200""#, 13),
    (#"book,home_ml,away_ml|@,south,,"+1,200""#, 13),
    (#"book,home_ml,away_ml|@,north,-180,150|@,south,,"1,200""#, 13),
    (#"book,home_ml,away_ml|@,north,-180,150|@,south,"1,952","1,952""#, 1.952),
    (#"book,name,price|@,south,B,"1,200"|@,south,A,"-2,500""#, 13),
    (#"book,name,price|@,south,B,"1,952"|@,south,A,"1,952""#, 1.952),
    ("book,name,price|@,south,A,120|@,south,B,155", 2.55),
    ("selection,Pinnacle,South Odds|@,B,150,2.55|@,A,-180,1.5", 2.55),
  ])
  func aPriceThatCouldBeAmericanIsReadAsItsBooksOthersAre(rows: String, away: Double) throws {
    let (board, decoded, _) = try read(text: text(of: "date,home,away," + rows))
    let south = board.firstQuotes.first { $0.book.name.lowercased() == "south" }
    #expect(south?.prices[.teamB] == Price(away))
    #expect(decoded.problems.isEmpty)
  }

  @Test func anAmericanDrawThatIsNotReadMakesNoArbitrage() throws {
    let board = try sheet("date,home,away,book,home_ml,away_ml,remis_q|@,north,-110,290,250|@,south,-105,280,250")
    #expect(board.moneyline.arbitrages.isEmpty)
  }
}
