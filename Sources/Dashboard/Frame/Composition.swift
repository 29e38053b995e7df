import OddsModel
import TerminalKit

/// The whole screen, as the state has it.
struct Composition {
  private(set) var canvas: Canvas
  /// When the canvas would change with no help from the user or the board.
  private(set) var deadline: Instant

  init(_ state: DashboardState, frames: [Text]?) {
    deadline = state.message?.until ?? .distantFuture
    let layout = state.layout
    guard !layout.isTooSmall else {
      canvas = Canvas(Text.wrapping("oddstop needs more room", .faint, to: state.size.width), size: state.size)
      return
    }
    let screen = state.screen
    let top = [state.banner(), Header(state).line].compactMap { $0 }
    canvas = Canvas(
      top + screen.lines(in: state).filled(to: layout.body.count) + [state.statusLine()], size: state.size)
    if let frames {
      canvas.addBox(title: "FPS", frames, placed: .right, top: max(0, layout.rows.upperBound - FrameMonitor.height))
    }
    if case .help(let offset) = state.overlay {
      canvas.addBox(title: "Help", HelpBox(size: state.size).lines(from: offset), placed: .center)
    }
    if case .commands(let list) = state.overlay {
      let lines = list.lines(in: state)
      canvas.addBox(title: "Commands", lines, placed: .left, top: max(0, layout.body.upperBound - lines.count - 2))
    }
    if case .entry(let form) = state.overlay {
      let lines = form.lines(size: Size(width: state.size.width - 4, height: layout.body.count - 2))
      canvas.addBox(title: form.title, lines, placed: .left, top: max(0, layout.body.upperBound - lines.count - 2))
    }
    if case .worth(let box) = state.overlay {
      let lines = box.lines(in: state)
      canvas.addBox(
        title: box.title(in: state), lines, placed: .left, top: max(0, layout.body.upperBound - lines.count - 2))
    }
    if state.options.isASCII {
      canvas = Canvas(canvas.lines.map { $0.inASCII(plain: \.withoutAccents) }, size: state.size)
    }

    if screen is any Listing {
      let midnight = state.calendar.nextMidnight - state.page.clockShift
      deadline = min(deadline, state.painted.deadline, state.showsPresent ? midnight : .distantFuture)
    }
    if screen.showsAges(in: state) || state.playhead != nil || state.page.sources.contains(where: \.health.isCounting) {
      deadline = min(deadline, state.now + .seconds(0.5))
    }
  }
}
