import OddsCore
import TerminalKit

/// Turns the state into a canvas.
struct Composer {
  var table = TablePainter()
  var grid = GridPainter()
  var bets = BetPainter()
  private var shownTime = Instant.distantPast
  /// When the canvas would change with no help from the user or the board.
  private(set) var deadline = Instant.distantFuture

  mutating func canvas(of state: DashboardState, frames: FrameMonitor.Report?, isScrolling: Bool, at now: Instant)
    -> Canvas
  {
    deadline = state.message?.until ?? .distantFuture
    let layout = state.layout
    guard !layout.isTooSmall else {
      return Canvas(Text.wrapping("oddstop needs more room", .faint, to: state.size.width), size: state.size)
    }
    // What changed out of sight, or by a step back in time, is not a move.
    let isBack = exchange(&shownTime, with: state.shownTime(at: now)) > state.shownTime(at: now)
    if isBack || state.screen != .table || state.listing != .table { table.forgetMoves() }
    if isBack || state.screen != .table || state.listing != .grid { grid = GridPainter() }
    let body =
      switch state.screen {
      case .table where state.listing == .ledger: LedgerScreen(state).lines
      case .table: firstScreen(of: state, isScrolling: isScrolling, at: now)
      case .match:
        MatchScreen(state, now: now)?.lines() ?? [
          Text(), Text("This match is not on the board.", .bold).fitted(to: state.size.width, .center),
        ]
      case .log: LogScreen.lines(of: state)
      case .venues: VenueScreen(state, now: now).lines
      case .books: BookPicker(state).lines
      case .happenings: state.happenings?.lines(of: state) ?? []
      case .alerts: AlertScreen.lines(of: state)
      }
    let top = [state.banner(), Header(state, now: now).line].compactMap { $0 }
    var canvas = Canvas(top + body.filled(to: layout.body.count) + [state.statusLine()], size: state.size)
    if let frames { canvas.addFrameRate(frames, above: layout.rows.upperBound) }
    if let offset = state.helpOffset { canvas.addHelp(scrolledBy: offset) }

    let showsAges = state.screen == .table ? state.listing != .table || layout.preview != nil : state.screen != .log
    if showsAges || state.playhead != nil || state.page.sources.contains(where: \.health.isCounting) {
      deadline = min(deadline, now + .seconds(0.5))
    }
    return state.options.isASCII
      ? Canvas(canvas.lines.map { $0.inASCII(plain: \.withoutAccents) }, size: state.size) : canvas
  }

  private mutating func firstScreen(of state: DashboardState, isScrolling: Bool, at now: Instant) -> [Text] {
    let layout = state.layout
    let (titles, rows) =
      switch state.listing {
      case .table, .ledger: table.lines(of: state, isScrolling: isScrolling, at: now)
      case .grid: grid.lines(of: state, isScrolling: isScrolling, at: now)
      case .bets(let mode): bets.lines(of: state, mode: mode, at: now)
      }
    let midnight = Calendar(now: shownTime, zone: state.options.zone).nextMidnight - state.page.clockShift
    deadline = min(deadline, table.deadline, grid.deadline, state.showsPresent ? midnight : .distantFuture)

    var lines = titles + (rows.isEmpty ? state.emptyTable(at: now) : rows).filled(to: layout.rows.count)
    switch layout.preview {
    case .beside(let width):
      let preview = MatchScreen(state, previewIn: Size(width: width, height: lines.count), now: now)?.lines() ?? []
      lines = zip(lines, preview.filled(to: lines.count)).map {
        $0.fitted(to: layout.listWidth) + Text("│", .faint) + $1
      }
    case .below(let height):
      let preview =
        MatchScreen(state, previewIn: Size(width: state.size.width, height: height), now: now)?.lines() ?? []
      lines += preview.filled(to: height)
    case nil: break
    }
    return lines + state.arbitrageStrip()
  }
}
