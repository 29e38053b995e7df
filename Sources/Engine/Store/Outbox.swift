import OddsBoard

/// Gathers what events change, as events for another program.
package struct Outbox: Sendable {
  /// How many events have been taken so far.
  package private(set) var revision: Int64 = 0
  private var events: [Event] = []

  package init() {}

  package mutating func apply(_ event: Event, to board: inout Board) -> [Change] {
    // A new session forgets the old one's ids, so they are taken first.
    if case .session = event {
      events += board.slots.map { .removal(board.publicID(of: board[$0].key)) }
      if board.isMidGroup { events.append(.commit) }
      return board.apply(event)
    }
    let wasMidGroup = board.isMidGroup
    let changes = board.apply(event)
    if !wasMidGroup, board.isMidGroup { events.append(.begin(.together)) }
    for change in changes { events += board.outboundEvents(for: change) }
    if wasMidGroup, !board.isMidGroup { events.append(.commit) }
    return changes
  }

  package mutating func take() -> [Event] {
    revision += Int64(events.count)
    return exchange(&events, with: [])
  }
}
