import OddsCore
import TerminalKit

/// The lines of the Value tab. A row that would look the same keeps its lines.
struct BetPainter {
  struct Look: Equatable {
    let entry: Page.BetRow
    let age: String?
    let isSelected: Bool
  }

  private var room = BetTable.Room()
  private var table: BetTable?
  var painted: [Opportunity.ID: (look: Look, lines: [Text])] = [:]

  mutating func lines(of state: DashboardState, mode: BetMode, at now: Instant) -> (titles: [Text], rows: [Text]) {
    let page = state.page
    let calendar = Calendar(now: state.shownTime(at: now), zone: state.options.zone)
    if table?.mode != mode || table?.odds != state.options.odds { self = BetPainter() }
    for entry in page.bets where painted[entry.bet.id]?.look.entry != entry {
      room.grow(for: entry.bet, odds: state.options.odds, calendar: calendar)
    }
    let table = BetTable(mode, options: state.options, calendar: calendar, room: room, width: state.layout.listWidth)
    var old = exchange(&painted, with: [:])
    if exchange(&self.table, with: table) != table { old = [:] }
    let rows = page.bets.filter { BetMode(of: $0.bet) == mode }.flatMap { entry in
      let id = entry.bet.id
      let age = entry.bet.quotedAt.map { page.boardTime - $0 }
      let look = Look(entry: entry, age: age?.brief, isSelected: id == page.cursor.bet)
      let lines =
        old[id].flatMap { $0.look == look ? $0.lines : nil }
        ?? table.lines(of: entry, age: age, isSelected: look.isSelected)
      painted[id] = (look, lines)
      return lines
    }
    return ([Self.modes(shown: mode, width: table.width), table.titles], rows)
  }

  private static func modes(shown: BetMode, width: Int) -> Text {
    let all = BetMode.allCases.map { Text(" \($0.rawValue) ", $0 == shown ? Style(.blue, [.bold, .reverse]) : .faint) }
    let hint = Text(" ←→ ", .bold)
    let line = all.reduce(Text(), +) + hint
    return Text.rule(line.width < width ? line : Text(" \(shown.rawValue) ", Style(.blue, .bold)) + hint, width: width)
  }
}
