import OddsModel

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

  /// Returns the events that can be applied now. Without a time, it waits however long the group takes.
  mutating func pass(_ batch: [Event], at now: Instant = .distantPast) -> [Event] {
    var ready = group == nil ? batch.count : -events.count
    for index in batch.indices {
      let wasOpen = group != nil
      group = batch[index].group(after: group)
      if !wasOpen, group != nil {
        ready = index
        openedAt = now
      }
    }
    if group == nil || deadline <= now || events.count > Limits.groupEvents {
      defer { self = OpenGroup() }
      return events.isEmpty ? batch : events + batch
    }
    let count = events.count + ready
    events += batch
    defer { events.removeFirst(count) }
    return Array(events[..<count])
  }
}
