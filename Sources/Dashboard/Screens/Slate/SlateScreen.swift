import Engine
import TerminalKit

/// Each game in all three markets, with the best bet of each side. Left, right and `m` light the column that keys act on.
struct SlateScreen: Listing {
  var cache = RowCache<MatchKey, SlateLook>()
  private var format: SlateFormat?
  private var movements = Movements<PickOfMatch>()

  func shape(in _: DashboardState) -> ScreenLayout.Shape { ScreenLayout.Shape(kind: .slate) }
  func showsAges(in state: DashboardState) -> Bool { state.layout.preview != nil }

  func acceptPage(in state: inout DashboardState) -> Mode? {
    if !state.isTyping, let row = state.page.selectedRow, let side = row.slate?.notableSide(in: row.summary.bet.market)
    {
      state.outcome = side
    }
    return nil
  }

  func goSideways(_ step: Int, in state: inout DashboardState) {
    let quoted = SlateFormat.order.filter { format?.room.offers[$0] != nil }
    let columns: [Market?] = quoted + [nil]
    let place = columns.firstIndex(of: state.slateMarket) ?? quoted.count
    let next = columns[(place + step + columns.count) % columns.count]
    state.options.query.chosenMarket = next ?? state.options.query.chosenMarket
    state.options.isSlateOnMarket = next != nil
    state.options.isMarketChosen = true
  }

  func hinted(in state: DashboardState) -> [String] {
    ["bets", "open", "filter", "column"] + (state.page.sources.count > 1 ? ["venues"] : [])
      + ["props", "my books", "commands", "grid", "alert", "note", "copy", "odds", "sort"]
  }

  mutating func forgetMoves() { movements = Movements() }

  mutating func layOut(in state: DashboardState, isScrolling: Bool) -> PaintedRows {
    let page = state.page
    let format = fittingFormat(in: state)
    movements.startFrame(of: state, holdsFlashes: isScrolling)
    let looks = page.rows.map { row in
      var look = SlateLook(row: row)
      for offer in Market.gameLines.flatMap({ row.slate?[$0].offers.values ?? [] }) {
        guard let movement = movements.see(offer, in: row.key, isLineAMove: true) else { continue }
        look.movements[offer.pick.bet.market, default: BySelection()][offer.pick.selection] = movement
      }
      return (row.key, look)
    }
    let games = cache.lines(of: looks, selected: page.cursor.match, drawnBy: format.lines)
    var painted = PaintedRows(titles: [format.titles(over: page.rows.first?.fixture)], deadline: movements.deadline)
    for (row, lines) in zip(page.rows, games) {
      painted.add(lines, under: row.slate?.opensDay == true ? [format.heading(over: row.fixture)] : [])
    }
    return painted
  }

  /// The last frame's, unless the games or the screen need another.
  private mutating func fittingFormat(in state: DashboardState) -> SlateFormat {
    let (odds, calendar, hasDays) = (state.options.odds, state.calendar, state.options.query.sort == .start)
    if format?.odds != odds || format?.hasDays != hasDays || format?.calendar != calendar { self = SlateScreen() }
    var room = format?.room ?? SlateFormat.Room()
    for row in state.page.rows where cache[row.key]?.row != row {
      room.grow(for: row, odds: odds, start: SlateFormat.start(of: row.fixture, calendar: calendar, hasDays: hasDays))
    }
    let fresh = SlateFormat(state, room: room)
    if exchange(&format, with: fresh) != fresh { cache = RowCache() }
    return fresh
  }
}

extension DashboardState {
  /// The slate's lit market. With none, keys act on each game's best bet.
  var slateMarket: Market? { options.query.namedMarket(isChosen: options.isSlateOnMarket) }
}
