import OddsModel

/// Tells the time of a board of files from the times of its quotes: it is the newest one that can be believed.
///
/// A time is not believed if it lies in the future while the file's others do not. A file that is all in the future,
/// as a made-up one may be, is believed as far as its times keep together.
package struct FileClock {
  private static let slack = Interval.minutes(1)
  private static let longestLeap = Interval.hours(90 * 24)

  private let future: Instant
  private var time = Instant.distantPast
  /// How far the board's time has been set back from that of its arrivals.
  private var shift = Interval.zero
  private var group: Event.Group?
  /// A time that waits for the open group to end, since an arrival would end it early.
  private var waiting: Instant?

  init(now: Instant) { future = now + Self.slack }

  /// The newest of the times that can be believed.
  package static func newest(of times: [Instant], now: Instant) -> Instant? {
    guard let oldest = times.min() else { return nil }
    let limit = oldest > now + slack ? oldest + longestLeap : now + slack
    return times.filter { $0 <= limit }.max()
  }

  /// Puts arrivals among the events from `start` on.
  mutating func stamp(_ events: inout [Event], from start: Int) {
    guard let first = events[start...].firstIndex(where: mattersToClock) else { return }
    let rest = Array(events[first...])
    events.removeSubrange(first...)
    for event in rest {
      switch event {
      case .quote(_, let quote):
        if let time = quote.time { note(time, into: &events) }
      case .arrival(let time, _):
        note(time, into: &events)
        continue
      default: group = event.group(after: group)
      }
      events.append(event)
      if group == nil, let time = waiting.take() { advance(to: time, into: &events) }
    }
  }

  private func mattersToClock(_ event: Event) -> Bool {
    switch event {
    case .quote(_, let quote): quote.time.map { $0 > time || isSetBack(by: $0) } ?? false
    case .arrival, .begin, .commit, .endOfMessage: true
    default: false
    }
  }

  /// The clock was taken from a time in the future, and this one shows that up.
  private func isSetBack(by new: Instant) -> Bool { time > future && (new <= future || new + Self.longestLeap < time) }

  private mutating func note(_ new: Instant, into events: inout [Event]) {
    if isSetBack(by: new) {
      shift = shift - (time - new)
      time = new
      waiting = nil
      return events.append(.clockSet(shift: shift))
    }
    let isBelieved = new <= future || time == .distantPast || time > future && new <= time + Self.longestLeap
    guard new > time, isBelieved else { return }
    // A group whose times lie far apart is a history, and not prices that stood together.
    guard group == nil || new > time + Self.slack else {
      waiting = max(waiting ?? new, new)
      return
    }
    waiting = nil
    advance(to: new, into: &events)
    if let group { events.append(.begin(group)) }
  }

  private mutating func advance(to new: Instant, into events: inout [Event]) {
    time = new
    events.append(.arrival(new - shift, from: 0))
  }
}
