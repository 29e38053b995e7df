import OddsModel
import Storage

extension Database {
  /// Of these bets, or with nil of all.
  func view(of chosen: [LedgerEntry]?, rates: ExchangeRates) throws(StorageError) -> LedgerView {
    let ids = Value(chosen.map { "[" + $0.map { String($0.id) }.joined(separator: ",") + "]" })
    let isChosen = "NOT removed AND (?1 IS NULL OR id IN (SELECT value FROM json_each(?1)))"
    var view = LedgerView()
    for result in ["result = 'open'", "result <> 'open'"] {
      view.entries += try entries(
        where: "\(isChosen) AND \(result) ORDER BY date DESC, id DESC LIMIT ?2",
        [ids, Value(Int64(LedgerView.mostEntries - view.entries.count))])
    }
    view.count = Int(try integer("SELECT count(*) FROM bets WHERE \(isChosen)", [ids]))
    view.risks = GameRisk.all(of: view.entries, rates: rates)

    var tallies: [Currency?: Tallying] = [:]
    let sql = """
      SELECT date, book, league, market, tags, currency, risked, profit, expected, variance, clv, free
      FROM bets WHERE \(isChosen) AND NOT practice AND result <> 'void' ORDER BY date, id
      """
    try run(sql, [ids]) { row throws(StorageError) in
      guard let time = row.instant(0) else { throw .damaged }
      let date = CivilTime(time, in: .local)
      let labels = Tallying.Labels(
        book: row.text(1) ?? "", league: row.text(2) ?? "", market: row.text(3) ?? "", tags: row.text(4) ?? "",
        month: date.year * 12 + date.month - 1)
      let (currency, rate) = rates.unit(of: row.text(5).flatMap(Currency.init))
      tallies[currency, default: Tallying(currency: currency)].add(.init(row, rate: rate), labelled: labels, at: time)
    }
    view.totals = tallies.values.map(\.result).sorted {
      ($1.all.bets, $0.currency?.code ?? "") < ($0.all.bets, $1.currency?.code ?? "")
    }
    return view
  }
}

extension LedgerTotals.Figures {
  /// Of one bet.
  fileprivate init(_ row: Database.Row, rate: Double) {
    self.init()
    bets = 1
    if let clv = row.real(10), !row.flag(11) { (closes, summedCLV) = (1, clv) }
    guard let profit = row.real(7) else {
      open = 1
      return
    }
    cents.staked = ((row.real(6) ?? 0) * rate).rounded()
    cents.profit = (profit * rate).rounded()
    variance = (row.real(9) ?? 0) * rate * rate
    if let expected = row.real(8) { (judged, cents.made, cents.expected) = (1, cents.profit, (expected * rate).cents) }
  }
}
