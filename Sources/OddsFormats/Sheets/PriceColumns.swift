import OddsModel

/// The columns that make one quote of a row: one book's prices in one market.
struct PriceColumns {
  struct Side {
    /// Nil where a label names it. The first side of a total is its over.
    var selection: Selection?
    var label: Int?
    let price: Int
    var lay: Int?
    /// The columns of its own handicap, and of the total.
    var spread, total: Int?

    func line(in market: Market) -> Int? { market == .spread ? spread : market == .total ? total : nil }
  }

  private struct Key: Hashable {
    let book: String
    var market: Market?
    let stage: Heading.Stage
    let fixedLine: Line?

    /// A plain "draw" goes with "home_ml" and "away_ml".
    var twin: Key {
      var twin = self
      if market ?? .moneyline == .moneyline { twin.market = market == nil ? .moneyline : nil }
      return twin
    }
  }

  /// Empty for the row's own.
  let book: String
  /// Nil for the row's own.
  private(set) var market: Market?
  let stage: Heading.Stage
  let fixedLine: Line?
  private(set) var sides: [Side]
  private(set) var isAlternate = false
  /// Its titles leave no doubt that they are prices.
  let isCertain: Bool

  private init(_ key: Key, sides: [Side], in headings: [Heading]) {
    (book, market, stage, fixedLine) = (key.book, key.market, key.stage, key.fixedLine)
    isCertain = sides.allSatisfy { headings[$0.price].isCertain }
    self.sides = sides
    for place in sides.indices {
      let own = Self.key(of: headings[sides[place].price])
      self.sides[place].lay = headings.best {
        $0.role == .lay(market, sides[place].selection) && Self.key(of: $0) == own
      }
    }
    if fixedLine == nil { findLines(in: headings) }
  }

  /// A row has one of its sides, and others may have the rest.
  var isOfOneSide: Bool { sides.count == 1 }
  var prices: [Int] { sides.map(\.price) }
  var indices: [Int] { sides.flatMap { [$0.label, $0.price, $0.lay, $0.spread, $0.total] }.compactMap(\.self) }
  var usualMarket: Market { market ?? .moneyline }

  /// Where the one column of handicaps turns out to be the away side's.
  var withSpreadOfOtherSide: PriceColumns {
    var set = self
    (set.sides[0].spread, set.sides[sides.count - 1].spread) = (nil, sides[0].spread)
    return set
  }

  /// Settles its market, and lets go of the lines of any other.
  mutating func keep(only market: Market) {
    self.market = market
    for place in sides.indices {
      sides[place].total = nil
      if market != .spread { sides[place].spread = nil }
    }
  }

  /// Those whose titles name their sides, and that have both.
  static func bySide(in headings: [Heading]) -> [PriceColumns] {
    let labels = [Selection.teamA, .teamB].compactMap { headings.column(.label($0)) }
    var sets = keys(in: headings).compactMap { key -> PriceColumns? in
      func column(of side: Selection, in key: Key) -> Int? {
        headings.best { $0.role == .price(key.market, side) && self.key(of: $0) == key }
      }
      guard column(of: .teamA, in: key) != nil else { return nil }
      var sides = Selection.results.compactMap { side in
        (column(of: side, in: key) ?? column(of: side, in: key.twin)).map { Side(selection: side, price: $0) }
      }
      guard sides.last?.selection == .teamB else { return nil }
      // "odd_1" is the price of whatever "label_1" names.
      if labels.count == 2, key.market == nil {
        (sides[0].label, sides[sides.count - 1].label) = (labels[0], labels[1])
      }
      return PriceColumns(key, sides: sides, in: headings)
    }
    markAlternates(in: &sets)
    return sets
  }

  /// Those for the one side that a row names: a column of prices, or else one for each book.
  static func byLabel(in headings: [Heading]) -> [PriceColumns] {
    guard let label = headings.column(.label(nil)) else { return [] }
    func set(_ key: Key, price: Int) -> PriceColumns {
      PriceColumns(key, sides: [Side(label: label, price: price)], in: headings)
    }
    let priced = keys(in: headings).compactMap { key in
      headings.best { self.key(of: $0) == key && $0.role == .price(key.market, nil) }.map { set(key, price: $0) }
    }
    guard priced.isEmpty else { return priced }
    return headings.enumerated().filter(\.element.mayBeBook).map { index, heading in
      set(Key(book: heading.book, market: nil, stage: .plain, fixedLine: nil), price: index)
    }
  }

  private static func keys(in headings: [Heading]) -> [Key] {
    var seen = Set<Key>()
    return headings.compactMap(key).filter { seen.insert($0).inserted }
  }

  private static func key(of heading: Heading) -> Key? {
    switch heading.role {
    case .price(let market, _), .lay(let market, _):
      Key(book: heading.book, market: market, stage: heading.stage, fixedLine: heading.fixedLine)
    default: nil
    }
  }

  /// Of a book's totals, the main one is that with a column for its line, or else 2.5.
  private static func markAlternates(in sets: inout [PriceColumns]) {
    for index in sets.indices where sets[index].market == .total {
      let lines = sets.filter { $0.market == .total && ($0.book, $0.stage) == (sets[index].book, sets[index].stage) }
        .map(\.fixedLine)
      let main = lines.contains(nil) ? nil : lines.first { $0?.value == 2.5 } ?? lines[0]
      sets[index].isAlternate = sets[index].fixedLine != main
    }
  }

  private mutating func findLines(in headings: [Heading]) {
    for place in sides.indices where sides[place].selection != .draw {
      let side = sides[place]
      if market ?? .spread == .spread { sides[place].spread = line(of: .spread, for: side.selection, in: headings) }
      if market ?? .total == .total {
        let own = side.label == nil ? nil : line(of: .total, for: side.selection, in: headings)
        sides[place].total = own ?? line(of: .total, for: nil, in: headings)
      }
    }
    // One that names no side is the first side's, until the prices show otherwise.
    if market ?? .spread == .spread, sides.allSatisfy({ $0.spread == nil }) {
      sides[0].spread = line(of: .spread, for: nil, in: headings)
    }
    // A log has one column for the line of any market, whatever it is called.
    if market == nil, isOfOneSide { sides[0].total = sides[0].total ?? sides[0].spread }
  }

  /// A book with no line of its own has the row's.
  private func line(of market: Market, for side: Selection?, in headings: [Heading]) -> Int? {
    func rank(_ heading: Heading) -> (Int, Int, Int, Int) {
      (
        heading.book == book ? 0 : 1, heading.role == .line(market, side) ? 0 : 1, heading.stage == stage ? 0 : 1,
        heading.rank
      )
    }
    let fitting = headings.enumerated().filter { _, heading in
      [.line(market, side), .line(nil, side)].contains(heading.role) && [stage, .plain].contains(heading.stage)
        && [book, ""].contains(heading.book)
    }
    return fitting.min { rank($0.element) < rank($1.element) }?.offset
  }
}
