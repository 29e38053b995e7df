import Engine
import TerminalKit

/// The Futures tab: one future or race at a time, with its runners down and its books across.
struct FieldScreen: Listing {
  var cache = RowCache<PropRow.ID, FieldTable.Look>()
  private var table: FieldTable?
  private var movements = Movements<PickOfMatch>()
  /// How many books have been scrolled off to the left.
  private var firstBook = 0
  /// For the next page.
  fileprivate var steps = 0

  func shape(in _: DashboardState) -> ScreenLayout.Shape { ScreenLayout.Shape(kind: .field) }

  func goSideways(_ step: Int, in state: inout DashboardState) {
    guard step < 0 || table?.hidesBooks == true else { return }
    state.fields.firstBook = max(0, firstBook + step)
  }

  func ask(_ request: inout PageRequest, in state: DashboardState) {
    askForRows(&request, in: state)
    request.fieldSteps = steps
  }

  func acceptPage(in state: inout DashboardState) -> Mode? {
    state.fields.steps = 0
    if state.page.field?.key != table?.key { state.fields.firstBook = 0 }
    if state.page.field?.contents.hasNo != true { state.outcome = .yes }
    return nil
  }

  func press(_ key: Key, in state: inout DashboardState) -> Mode? {
    switch key.command {
    case .line(let step): state.fields.steps += step
    case .market: state.chooseOutcome(1)
    default: return pressOnRows(key, in: &state)
    }
    return .tab
  }

  func hinted(in state: DashboardState) -> [String] {
    (state.page.field?.place.count ?? 0 > 1 ? ["field"] : []) + ["open", "filter"]
      + (table?.hidesBooks == true || firstBook > 0 ? ["books"] : [])
      + ["alert", "note", "preview", "copy", "commands", "odds"]
  }

  func preview(in state: DashboardState, size: Size) -> [Text] {
    guard let detail = state.page.detail else { return [] }
    let books = OrderBook(detail: detail, odds: state.options.odds).lines(size: size, turn: state.orderBookTurn)
    let shown = size.height >= 12 + books.count ? books : []
    let room = Size(width: size.width, height: size.height - shown.count)
    return shown + PriceChart(of: detail, outcome: state.shownOutcome, in: state).lines(size: room)
  }

  mutating func forgetMoves() { movements = Movements() }

  mutating func layOut(in state: DashboardState, isScrolling: Bool) -> PaintedRows {
    guard let field = state.page.field else { return PaintedRows(titles: [Text(), Text()]) }
    let table = FieldTable(
      of: field, odds: state.options.odds, side: state.shownOutcome, width: state.layout.listWidth, from: firstBook)
    if exchange(&self.table, with: table) != table { cache = RowCache() }
    movements.startFrame(of: state, holdsFlashes: isScrolling)
    let looks = zip(field.rows, field.looks).map { row, look in
      var look = look
      look.movements = row.offers.map { movements.see($0, in: field.key, isLineAMove: false) }
      return (row.id, look)
    }
    let rows = cache.lines(of: looks, selected: state.page.cursor.prop) { [table.line($0)] }
    let heading = field.heading(calendar: state.calendar, width: state.layout.listWidth)
    return PaintedRows(titles: [heading, table.titles], rows: rows, deadline: movements.deadline)
  }
}

extension DashboardState {
  mutating func opening(field key: MatchKey) -> Mode {
    changeRows { $0.tab = .futures }
    navigation.select(key)
    outcome = .yes
    return .tab
  }
}
