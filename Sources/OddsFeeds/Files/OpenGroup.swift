import OddsCore

/// The events of a group whose end has not been read yet. A live board takes a group only whole.
struct OpenGroup {
  private var events: [Event] = []

  mutating func holdBack(from batch: inout [Event]) {
    var start: Int? = events.isEmpty ? nil : -events.count
    for index in batch.indices {
      switch batch[index] {
      case .begin: start = start ?? index
      case .commit, .health: start = nil
      default: break
      }
    }
    guard start != nil || !events.isEmpty else { return }
    let ready = events.count + (start ?? batch.count)
    events += batch
    let count = events.count > 10 * Limits.matches ? events.count : ready
    batch = Array(events[..<count])
    events.removeFirst(count)
  }
}
