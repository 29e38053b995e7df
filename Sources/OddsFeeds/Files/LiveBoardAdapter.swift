import OddsCore
import OddsFormats

/// Makes a file's events fit for one source of a board that follows the real clock.
struct LiveBoardAdapter {
  private let kind: Source.Kind
  private var openGroup = OpenGroup()
  /// A recording has sources of its own, each with its ids, snapshots and health. It is played on this board, and
  /// passed on as a relay would pass it on.
  private var recorded: Board?
  private var outbox = Outbox()

  init(kind: Source.Kind) { self.kind = kind }

  mutating func adapt(_ events: inout [Event], from format: FileFormat?) {
    if format == .recording {
      var board = recorded.take() ?? Board(sources: [Source(name: "", kind: .replay)])
      for event in events { outbox.apply(event, to: &board) }
      recorded = board
      events = outbox.take()
    } else if format != .native || kind != .pipe {
      events.removeAll { if case .arrival = $0 { true } else { false } }
    }
    openGroup.holdBack(from: &events)
  }
}
