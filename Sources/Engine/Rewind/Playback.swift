import OddsModel

/// Where a file that is being played has got to.
package struct ReplayStatus: Equatable, Sendable {
  package var span: ClosedRange<Instant>
  package var playhead: Instant
  package var speed: Double
  package var isPaused: Bool

  package init(span: ClosedRange<Instant>, playhead: Instant, speed: Double, isPaused: Bool) {
    self.span = span
    self.playhead = playhead
    self.speed = speed
    self.isPaused = isPaused
  }
}

/// What the time keys ask for.
package enum PlaybackCommand: Equatable, Sendable {
  case togglePause
  case step(Interval)
  case goTo(Instant)
  case goToEnd
  /// To the moment at which the match goes in play.
  case goToPlay(MatchKey)
  case faster, slower
}
