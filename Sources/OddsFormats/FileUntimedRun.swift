import OddsModel

/// Makes one group of a file's quotes that bear no time. Nothing says which of them stood together on the way, so they
/// are compared only as they stand at the end, or where the file itself commits them.
struct FileUntimedRun {
  private var isOpen = false
  /// The file's own.
  private var group: Event.Group?

  /// Puts the group's marks among the events from `start` on.
  mutating func mark(_ events: inout [Event], from start: Int) {
    var index = start
    while index < events.count {
      if let mark = mark(before: events[index]) {
        events.insert(mark, at: index)
        index += 1
      }
      index += 1
    }
  }

  mutating func end(_ events: inout [Event], at index: Int) {
    if let commit = close() { events.insert(commit, at: index) }
  }

  private mutating func mark(before event: Event) -> Event? {
    switch event {
    case .quote(_, let quote) where quote.time == nil:
      guard !isOpen, group != .together else { return nil }
      isOpen = true
      return .begin(.together)
    case .quote: return group == nil ? close() : nil
    case .arrival: return close()
    case .commit: isOpen = false
    default: break
    }
    group = event.group(after: group)
    return nil
  }

  private mutating func close() -> Event? { exchange(&isOpen, with: false) ? .commit : nil }
}
