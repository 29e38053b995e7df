import OddsModel

/// A title's words are only a guess until the first rows bear them out.
extension SheetLayout {
  /// How many rows are held back to judge by.
  static let sampleRows = 200
  /// A book's chances add up to a little over one. Days of rest do not, and nor do a model's fair prices.
  static let sumOfABook = 1.003...1.35
  /// That of any prices, even the best of several books', or those of a match whose draw is not read.
  private static let sumOfPrices = 0.6...1.5

  /// Its titles alone are not enough to go by.
  var wantsSample: Bool {
    let lines = sets.filter { $0.market != nil }.flatMap(\.sides).flatMap { [$0.spread, $0.total] }.compactMap(\.self)
    return isUnreadable || lines.contains { !headings[$0].isCertain }
      || sets.contains { !$0.isCertain && !($0.isOfOneSide && ($0.book.isEmpty || Book($0.book).isKnown)) }
  }

  /// Settles which columns are read, and returns what the user should know of those that are not.
  mutating func check(against rows: [[String]]) -> [String] {
    var notes: [String] = []
    learnNotation(from: rows)
    sets = sets.filter { holdsPrices($0, in: rows) }
    learnNotation(from: rows)
    if !namesMarkets { nameMarkets(by: rows) }
    let chosen = sets.filter { set in !sets.contains { givesWay(set, to: $0) } }.sorted { $0.stage > $1.stage }
    sets = chosen.compactMap { set in
      do { return try withLine(set, in: rows) } catch {
        notes.append("\(error)")
        explained.formUnion(set.indices)
        return nil
      }
    }
    let dates = rows.compactMap { cell(.date, in: $0)?.string }
    hasFalseMidnights = Set(dates).count > 2 && dates.allSatisfy { SheetDate($0)?.isMidnight ?? true }
    let used = usedColumns
    kindColumn = headings.indices.first { !used.contains($0) && namesKinds($0, in: rows) }
    hasHomeLines = sets.contains { sharesLines($0, in: rows) }
    return notes + outdatedBooks
  }

  /// Whether a column that is not read holds the price that would make `prices` a whole book.
  func hidesDraw(beside prices: Prices, in row: [String], isAmerican: Bool) -> Bool {
    guard prices[.draw] == nil, prices.margin(over: [.teamA, .teamB]) ?? 0 < 0 else { return false }
    return headings.indices.contains { column in
      guard headings[column].role == nil, !headings[column].namesOtherFigures,
        let price = Cell(row, column)?.price(isAmerican: isAmerican)
      else { return false }
      return Self.sumOfABook.contains(prices.impliedTotal + 1 / price.decimal)
    }
  }

  func isFinalTotal(_ column: Int, in rows: [[String]]) -> Bool {
    let played = rows.compactMap { row in
      Score(scoreCells(in: row)).map { Double($0.teamA + $0.teamB) == Cell(row, column)?.number }
    }
    return played.count > 1 && !played.contains(false)
  }

  /// In a history with no close, "open" is more likely the state of a market.
  private func namesKinds(_ column: Int, in rows: [[String]]) -> Bool {
    let kinds = rows.compactMap { Cell($0, column) }.map(RowKind.init)
    guard !kinds.isEmpty, !kinds.contains(nil) else { return false }
    return takenColumns.isEmpty || !kinds.contains(.open) || kinds.contains(.close)
  }

  /// Whether the rows of a spread that have one handicap make a whole bet. If each had its own, they would not.
  private func sharesLines(_ set: PriceColumns, in rows: [[String]]) -> Bool {
    guard set.isOfOneSide, let column = set.sides[0].spread else { return false }
    let spreads = rows.filter { row in
      let named = cell(.field(.market), in: row)?.string.flatMap { try? SheetMarket($0).market }
      return (set.market ?? named) == .spread && Cell(row, column)?.line ?? .zero != .zero
    }
    let whole = sums(of: set, in: spreads, by: [column, columns[.field(.bookmaker)]]).count(
      where: Self.sumOfABook.contains)
    return whole > 0 && whole * 2 * 10 >= spreads.count * 9
  }

  private func holdsPrices(_ set: PriceColumns, in rows: [[String]]) -> Bool {
    let cells = rows.flatMap(set.cells)
    let isStrange = !set.book.isEmpty && !Book(set.book).isKnown && !set.isCertain
    let sums = set.isOfOneSide && !isStrange ? [] : sums(of: set, in: rows)
    if isStrange {
      let isPromised = cells.isEmpty && (publisher != nil || set.prices.contains { headings[$0].namesOdds })
      return isPromised || !sums.isEmpty && sums.count(where: Self.sumOfABook.contains) * 4 >= sums.count * 3
    }
    // A few rows may be mistyped. Under a plain title, they are each reported.
    guard !set.isCertain || sums.count >= 5, !set.prices.contains(where: { headings[$0].isNative }) else { return true }
    return cells.count { $0.price != nil } * 5 >= cells.count
      && sums.count(where: Self.sumOfPrices.contains) * 2 >= sums.count
  }

  /// Of the chances of each bet that has two prices or more.
  private func sums(of set: PriceColumns, in rows: [[String]], by others: [Int?] = []) -> [Double] {
    let naming = matchColumns + [.field(.market), .field(.subject)].map { columns[$0] } + others
    let bets =
      set.isOfOneSide
      ? Array(Dictionary(grouping: rows) { row in naming.map { Cell(row, $0)?.string } }.values) : rows.map { [$0] }
    return bets.compactMap { rows in
      let prices = rows.flatMap { self.prices(of: set, in: $0) }.compactMap(\.self)
      return prices.count < 2 ? nil : prices.reduce(0) { $0 + $1.impliedProbability }
    }
  }

  /// With no column of markets, plain prices are the moneyline's, unless they stay near evens whatever the handicap.
  private mutating func nameMarkets(by rows: [[String]]) {
    let hasSpreads = sets.contains { $0.market == .spread }
    for index in sets.indices where sets[index].market == nil {
      let set = sets[index]
      let lopsided = rows.filter { row in set.sides.contains { Cell(row, $0.spread)?.line?.value.magnitude ?? 0 >= 4 } }
      let prices = lopsided.flatMap { self.prices(of: set, in: $0) }.compactMap(\.self)
      let isSpread = !hasSpreads && !prices.isEmpty && prices.allSatisfy { (1.7...2.2).contains($0.decimal) }
      sets[index].keep(only: isSpread ? .spread : .moneyline)
    }
  }

  /// Whether the other is read in its place. Closing prices are preferred to plain ones, as a rule.
  private func givesWay(_ set: PriceColumns, to other: PriceColumns) -> Bool {
    func rank(_ set: PriceColumns) -> Int { set.prices.map { headings[$0].rank }.min() ?? 0 }
    guard (other.book, other.market, other.fixedLine) == (set.book, set.market, set.fixedLine) else { return false }
    guard other.stage != set.stage else { return rank(other) < rank(set) }
    // In a history each row has the prices of its own time, and what else a native quote says is of its own prices.
    let keepsPlain = !takenColumns.isEmpty || !quoteColumns.isEmpty || namesMarkets
    return set.stage == .close && other.stage == .plain && publisher == nil
      && (keepsPlain || rank(other) < 0 || other.sides.count > set.sides.count)
  }

  /// On the books that have no closing prices in a sheet where others have.
  private var outdatedBooks: [String] {
    let closing = sets.filter { $0.stage == .close }
    let outdated = sets.filter { set in
      let rivals = closing.filter { $0.market == set.market }
      return set.stage == .plain && publisher == nil && !rivals.isEmpty && !rivals.contains { $0.book == set.book }
    }
    return outdated.map { "the prices of \(titles(of: $0)) wherever another book has closing ones" }
  }

  private func titles(of set: PriceColumns) -> String {
    set.prices.map { headings[$0].title.quoted }.joined(separator: " and ")
  }

  /// It throws where the set has no line that can be trusted.
  private func withLine(_ set: PriceColumns, in rows: [[String]]) throws(Mistake) -> PriceColumns {
    guard let market = set.market, market.hasLine, set.fixedLine == nil, !set.isOfOneSide else { return set }
    guard let column = set.sides.lazy.compactMap({ $0.line(in: market) }).first,
      market == .spread || headings[column].isCertain || !isFinalTotal(column, in: rows)
    else {
      let field = market == .spread ? "home_spread" : "total"
      throw Mistake(
        "the prices of \(titles(of: set)), as no column gives their line; name it with --columns \(field)=COLUMN")
    }
    let heading = headings[column]
    let isSided = heading.role != .line(.spread, nil) && heading.role != .line(nil, nil)
    guard market == .spread, !heading.isNative, !heading.isCertain || !isSided else { return set }
    let moneylines = sets.filter { $0.usualMarket == .moneyline && !$0.isOfOneSide }
    switch moneylines.lazy.compactMap({ agrees(set, with: $0, in: rows) }).first {
    case true?: return set
    case nil where isSided: return set
    case false? where !isSided: return set.withSpreadOfOtherSide
    default:
      throw Mistake(
        "the spreads, as the sign of \(heading.title.quoted) cannot be told; add --columns "
          + "home_spread=\(heading.title.shellWord) if it is the home side's handicap, or away_spread= if it is the other's"
      )
    }
  }

  /// Whether the side that gives points is the one that the moneyline favours. Nil where the rows do not tell.
  private func agrees(_ spread: PriceColumns, with moneyline: PriceColumns, in rows: [[String]]) -> Bool? {
    let votes = rows.compactMap { row -> Bool? in
      let prices = sidePrices(of: moneyline, in: row)
      let lines = spread.sides.compactMap { side in
        side.selection.flatMap { Cell(row, side.spread)?.line?.seen(by: $0, in: .spread) }
      }
      guard let line = lines.first, line != .zero, let home = prices[.teamA], let away = prices[.teamB],
        (home.impliedProbability - away.impliedProbability).magnitude >= 0.1
      else { return nil }
      return (line < .zero) == (home < away)
    }
    let share = Double(votes.count { $0 }) / Double(votes.count)
    return share >= 0.95 ? true : share <= 0.05 ? false : nil
  }
}
