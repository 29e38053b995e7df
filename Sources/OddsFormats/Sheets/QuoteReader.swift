import OddsModel

/// Reads the quotes of a sheet's rows.
struct QuoteReader {
  /// What one row says of its prices.
  struct Reading {
    /// The latest stage comes first.
    var quotes: [StagedQuote] = []
    /// The quotes of earlier rows to which it has added a side.
    var completed: [QuoteKey] = []
    var stoppage: Stoppage??
    /// What is wrong with the first cell that could not be read.
    var mistake: Mistake?

    func wholeQuotes(at stage: Heading.Stage) -> [Quote] {
      quotes.filter { $0.stage == stage && $0.quote.isComplete }.map(\.quote)
    }
  }

  private struct Row {
    let cells: [String]
    let match: RowMatch
    /// Nil where no column names it.
    let market: SheetMarket?
  }

  /// It goes on learning how each book writes its prices.
  var layout: SheetLayout
  private var gathered = GatheredSides()
  /// Some row has priced two markets.
  private var joinsMarkets = false
  private var books = BookCache()
  private var markets = TextMemo<Result<SheetMarket, Mistake>>()

  init(_ layout: SheetLayout) { self.layout = layout }

  mutating func read(_ cells: [String], of match: RowMatch) -> Reading {
    var reading = Reading()
    guard layout.kind(of: cells) != .lay else {
      return Reading(mistake: Mistake("prices to lay need columns of their own"))
    }
    let named = layout.cell(.field(.market), in: cells)?.string.map { text in
      markets.value(of: text) { text in Result { () throws(Mistake) in try SheetMarket(text) } }
    }
    let row: Row
    do { row = Row(cells: cells, match: match, market: try named?.get()) } catch {
      reading.mistake = error
      return reading
    }
    if !joinsMarkets, match.taken != nil, layout.sets.count > 1 { joinsMarkets = pricedMarkets(in: row).count > 1 }
    for set in layout.sets where speaks(set, in: row) { read(set, in: row, into: &reading) }
    // With no price, a native row may still suspend a market or offer to lay.
    if reading.quotes.isEmpty, reading.mistake == nil, !layout.quoteColumns.isEmpty,
      let set = layout.sets.first(where: { $0.market == row.market?.market }) ?? layout.sets.first, !set.isOfOneSide
    {
      read(set, in: row, into: &reading)
    }
    return reading
  }

  /// For a row whose prices cannot be used. Its books have moved on, so their earlier prices must not stand.
  mutating func withdrawals(by cells: [String], of match: RowMatch) -> [StagedQuote] {
    read(cells, of: match).quotes.map { stage, quote in
      var withdrawal = Quote(withdrawing: quote.key)
      withdrawal.time = match.taken
      gathered.forget(quote.key, of: match.id)
      return (stage, withdrawal)
    }
  }

  /// Empty cells say nothing, and nor does "n/a" in a row that has no time of its own.
  private func speaks(_ set: PriceColumns, in row: Row) -> Bool {
    if set.isOfOneSide || !set.cells(in: row.cells).isEmpty { return true }
    guard row.match.taken != nil, set.sides.contains(where: { Cell(row.cells, $0.price) != nil }) else { return false }
    if let named = row.market { return set.market ?? named.market == named.market && pricedMarkets(in: row).isEmpty }
    // A log with a row for each market marks the other markets' cells as blank, and means nothing by that.
    return joinsMarkets || pricedMarkets(in: row).isSubset(of: [set.market])
  }

  private func pricedMarkets(in row: Row) -> Set<Market?> {
    Set(layout.sets.filter { !$0.cells(in: row.cells).isEmpty }.map(\.market))
  }

  private mutating func read(_ set: PriceColumns, in row: Row, into reading: inout Reading) {
    let isBlank = set.isOfOneSide && Cell(price: row.cells, set.sides[0].price) == nil
    let stage = set.stage == .plain ? layout.kind(of: row.cells)?.stage ?? .plain : set.stage
    var fields = QuoteFields()
    var quote: Quote
    do throws(Mistake) {
      try describe(&fields, by: set, in: row)
      let selections = try price(&fields, by: set, in: row)
      if let stoppage = fields.stoppage { reading.stoppage = stoppage }
      if isBlank {
        // It withdraws a side that an earlier row priced, and otherwise says nothing.
        guard let side = selections.first, let withdrawal = fields.statedWithdrawal.first,
          gathered.has(side, of: withdrawal.key, at: fields.line, in: row.match.id, stage: stage)
        else { return }
        quote = withdrawal
      } else if fields.isPresent {
        quote = try fields.finished()
      } else {
        guard speaks(set, in: row), let withdrawal = fields.statedWithdrawal.first else { return }
        quote = withdrawal
      }
    } catch {
      guard !isBlank else { return }
      reading.mistake = reading.mistake ?? error
      guard let withdrawal = fields.statedWithdrawal.first else { return }
      quote = withdrawal
    }
    if quote.isWithdrawal {
      gathered.forget(quote.key, of: row.match.id)
    } else if set.isOfOneSide || layout.isByTeam, gathered.complete(&quote, of: row.match.id, stage: stage) {
      reading.completed.append(quote.key.withoutDraw)
    }
    reading.quotes.append((stage, quote))
  }

  /// Says whose quote it is, and on what. Until that is done, `fields` withdraws nothing.
  private mutating func describe(_ fields: inout QuoteFields, by set: PriceColumns, in row: Row) throws(Mistake) {
    fields.hasUnknownMarket = true
    let market = try market(of: set, in: row)
    guard let book = books.book(named: layout.bookName(of: set, in: row.cells)) else {
      throw Mistake("the book's name is too long")
    }
    if layout.namesMarkets || set.market != .moneyline || !set.book.isEmpty { fields.namedMarket = market }
    (fields.book, fields.time) = (book, row.match.taken)
    for (field, index) in layout.quoteColumns where applies(field, at: index, to: set, in: row) {
      if let cell = Cell(row.cells, index), !cell.isBlank { _ = fields.set(field, cell, books: &books) }
    }
    let implied: [(NativeField, String?)] = [
      (.period, row.market?.period), (.stat, row.market?.stat),
      (.alternate, set.isAlternate || row.market?.isAlternate == true ? "true" : nil),
    ]
    for case (let field, let text?) in implied {
      if let cell = Cell(text) { _ = fields.set(field, cell, books: &books) }
    }
    guard row.market?.stat == nil || layout.cell(.field(.subject), in: row.cells) != nil else {
      throw Mistake("a prop needs its player, in a column named player")
    }
    fields.hasUnknownMarket = false
  }

  /// A row's own market is that of its prices, unless each market has columns of its own.
  private func market(of set: PriceColumns, in row: Row) throws(Mistake) -> Market {
    guard let named = row.market?.market else { return set.usualMarket }
    guard let own = set.market, own != named, !set.isOfOneSide || layout.sets.count > 1 else { return named }
    guard row.market?.stat == nil, layout.sets.contains(where: { $0.market ?? named == named }) else {
      throw Mistake(
        "its market is a \(named.rawValue), but its prices are under \(layout.headings[set.prices[0]].title.quoted)")
    }
    return own
  }

  private func applies(_ field: NativeField, at index: Int, to set: PriceColumns, in row: Row) -> Bool {
    // A column of descriptions names the players of props, and may hold anything beside other bets.
    if field == .subject {
      let isProp = row.market?.stat != nil || layout.cell(.field(.stat), in: row.cells) != nil
      let heading = layout.headings[index]
      let isOfTotal = row.market?.market == .total || layout.sets.allSatisfy { $0.market == .total }
      return isProp || (heading.isTeam ? isOfTotal : heading.isCertain)
    }
    guard let side = NativeField.sides.first(where: { [$0.size, $0.lay, $0.laySize].contains(field) }) else {
      return true
    }
    return set.book.isEmpty && (set.market == .total) == [.over, .under].contains(side.selection)
  }

  /// Gives the quote its prices and its line, and returns the sides that the row names.
  private mutating func price(_ fields: inout QuoteFields, by set: PriceColumns, in row: Row) throws(Mistake)
    -> [Selection]
  {
    let market = fields.namedMarket ?? .moneyline
    let book = layout.bookName(of: set, in: row.cells)
    let isAmerican = layout.notation.areAmerican(learningFrom: set.cells(in: row.cells), of: book)
    var selections: [Selection] = []
    fields.line = set.fixedLine
    for side in set.sides {
      var label = side.selection.map { (selection: $0, line: Line?.none) }
      if let column = side.label {
        guard let text = Cell(row.cells, column)?.string else { continue }
        fields.hasUnknownMarket = true
        label = try row.match.side(labelled: text, in: market)
        fields.hasUnknownMarket = false
      }
      guard let (selection, labelLine) = label else { continue }
      selections.append(selection)
      if market.hasLine, selection != .draw,
        let own = labelLine == nil ? try line(of: side, in: row, market: market) ?? row.market?.line : labelLine
      {
        let line = own.seen(by: layout.hasHomeLines && labelLine == nil ? .teamA : selection, in: market)
        guard fields.line ?? line == line else { throw Mistake("the two sides' lines do not agree") }
        fields.line = line
      }
      for (column, isLay) in [(side.price, false), (side.lay, true)] {
        guard let column, var cell = Cell(price: row.cells, column) else { continue }
        cell.isAmerican = isAmerican
        guard let price = cell.price else {
          throw Mistake(
            "\(layout.headings[column].title.quoted) is \((cell.string ?? "").quoted), but must be odds above 1")
        }
        fields.set(price, on: selection, isLay: isLay)
      }
    }
    if market == .moneyline, !set.isOfOneSide { expectDraw(in: &fields, by: set, in: row, isAmerican: isAmerican) }
    return selections
  }

  private func line(of side: PriceColumns.Side, in row: Row, market: Market) throws(Mistake) -> Line? {
    guard let cell = Cell(row.cells, side.line(in: market)), !cell.isBlank else { return nil }
    guard let line = cell.line else { throw cell.complaint(.line, "a number") }
    return line
  }

  private func expectDraw(in fields: inout QuoteFields, by set: PriceColumns, in row: Row, isAmerican: Bool) {
    if set.sides.count == 3, layout.columns[.field(.outcomes)] == nil { fields.expectDraw() }
    if layout.hidesDraw(beside: fields.prices, in: row.cells, isAmerican: isAmerican) { fields.expectDraw(below: 0) }
  }
}
