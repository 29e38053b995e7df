import Analysis
import Testing

/// Books that are at different lines of one bet.
struct AcrossLinesTests {
  private func spread(_ book: String, _ line: Double, _ home: Double?, _ away: Double?, flags: Quote.Flags = [])
    -> Event
  {
    rung(book, Bet(.spread), line, home, away, flags: flags)
  }

  private func game(_ league: String = "NFL", status: MatchStatus = .scheduled, _ quotes: Event...) -> Board {
    board([match(1, league: league, status: status)] + quotes)
  }

  private func worth(of book: String, on side: Selection = .teamA, in board: Board, bet: Bet = Bet(.spread)) -> Edge? {
    let valuation = board.priced.valuation(of: bet, at: board.firstSlot)
    return valuation.appraisals.last { $0.book == Book(book) }.flatMap { valuation.edge(of: $0, on: side) }
  }

  private func reasons(in board: Board) -> [String?] { board.reports[0][.spread].appraisals.map(\.reason) }

  @Test func aTenthOfTheShiftIsTakenOffOnEitherSide() throws {
    let board = game("NFL", spread("pinnacle", -2.5, 1.95, 1.95), spread("north", -3.5, 2.3, 1.85))
    let (home, away) = (
      try #require(worth(of: "north", in: board)), try #require(worth(of: "north", on: .teamB, in: board))
    )
    #expect(
      abs(home.reference.chance - (0.4170 - 0.0083)) < 2e-4 && abs(away.reference.chance - (0.5830 - 0.0083)) < 2e-4)
    let value = try #require(board.priced.opportunities(Search([.value])).first)
    #expect(value.isModelled && value.pick.selection == .teamB && value.figure == 1.85 * away.reference.chance - 1)
  }

  @Test func booksAtTheSameLineAreNotModelled() throws {
    let board = game("NFL", spread("pinnacle", -3, 1.95, 1.95), spread("north", -3, 2.1, 1.75))
    let value = try #require(board.priced.opportunities(Search([.value])).first)
    #expect(!value.isModelled && value.figure.fixed(6) == "0.050000" && value.pushChance?.fixed(2) == "0.08")
  }

  @Test func aLineOverTwentyPointsAwayHasAnEstimateAndNoSignal() throws {
    let board = game("NFL", spread("pinnacle", -2.5, 1.95, 1.95), spread("north", -7.5, 4.4, 1.22, flags: .alternate))
    let edge = try #require(worth(of: "north", in: board))
    #expect(edge.size > 0.05 && edge.reference.shortfall == .farLine)
    #expect(board.priced.opportunities(Search(takesSmallest: true)).isEmpty)
  }

  @Test func aFarRungIsStillJudgedByTheBooksThatQuoteIt() throws {
    let crowd = (0..<6).map { spread("book\($0)", -2.5, 1.9 + Double($0) / 100, 1.9) }
    let rungs = [
      spread("pinnacle", -10.5, 4.6, 1.24, flags: .alternate), spread("north", -10.5, 5.5, 1.15, flags: .alternate),
    ]
    let edge = try #require(worth(of: "north", in: board([match(1, league: "NFL")] + crowd + rungs)))
    #expect(edge.isSignal && !edge.isModelled && edge.reference.books == 1)
  }

  @Test func baseballsTwoRunLinesJudgeEachOther() throws {
    let board = game("MLB", spread("pinnacle", -1.5, 2.7, 1.52), spread("north", 1.5, 1.7, 2.2))
    let edge = try #require(worth(of: "north", in: board))
    #expect(edge.isSignal && edge.reference.shift ?? 0 > 0.25)
  }

  @Test func aBooksOwnLadderDoesNotJudgeIt() {
    let ladder = [spread("pinnacle", -3.5, 1.95, 1.95), spread("pinnacle", -2.5, 1.95, nil, flags: .alternate)]
    #expect(board([match(1, league: "NFL")] + ladder).reports[0][.spread].lines.allSatisfy { $0.edge == nil })
  }

  @Test func aBookSpeaksByItsNearestRung() throws {
    let board = game(
      "NFL", spread("pinnacle", -2.5, 1.95, 1.95), spread("pinnacle", -6.5, 2.6, 1.55, flags: .alternate),
      spread("north", -6, 2.6, 1.5))
    let pricing = try #require(board.reports[0][.spread].valuation.pricing(at: Line(-6)!))
    #expect(pricing.judges(of: pricing.quotes[0]).map(\.quote.quote.line.value) == [-6.5])
  }

  @Test func noLineIsMovedInPlayOrWithoutAModel() {
    let (sharp, soft) = (spread("pinnacle", -3.5, 1.95, 1.95), spread("north", -2.5, 1.91, 1.91))
    var started = game("NFL", sharp, soft)
    #expect(started.counts.values == 1)
    #expect(started.reports[0][.spread].valuation.expiry == started[started.firstSlot].start)
    started.apply(.arrival(epoch + .hours(2), from: 0))
    for board in [started, game("NFL", status: .live, sharp, soft), game("CFL", sharp, soft)] {
      #expect(worth(of: "north", in: board) == nil && board.reports[0][.spread].lines[0].fair?.isModelled == false)
    }
  }

  @Test func hockeyBooksThatMayLeaveOutOvertimeAreNotMoved() {
    let totals = [total(1, "pinnacle", 6.5, 1.95, 1.95), total(1, "north", 5.5, 1.91, 1.91)]
    let threeWays = ["pinnacle", "north"].map { quote(1, $0, 2.4, 2.6, draw: 4.1) }
    #expect(board([match(1, league: "NHL")] + totals).counts.values == 1)
    #expect(board([match(1, league: "NHL")] + totals + threeWays).counts.values == 0)
    #expect(
      worth(of: "north", in: game("NHL", spread("pinnacle", -1.5, 2.9, 1.44), spread("north", -0.5, 2.2, 1.68))) == nil)
  }

  @Test func aOneSidedPriceIsJudgedOnlyAtItsOwnLine() throws {
    let alone = spread("north", -3.5, 2.6, nil, flags: .alternate)
    #expect(worth(of: "north", in: game("NFL", spread("pinnacle", -2.5, 1.95, 1.95), alone)) == nil)
    let beside = game("NFL", spread("pinnacle", -3.5, 2.3, 1.68), spread("south", -2.5, 1.9, 1.9), alone)
    let edge = try #require(worth(of: "north", in: beside))
    #expect(edge.isSignal && !edge.isModelled && edge.reference.books == 1)
    #expect(beside.reports[0][.spread].arbitrages.first?.legs.map(\.book.name) == ["north", "pinnacle"])
  }

  @Test func oneSidedPricesThatCannotBothBeRightAreDisputed() {
    let board = game("NFL", spread("north", -3.5, 3, nil), spread("south", -3.5, nil, 2.6))
    #expect(board.reports[0][.spread].appraisals.map(\.doubt) == [.disputed, .disputed])
  }

  @Test func aPropGetsAnEstimateAcrossLinesAndNoSignal() throws {
    let prop = Bet(.total, subject: "Ann Ray", stat: "pitcher strikeouts")
    let board = game(
      "MLB", rung("pinnacle", prop, 5.5, 1.95, 1.95, flags: []), rung("north", prop, 4.5, 1.9, 1.9, flags: []))
    let edge = try #require(worth(of: "north", on: .over, in: board, bet: prop))
    #expect(edge.size > 0.1 && edge.reference.shortfall == .propLine && board.counts.values == 0)
    // A Poisson count that passes 5.5 half of the time has a mean of 5.67.
    let fair = board.priced.valuation(of: prop, at: board.firstSlot).pricing(at: Line(5.5)!)?.fair
    #expect(fair?.isModelled == false && abs(edge.reference.median - 0.6685) < 1e-3)
  }

  @Test func aBookFarFromTheOthersIsSuspectAtAnyLine() {
    let crowd = [spread("pinnacle", -3, 1.95, 1.95), spread("south", -3.5, 2, 1.82)]
    let wild = spread("north", -2.5, 4, 1.25)
    #expect(reasons(in: board([match(1, league: "NFL"), wild] + crowd)) == [Exclusion.implausible.reason, nil, nil])
    #expect(reasons(in: game("NFL", crowd[0], wild)) == [Doubt.disputed.reason, Doubt.disputed.reason])
  }

  @Test func aSpreadIsDoubtedOnlyWhileItsMoneylineContradictsIt() {
    var board = game("NFL", spread("north", 2.5, 1.91, 1.91))
    let cache = Valuations(rules: board.rules)
    func doubt(after event: Event) -> Doubt? {
      _ = cache.follow(board.apply(event), at: board.now)
      return PricedBoard(board, cache: cache).valuation(of: Bet(.spread), at: board.firstSlot).appraisals[0].doubt
    }
    #expect(doubt(after: quote(1, "south", 1.77, 2.1)) == nil)
    #expect(doubt(after: quote(1, "north", 1.77, 2.1)) == .contradicted)
    #expect(doubt(after: quote(1, "north", 2.1, 1.77)) == nil)
  }

  @Test func aLostSignShowsOnOneSideAloneAndWithoutAMoneyline() {
    let crowd = [match(1, league: "NFL")] + (0..<4).map { spread("book\($0)", -2.5, 1.9 + Double($0) / 100, 1.91) }
    func doubt(_ own: Event...) -> Doubt? { board(crowd + own).reports[0][.spread].appraisals.last?.doubt }
    #expect(doubt(spread("south", 2.5, 1.91, 1.91)) == .mirrored)
    #expect(doubt(quote(1, "south", 1.76, 2.12), spread("south", 2.5, 1.91, nil)) == .contradicted)
    #expect(doubt(quote(1, "south", 2.12, 1.76), spread("south", 2.5, 1.91, 1.91)) == nil)
    #expect(doubt(spread("south", 2.5, 1.58, 2.4)) == nil && doubt(spread("south", -6, 1.91, 1.91)) == nil)
  }

  @Test func aFewBooksThatDifferDoNotOutvoteManyAtTheUsualPrice() {
    let many = (0..<9).map { spread("book\($0)", -3.5, 1.91, 1.91) }
    let laggards = (0..<4).map { spread("slow\($0)", -2.5, 1.9 + Double($0) / 100, 1.91) }
    let soft = board([match(1, league: "NFL"), spread("north", -3.5, 1.89, 1.93)] + many + laggards)
    #expect(["book0", "book5", "north"].allSatisfy { worth(of: $0, on: .teamB, in: soft)?.size ?? 1 < 0 })
    let sharp = board(
      [match(1, league: "NFL"), spread("circa", -3.5, 1.91, 1.91), spread("betcris", -2.5, 1.91, 1.91)] + many)
    #expect(worth(of: "book0", on: .teamB, in: sharp)?.size ?? 1 < 0)
  }

  @Test(arguments: [("", true), (" (W)", true), (" (Corners)", false), (" (1st Half)", false)])
  func aPartOfAGameThatIsListedAsOneHasNoModel(mark: String, hasModel: Bool) {
    let board = board([match(1, "Owls" + mark, "Foxes" + mark, league: "EPL"), total(1, "north", 2.5, 1.9, 1.9)])
    #expect(board.reports[0][.total].valuation.hasModel == hasModel)
  }

  @Test func aMiddleHasTheChanceOfItsResults() throws {
    let board = game("NFL", spread("north", -2.5, 1.95, 1.95), spread("south", -3.5, 2.3, 1.7))
    let middle = try #require(board.priced.opportunities(Search([.middle])).first)
    #expect(middle.isModelled && abs((middle.chance ?? 0) - 0.083) < 1e-3)
  }

  /// A push at one end pays less than a result between the lines, and 3 is far likelier than 4.
  @Test func aMiddlesBreakEvenWeighsEachResultByItsChance() throws {
    let quotes = [spread("north", -3, 1.91, 1.91), spread("south", -4.5, 2.1, 1.85)]
    let needs = try ["NFL", "CFL"].map {
      try #require(board([match(1, league: $0)] + quotes).priced.opportunities(Search([.middle])).first?.breakEven)
    }
    #expect(needs[0] > 1.15 * needs[1])
  }
}
