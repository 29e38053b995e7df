import OddsBoard
import OddsModel
import Testing

@testable import Engine

/// Nothing piles up on a board that runs for days.
struct GrowthTests {
  @Test func anOrderThatNobodyAsksForKeepsOneDepartureForASlot() {
    var board = board([match(0)])
    var order = RowOrder(board)
    order.refresh(board.priced, query: Query(), stars: [], keeping: nil, isHeld: false, at: epoch)
    for event in (0..<100).flatMap({ [Event.removal(.number(Int64($0))), match($0 + 1)] }) {
      for change in board.apply(event) { order.follow(change) }
    }
    let departures = Mirror(reflecting: order).descendant("gone") as? [Slot: Slot?]
    #expect(departures?.count == 1)
    order.refresh(board.priced, query: Query(), stars: [], keeping: nil, isHeld: false, at: epoch)
    #expect(order.rows.map { board[$0].key } == [matchKey(0, 100)])
  }

  @Test func aPipesCancelledMatchIsDroppedUnlessItIsReinstated() {
    var board = Board(sources: [Source(name: "pipe", kind: .pipe)])
    board.apply([.arrival(epoch, from: 0), live, match(1), match(2), match(3)])
    for (id, stoppage) in [(1, Stoppage.cancelled), (2, .postponed), (3, .cancelled), (3, nil)] {
      board.apply(.progress(.number(Int64(id)), Progress(stoppage: .some(stoppage))))
    }
    board.apply(.arrival(epoch + .minutes(11), from: 0))
    #expect(board.reports.map(\.key.id) == [.number(2), .number(3)])
  }
}
