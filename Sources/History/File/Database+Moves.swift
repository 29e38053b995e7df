import OddsModel
import Storage

/// The rows of prices. A series is one book's quotes on one bet, and holds what they all have in common.
extension Database {
  /// By their numbers, each as a quote with no prices.
  func series(of listing: Int64) throws(StorageError) -> [Int64: Quote] {
    var all: [Int64: Quote] = [:]
    try run(
      """
      SELECT number, book, market, period, subject, stat, has_draw, alternate_line, order_book, fee, fee_per_contract,
        currency FROM series WHERE listing = ?
      """, [.integer(listing)]
    ) { row throws(StorageError) in
      guard let number = row.instant(0)?.microseconds, let book = row.text(1),
        let market = row.text(2).flatMap(Market.init)
      else { throw .damaged }
      let bet = Bet(market, period: Period(row.text(3)), subject: row.text(4), stat: row.text(5), hasDraw: row.flag(6))
      var quote = Quote(withdrawing: QuoteKey(book: Book(book), bet: bet, alternateLine: row.line(7)))
      if row.flag(8) { quote.flags.insert(.orderBook) }
      quote.fee = row.real(9).map(row.flag(10) ? Fee.perContract : Fee.onWinnings)
      quote.currency = row.text(11).flatMap { Currency($0) }
      all[number] = quote
    }
    return all
  }

  func addSeries(_ number: Int64, like quote: Quote, to listing: Int64) throws(StorageError) {
    let bet = quote.bet
    try run(
      "INSERT INTO series VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      [
        .integer(listing), .integer(number), .text(quote.book.name), .text(bet.market.rawValue),
        Value(bet.period?.name),
        Value(bet.subject), Value(bet.stat), Value(bet.hasDraw),
        Value(quote.alternateLine.map { Int64($0.hundredths) }),
        Value(quote.flags.contains(.orderBook)), Value(quote.fee?.rate), Value(quote.fee?.isPerContract == true),
        Value(quote.currency?.code),
      ])
  }

  /// Those of these series, in order of time.
  func moves(
    of listing: Int64, in series: [Int64: Quote], where clause: String = "1", _ values: [Value] = [],
    each: (_ series: Int64, PriceChange) -> Void
  ) throws(StorageError) {
    guard !series.isEmpty else { return }
    try run("SELECT * FROM moves WHERE listing = ?1 AND (\(clause)) ORDER BY time", [.integer(listing)] + values) {
      row throws(StorageError) in
      guard let number = row.integer(2), let blank = series[number] else { return }
      guard let change = PriceChange(row, like: blank) else { throw .damaged }
      each(number, change)
    }
  }

  func add(_ change: PriceChange, to series: Int64, of listing: Int64) throws(StorageError) {
    let quote = change.quote
    var values: [Value] = [
      .integer(listing), Value(change.seen), .integer(series), .integer(change.state.rawValue),
      Value(quote.time.map { (change.seen - $0).microseconds }), .integer(Int64(quote.line.hundredths)),
      .null, .null, .null, .null, .null, .null, .null, .null, .null,
    ]
    for (place, selection) in quote.bet.market.columns.enumerated() {
      let runner = quote[selection]
      values[6 + place] = Value(runner.back.price.map { Int64($0.steps) })
      values[9 + place] = Value(runner.back.size.map { Int64(($0 * 100).rounded()) })
      values[12 + place] = Value(runner.lay.price.map { Int64($0.steps) })
    }
    try run("INSERT OR REPLACE INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
  }
}

extension PriceChange {
  fileprivate init?(_ row: Database.Row, like blank: Quote) {
    guard let seen = row.instant(1), let state = row.integer(3).flatMap(State.init), let line = row.line(5) else {
      return nil
    }
    var quote = blank
    quote.line = line
    quote.time = row.instant(4).map { seen - Interval(microseconds: $0.microseconds) }
    for (place, selection) in zip(Int32(0)..., quote.bet.market.columns) {
      let (back, lay) = (row.price(6 + place), row.price(12 + place))
      guard back != nil || lay != nil, quote.bet.market.selections(withDraw: true).contains(selection) else { continue }
      let size = row.real(9 + place).map { $0 / 100 }
      quote[selection] = Runner(selection, back: PriceLadder(back, size: size), lay: PriceLadder(lay))
    }
    self.init(quote, state, seen: seen)
  }
}

extension Database.Row {
  fileprivate func line(_ column: Int32) -> Line? { real(column).flatMap { Line($0 / 100) } }
  fileprivate func price(_ column: Int32) -> Price? { real(column).flatMap { Price($0 / Price.scale) } }
}
