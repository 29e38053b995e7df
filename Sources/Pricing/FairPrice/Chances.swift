import OddsModel

/// What each quote of a line offers on each selection, and says of its chance: a row for each quote, and a column for
/// each selection.
struct Chances: Sendable {
  let columns: Range<Int>
  private var offers: [PriceLadder.Level?] = []
  /// The inverse of each price, and zero for a missing one.
  private var implied: [Double] = []
  /// With the margin taken out. A quote that lacks a price has none to take out, and is compared as it is.
  private var fair: [Double] = []

  init(columns: Range<Int>, rows: Int) {
    self.columns = columns
    offers.reserveCapacity(rows * columns.count)
  }

  mutating func addRow(for quote: Quote, on selections: [Selection]) {
    for selection in selections { offers.append(quote.best(on: selection)) }
  }

  /// Once every row has been added.
  mutating func removeMargins(of standings: [Standing], by method: Devig) {
    implied = offers.map { $0?.price.impliedProbability ?? 0 }
    fair = implied
    for row in standings.indices where standings[row].margin != nil {
      method.removeMargin(from: implied, at: row * columns.count..<(row + 1) * columns.count, into: &fair)
    }
  }

  subscript(row: Int, column: Int) -> Double { fair[row * columns.count + column] }

  func offer(_ row: Int, _ column: Int) -> PriceLadder.Level? { offers[row * columns.count + column] }

  func haveSamePrices(_ row: Int, _ other: Int) -> Bool {
    columns.allSatisfy { implied[row * columns.count + $0] == implied[other * columns.count + $0] }
  }

  /// Rows with the same prices have the same bit, and few others do.
  func bit(of row: Int) -> UInt64 { 1 &<< ((self[row, 0].bitPattern &* 0x9E37_79B9_7F4A_7C15) >> 58) }

  /// The furthest that two quotes lie apart on any selection.
  var widestGap: Double {
    columns.reduce(0) { widest, column in
      var (low, high) = (1.0, 0.0)
      for place in stride(from: column, to: fair.count, by: columns.count) {
        (low, high) = (min(low, fair[place]), max(high, fair[place]))
      }
      return max(widest, high - low)
    }
  }
}
