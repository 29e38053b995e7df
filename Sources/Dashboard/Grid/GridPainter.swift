import OddsCore
import TerminalKit

/// The lines of the grid. Only a game with a cell that has changed is laid out again.
struct GridPainter {
  private struct Place: Hashable {
    let match: MatchKey
    let book: Book
  }

  /// Those that have had a quote in a row on screen, so that no column is empty and none comes and goes.
  private var seenBooks = Set<Book>()
  private var movements = Movements<Place>(followsLines: true)
  private var format: TableFormat?
  private(set) var grid: Grid?
  var painted: [MatchKey: (look: Grid.Look, lines: [Text])] = [:]

  var deadline: Instant { movements.deadline }

  mutating func lines(of state: DashboardState, isScrolling: Bool, at now: Instant) -> (titles: [Text], rows: [Text]) {
    let page = state.page
    if format?.market != state.options.query.market || format?.odds != state.options.odds { self = GridPainter() }
    var format = TableFormat(state, now: now, room: format?.room ?? TableFormat.Room())
    for row in page.rows where painted[row.key]?.look.row != row {
      format.makeRoom(for: row)
      seenBooks.formUnion(row.grid?.cells.keys ?? [:].keys)
    }
    self.format = format
    let grid = Grid(state, format: format, books: seenBooks.sortedForShow(mine: page.rules.onlyBooks))
    var old = exchange(&painted, with: [:])
    if exchange(&self.grid, with: grid) != grid { old = [:] }

    let quotes = page.rows.flatMap { row in
      grid.books.map { book in
        let cell = row.grid?.cells[book]
        return (
          Place(match: row.key, book: book), cell?.isUsable == true ? cell?.prices ?? Prices() : Prices(),
          cell?.line ?? .zero
        )
      }
    }
    let moved = movements.update(quotes, in: format.market, holdsFlashes: isScrolling, at: now)
    let rows = page.rows.enumerated().flatMap { index, row in
      let own = Array(moved[index * grid.books.count..<(index + 1) * grid.books.count])
      let look = Grid.Look(row: row, movements: own, isSelected: row.key == page.cursor.match)
      let lines = old[row.key].flatMap { $0.look == look ? $0.lines : nil } ?? grid.lines(look)
      painted[row.key] = (look, lines)
      return lines
    }
    return ([grid.titles], rows)
  }
}

extension Sequence<Book> {
  /// The user's own first, and each part by name, so that none moves when a price does.
  func sortedForShow(mine: Set<String>?) -> [Book] {
    map { (book: $0, rank: mine?.contains($0.key) == true ? 0 : 1, name: $0.title.lowercased()) }
      .sorted { ($0.rank, $0.name, $0.book.key) < ($1.rank, $1.name, $1.book.key) }.map(\.book)
  }
}
