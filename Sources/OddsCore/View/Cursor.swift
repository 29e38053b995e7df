/// The selection and the scroll position. The selection is a match; its row number follows from the order.
package struct Cursor: Equatable, Sendable {
  package enum Move: Equatable, Sendable {
    case rows(Int)
    /// Moves the view and the selection together.
    case pages(Int)
    case scroll(Int)
    /// To a line of the screen.
    case visibleRow(Int)
    case first, last
  }

  /// With none, the row at `index` is selected.
  package var match: MatchKey?
  package private(set) var index = 0
  package private(set) var top = 0

  package init() {}

  /// Finds the match in `rows`, keeps it on its line of the screen, and then makes the moves.
  mutating func settle(in rows: [Int32], on board: borrowing Board, height: Int, moves: [Move]) {
    guard !rows.isEmpty else {
      index = 0
      top = 0
      return
    }
    let height = max(height, 1)
    if let slot = match.flatMap(board.slot(of:)).map(Int32.init), index >= rows.count || rows[index] != slot,
      let found = rows.firstIndex(of: slot)
    {
      // Rows that arrive above the very first one are shown, not scrolled away.
      if index > 0 || found >= height { top += found - index }
      index = found
    }
    clamp(count: rows.count, height: height)
    for move in moves {
      switch move {
      case .rows(let count): index += count
      case .pages(let count):
        index = index + count * height
        top = top + count * height
      case .scroll(let count):
        index = index + count
        top = top + count
      case .visibleRow(let row): if top + row < rows.count { index = top + row }
      case .first: index = 0
      case .last: index = rows.count - 1
      }
      clamp(count: rows.count, height: height)
    }
    match = board.key(at: Int(rows[index]))
  }

  private mutating func clamp(count: Int, height: Int) {
    index = max(0, min(index, count - 1))
    top = max(0, min(max(top, index - height + 1), index, count - height))
  }
}
