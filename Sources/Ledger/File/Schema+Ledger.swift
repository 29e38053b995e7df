import OddsModel
import Storage

extension Schema {
  /// docs/ledger.md describes it. The id spells "ODDS".
  static let ledger = Schema(applicationID: 0x4F44_4453, steps: [first, second]) { database throws(StorageError) in
    try database.rework()
  }

  private static let first = [
    """
    CREATE TABLE bets (
      id INTEGER PRIMARY KEY, placed INTEGER NOT NULL, team_a TEXT NOT NULL, team_b TEXT NOT NULL,
      start INTEGER NOT NULL, date_only INTEGER NOT NULL, league TEXT, sport TEXT,
      market TEXT NOT NULL, period TEXT, subject TEXT, stat TEXT, line REAL NOT NULL, outcome TEXT NOT NULL,
      book TEXT NOT NULL, price REAL NOT NULL, stake REAL NOT NULL, fee REAL NOT NULL, fee_per_contract INTEGER NOT NULL,
      lay INTEGER NOT NULL, free INTEGER NOT NULL, practice INTEGER NOT NULL, three_way INTEGER NOT NULL,
      contract INTEGER NOT NULL, in_play INTEGER NOT NULL, last_fair REAL, last_fair_at INTEGER, closing_fair REAL,
      result TEXT NOT NULL, score_a INTEGER, score_b INTEGER, remark TEXT,
      risked REAL, profit REAL, variance REAL, clv REAL, removed INTEGER NOT NULL DEFAULT 0)
    """,
    "CREATE TABLE aliases (bet INTEGER NOT NULL, source TEXT NOT NULL, match_id TEXT NOT NULL, swapped INTEGER NOT NULL)",
    """
    CREATE TABLE undo (
      step INTEGER NOT NULL, kind TEXT NOT NULL, bet INTEGER NOT NULL, price REAL, stake REAL,
      result TEXT, score_a INTEGER, score_b INTEGER, remark TEXT, PRIMARY KEY (step, bet)) WITHOUT ROWID
    """,
    "CREATE INDEX aliases_by_bet ON aliases (bet)",
    // These hold all that the view asks of every bet, in the order that it is wanted, so no wide row is read or sorted.
    "CREATE INDEX kept ON bets (id, removed) WHERE NOT removed",
    "CREATE INDEX open ON bets (id) WHERE NOT removed AND result = 'open'",
    "CREATE INDEX profits ON bets (id, profit, \(sifted)) WHERE \(counted)",
  ]

  private static let second = [
    "ALTER TABLE bets ADD COLUMN offering TEXT",
    "ALTER TABLE bets ADD COLUMN ending TEXT",
    "ALTER TABLE bets ADD COLUMN doubleheader INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE bets ADD COLUMN rebate REAL NOT NULL DEFAULT 0",
    "ALTER TABLE bets ADD COLUMN last_fair_line REAL",
    "ALTER TABLE bets ADD COLUMN last_fair_modelled INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE bets ADD COLUMN closing_line REAL",
    "ALTER TABLE bets ADD COLUMN close_modelled INTEGER NOT NULL DEFAULT 0",
    "CREATE INDEX commissions ON bets (start) WHERE NOT removed AND fee > 0",
    "DROP INDEX IF EXISTS totals",
    "CREATE INDEX totals ON bets (book, league, market, risked, profit, variance, clv, free, \(sifted)) WHERE \(counted)",
  ]

  /// The bets that the totals cover.
  static let counted = "NOT removed AND NOT practice AND result <> 'void'"
  /// SQLite reads an index alone only if it also holds the columns of its condition.
  private static let sifted = "removed, practice, result"
}

extension Database {
  /// Works out again, by today's rules, the columns that follow from others.
  fileprivate func rework() throws(StorageError) {
    for var entry in try entries(where: "free OR NOT three_way AND last_fair IS NOT NULL") {
      entry.inferOffering()
      try update(entry)
    }
    var nettedUntil = Instant.distantPast
    for entry in try entries(where: "NOT removed AND fee > 0 ORDER BY start") where entry.fixture.start > nettedUntil {
      try net(around: entry.fixture.start)
      nettedUntil = entry.fixture.start + Self.reachOfNetting
    }
  }
}
