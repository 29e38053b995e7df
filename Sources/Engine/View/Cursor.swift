import OddsBoard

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
  /// The selection of the Value tab, whose match is `match`.
  package internal(set) var bet: Opportunity.ID?
  /// The same for the Props tab.
  package private(set) var prop: PropRow.ID?
  package private(set) var index = 0
  package private(set) var top = 0

  package init() {}

  /// Finds the match in `rows`, keeps it on its line of the screen, and then makes the moves.
  mutating func settle(in rows: [Slot], on board: Board, screen: Screenful, moves: [Move]) {
    guard !rows.isEmpty else {
      index = 0
      top = 0
      return
    }
    if let slot = match.flatMap(board.slot(of:)), index >= rows.count || rows[index] != slot,
      let found = rows.firstIndex(of: slot)
    {
      // Rows that arrive above the very first one are shown, not scrolled away.
      if index > 0 || screen.top(showing: found) > 0 { top += found - index }
      index = found
    }
    clamp(count: rows.count, on: screen)
    make(moves, count: rows.count, on: screen)
    match = board[rows[index]].key
  }

  /// The same for a list of bets, in which the selection is now at `place`. Even a list that has shrunk leaves it on its line.
  mutating func settle(in rows: [Opportunity], at place: Int, height: Int, moves: [Move]) {
    top = max(0, top + place - index, place - max(height, 1) + 1)
    index = place
    if !rows.isEmpty { make(moves, count: rows.count, on: Screenful(lines: height)) }
    bet = rows.isEmpty ? nil : rows[index].id
    match = bet?.match
  }

  /// The same for props. One whose line has moved is still the same prop.
  mutating func settle(in rows: [PropRow.ID], height: Int, moves: [Move]) {
    let screen = Screenful(lines: height)
    if let prop, index >= rows.count || rows[index] != prop,
      let found = rows.firstIndex(of: prop)
        ?? rows.firstIndex(where: { $0.match == prop.match && $0.market.bet == prop.market.bet })
    {
      (top, index) = (top + found - index, found)
    }
    clamp(count: rows.count, on: screen)
    make(moves, count: rows.count, on: screen)
    prop = rows.isEmpty ? nil : rows[index]
    match = prop?.match
  }

  private mutating func make(_ moves: [Move], count rowCount: Int, on screen: Screenful) {
    for move in moves {
      switch move {
      case .rows(let count): index += count
      case .pages(let count):
        let height = screen.rows(from: top, of: rowCount).count
        index = index + count * height
        top = top + count * height
      case .scroll(let count):
        index = index + count
        top = top + count
      case .visibleRow(let row): if top + row < rowCount { index = top + row }
      case .first: index = 0
      case .last: index = rowCount - 1
      }
      clamp(count: rowCount, on: screen)
    }
  }

  private mutating func clamp(count: Int, on screen: Screenful) {
    index = max(0, min(index, count - 1))
    top = count == 0 ? 0 : min(max(top, screen.top(showing: index)), index)
    if count > 0, screen.rows(from: top, of: count).upperBound == count { top = screen.top(showing: count - 1) }
  }
}
