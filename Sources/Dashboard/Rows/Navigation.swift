import Engine

/// Where the user is among the board's rows, and what is held still meanwhile.
struct Navigation {
  /// A move holds the order still for this long.
  static let orderHold = Interval.seconds(1)
  /// A scroll has stopped when no key has come for this long.
  static let scrollLingers = Interval.milliseconds(120)

  var isOrderLocked = false
  var movedAt = Instant.distantPast
  private(set) var cursor = Cursor()
  /// Only the store knows the order, so it makes them.
  private var moves: [Cursor.Move] = []
  /// Until then, the selected bet keeps its line of the list.
  private var pinnedUntil = Instant.distantPast
  /// Until the user acts, or the board has settled, the selection is the first row and not whichever match came first.
  private var isSelectionFixed = false
  private var settlesAt: Instant?

  var scrollEndsAt: Instant { movedAt + Self.scrollLingers }

  mutating func fixSelection() { isSelectionFixed = true }
  mutating func pin() { pinnedUntil = .distantFuture }

  mutating func move(_ move: Cursor.Move, at now: Instant) {
    moves.append(move)
    movedAt = now
    pin()
  }

  mutating func startAgain(at now: Instant) {
    // A list that nobody is looking at goes back to having its best bet first.
    pinnedUntil = now + .seconds(10)
    let old = exchange(&cursor, with: Cursor())
    cursor.match = old.match
  }

  mutating func select(_ match: MatchKey) { cursor.match = match }

  mutating func goBack(to place: Cursor) {
    cursor = place
    moves = []
  }

  mutating func ask(_ request: inout PageRequest, at now: Instant) {
    if let settlesAt, settlesAt <= now, request.query.sort == .start { fixSelection() }
    request.cursor = isSelectionFixed || [.value, .props, .futures].contains(request.query.tab) ? cursor : Cursor()
    request.moves = exchange(&moves, with: [])
    request.pinsSelection = now < pinnedUntil
    request.holdsOrder = isOrderLocked || now < movedAt + Self.orderHold
  }

  mutating func accept(_ page: Page, at now: Instant) {
    let isFilling = page.rows.isEmpty || page.sources.contains { $0.health.state == .reading }
    settlesAt = isFilling ? nil : settlesAt ?? now + .seconds(1)
    cursor = page.cursor
  }
}
