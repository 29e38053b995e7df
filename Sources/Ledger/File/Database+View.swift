import OddsModel
import Storage

extension Database {
  /// Whether a bet is among the first value of a statement, which is a JSON array of ids or else null for all.
  private static let isChosen = "(?1 IS NULL OR id IN (SELECT value FROM json_each(?1)))"

  /// Of these bets, or with nil of all.
  func view(of ids: [Int64]?) throws(StorageError) -> LedgerView {
    let chosen = Value(ids.map { "[" + $0.map(String.init).joined(separator: ",") + "]" })
    var view = LedgerView()
    for result in ["result = 'open'", "result <> 'open'"] {
      view.entries += try entries(
        where: "NOT removed AND \(result) AND \(Self.isChosen) ORDER BY id DESC LIMIT ?2",
        [chosen, Value(Int64(LedgerView.mostEntries - view.entries.count))])
    }
    let count = try integer("SELECT count(*) FROM bets INDEXED BY kept WHERE NOT removed")
    view.count = ids?.count ?? Int(count)
    view.totals = try totals(of: chosen)
    return view
  }

  private func totals(of chosen: Value) throws(StorageError) -> LedgerTotals {
    var totals = LedgerTotals()
    var groups: [LedgerTotals.Grouping: [String: LedgerTotals.Group]] = [:]
    let sql = """
      SELECT book, league, market, count(*), count(profit), total(risked), total(profit), total(variance),
        count(clv) FILTER (WHERE NOT free), total(clv) FILTER (WHERE NOT free)
      FROM bets INDEXED BY totals WHERE \(Schema.counted) AND \(Self.isChosen) GROUP BY book, league, market
      """
    try run(sql, [chosen]) { row in
      let figures = LedgerTotals.Figures(row)
      func add(to grouping: LedgerTotals.Grouping, key: String, name: String) {
        let empty = LedgerTotals.Group(name: name.isEmpty ? "none" : name, figures: LedgerTotals.Figures())
        groups[grouping, default: [:]][key, default: empty].figures.add(figures)
      }
      let book = Book(row.text(0) ?? "")
      let league = row.text(1) ?? ""
      let market = row.text(2) ?? ""
      totals.all.add(figures)
      add(to: .book, key: book.key, name: book.title)
      add(to: .league, key: league.folded, name: league)
      add(to: .market, key: market, name: market)
    }
    totals.groups = groups.mapValues { $0.values.sorted { ($1.figures.bets, $0.name) < ($0.figures.bets, $1.name) } }
    totals.runningProfit = try runningProfit(of: chosen, over: totals.all.bets - totals.all.open)
    return totals
  }

  private func runningProfit(of chosen: Value, over count: Int) throws(StorageError) -> [Double] {
    let stride = max(1, (count + LedgerTotals.mostPoints - 1) / LedgerTotals.mostPoints)
    var points: [Double] = []
    var sum = 0.0
    var left = count
    try run(
      "SELECT profit FROM bets INDEXED BY profits WHERE \(Schema.counted) AND \(Self.isChosen) ORDER BY id", [chosen]
    ) { row in
      guard let profit = row.real(0) else { return }
      sum += profit
      left -= 1
      if left % stride == 0 { points.append(sum) }
    }
    return points
  }
}

extension LedgerTotals.Figures {
  fileprivate init(_ row: Database.Row) {
    self.init()
    bets = Int(row.integer(3) ?? 0)
    open = bets - Int(row.integer(4) ?? 0)
    staked = row.real(5) ?? 0
    profit = row.real(6) ?? 0
    variance = row.real(7) ?? 0
    closes = Int(row.integer(8) ?? 0)
    summedCLV = row.real(9) ?? 0
  }
}
