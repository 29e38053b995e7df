/// Gathers what events change, as events for another program.
package struct Outbox: Sendable {
  /// How many events have been taken so far.
  package private(set) var revision: Int64 = 0
  private var events: [Event] = []

  package init() {}

  package mutating func apply(_ event: Event, to board: inout Board) {
    // A new session forgets the old one's ids, so they are taken first.
    if case .session = event {
      events += board.slots().map { .removal(board.publicID(of: board.key(at: $0))) }
      if board.isMidGroup { events.append(.commit) }
      return board.apply(event)
    }
    let wasMidGroup = board.isMidGroup
    board.apply(event)
    if !wasMidGroup, board.isMidGroup { events.append(.begin(.together)) }
    board.appendOutboundChanges(to: &events)
    if wasMidGroup, !board.isMidGroup { events.append(.commit) }
  }

  package mutating func take() -> [Event] {
    revision += Int64(events.count)
    return exchange(&events, with: [])
  }
}
