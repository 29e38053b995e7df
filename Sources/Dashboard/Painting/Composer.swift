import OddsCore
import TerminalKit

/// Turns the state into a canvas. A row that would look the same keeps its line, which makes it free to compare.
struct Composer {
  private var format: TableFormat?
  private var table: (table: Table, titles: Text, width: Int)?
  var lines: [(look: RowLook, line: Text)] = []
  private var movements = Movements()
  private var shownTime = Instant.distantPast

  /// When the canvas would change with no help from the user or the board.
  private(set) var deadline = Instant.distantFuture

  mutating func canvas(of state: DashboardState, frames: FrameMonitor.Report?, isScrolling: Bool, at now: Instant)
    -> Canvas
  {
    deadline = state.message?.until ?? .distantFuture
    guard !state.layout.isTooSmall else {
      return Canvas(Text.wrapping("oddstop needs more room", .faint, to: state.size.width), size: state.size)
    }
    if state.screen != .table { movements = Movements() }
    let body =
      switch state.screen {
      case .table: tableLines(of: state, isScrolling: isScrolling, at: now) + state.arbitrageStrip()
      case .match:
        MatchScreen(state, now: now)?.lines() ?? [
          Text(), Text("This match is not on the board.", .bold).fitted(to: state.size.width, .center),
        ]
      case .log: LogScreen.lines(of: state)
      case .venues: VenueScreen(state, now: now).lines
      }
    let top = [state.banner(), Header(state, now: now).line].compactMap { $0 }
    var canvas = Canvas(top + body.filled(to: state.layout.body.count) + [state.statusLine()], size: state.size)
    if let frames { canvas.addFrameRate(frames, above: state.layout.rows.upperBound) }
    if state.showsHelp { canvas.addHelp() }

    let showsAges = state.screen != .table && state.screen != .log || state.playhead != nil
    if showsAges || state.page.sources.contains(where: \.health.isCounting) {
      deadline = min(deadline, now + .seconds(0.5))
    }
    return state.options.isASCII
      ? Canvas(canvas.lines.map { $0.inASCII(plain: \.withoutAccents) }, size: state.size) : canvas
  }

  private mutating func tableLines(of state: DashboardState, isScrolling: Bool, at now: Instant) -> [Text] {
    let page = state.page
    let time = state.shownTime(at: now)
    var wanted = TableFormat(state.options, now: time, room: format?.room ?? TableFormat.Room())
    if wanted.calendar != format?.calendar { lines = [] }
    for (index, row) in page.rows.enumerated() where index >= lines.count || lines[index].look.row != row {
      wanted.makeRoom(for: row)
    }
    // Another market, or a step back in time, is not a move.
    if exchange(&shownTime, with: time) > time || wanted.market != format?.market { movements = Movements() }
    if wanted != format || table?.width != state.size.width {
      let fresh = Table(wanted, width: state.size.width)
      format = wanted
      table = (fresh, fresh.titles, state.size.width)
      lines = []
    }
    guard let (table, titles, _) = table else { return [] }

    let moved = movements.update(page.rows, holdsFlashes: isScrolling, at: now)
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
    deadline = min(
      deadline, movements.deadline, state.showsPresent ? wanted.calendar.nextMidnight - page.clockShift : .distantFuture
    )
    return [titles]
      + (lines.isEmpty ? state.emptyTable(at: now) : lines.map(\.line)).filled(to: state.layout.rows.count)
  }
}
