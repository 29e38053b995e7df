import Analysis
import Testing

/// What is learnt as quotes and fixtures follow each other.
struct MoveTests {
  private let crowd = [quote(1, "a", 1.46, 2.8), quote(1, "b", 1.47, 2.75), quote(1, "c", 1.45, 2.85)]
  private let old = quote(1, "flipper", 1.71, 2.2), present = quote(1, "flipper", 1.45, 2.8)

  private func doubts(after events: [Event], in market: Market = .moneyline) -> [Doubt] {
    board([match(1, league: "NFL")] + events).reports[0][market].appraisals.compactMap(\.doubt)
  }

  private func at(_ seconds: Double, from source: SourceID = 0) -> Event {
    .arrival(epoch + .seconds(seconds), from: source)
  }

  @Test func aJumpBackToAnOldPriceIsAGhostUntilItChangesOrTheCrowdFollows() {
    let ghost = crowd + [old, present, old]
    #expect(doubts(after: ghost) == [.ghost] && doubts(after: ghost + [old]) == [.ghost])
    #expect(doubts(after: ghost + [present]) == [] && doubts(after: ghost + [quote(1, "flipper", 1.72, 2.19)]) == [])
    #expect(doubts(after: ghost + [quote(1, "a", 1.68, 2.25), quote(1, "b", 1.7, 2.22)]) == [])
  }

  @Test func aNewPriceASmallJumpAndAnExchangeAreNoGhosts() {
    #expect(doubts(after: crowd + [present, old]) == [])
    #expect(doubts(after: crowd.dropLast() + [old, present, old]) == [])
    let near = quote(1, "flipper", 1.52, 2.58)
    #expect(doubts(after: crowd + [near, present, near]) == [])
    #expect(doubts(after: crowd + [1.71, 1.48, 1.71].map { quote(1, "kalshi", $0, 1 / (1.01 - 1 / $0)) }) == [])
  }

  @Test func aJumpThatTheOthersHaveFollowedIsNoGhostWhenTheyMoveOn() {
    let followers = ["a", "b", "c"].map { quote(1, $0, 1.7, 2.22) }
    let away = ["a", "b", "c"].map { quote(1, $0, 1.44, 2.9) }
    #expect(doubts(after: crowd + [old, present, old] + followers + away) == [])
    #expect(doubts(after: followers + [old, present, old] + away) == [])
  }

  @Test(arguments: [nil, epoch + .seconds(30)]) func aMainLineThatIsTakenDownAndPostedElsewhereHasMoved(time: Instant?)
  {
    let first = [match(1), total(1, "north", 44.5, 1.91, 1.91), rung("north", Bet(.total), 47.5, 2.3, 1.62), at(30)]
    let down = [rung("north", Bet(.total), 0, nil, nil, flags: [], time: time), at(60)]
    let exclusions = [44.5, 46].map {
      board(first + down + [total(1, "north", $0, 1.91, 1.91)]).reports[0][.total].appraisals[1].exclusion
    }
    #expect(exclusions == [nil, .leftBehind])
  }

  @Test func aJumpBackToAnOldLineIsAGhostToo() {
    func spread(_ book: String, _ line: Double) -> Event { rung(book, Bet(.spread), line, 1.91, 1.91, flags: []) }
    #expect(
      doubts(
        after: ["a", "b", "c"].map { spread($0, -6.5) } + [-3, -6.5, -3].map { spread("flipper", $0) }, in: .spread)
        == [.ghost])
  }

  @Test func aGhostIsStillOneWhenTheBoardIsPrintedAndRead() throws {
    let again = try read([printed(board([match(1)] + crowd + [old, present, old]))]).board
    #expect(again.moneyline.appraisals.compactMap(\.doubt) == [.ghost])
  }

  @Test(arguments: [(44.5, 1.87, false), (44.5, 1.78, true), (45.5, 1.91, true)])
  func anAlternateIsStaleOnceItsMainLineHasMoved(line: Double, over: Double, isStale: Bool) {
    let alternate = rung("north", Bet(.total), 47.5, 2.3, 1.62)
    var board = board([match(1), total(1, "north", 44.5, 1.91, 1.91), alternate, at(60)])
    board.apply(total(1, "north", line, over, 1 / (1.047 - 1 / over)))
    #expect(board.reports[0][.total].appraisals.map(\.exclusion) == [nil, isStale ? .leftBehind : nil])
    board.apply(alternate)
    #expect(board.reports[0][.total].appraisals.map(\.exclusion) == [nil, nil])
  }

  @Test func anOldAlternateThatComesAgainWithEachPollStaysStale() {
    let bought = rung("north", Bet(.total), 47.5, 2.3, 1.62, time: epoch)
    func poll(_ line: Double, _ seconds: Double) -> [Event] {
      let main = rung("north", Bet(.total), line, 1.91, 1.91, flags: [], time: epoch + .seconds(seconds))
      return [at(seconds), .begin(.snapshot), match(1), main, bought, .commit]
    }
    #expect(board(poll(44.5, 0) + poll(44.5, 60)).reports[0][.total].appraisals[1].exclusion == nil)
    #expect(
      board(poll(44.5, 0) + poll(46, 60) + poll(46, 120)).reports[0][.total].appraisals[1].exclusion == .leftBehind)
  }

  @Test func aLadderThatComesWithItsMainLineIsFresh() {
    func poll(_ line: Double) -> [Event] {
      [
        .begin(.snapshot), match(1), rung("north", Bet(.total), 47.5, 2.3, 1.62), total(1, "north", line, 1.91, 1.91),
        .commit,
      ]
    }
    #expect(board(poll(44.5) + [at(60)] + poll(46)).reports[0][.total].appraisals.allSatisfy { $0.exclusion == nil })
  }

  @Test func pastTheStartAPriceFromBeforeItIsStaleOnceAnotherBookQuotes() {
    let early = [match(1, in: 1), quote(1, "north", 2.1, 1.8), quote(1, "kalshi", 2, 1.96, flags: .orderBook), at(260)]
    var board = board(early)
    let cache = Valuations(rules: board.rules)
    func exclusions(after event: Event) -> [Exclusion?] {
      _ = cache.follow(board.apply(event), at: board.now)
      return PricedBoard(board, cache: cache).valuation(of: Bet(.moneyline), at: board.firstSlot).appraisals.map(
        \.exclusion)
    }
    #expect(exclusions(after: at(261)) == [nil, nil])
    #expect(exclusions(after: quote(1, "south", 1.8, 2.1)) == [.beforeScore, nil, nil])
    #expect(exclusions(after: quote(1, "north", 2.1, 1.8)) == [nil, nil, nil])
  }

  @Test func aStartThatHasPassedStaysPassedWhenAPollMovesIt() {
    func start(movedTo minutes: Double, after seconds: Double, flags: Quote.Flags = .polled, first: [Event] = [])
      -> Double
    {
      let before = [match(1, in: 1), quote(1, "north", 1.9, 1.9, flags: flags), at(seconds)]
      return (board(before + first + [match(1, in: minutes)]).reports[0].fixture.start - epoch).seconds / 60
    }
    #expect(start(movedTo: 420, after: 600) == 1)
    #expect(start(movedTo: 25, after: 600) == 25)
    #expect(start(movedTo: 420, after: 30) == 420)
    #expect(start(movedTo: 420, after: 600, flags: []) == 420)
    #expect(start(movedTo: 420, after: 600, first: [.progress(.number(1), Progress(stoppage: .postponed))]) == 420)
    #expect(start(movedTo: 1440, after: 13 * 3600) == 1440)
  }

  @Test(
    arguments: [
      (["a": ["Tom Reed Jr."], "b": ["Tom Reed"], "c": ["Thomas Reed (OWL)"]], ["Tom Reed Jr."]),
      (["a": ["Gabe Stone"], "b": ["Gabriel Stone"]], ["Gabriel Stone"]),
      (["a": ["Cam Ward"], "b": ["Cameron Ward"]], ["Cameron Ward"]),
      (["a": ["Tom Reed Jr.", "Tom Reed"], "b": ["Tom Reed"]], ["Tom Reed", "Tom Reed Jr."]),
      (
        ["a": ["Tom Reed Jr."], "b": ["Tom Reed"], "c": ["Tom Reed Sr."]], ["Tom Reed", "Tom Reed Jr.", "Tom Reed Sr."]
      ),
      (["a": ["Sam Lake (OWL)"], "b": ["Sam Lake (FOX)"]], ["Sam Lake (FOX)", "Sam Lake (OWL)"]),
      (["a": ["Jalen Moss"], "b": ["Jaylin Moss"], "c": ["J. Moss"]], ["J. Moss", "Jalen Moss", "Jaylin Moss"]),
      (["a": ["Chris Day"], "b": ["Christian Day"]], ["Chris Day", "Christian Day"]),
      (["a": ["Jay Moss"], "b": ["Jaylin Moss"]], ["Jay Moss", "Jaylin Moss"]),
    ] as [([String: [String]], [String])])
  func spellingsAreOnePlayerWhereNobodyElseCouldBeMeant(names: [String: [String]], players: [String]) {
    let quotes = names.sorted { $0.key < $1.key }.flatMap { book, names in
      names.map { rung(book, Bet(.total, subject: $0, stat: "points"), 20.5, 1.9, 1.9, flags: []) }
    }
    for order in [quotes, quotes.reversed()] {
      #expect(board([match(1)] + order).reports[0].sideBets.compactMap(\.bet.subject).sorted() == players)
    }
  }
}
