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
    addOverlay(of: state, in: layout.body)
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

  private mutating func addOverlay(of state: DashboardState, in body: Range<Int>) {
    func addAtFoot(_ title: String, _ lines: [Text]) {
      canvas.addBox(title: title, lines, placed: .left, top: max(0, body.upperBound - lines.count - 2))
    }
    switch state.overlay {
    case .help(let offset): canvas.addBox(title: "Help", HelpBox(size: state.size).lines(from: offset), placed: .center)
    case .commands(let list): addAtFoot("Commands", list.lines(in: state))
    case .entry(let form):
      addAtFoot(form.title, form.lines(size: Size(width: state.size.width - 4, height: body.count - 2)))
    case .worth(let box): addAtFoot(box.title(in: state), box.lines(in: state))
    case .prompt, .form, nil: break
    }
  }
}
