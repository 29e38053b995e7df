import Analysis

/// One listener of a store. It is called on the store, so one that blocks holds up the feeds and the screen.
package struct Observer: Sendable {
  /// The last page no longer shows the truth. Called once until the next page is taken.
  package var wake: (@Sendable () -> Void)?
  package var received: (@Sendable ([Event]) -> Void)?
  /// What changed, as events for another program, and the count of such events before these.
  package var changed: (@Sendable ([Event], _ revision: Int64, _ boardTime: Instant) -> Void)?
  package var health: (@Sendable ([SourceState]) -> Void)?
  /// Some signal waits to hear of each of these matches, once its source's delay has passed.
  package var awaited: (@Sendable ([MatchKey: Interval]) -> Void)?
  package var logged: (@Sendable (LogEntry) -> Void)?
  package var alerted: (@Sendable (Alert) -> Void)?
  /// Only the alerts that ring the bell.
  package var announced: (@Sendable (Alert) -> Void)?

  package struct ID: Equatable, Sendable {
    let number: Int
  }
}
