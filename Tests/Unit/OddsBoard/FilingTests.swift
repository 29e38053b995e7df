import Analysis
import OddsBoard
import OddsModel
import Pricing
import Testing

/// Which bet each quote is on, by the sport and by what its own book offers.
struct FilingTests {
  private let regulation = Bet(.moneyline, period: .regulation)

  private func game(_ sport: String?, hasDraw: Bool = false, _ quotes: Event...) -> Board {
    var fixture = listed("Owls v Foxes", sport: sport)
    fixture.hasDraw = hasDraw
    return board([.fixture(.number(1), fixture)] + quotes)
  }

  private func twoWay(_ book: String) -> Event { quote(1, book, 1.9, 1.9) }
  private func threeWay(_ book: String) -> Event { quote(1, book, 2.4, 2.4, draw: 4.2) }
  private func lackingDraw(_ book: String) -> Event { quote(1, book, 2.5, 2.5) }
  private func goals(_ book: String) -> Event { total(1, book, 5.5, 1.9, 1.9) }

  private func put(_ book: String, on bet: Bet, _ prices: Prices = Prices(), flags: Quote.Flags = []) -> Event {
    .quote(.number(1), Quote(book: Book(book), bet: bet, prices: prices, flags: flags))
  }

  /// Each bet with its number of selections, and each of its books with whatever is said against it.
  private func filed(_ board: Board, _ market: Market = .moneyline) -> [String] {
    board.priced.valuations(at: board.firstSlot, in: market).map { valuation in
      let books = valuation.appraisals.map {
        "\($0.book.name) \($0.exclusion?.name ?? $0.doubt?.rawValue ?? "")".trimmed
      }
      return "\(valuation.bet.title) (\(valuation.bet.selections.count)): \(books.joined(separator: ", "))"
    }
  }

  @Test(arguments: ["ice hockey", "basketball"]) func aDrawMakesASecondMoneylineWhereOvertimeIsUsual(sport: String) {
    let board = game(sport, threeWay("a"), threeWay("b"), threeWay("c"), twoWay("a"))
    #expect(filed(board) == ["moneyline (2): a", "regulation moneyline (3): a, b, c"])
    #expect(board.moneyline.summary.best == prices(1.9, nil, 1.9) && !board.reports[0].fixture.hasDraw)
  }

  @Test func withNoTwoWayQuoteTheThreeWayIsTheRowsMoneyline() {
    #expect(filed(game("ice hockey", threeWay("a"), threeWay("b"))) == ["moneyline (3): a, b"])
  }

  @Test func aThreeWayIsOneBetWhetherOrNotItSaysRegulation() {
    let named = ["a", "b"].map { put($0, on: regulation, prices(2.5, 4, 2.4)) }
    let board = game("ice hockey", twoWay("c"), threeWay("a"), named[0], named[1], threeWay("d"))
    #expect(filed(board) == ["moneyline (2): c", "regulation moneyline (3): a, b, d"])
  }

  @Test func aTwoWayOnRegulationIsAThirdBet() {
    let board = game("ice hockey", twoWay("a"), threeWay("a"), put("a", on: regulation, prices(1.9, nil, 1.9)))
    #expect(filed(board) == ["moneyline (2): a", "regulation moneyline (2): a", "regulation moneyline (3): a"])
  }

  @Test func pricesThatLeaveRoomForADrawAreOnTheBetThatHasOne() {
    #expect(
      filed(game("ice hockey", lackingDraw("a"), twoWay("b"), threeWay("c"))) == [
        "moneyline (2): b", "regulation moneyline (3): a other bet, c",
      ])
    #expect(filed(game("ice hockey", lackingDraw("a"), twoWay("b"))) == ["moneyline (2): a underround, b"])
    #expect(filed(game("soccer", hasDraw: true, lackingDraw("a"))) == ["moneyline (3): a partial"])
  }

  @Test func theyReplaceTheirBooksThreeWayAndAreReplacedByIt() {
    let lost = game("ice hockey", twoWay("a"), threeWay("a"), lackingDraw("a"))
    #expect(filed(lost) == ["moneyline (2): a", "regulation moneyline (3): a partial"])
    #expect(filed(game("ice hockey", lackingDraw("a"), threeWay("a"))) == ["moneyline (3): a"])
  }

  @Test func aMoneylineWithNoPricesSpeaksForBothUnlessItNamesTheDraw() {
    func after(_ event: Event) -> [String] { filed(game("ice hockey", twoWay("a"), threeWay("a"), event)) }
    #expect(after(put("a", on: Bet(.moneyline))) == [])
    #expect(after(put("a", on: Bet(.moneyline, hasDraw: true))) == ["moneyline (2): a"])
    #expect(
      after(put("a", on: Bet(.moneyline), flags: .suspended)) == [
        "moneyline (2): a suspended", "regulation moneyline (3): a suspended",
      ])
  }

  @Test(arguments: ["soccer", nil]) func elsewhereOneDrawIsEnoughAndABookHasOneMoneyline(sport: String?) {
    #expect(
      filed(game(sport, twoWay("a"), twoWay("b"), threeWay("c"))) == ["moneyline (3): a other bet, b other bet, c"])
    #expect(filed(game(sport, twoWay("a"), threeWay("a"))) == ["moneyline (3): a"])
    #expect(filed(game(sport, twoWay("a"), twoWay("b"))) == ["moneyline (2): a, b"])
  }

  @Test func inSoccerRegulationIsTheFullGame() {
    let board = game(
      "soccer", threeWay("a"), put("a", on: regulation, prices(2.5, 4, 2.4)),
      put("b", on: regulation, prices(2.5, 4, 2.4)),
      put("c", on: regulation, prices(1.9, nil, 1.9)), goals("a"),
      rung("b", Bet(.total, period: .regulation), 5.5, 1.9, 1.9, flags: []))
    #expect(filed(board) == ["moneyline (3): a, b", "regulation moneyline (2): c"])
    #expect(filed(board, .total) == ["total (2): a, b"])
  }

  @Test func aHockeyBookWithOnlyAThreeWayMayHaveItsTotalOnRegulation() {
    var board = game("ice hockey", goals("a"), goals("b"), goals("c"), goals("d"), twoWay("a"), threeWay("a"))
    #expect(filed(board, .total) == ["total (2): a, b, c, d"])
    board.apply([threeWay("b"), threeWay("c")])
    #expect(filed(board, .total) == ["total (2): a, d", "maybe regulation total (2): b, c"])
    board.apply(twoWay("b"))
    #expect(filed(board, .total) == ["total (2): a, b, d", "maybe regulation total (2): c"])
  }

  @Test func suchBooksAloneAreTheRowsTotalAndOtherSportsHaveNoSuchDoubt() {
    #expect(
      filed(game("ice hockey", goals("a"), goals("b"), threeWay("a"), threeWay("b")), .total) == ["total (2): a, b"])
    #expect(filed(game("basketball", goals("a"), goals("b"), threeWay("a")), .total) == ["total (2): a, b"])
  }

  @Test func aPeriodIsFiledAsItIsQuoted() {
    let half = Bet(.moneyline, period: Period("H1"))
    let board = game(
      "soccer", put("a", on: half, prices(1.9, nil, 1.9)), put("a", on: half, prices(2.9, 2.9, 2.9)), twoWay("a"))
    #expect(filed(board) == ["moneyline (2): a", "1st half moneyline (2): a", "1st half three-way moneyline (3): a"])
  }
}
