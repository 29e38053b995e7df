/// The events of a group whose end has not come yet. A live board takes a group only whole, but will not wait for
/// ever: the prices that the group replaces look live meanwhile.
struct OpenGroup: Sendable {
  private static let longestWait = Interval.seconds(3)
  /// A snapshot may be large, and is of no use in part.
  private static let longestWaitForSnapshot = Interval.seconds(30)

  private var events: [Event] = []
  private var group: Event.Group?
  private var openedAt = Instant.distantFuture

  var deadline: Instant { openedAt + (group == .snapshot ? Self.longestWaitForSnapshot : Self.longestWait) }

  /// Returns the events that can be applied now.
  mutating func pass(_ batch: [Event], at now: Instant) -> [Event] {
    var ready = group == nil ? batch.count : -events.count
    for index in batch.indices {
      switch batch[index] {
      case .begin(let kind):
        if group == nil {
          ready = index
          openedAt = now
        }
        group = kind.taking(group)
      case .endOfMessage where group == .message, .commit, .health:
        group = nil
        ready = batch.count
      default: break
      }
    }
    if group == nil || deadline <= now || events.count > 10 * Limits.matches {
      defer { self = OpenGroup() }
      return events.isEmpty ? batch : events + batch
    }
    let count = events.count + ready
    events += batch
    defer { events.removeFirst(count) }
    return Array(events[..<count])
  }
}
