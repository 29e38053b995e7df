import OddsCore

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
  }

  let odds: OddsFormat
  let market: Market
  let sort: SortKey
  let isReversed: Bool
  let tab: Tab
  let calendar: Calendar
  private(set) var room: Room

  init(_ options: ViewOptions, now: Instant, room: Room = Room()) {
    let query = options.query
    odds = options.odds
    market = query.market
    sort = query.sort
    isReversed = query.isReversed
    tab = query.tab
    calendar = Calendar(now: now, zone: options.zone)
    self.room = room
  }

  mutating func makeRoom(for row: Page.Row) {
    let fixture = row.fixture
    let summary = row.summary
    if !calendar.showsState(of: fixture) {
      room.start = max(room.start, calendar.text(for: fixture).utf8.count)
      if let result = fixture.result { room.score = min(9, max(room.score, 5, result.count)) }
    }
    room.name = min(22, max(room.name, fixture.teamA.count, fixture.teamB.count))
    if let league = fixture.league { room.league = min(16, max(room.league, 6, league.count)) }
    for book in Outcome.allCases.map({ row.books[$0] }) where book != .unnamed {
      room.book = min(13, max(room.book, 5, book.name.count))
    }
    if !row.members.isEmpty { room.hasLinks = true }
    if summary.isThreeWay, !summary.prices.isEmpty { room.hasDraw = true }
  }
}
