import OddsCore
import TerminalKit

/// The lines of the table. A row that would look the same keeps its line, which makes it free to compare.
struct TablePainter {
  private var format: TableFormat?
  private var table: (table: Table, titles: Text, width: Int)?
  var lines: [(look: RowLook, line: Text)] = []
  private var movements = Movements<MatchKey>()

  var deadline: Instant { movements.deadline }

  mutating func forgetMoves() { movements = Movements() }

  mutating func lines(of state: DashboardState, isScrolling: Bool, at now: Instant) -> (titles: [Text], rows: [Text]) {
    let page = state.page
    let time = state.shownTime(at: now)
    let width = state.layout.listWidth
    var wanted = TableFormat(state, now: now, room: format?.room ?? TableFormat.Room())
    if wanted.calendar != format?.calendar { lines = [] }
    for (index, row) in page.rows.enumerated() where index >= lines.count || lines[index].look.row != row {
      wanted.makeRoom(for: row)
    }
    // Another market is not a move.
    if wanted.market != format?.market { forgetMoves() }
    if wanted != format || table?.width != width {
      let fresh = Table(wanted, width: width)
      format = wanted
      table = (fresh, fresh.titles, width)
      lines = []
    }
    guard let (table, titles, _) = table else { return ([], []) }

    let offers = page.rows.map { ($0.key, $0.summary.best, $0.summary.line) }
    let moved = movements.update(offers, in: wanted.market, holdsFlashes: isScrolling, at: now)
    let old = lines
    let shift =
      page.rows.first.flatMap { first in old.firstIndex { $0.look.row.key == first.key } }
      ?? old.first.flatMap { first in page.rows.firstIndex { $0.key == first.look.row.key }.map { -$0 } } ?? 0
    lines = page.rows.enumerated().map { index, row in
      let isExpired = row.summary.exclusion == .cached && page.sources[row.key.source].health.isExpired(at: time)
      let look = RowLook(
        row: row, movements: moved[index], isSelected: row.key == page.cursor.match, isExpired: isExpired)
      return old.indices.contains(index + shift) && old[index + shift].look == look
        ? old[index + shift] : (look, table.line(look))
    }
    return ([titles], lines.map(\.line))
  }
}
