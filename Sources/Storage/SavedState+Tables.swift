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
      ]
    ])
}

extension SavedState {
  init(_ database: Database) throws(StorageError) {
    self.init()
    stars = try database.all(in: "stars") { $0.match(0) }
    alerts = try database.all(in: "alerts") { SavedAlert($0) }
    links = try database.all(in: "links") { SavedLink($0) }
    books = Set(try database.all(in: "books") { $0.text(0) })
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
      ("budget", budgetRestedAt.map { [[.integer($0.microseconds)]] } ?? []),
      ("imported", imported.sorted().map { [.text($0)] }),
    ]
  }
}

extension SavedAlert {
  fileprivate init?(_ row: Database.Row) {
    guard let match = row.match(0), let teams = row.teams(2), let market = row.text(4).flatMap(Market.init),
      let line = row.real(5).flatMap(Line.init),
      let selection = row.text(6).flatMap({ Selection(named: $0, in: market) }),
      let price = row.real(7).flatMap({ Price($0) })
    else { return nil }
    let pick = Pick(selection, in: Bet(market, hasDraw: row.flag(9)), at: line)
    let target = PriceTarget(pick, on: MatchKey(match.id), teams: teams, price: price, isBelow: row.flag(8))
    self.init(target, on: match)
  }

  fileprivate var values: [Value] {
    match.values + target.teams.values + [
      .text(target.pick.bet.market.rawValue), .real(target.pick.line.value), .text(target.pick.selection.name),
      .real(target.price.decimal), Value(target.isBelow), Value(target.pick.bet.hasDraw),
    ]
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
