import Analysis
import Linking

extension Schema {
  /// docs/settings.md describes it. The id spells "ODST".
  static let state = Schema(
    applicationID: 0x4F44_5354,
    steps: [
      [
        "CREATE TABLE stars (source TEXT NOT NULL, match_id TEXT NOT NULL)",
        """
        CREATE TABLE alerts (
          source TEXT NOT NULL, match_id TEXT NOT NULL, team_a TEXT NOT NULL, team_b TEXT NOT NULL,
          market TEXT NOT NULL, line REAL NOT NULL, outcome TEXT NOT NULL, price REAL NOT NULL, below INTEGER NOT NULL,
          three_way INTEGER NOT NULL)
        """,
        """
        CREATE TABLE links (
          source TEXT NOT NULL, match_id TEXT NOT NULL, team_a TEXT NOT NULL, team_b TEXT NOT NULL,
          other_source TEXT NOT NULL, other_match_id TEXT NOT NULL,
          other_team_a TEXT NOT NULL, other_team_b TEXT NOT NULL, verdict TEXT NOT NULL)
        """,
        "CREATE TABLE books (book TEXT NOT NULL)",
        "CREATE TABLE budget (rested_at INTEGER NOT NULL)",
        "CREATE TABLE imported (file TEXT NOT NULL)",
      ],
      [
        "ALTER TABLE alerts RENAME TO old_alerts",
        """
        CREATE TABLE alerts (
          source TEXT NOT NULL, match_id TEXT NOT NULL, team_a TEXT NOT NULL, team_b TEXT NOT NULL,
          market TEXT NOT NULL, line REAL NOT NULL, outcome TEXT NOT NULL, price REAL, below INTEGER NOT NULL,
          three_way INTEGER NOT NULL, period TEXT, subject TEXT, stat TEXT, or_better INTEGER NOT NULL)
        """,
        "INSERT INTO alerts SELECT *, NULL, NULL, NULL, 0 FROM old_alerts ORDER BY rowid",
        "DROP TABLE old_alerts",
        "CREATE TABLE view (demo INTEGER NOT NULL, name TEXT NOT NULL, configured TEXT NOT NULL, chosen TEXT NOT NULL)",
      ],
    ])
}

extension SavedState {
  init(_ database: Database) throws(StorageError) {
    self.init()
    stars = try database.all(in: "stars") { $0.match(0) }
    alerts = try database.all(in: "alerts") { SavedAlert($0) }
    links = try database.all(in: "links") { SavedLink($0) }
    books = Set(try database.all(in: "books") { $0.text(0).map(Book.key) })
    view = try database.all(in: "view") { ViewChoice($0) }
    budgetRestedAt = try database.all(in: "budget") { $0.instant(0) }.first
    imported = Set(try database.all(in: "imported") { $0.text(0) })
  }

  /// A table is small, so one that differs is written whole.
  func write(to database: Database, over stored: SavedState) throws(StorageError) {
    for (table, old) in zip(tables, stored.tables) where table.rows != old.rows {
      try database.run("DELETE FROM \(table.name)")
      for row in table.rows {
        try database.run("INSERT INTO \(table.name) VALUES (\(row.map { _ in "?" }.joined(separator: ", ")))", row)
      }
    }
  }

  private var tables: [(name: String, rows: [[Value]])] {
    [
      ("stars", stars.map(\.values)),
      ("alerts", alerts.map(\.values)),
      ("links", links.map(\.values)),
      ("books", books.sorted().map { [.text($0)] }),
      ("view", view.map { [Value($0.isDemo), .text($0.name), .text($0.configured), .text($0.chosen)] }),
      ("budget", budgetRestedAt.map { [[Value($0)]] } ?? []),
      ("imported", imported.sorted().map { [.text($0)] }),
    ]
  }
}

extension SavedAlert {
  fileprivate init?(_ row: Database.Row) {
    guard let match = row.match(0), let teams = row.teams(2), let market = row.text(4).flatMap(Market.init),
      let line = row.real(5).flatMap(Line.init),
      let selection = row.text(6).flatMap({ Selection(named: $0, in: market) })
    else { return nil }
    let goal: PriceTarget.Goal
    switch (row.real(7).flatMap { Price($0) }, row.flag(13)) {
    case (let price, true): goal = .line(paying: price)
    case (let price?, false): goal = row.flag(8) ? .fall(to: price) : .rise(to: price)
    case (nil, false): return nil
    }
    let bet = Bet(market, period: Period(row.text(10)), subject: row.text(11), stat: row.text(12), hasDraw: row.flag(9))
    self.init(
      PriceTarget(Pick(selection, in: bet, at: line), on: MatchKey(match.id), teams: teams, goal: goal), on: match)
  }

  fileprivate var values: [Value] {
    let (pick, bet) = (target.pick, target.pick.bet)
    return match.values + target.teams.values + [
      .text(bet.market.rawValue), .real(pick.line.value), .text(pick.selection.name), Value(target.price?.decimal),
      Value(target.isBelow), Value(bet.hasDraw), Value(bet.period?.name), Value(bet.subject), Value(bet.stat),
      Value(target.isForLine),
    ]
  }
}

extension ViewChoice {
  fileprivate init?(_ row: Database.Row) {
    guard let name = row.text(1), let configured = row.text(2), let chosen = row.text(3) else { return nil }
    self.init(isDemo: row.flag(0), name: name, configured: configured, chosen: chosen)
  }
}

extension SavedLink {
  fileprivate init?(_ row: Database.Row) {
    guard let first = row.match(0), let second = row.match(4),
      let verdict = row.text(8).flatMap(LinkChoice.Verdict.init)
    else { return nil }
    self.init(first, second, verdict: verdict, firstTeams: row.teams(2), secondTeams: row.teams(6))
  }

  fileprivate var values: [Value] {
    [first.values, firstTeams.values, second.values, secondTeams.values, [.text(verdict.rawValue)]].flatMap { $0 }
  }
}

extension NamedMatch {
  fileprivate var values: [Value] { [.text(source), .text(id.description)] }
}

extension Teams {
  fileprivate var values: [Value] { [.text(teamA), .text(teamB)] }
}

/// Each reads this column and the next.
extension Database.Row {
  fileprivate func match(_ column: Int32) -> NamedMatch? {
    guard let source = text(column), let id = text(column + 1) else { return nil }
    return NamedMatch(source: source, id: MatchID(id))
  }

  fileprivate func teams(_ column: Int32) -> Teams? {
    guard let teamA = text(column), let teamB = text(column + 1) else { return nil }
    return Teams(teamA, teamB)
  }
}

extension Database {
  /// Oldest first. `item` is nil for a row that oddstop cannot have written.
  fileprivate func all<Item>(in table: String, _ item: (Row) -> Item?) throws(StorageError) -> [Item] {
    var items: [Item] = []
    try run("SELECT * FROM \(table) ORDER BY rowid") { row throws(StorageError) in
      guard let next = item(row) else { throw .damaged }
      items.append(next)
    }
    return items
  }
}
