import Engine
import TerminalKit

/// The Value tab: a row for each bet worth a look. Left, right and `m` go from one kind to the next.
struct BetScreen: Listing {
  struct Look: Equatable {
    let entry: Page.BetRow
    let age: String?
  }

  var cache = RowCache<Opportunity.ID, Look>()
  private var room = BetTable.Room()
  private var table: BetTable?

  func shape(in state: DashboardState) -> ScreenLayout.Shape {
    let rowHeight = BetMode(state.options.query.search).rowHeight
    return ScreenLayout.Shape(kind: .bets, rowHeight: rowHeight)
  }

  func acceptPage(in state: inout DashboardState) -> Mode? {
    if !state.isTyping, let leg = state.page.selectedBet?.bet.legs.first { state.outcome = leg.selection }
    return nil
  }

  func goSideways(_ step: Int, in state: inout DashboardState) {
    let promotion = state.options.promotion
    let next = BetMode.all(with: promotion).next(after: BetMode(state.options.query.search), by: step)
    state.changeRows { $0.chosenSearch = next.search(with: promotion) }
  }

  func hinted(in _: DashboardState) -> [String] {
    [
      "open", "copy", "note", "alert", "offer", "leg", "my books", "filter", "commands", "preview", "stake", "odds",
      "method",
    ]
  }

  mutating func layOut(in state: DashboardState) -> PaintedRows {
    let page = state.page
    let mode = BetMode(state.options.query.search)
    let calendar = state.calendar
    let names = BetNames(width: state.layout.listWidth)
    if table?.mode != mode || table?.odds != state.options.odds || table?.names != names { self = BetScreen() }
    for entry in page.bets where cache[entry.bet.id]?.entry != entry {
      room.grow(for: entry.bet, named: names, odds: state.options.odds, calendar: calendar)
    }
    let table = BetTable(mode, options: state.options, calendar: calendar, room: room, width: state.layout.listWidth)
    if exchange(&self.table, with: table) != table { cache = RowCache() }
    func age(of entry: Page.BetRow) -> Interval? { entry.bet.quotedAt.map { page.boardTime - $0 } }
    let looks = page.bets.filter { BetMode(of: $0.bet) == mode }.map {
      ($0.bet.id, Look(entry: $0, age: age(of: $0)?.brief))
    }
    let rows = cache.lines(of: looks, selected: page.cursor.bet) { table.lines(of: $0.entry, age: age(of: $0.entry)) }
    return PaintedRows(
      titles: [Self.modes(shown: mode, options: state.options, width: table.width), table.titles], rows: rows)
  }

  private static func modes(shown: BetMode, options: ViewOptions, width: Int) -> Text {
    let (held, used) = (options.promotion, options.query.search.promotion)
    let all = BetMode.all(with: held).map { Text(" \($0.title(with: held)) ", $0 == shown ? .lit : .faint) }
    let hint = Text((" ←→ ", .bold), (held.isEmpty || used.isEmpty ? "" : " \(used.title(in: options.odds)) ", .signal))
    let line = all.reduce(Text(), +) + hint
    return Text.rule(line.width < width ? line : Text(" \(shown.title(with: held)) ", .heading) + hint, width: width)
  }
}
