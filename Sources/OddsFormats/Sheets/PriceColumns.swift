import OddsModel

/// The columns that make one quote of a row: one book's prices in one market.
struct PriceColumns {
  private struct Key: Hashable {
    let book: String
    let market: Market
    let fixedLine: Line?
  }

  static let priceFields: [NativeField] = [.teamAOdds, .drawOdds, .teamBOdds, .overOdds, .underOdds]

  var columns: [(field: NativeField, index: Int)]
  /// Empty for the row's own.
  private(set) var book = ""
  /// Nil for the row's own.
  private(set) var market: Market?
  private(set) var fixedLine: Line?
  private(set) var isAlternate = false
  private(set) var lineColumn: Int?
  /// The line column holds the away side's handicap, which is the margin by which the home side is favoured.
  var isLineReversed = false
  /// The away side's handicap, where the home side's is given too.
  private(set) var secondLineColumn: Int?
  /// Its line's title names a side.
  private(set) var isLineSided = false
  private(set) var isLineCertain = false
  private(set) var isCertain = true
  private(set) var opening: [(field: NativeField, index: Int)] = []
  /// Its columns are closing prices, beside plain ones that would otherwise have been read.
  private(set) var overridesPlain = false
  /// Those plain columns of a moneyline, for the rows that have no close.
  private(set) var early: [(field: NativeField, index: Int)] = []

  /// A row's native columns.
  init(native columns: [(field: NativeField, index: Int)]) { self.columns = columns }

  var indices: [Int] { (columns + opening + early).map(\.index) + [lineColumn, secondLineColumn].compactMap { $0 } }
  var priceIndices: [Int] { columns.filter { Self.priceFields.contains($0.field) }.map(\.index) }

  /// The same with its early prices, for a row that has no close.
  func fallback(in row: [String]) -> PriceColumns? {
    guard !early.isEmpty, priceIndices.allSatisfy({ Cell(row, $0)?.isBlankPrice ?? true }) else { return nil }
    var set = self
    set.columns = early + columns.filter { !Self.priceFields.contains($0.field) }
    return set
  }

  /// A book's chances add up to a little over one. Days of rest do not, and nor do a model's fair prices.
  static let sumOfABook = 1.003...1.35

  static func areABooks(_ sums: [Double]) -> Bool {
    !sums.isEmpty && sums.count(where: sumOfABook.contains) * 4 >= sums.count * 3
  }

  /// All that the titles make, each with both of its sides. A title that needs no check gives way only if `mayClose`.
  static func all(in headings: [Heading], mayClose: Bool = false) -> [PriceColumns] {
    var keys: [Key] = []
    var members: [Key: [(outcome: Selection, index: Int)]] = [:]
    for (index, heading) in headings.enumerated() {
      guard let (market, outcome) = heading.side else { continue }
      let key = Key(book: heading.book, market: market, fixedLine: heading.fixedLine)
      if members[key] == nil { keys.append(key) }
      members[key, default: []].append((outcome, index))
    }
    var all = keys.compactMap { PriceColumns($0, members: members[$0] ?? [], headings: headings, mayClose: mayClose) }
    for ladder in Dictionary(grouping: all.indices.filter { all[$0].market == .total }, by: { all[$0].book }).values {
      let main =
        ladder.first { all[$0].fixedLine == nil } ?? ladder.first { all[$0].fixedLine?.value == 2.5 } ?? ladder.first
      for index in ladder where index != main { all[index].isAlternate = true }
    }
    return all
  }

  private init?(_ key: Key, members: [(outcome: Selection, index: Int)], headings: [Heading], mayClose: Bool) {
    func columns(at stage: Heading.Stage) -> [(field: NativeField, index: Int)]? {
      let found = BySelection<Int>(Selection.results) { outcome in
        members.filter { $0.outcome == outcome && headings[$0.index].stage == stage }.map(\.index).min {
          headings[$0].rank < headings[$1].rank
        }
      }
      let fields: [NativeField] =
        key.market == .total ? [.overOdds, .drawOdds, .underOdds] : [.teamAOdds, .drawOdds, .teamBOdds]
      guard found[.teamA] != nil, found[.teamB] != nil else { return nil }
      return zip(fields, Selection.results).compactMap { field, outcome in found[outcome].map { (field, $0) } }
    }
    let plain = columns(at: .plain) ?? []
    let isPlainCertain = !plain.isEmpty && plain.allSatisfy { headings[$0.index].isCertain }
    let keepsPlain =
      isPlainCertain && (!mayClose || plain.contains { headings[$0.index].isChosen })
      || plain.count > columns(at: .close)?.count ?? 0
    let stages: [Heading.Stage] = keepsPlain ? [.plain] : [.close, .open]
    guard let stage = stages.first(where: { columns(at: $0) != nil }), let chosen = columns(at: stage) else {
      return nil
    }
    self.columns = chosen
    book = key.book
    market = key.market
    fixedLine = key.fixedLine
    isCertain = chosen.allSatisfy { headings[$0.index].isCertain }
    overridesPlain = stage == .close && isPlainCertain
    if key.market == .moneyline, stage != .open, key.book.isEmpty {
      opening = columns(at: .open) ?? []
      early = stage == .close ? plain : []
    }
    if key.market != .moneyline, fixedLine == nil { findLine(among: headings, at: stage) }
  }

  /// A book with no line of its own has the row's.
  private mutating func findLine(among headings: [Heading], at stage: Heading.Stage) {
    func best(side wanted: Selection?) -> Int? {
      headings.indices.filter { index in
        let heading = headings[index]
        guard heading.stage == stage || heading.stage == .plain, heading.book == book || heading.book.isEmpty else {
          return false
        }
        if heading.role == .field(.line) { return wanted == nil }
        guard case .line(let named, wanted) = heading.role else { return false }
        return named == market || named == nil && (market == .spread || wanted == nil)
      }
      .min { first, second in
        func rank(_ heading: Heading) -> (Int, Int, Int, Int) {
          (
            heading.book == book ? 0 : 1, heading.role == .line(market, wanted) ? 0 : 1, heading.stage == stage ? 0 : 1,
            heading.rank
          )
        }
        return rank(headings[first]) < rank(headings[second])
      }
    }
    let (home, away) = market == .spread ? (best(side: .teamA), best(side: .teamB)) : (nil, nil)
    lineColumn = home ?? away ?? best(side: nil)
    secondLineColumn = home == nil ? nil : away
    isLineReversed = home == nil && away != nil
    isLineSided = home != nil || away != nil
    isLineCertain = lineColumn.map { headings[$0].isCertain } ?? false
  }

  /// Team A's. Nil for an empty cell.
  func line(in row: [String]) throws(Mistake) -> Line? {
    guard let cell = Cell(row, lineColumn), !cell.isBlankPrice else { return fixedLine }
    guard let line = cell.line else { throw cell.complaint(.line, "a number") }
    if let other = Cell(row, secondLineColumn)?.line, other != line.opposite {
      throw Mistake("the two sides' spreads are not each other's opposite")
    }
    return isLineReversed ? line.opposite : line
  }
}

extension Heading {
  /// For a column of one side's prices.
  fileprivate var side: (Market, Selection)? {
    switch role {
    case .price(let market, let outcome?): (market ?? .moneyline, outcome)
    case .field(.teamAOdds): (.moneyline, .teamA)
    case .field(.drawOdds): (.moneyline, .draw)
    case .field(.teamBOdds): (.moneyline, .teamB)
    case .field(.overOdds): (.total, .teamA)
    case .field(.underOdds): (.total, .teamB)
    default: nil
    }
  }
}
