import Engine
import OddsFormats

/// Makes a file's events fit for one source of a board that follows the real clock.
struct LiveBoardAdapter {
  private let kind: Source.Kind
  /// A recording has sources of its own, each with its ids, snapshots and health. It is played on this board, and
  /// passed on as a relay would pass it on.
  private var recorded: Board?
  private var outbox = Outbox()

  init(kind: Source.Kind) { self.kind = kind }

  /// `savedAt` is when a regular file was last written.
  mutating func adapt(_ events: inout [Event], from format: FileFormat?, savedAt: Instant?) {
    if format == .recording {
      var board = recorded.take() ?? Board(sources: [Source(name: "", kind: .replay)])
      for event in events { _ = outbox.apply(event, to: &board) }
      recorded = board
      events = outbox.take()
    } else if format != .native || kind != .pipe {
      events.removeAll { event in
        switch event {
        case .arrival, .clockSet: true
        default: false
        }
      }
    }
    if let savedAt { events.dateQuotes(at: savedAt) }
  }
}

extension [Event] {
  /// Beside live prices, an old quote with no time would pass for one of them.
  mutating func dateQuotes(at time: Instant) {
    for index in indices {
      guard case .quote(let id, var quote) = self[index], quote.time == nil else { continue }
      quote.time = time
      self[index] = .quote(id, quote)
    }
  }
}
