import Engine

/// All that decides how the table as a whole looks.
struct TableFormat: Equatable {
  /// What the rows seen so far have needed. It only ever grows, so that columns stay put as rows come and go.
  struct Room: Equatable {
    var start = 9
    var name = 12
    var score = 0
    var league = 0
    var book = 0
    var hasDraw = false
    var hasLinks = false
    var hasMoves = false
    var hasLineMoves = false
    /// The longest line and price of the grid.
    var line = 4
    var price = 4
  }

  let odds: OddsFormat
  let market: Market
  let sort: SortKey
  let isReversed: Bool
  private(set) var isOnScreen = false
  /// Teams go by their nicknames and books by their codes, which leaves room for more columns.
  private(set) var isBrief = false
  /// The prices of a game are headed 1, X and 2, as on a coupon, and not in words.
  private(set) var usesNumbers = true
  /// Prices will move, so their columns must not wait for the first that does.
  private(set) var expectsMoves = false
  /// Books' names come before the trend, unless they are the demo's.
  private(set) var favoursTrend = false
  let calendar: Calendar
  private(set) var room: Room

  init(_ options: ViewOptions, now: Instant, room: Room = Room()) {
    let query = options.query
    odds = options.odds
    market = query.market
    sort = query.sort
    isReversed = query.isReversed
    calendar = Calendar(now: now, options: options)
    self.room = room
  }

  init(_ state: DashboardState, room: Room) {
    self.init(state.options, now: state.shownTime, room: room)
    let isDemo = state.page.sources.contains(where: \.source.isSimulated)
    isOnScreen = true
    isBrief = state.layout.listWidth < 150
    usesNumbers = isDemo
    expectsMoves = state.page.sources.contains { $0.source.kind != .file }
    favoursTrend = isDemo
  }

  func name(of book: Book) -> String { isBrief ? book.code ?? book.title : book.title }
  func name(of side: Selection, in fixture: Fixture) -> String {
    fixture.listedName(of: side, isShort: isBrief)
  }

  mutating func makeRoom(for row: Page.Row) {
    let fixture = row.fixture
    let summary = row.summary
    if !calendar.showsState(of: fixture) {
      room.start = max(room.start, calendar.text(for: fixture).utf8.count)
      if let result = fixture.result { room.score = min(9, max(room.score, 5, result.count)) }
    }
    room.name = min(22, max(room.name, name(of: .teamA, in: fixture).count, name(of: .teamB, in: fixture).count))
    if let league = fixture.league { room.league = min(16, max(room.league, 6, league.count)) }
    for book in summary.books.values where book != .unnamed {
      room.book = min(13, max(room.book, 3, name(of: book).count))
    }
    if summary.hasMoved || row.trend != Trend() {
      room.hasMoves = true
    }
    if summary.formerLine != nil { room.hasLineMoves = true }
    for cell in row.grid?.cells.values ?? [:].values {
      room.line = min(7, max(room.line, cell.line.text(in: market, for: .teamA).count))
      // Most prices are short, and writing each out to measure it would cost more than the frame.
      for price in cell.prices.values {
        guard
          odds != .decimal && odds != .american || !(1.15..<9).contains(price.decimal)
            || price.steps % 1000 != 0 && odds == .decimal
        else { continue }
        room.price = min(7, max(room.price, odds.text(price).count))
      }
    }
    for price in row.grid?.fair.values ?? [] { room.price = min(7, max(room.price, odds.text(price).count)) }
    if !row.members.isEmpty { room.hasLinks = true }
    if summary.bet.hasDraw, !summary.prices.isEmpty { room.hasDraw = true }
  }
}
