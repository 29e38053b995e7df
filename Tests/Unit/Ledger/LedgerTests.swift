import OddsBoard
import OddsModel
import Pricing
import Testing

@testable import Ledger

struct LedgerTests {
  private static let start = Instant(microseconds: 1_700_000_000_000_000)

  private func entry(_ outcome: Selection, _ market: Market, _ line: Double) throws -> LedgerEntry {
    LedgerEntry(
      Pick(outcome, in: Bet(market), at: try #require(Line(line))),
      on: Fixture(teamA: "Owls", teamB: "Bears", start: Self.start), book: Book("apex"), price: try #require(Price(3)),
      stake: 10, placed: Self.start)
  }

  private func settled(_ entry: LedgerEntry, _ score: String, sport: String? = nil) -> LedgerEntry {
    var entry = entry
    var fixture = entry.fixture
    (fixture.status, fixture.score, fixture.sport) = (.finished, score, sport)
    entry.take(
      MatchNews(
        id: 0, placed: Self.start, start: Self.start, hasBegun: true,
        accounts: [Account(fixture: fixture, isSwapped: false)]))
    return entry
  }

  @Test(arguments: [
    (-0.5, LedgerEntry.Result.won, 20.0), (-0.75, .halfWon, 10), (-1, .push, 0), (-1.25, .halfLost, -5),
    (-1.5, .lost, -10),
  ])
  func settlesWholeHalfAndQuarterLines(line: Double, result: LedgerEntry.Result, profit: Double) throws {
    for bet in [try entry(.teamA, .spread, line), try entry(.over, .total, 2 - line)] {
      #expect(settled(bet, "2-1").result == result)
      #expect(settled(bet, "2-1").profit == profit)
      #expect(bet.profit(if: result) == profit)
    }
  }

  @Test func takesFeesFromLaysAndNoStakeFromFreeBets() throws {
    var lay = try entry(.teamA, .spread, -0.25)
    (lay.isLay, lay.fee) = (true, .onWinnings(0.5))
    #expect(["1-0", "0-0", "0-1"].map { settled(lay, $0).result } == [.lost, .halfWon, .won])
    #expect(["1-0", "0-0", "0-1"].map { settled(lay, $0).profit } == [-20, 2.5, 5])
    #expect(lay.risked == 20)
    var free = try entry(.teamB, .moneyline, 0)
    free.isFreeBet = true
    #expect(["1-0", "0-1"].map { settled(free, $0).profit } == [0, 20])
  }

  @Test(arguments: [("3-2 aet", "soccer"), ("6-3 6-4", nil), ("2-0", "tennis"), ("2-2", "icehockey"), ("-1-2", nil)])
  func guessesNothing(score: String, sport: String?) throws {
    let bet = settled(try entry(.teamA, .moneyline, 0), score, sport: sport)
    #expect(bet.result == .open)
    #expect(bet.remark != nil)
  }

  @Test func hedgesABetWhoseSidesHaveBeenExchanged() throws {
    var board = Board(sources: [Source(name: "file", kind: .file)])
    board.apply([
      .health(SourceHealth(.ended)), .fixture(.number(1), Fixture(teamA: "Bears", teamB: "Owls", start: Self.start)),
      .quote(.number(1), Quote(book: Book("zenith"), prices: prices(2, nil, 2))),
    ])
    let standing = board.priced.standing(of: try entry(.teamA, .moneyline, 0))
    #expect(standing.edge == 0.5)
    #expect(standing.hedge?.legs.map(\.name) == ["Bears"])
    #expect(standing.hedge?.legs.map(\.stake) == [15])
    #expect(standing.hedge?.locked == 5)
  }
}
