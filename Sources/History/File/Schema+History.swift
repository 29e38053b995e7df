import OddsModel
import Storage

extension Schema {
  /// docs/history.md describes it. The id spells "ODSH". The views use only SQL that DuckDB reads too.
  static let history = Schema(
    applicationID: 0x4F44_5348,
    steps: [
      [
        "CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE)",
        """
        CREATE TABLE spells (
          source INTEGER NOT NULL, began INTEGER NOT NULL, request INTEGER NOT NULL, ended INTEGER NOT NULL,
          PRIMARY KEY (source, began, request))
        """,
        "CREATE INDEX spells_by_end ON spells (source, ended)",
        """
        CREATE TABLE hearings (
          source INTEGER NOT NULL, time INTEGER NOT NULL, age INTEGER NOT NULL, PRIMARY KEY (source, time))
        WITHOUT ROWID
        """,
        """
        CREATE TABLE listings (
          id INTEGER PRIMARY KEY AUTOINCREMENT, game INTEGER NOT NULL, swapped INTEGER NOT NULL,
          source INTEGER NOT NULL, match_id TEXT NOT NULL, listed INTEGER NOT NULL, gone INTEGER,
          began INTEGER, ended INTEGER, grain INTEGER NOT NULL,
          team_a TEXT NOT NULL, team_b TEXT NOT NULL, start INTEGER NOT NULL, league TEXT, sport TEXT,
          status TEXT NOT NULL, stoppage TEXT, score_a INTEGER, score_b INTEGER, score TEXT, ending TEXT,
          period_scores TEXT, winner TEXT, has_draw INTEGER NOT NULL, date_only INTEGER NOT NULL,
          start_guessed INTEGER NOT NULL, ambiguous INTEGER NOT NULL)
        """,
        "CREATE INDEX listings_by_name ON listings (match_id, source)",
        "CREATE INDEX listings_by_game ON listings (game)",
        "CREATE INDEX listings_by_start ON listings (start)",
        "CREATE INDEX listings_by_grain ON listings (grain, start)",
        "CREATE INDEX listings_standing ON listings (source) WHERE gone IS NULL",
        """
        CREATE TABLE series (
          listing INTEGER NOT NULL, number INTEGER NOT NULL, book TEXT NOT NULL, market TEXT NOT NULL,
          period TEXT, subject TEXT, stat TEXT, has_draw INTEGER NOT NULL, alternate_line INTEGER,
          order_book INTEGER NOT NULL, fee REAL, fee_per_contract INTEGER NOT NULL, currency TEXT,
          PRIMARY KEY (listing, number))
        WITHOUT ROWID
        """,
        // In order of time within a game, so that a round of writing touches one page for each game.
        """
        CREATE TABLE moves (
          listing INTEGER NOT NULL, time INTEGER NOT NULL, series INTEGER NOT NULL,
          state INTEGER NOT NULL, age INTEGER, line INTEGER NOT NULL,
          odds_a INTEGER, odds_draw INTEGER, odds_b INTEGER, size_a INTEGER, size_draw INTEGER, size_b INTEGER,
          lay_a INTEGER, lay_draw INTEGER, lay_b INTEGER, PRIMARY KEY (listing, time, series))
        WITHOUT ROWID
        """,
        gamesView, changesView, gapsView,
      ],
      [
        """
        CREATE TABLE fields (
          listing INTEGER PRIMARY KEY, winners INTEGER, complete INTEGER NOT NULL, future TEXT, settles INTEGER,
          each_way INTEGER NOT NULL)
        """,
        """
        CREATE TABLE runners (
          listing INTEGER NOT NULL, place INTEGER NOT NULL, name TEXT NOT NULL, status TEXT NOT NULL, factor REAL,
          removed INTEGER, starting_price REAL, unmatched INTEGER NOT NULL, PRIMARY KEY (listing, place))
        WITHOUT ROWID
        """,
        "DROP VIEW changes", changesView,
      ],
    ])

  /// The column as the game has its sides, where the listing may have them the other way round.
  private static func own(_ column: String, else other: String, where isSwapped: String = "l.swapped = 1") -> String {
    "CASE WHEN \(isSwapped) THEN \(other) ELSE \(column) END"
  }

  private static var gamesView: String {
    func score(_ column: String, else other: String) -> String {
      let swapped = own("r.\(column)", else: "r.\(other)", where: "r.swapped = 1")
      return "\(swapped) AS \(column)"
    }
    return """
      CREATE VIEW games AS SELECT
        g.id AS game, s.name AS source, g.match_id, g.league, g.team_a, g.team_b, g.start / 1e6 AS start,
        coalesce(r.status, g.status) AS status, \(score("score_a", else: "score_b")),
        \(score("score_b", else: "score_a")), r.ending
      FROM listings g JOIN sources s ON s.id = g.source
      LEFT JOIN (SELECT game, min(id) AS id FROM listings WHERE status = 'finished' AND score_a IS NOT NULL GROUP BY game) f
        ON f.game = g.id
      LEFT JOIN listings r ON r.id = f.id
      WHERE g.id = g.game
      """
  }

  private static var changesView: String {
    func sides(_ name: String, per unit: String) -> String {
      let (a, b, isSwapped) = ("m.\(name)_a", "m.\(name)_b", "l.swapped = 1 AND e.market IN ('moneyline', 'spread')")
      return """
        \(own(a, else: b, where: isSwapped)) / \(unit) AS \(name)_a, m.\(name)_draw / \(unit) AS \(name)_draw,
          \(own(b, else: a, where: isSwapped)) / \(unit) AS \(name)_b
        """
    }
    let states = PriceChange.State.allCases.map { "WHEN \($0.rawValue) THEN '\($0.name)'" }.joined(separator: " ")
    return """
      CREATE VIEW changes AS SELECT
        l.game, g.league, g.team_a, g.team_b, g.start / 1e6 AS start,
        m.time / 1e6 AS seen, (m.time - m.age) / 1e6 AS quoted, s.name AS source,
        e.book, e.market, e.period, e.subject, e.stat,
        CASE WHEN e.alternate_line IS NULL THEN 0 ELSE 1 END AS alternate,
        CASE m.state \(states) END AS state,
        CASE WHEN e.market NOT IN ('spread', 'total')
          OR m.state = \(PriceChange.State.withdrawn.rawValue) AND e.alternate_line IS NULL
          THEN NULL WHEN l.swapped = 1 AND e.market = 'spread' THEN -m.line ELSE m.line END / 1e2 AS line,
        \(sides("odds", per: "1e5")),
        \(sides("size", per: "1e2")), e.currency
      FROM moves m JOIN series e ON e.listing = m.listing AND e.number = m.series
      JOIN listings l ON l.id = m.listing JOIN listings g ON g.id = l.game JOIN sources s ON s.id = l.source
      """
  }

  private static let gapsView = """
    CREATE VIEW gaps AS SELECT s.name AS source, w.watched_until / 1e6 AS began, w.began / 1e6 AS ended
    FROM (
      SELECT source, began, max(ended) OVER (
        PARTITION BY source ORDER BY began ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS watched_until
      FROM spells) w
    JOIN sources s ON s.id = w.source
    WHERE w.watched_until < w.began
    """
}
