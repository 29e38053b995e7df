import OddsModel
import Testing

struct BookTests {
  @Test func eachBoardKeepsItsOwnFirstSpelling() {
    let boards = [["North", "north"], ["north", "North"]].map { names in
      board([match(1)] + names.map { quote(1, $0, 1.9, 1.9) })
    }
    #expect(boards.map { $0.quotedBooks.map(\.name) } == [["North"], ["north"]])
  }

  @Test func namesThatNoQuoteUsesAreFreed() {
    var board = board([match(1), quote(1, "kept", 1.9, 1.9)])
    for number in 0..<Limits.books + 10 {
      board.apply([quote(2, "book \(number)", 1.9, 1.9), .removal(.number(2))])
    }
    board.apply(quote(1, "last", 2, 1.8))
    #expect(board.tally.refused == 0)
    #expect(board.moneyline.summary.books.map(\.name) == [.teamA: "last", .teamB: "kept"])
  }

  @Test func aBookBeyondTheLimitOfThoseInUseIsRefused() {
    let board = board((0...Limits.books).map { quote($0, "book \($0)", 1.9, 1.9) })
    #expect(board.tally.refused == 1)
  }

  @Test(arguments: [("Betfair_ex_uk", 0.05), ("Smarkets", 0.02), ("betfair_sb_uk", 0), ("north", 0)])
  func aKnownBookHasItsUsualCommission(name: String, commission: Double) {
    #expect(board([match(1), quote(1, name, 2, 2)]).moneyline.appraisals[0].fee.rate == commission)
  }
}
