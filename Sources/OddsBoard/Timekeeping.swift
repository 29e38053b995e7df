import OddsModel

/// What says which time it is on a board.
package enum Timekeeping: Equatable, Sendable {
  /// The system clock, since some source is live.
  case wall
  /// The events, as those of files and replays do.
  case events
  /// Nothing any more: its pipes have ended, and this is the time of their newest quote.
  case stopped(at: Instant)

  package init(of sources: [Source]) { self = sources.contains(where: \.kind.isLive) ? .wall : .events }

  package var isStopped: Bool { if case .stopped = self { true } else { false } }
}
