import Engine
import TerminalKit

/// The Props tab: every game's props, with the best over and the best under of each.
struct PropScreen: Listing {
  var cache = RowCache<PropRow.ID, PropTable.Look>()
  private var table: PropTable?
  private var movements = Movements<PickOfMatch>()
  /// The prop whose side has been chosen, at first as the better one.
  private var settled: PropRow.ID?

  func shape(in _: DashboardState) -> ScreenLayout.Shape { ScreenLayout.Shape(kind: .props) }
  func goSideways(_ step: Int, in state: inout DashboardState) { state.chooseOutcome(step) }
  func showsAges(in state: DashboardState) -> Bool { state.layout.preview != nil }

  func acceptPage(in state: inout DashboardState) -> Mode? {
    guard !state.isTyping, let prop = state.page.selectedProp,
      (prop.id.match, prop.id.market.bet) != (settled?.match, settled?.market.bet)
    else { return nil }
    state.props.settled = prop.id
    state.outcome = prop.bestOffer?.pick.selection ?? .over
    return nil
  }

  func hinted(in state: DashboardState) -> [String] {
    ["filter"] + (state.options.creditsForMoreBets.isEmpty ? [] : ["buy props"])
      + ["open", "sort", "alert", "note", "copy", "commands", "preview", "odds"]
  }

  mutating func forgetMoves() { movements = Movements() }

  mutating func layOut(in state: DashboardState, isScrolling: Bool) -> PaintedRows {
    let page = state.page
    var room = table?.odds == state.options.odds ? table?.room ?? PropTable.Room() : PropTable.Room()
    for prop in page.props where table?.odds != state.options.odds || cache[prop.id]?.prop != prop {
      room.grow(for: prop, odds: state.options.odds, calendar: state.calendar)
    }
    let table = PropTable(state, room: room)
    if exchange(&self.table, with: table) != table { cache = RowCache() }
    movements.startFrame(of: state, holdsFlashes: isScrolling)
    let looks = page.props.map { prop in
      let moved = prop.offers.map { movements.see($0, in: prop.id.match, isLineAMove: false) }
      return (prop.id, PropTable.Look(prop: prop, movements: moved))
    }
    let rows = cache.lines(of: looks, selected: page.cursor.prop) { [table.line($0)] }
    return PaintedRows(titles: [table.titles(chosen: state.shownOutcome)], rows: rows, deadline: movements.deadline)
  }
}
