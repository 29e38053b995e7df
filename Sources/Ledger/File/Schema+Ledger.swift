import OddsModel
import Storage

extension Schema {
  /// docs/ledger.md describes it. The id spells "ODDS".
  static let ledger = Schema(applicationID: 0x4F44_4453, steps: [first, second, third], keepsCopy: true) {
    database throws(StorageError) in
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
  ]

  private static let third =
    [
      // What a change replaced becomes a hidden bet of its own, under a number below zero.
      "ALTER TABLE undo ADD COLUMN former INTEGER",
      "UPDATE undo SET former = -step WHERE kind IN ('editing', 'settling')",
      """
      CREATE TEMP TABLE old AS
        SELECT id AS number, removed AS hidden, price AS odds, stake AS amount, result AS verdict, score_a AS a,
          score_b AS b, remark AS why, * FROM bets
        UNION ALL
        SELECT former, 1, undo.price, undo.stake, undo.result, undo.score_a, undo.score_b, undo.remark, bets.*
        FROM undo JOIN bets ON id = bet WHERE former IS NOT NULL
      """,
      "DROP TABLE bets",
      """
      CREATE TABLE bets (
        id INTEGER PRIMARY KEY, reference TEXT NOT NULL, placed INTEGER NOT NULL, book TEXT NOT NULL, odds REAL,
        stake INTEGER NOT NULL, currency TEXT, fee REAL NOT NULL, fee_per_contract INTEGER NOT NULL,
        lay INTEGER NOT NULL, free INTEGER NOT NULL, boost REAL, contract INTEGER NOT NULL, practice INTEGER NOT NULL,
        tags TEXT, note TEXT, stated_result TEXT, stated_profit INTEGER, rebate REAL NOT NULL DEFAULT 0,
        result TEXT, date INTEGER, league TEXT, market TEXT, risked INTEGER, profit INTEGER, expected REAL,
        variance REAL, clv REAL, removed INTEGER NOT NULL DEFAULT 0)
      """,
      """
      CREATE TABLE legs (
        bet INTEGER NOT NULL, place INTEGER NOT NULL, words TEXT, price REAL, result TEXT NOT NULL, remark TEXT,
        closing_fair REAL, closing_line REAL, close_modelled INTEGER, close_imported INTEGER,
        league TEXT, start INTEGER, date_only INTEGER, market TEXT NOT NULL, event TEXT,
        team_a TEXT, team_b TEXT, sport TEXT, period TEXT, subject TEXT, stat TEXT, three_way INTEGER, line REAL,
        outcome TEXT, offering TEXT, in_play INTEGER, doubleheader INTEGER,
        last_fair REAL, last_fair_at INTEGER, last_fair_line REAL, last_fair_modelled INTEGER,
        score_a INTEGER, score_b INTEGER, ending TEXT, by_placing INTEGER, PRIMARY KEY (bet, place)) WITHOUT ROWID
      """,
      """
      INSERT INTO bets (id, reference, placed, book, stake, fee, fee_per_contract, lay, free, contract, practice, removed)
        SELECT number, id || '@' || placed, placed, book, round(amount * 100), fee, fee_per_contract, lay, free,
          contract, practice, hidden FROM old
      """,
      """
      INSERT INTO legs
        SELECT number, 0, NULL, odds, verdict, why, closing_fair, closing_line, close_modelled, 0, league, start,
          date_only, market, NULL, team_a, team_b, sport, period, subject, stat, three_way, line, outcome, offering,
          in_play, doubleheader, last_fair, last_fair_at, last_fair_line, last_fair_modelled, a, b, ending, 0 FROM old
      """,
      "DROP TABLE old",
      "ALTER TABLE aliases ADD COLUMN place INTEGER NOT NULL DEFAULT 0",
      "INSERT INTO aliases SELECT former, source, match_id, swapped, 0 FROM undo JOIN aliases USING (bet) WHERE former",
    ] + ["price", "stake", "result", "score_a", "score_b", "remark"].map { "ALTER TABLE undo DROP COLUMN " + $0 } + [
      "CREATE INDEX open ON bets (id) WHERE NOT removed AND result = 'open'",
      "CREATE INDEX by_date ON bets (date) WHERE NOT removed",
      "CREATE INDEX graded ON legs (bet) WHERE score_a IS NOT NULL",
    ]
}

extension Database {
  /// Works out again, by today's rules, the columns that follow from others.
  fileprivate func rework() throws(StorageError) {
    var starts: [Instant] = []
    for var entry in try entries(where: "true") {
      for place in entry.legs.indices { entry.legs[place].game?.inferOffering() }
      try update(entry)
      if entry.paysCommission { starts.append(entry.date.time) }
    }
    try net(around: starts)
  }
}
