import OddsModel

/// What each quote of a line offers on each selection, and says of its chance: a row for each quote, and a column for
/// each selection.
struct Chances: Sendable {
  struct Offer {
    let level: PriceLadder.Level
    /// What a unit stake returns after the fee.
    let net: Double
  }

  let columns: Range<Int>
  private var offers: [Offer?] = []
  /// With the margin taken out. A quote that lacks a price has none to take out, and is compared as it is.
  private var fair: [Double] = []

  init(columns: Range<Int>, rows: Int) {
    self.columns = columns
    offers.reserveCapacity(rows * columns.count)
  }

  mutating func addRow(for quote: Quote, on selections: [Selection], fee: Fee) {
    for selection in selections {
      offers.append(quote.best(on: selection).map { Offer(level: $0, net: $0.price.net(of: fee)) })
    }
  }

  /// Once every row has been added.
  mutating func removeMargins(of standings: [Standing], by method: Devig) {
    fair = offers.map { $0?.level.price.impliedProbability ?? 0 }
    let width = columns.count
    var values = fair.mutableSpan
    for row in standings.indices where standings[row].margin != nil {
      method.removeMargin(from: &values, at: row * width..<(row + 1) * width)
    }
  }

  subscript(row: Int, column: Int) -> Double { fair[row * columns.count + column] }

  func offer(_ row: Int, _ column: Int) -> Offer? { offers[row * columns.count + column] }

  func haveSamePrices(_ row: Int, _ other: Int) -> Bool {
    columns.allSatisfy { offer(row, $0)?.level.price == offer(other, $0)?.level.price }
  }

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
