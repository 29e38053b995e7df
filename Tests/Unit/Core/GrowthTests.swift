import Testing

@testable import OddsCore

/// Nothing piles up on a board that runs for days.
struct GrowthTests {
  @Test func anOrderThatNobodyAsksForKeepsOneDepartureForASlot() {
    var board = board([match(0)])
    var order = RowOrder(board)
    order.refresh(board, query: Query(), stars: [], keeping: nil, isHeld: false, at: epoch)
    for event in (0..<100).flatMap({ [Event.removal(.number(Int64($0))), match($0 + 1)] }) {
      board.apply(event)
      for change in board.changes { order.note(change) }
    }
    #expect(order.gone.count == 1)
    order.refresh(board, query: Query(), stars: [], keeping: nil, isHeld: false, at: epoch)
    #expect(order.rows.map { board.key(at: Int($0)) } == [matchKey(0, 100)])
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
