import OddsModel

/// Finds the prices of a file that stood together, so that half of them are never compared with older ones.
///
/// A moment is a group that the file marks, or a run of quotes that bear one time. Each is held until it is whole, and
/// arrives at the time of its newest quote.
struct FileMoments {
  private struct Key: Hashable {
    let match: MatchID
    let quote: QuoteKey
  }

  /// Emptying a set takes as long as it is large, so the room of a longer run is given back.
  private static let longestReusedRun = 4096

  private let now: Instant
  private var group: Event.Group?
  private var held: [Event] = []
  /// The run that is held. Most have one quote, which is kept apart so that it need not be hashed.
  private var run: (time: Instant, first: Key)?
  private var restOfRun: Set<Key> = []

  init(now: Instant) { self.now = now }

  /// Takes the events from `start` on, and puts back those whose moments are whole.
  mutating func gather(_ events: inout [Event], from start: Int) {
    // Most pieces of a file with no times need no look.
    guard group != nil || run != nil || events[start...].contains(where: \.mayBeginMoment) else { return }
    let rest = Array(events[start...])
    events.removeSubrange(start...)
    for event in rest { take(event, into: &events) }
    if held.count > Limits.groupEvents { release(into: &events) }
  }

  /// Hands over what is held, whole or not.
  mutating func release(into events: inout [Event]) {
    if let run = run.take(), !restOfRun.isEmpty, let last = held.lastIndex(where: { $0.quoteTime != nil }) {
      // What follows the last quote, such as a goal, comes after the prices have been compared.
      held.insert(.endOfMessage, at: last + 1)
      events.append(.arrival(run.time, from: 0))
      events.append(.begin(.message))
      restOfRun.removeAll(keepingCapacity: restOfRun.count <= Self.longestReusedRun)
    }
    events += held
    held.removeAll(keepingCapacity: true)
  }

  private mutating func take(_ event: Event, into events: inout [Event]) {
    let before = exchange(&group, with: event.group(after: group))
    if group == .together {
      if before != .together { release(into: &events) }
      held.append(event)
    } else if before == .together {
      if let time = FileClock.newest(of: held.compactMap(\.quoteTime), now: now) {
        events.append(.arrival(time, from: 0))
      }
      held.append(event)
      release(into: &events)
    } else if group == nil, case .quote(let match, let quote) = event, let time = quote.time {
      let key = Key(match: match, quote: quote.key)
      if !extendRun(with: key, at: time) {
        release(into: &events)
        run = (time, key)
      }
      held.append(event)
    } else if run != nil, event.isAboutMatchAlone {
      held.append(event)
    } else {
      if run != nil { release(into: &events) }
      events.append(event)
    }
  }

  /// A book that quotes again within one time has moved, and its earlier price must be seen too.
  private mutating func extendRun(with key: Key, at time: Instant) -> Bool {
    run?.time == time && run?.first != key && restOfRun.insert(key).inserted
  }
}

extension Event {
  fileprivate var quoteTime: Instant? { if case .quote(_, let quote) = self { quote.time } else { nil } }

  fileprivate var mayBeginMoment: Bool { quoteTime != nil || group(after: nil) != nil }

  fileprivate var isAboutMatchAlone: Bool { if case .quote = self { false } else { matchID != nil } }
}
