import Engine
import TerminalKit

/// Every book's prices for each match. Left and right scroll the books. On the In play tab it has each game's score and
/// clock too, and below them the selected game's chance.
struct GridScreen: Listing {
  private struct Place: Hashable {
    let match: MatchKey
    let book: Book
  }

  var cache = RowCache<MatchKey, Grid.Look>()
  /// How many books it is scrolled by.
  private var offset = 0
  /// A row has had a draw, and so each takes three lines.
  private var hasDraws = false
  /// Those that have had a quote in a row on screen, so that no column is empty and none comes and goes.
  private var seenBooks = Set<Book>()
  private var movements = Movements<Place>()
  private var grid: Grid?

  func shape(in state: DashboardState) -> ScreenLayout.Shape {
    let query = state.options.query
    return ScreenLayout.Shape(
      kind: query.tab == .inPlay ? .play : .grid, rowHeight: hasDraws && query.market == .moneyline ? 3 : 2)
  }

  func preview(in state: DashboardState, size: Size) -> [Text] {
    guard state.options.query.tab == .inPlay else { return MatchPane(state, size: size)?.lines() ?? [] }
    guard let detail = state.page.detail else { return [] }
    let outcome = detail.shown.bet.selection(like: .teamA)
    return PriceChart(of: detail, outcome: outcome, in: state, followsPlay: true).lines(size: size)
  }

  /// From every page, so that the grid opens with room for them.
  mutating func noteDraws(on page: Page, in market: Market) {
    hasDraws =
      hasDraws || market == .moneyline && page.rows.contains { $0.summary.bet.hasDraw && !$0.summary.prices.isEmpty }
  }

  func goSideways(_ step: Int, in state: inout DashboardState) {
    state.grid.offset = max(0, offset + min(step, grid?.hiddenAfter ?? 0))
  }

  func hinted(in state: DashboardState) -> [String] {
    guard state.options.query.tab != .inPlay else {
      return ["open", "market", "zoom", "venues", "bets", "filter", "commands", "odds", "preview"]
    }
    return ["market", "my books", "open", "grid", "slate", "filter", "commands", "odds", "preview"]
  }

  /// The columns follow what has been seen, so they start again too.
  mutating func forgetMoves() { (movements, seenBooks, grid, cache) = (Movements(), [], nil, RowCache()) }

  mutating func layOut(in state: DashboardState, isScrolling: Bool) -> PaintedRows {
    let page = state.page
    var format = TableFormat(state, room: TableFormat.Room())
    if let old = grid?.format, (old.market, old.odds, old.isBrief) == (format.market, format.odds, format.isBrief) {
      format = TableFormat(state, room: old.room)
    } else {
      forgetMoves()
    }
    for row in page.rows where cache[row.key]?.row != row {
      format.makeRoom(for: row)
      seenBooks.formUnion(row.grid?.cells.keys ?? [:].keys)
    }
    let grid = Grid(
      state, format: format, books: seenBooks.sortedForShow(mine: page.rules.onlyBooks ?? []), offset: offset)
    if exchange(&self.grid, with: grid) != grid { cache = RowCache() }

    movements.startFrame(of: state, holdsFlashes: isScrolling)
    let looks = page.rows.map { row in
      let moved = grid.books.map { book in
        let cell = row.grid?.cells[book]
        let prices = cell.flatMap { $0.isUsable ? $0.prices : nil } ?? Prices()
        return movements.see(Place(match: row.key, book: book), prices, at: cell?.line ?? .zero, isLineAMove: true)
      }
      return (row.key, Grid.Look(row: row, movements: moved))
    }
    let rows = cache.lines(of: looks, selected: page.cursor.match, drawnBy: grid.lines)
    return PaintedRows(titles: [grid.titles], rows: rows, deadline: movements.deadline)
  }
}

extension Sequence<Book> {
  /// The user's own first, then the sharp ones and the exchanges, and each part by name, so that none moves when a
  /// price does.
  func sortedForShow(mine: Set<String>) -> [Book] {
    func rank(_ book: Book) -> Int {
      mine.contains(book.key) ? 0 : book.kind == .sharp ? 1 : book.kind == .exchange ? 2 : 3
    }
    return sortedByName.map { (book: $0, rank: rank($0)) }.sorted { $0.rank < $1.rank }.map(\.book)
  }

  var sortedByName: [Book] {
    map { (book: $0, name: $0.title.lowercased()) }.sorted { ($0.name, $0.book.key) < ($1.name, $1.book.key) }.map(
      \.book)
  }
}
