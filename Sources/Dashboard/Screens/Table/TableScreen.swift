import OddsModel

/// A line for each match, with its best prices.
struct TableScreen: Listing {
  var cache = RowCache<MatchKey, RowLook>()
  private var table: Table?
  private var movements = Movements<MatchKey>()

  func shape(in _: DashboardState) -> ScreenLayout.Shape { ScreenLayout.Shape() }
  func goSideways(_ step: Int, in state: inout DashboardState) { state.chooseOutcome(step) }
  func showsAges(in state: DashboardState) -> Bool { state.layout.preview != nil }

  func hinted(in state: DashboardState) -> [String] {
    (state.page.skipped > 0 ? ["log"] : []) + (state.page.sources.count > 1 ? ["venues"] : [])
      + [
        "move", "open", "fps", "filter", "slate", "bets", "odds", "grid", "commands", "price", "sort", "market",
        "my books",
        "alert", "note", "news",
      ]
  }

  mutating func forgetMoves() { movements = Movements() }

  mutating func layOut(in state: DashboardState, isScrolling: Bool) -> PaintedRows {
    let page = state.page
    let table = fittingTable(in: state)
    movements.startFrame(of: state, holdsFlashes: isScrolling)
    let looks = page.rows.map { row in
      var look = RowLook(row: row)
      look.movements = movements.see(row.key, row.summary.best, at: row.summary.line)
      look.isExpired =
        row.summary.exclusion == .cached && page.sources[row.key.source].health.isExpired(at: state.shownTime)
      return (row.key, look)
    }
    let rows = cache.lines(of: looks, selected: page.cursor.match) { [table.line($0)] }
    return PaintedRows(titles: [table.titles], rows: rows, deadline: movements.deadline)
  }

  /// The last frame's, unless the rows or the screen need another.
  private mutating func fittingTable(in state: DashboardState) -> Table {
    let old = table?.format
    var format = TableFormat(state, room: TableFormat.Room())
    if let old, old.isBrief == format.isBrief { format = TableFormat(state, room: old.room) }
    for row in state.page.rows
    where format.calendar != old?.calendar || format.isBrief != old?.isBrief || cache[row.key]?.row != row {
      format.makeRoom(for: row)
    }
    // Another market is not a move.
    if format.market != old?.market { forgetMoves() }
    if let table, format == old, table.width == state.layout.listWidth { return table }
    cache = RowCache()
    let fresh = Table(format, width: state.layout.listWidth)
    table = fresh
    return fresh
  }
}
