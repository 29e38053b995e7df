import OddsFormats
import OddsModel
import Testing

@testable import OddsFeeds

struct FollowedPipeTests {
  @Test func aDeadPipesPricesGoOfflineThoughAnotherQuotesTheSameBookElsewhere() {
    let dying = [match(1), quote(1, "north", 2.2, 1.7), quote(1, "west", 1.9, 1.9)]
    let living = [match(2), quote(2, "north", 1.9, 1.9), total(1, "north", 8.5, 1.9, 1.9), quote(1, "west", 1.8, 2)]
    var board = board(dying + living)
    var watch = PipeWatch(pipes: 2)
    watch.note(dying, from: 0)
    watch.note(living, from: 1)
    board.apply(watch.end(0, source: 0, on: board))
    #expect(board.moneyline.summary.best == prices(1.8, nil, 2))
    #expect(board.reports[0][.total].summary.exclusion == nil)
    #expect(board.reports[1][.moneyline].summary.exclusion == nil)
    board.apply(watch.end(1, source: 0, on: board))
    #expect(board.moneyline.summary.best == prices(2.2, nil, 2))
  }

  @Test func aPipeNoLongerVouchesForAMatchThatWasRemoved() {
    let listing = [match(1), quote(1, "north", 2.2, 1.7)]
    var board = board(listing)
    var watch = PipeWatch(pipes: 2)
    watch.note(listing + [.removal(.number(1))], from: 1)
    watch.note(listing, from: 0)
    board.apply(watch.end(0, source: 0, on: board))
    #expect(board.moneyline.summary.exclusion == .offline)
  }

  @Test(arguments: [(1.0, false), (60, true)]) func rowsThatWereHeldForLongKeepTheirAge(seconds: Double, isDated: Bool)
  {
    var delay = PipeDelay(replies: [])
    var holding = [Event.health(SourceHealth(.live, cause: "rows wait"))]
    var released = [quote(1, "north", 2.2, 1.7), live]
    var later = [quote(1, "north", 2.1, 1.8)]
    delay.account(for: &holding, from: .sheet, at: epoch)
    delay.account(for: &released, from: .sheet, at: epoch + .seconds(seconds))
    delay.account(for: &later, from: .sheet, at: epoch + .minutes(2))
    #expect(released[0] == quote(1, "north", 2.2, 1.7, time: isDated ? epoch : nil))
    #expect(later == [quote(1, "north", 2.1, 1.8)])
  }
}
