import Analysis

/// The rows of the Futures tab: the runners of one field. Their order may be a second old; their prices never are.
struct FieldOrder {
  private var fields: [MatchKey] = []
  private var shown: MatchKey?
  private var rows: [PropRow.ID] = []
  private var contents = FieldPage.Contents()
  var age = OrderAge()

  /// Fills in the page's field and cursor. `slots` are in order of start.
  mutating func fill(
    _ page: inout Page, from priced: PricedBoard, slots: @autoclosure () -> [Slot], for request: PageRequest,
    stars: Set<MatchKey>, at now: Instant
  ) {
    let board = priced.board
    let isNewQuery = age.take(request.query)
    let isDue = isNewQuery || rows.isEmpty || !request.holdsOrder && age.isDue(at: now)
    if isDue {
      fields = (board.fieldCount == 0 ? [] : slots()).filter {
        board[$0].lineup != nil && request.query.filter.matches($0, on: priced, market: .outright, stars: stars)
      }.map { board[$0].key }
      age.noteRebuild(at: now)
    }
    page.cursor = request.cursor
    let selected = request.cursor.match.flatMap(board.slot(of:)).flatMap { fields.firstIndex(of: board[$0].key) }
    let place = min(max((selected ?? 0) + request.fieldSteps, 0), fields.count - 1)
    guard place >= 0, let slot = board.slot(of: fields[place]), let field = priced.field(at: slot) else {
      rows = []
      return
    }
    let isNewField = exchange(&shown, with: board[slot].key) != board[slot].key
    if isDue || isNewField {
      rows = Self.runners(of: field, at: slot, on: priced, query: request.query, stars: stars)
      contents = FieldPage.Contents(of: field)
    }
    if isNewField || isNewQuery { page.cursor = Cursor() }
    page.cursor.settle(in: rows, height: request.height, moves: request.moves)
    page.cursor.match = shown
    let visible = rows.dropFirst(page.cursor.top).prefix(max(request.height, 1)).map(\.market.bet)
    page.field = FieldPage(at: slot, on: priced, showing: visible, contents, staking: request.staking)
    page.field?.place = (place, fields.count)
    page.field?.isStarred = board[slot].isStarred(among: stars)
    page.rowCount = rows.count
  }

  /// A filter that finds the field only by some of its runners shows only those.
  private static func runners(
    of field: FieldValuation, at slot: Slot, on priced: PricedBoard, query: Query, stars: Set<MatchKey>
  ) -> [PropRow.ID] {
    let showsAll = query.filter.matchesGame(slot, on: priced, market: .outright, stars: stars)
    let entries = field.ranked.filter { entry in
      showsAll || entry.pricing.map { query.filter.matches($0, at: slot, on: priced, stars: stars) } == true
    }
    return (query.isReversed ? entries.reversed() : entries).map {
      PropRow.ID(match: priced.board[slot].key, market: MarketKey($0.valuation.bet))
    }
  }
}
