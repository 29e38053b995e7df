/// Several books' chances. Each selection's are kept sorted, so leaving a book out costs nothing more.
struct Consensus: Sendable {
  static var empty: Consensus { Consensus(rows: 0, columns: 0, where: { _ in false }, value: { _, _ in 0 }) }

  let count: Int
  /// One selection after another.
  private var sorted: [Double]

  init(rows: Int, columns: Int, where counts: (_ row: Int) -> Bool, value: (_ row: Int, _ column: Int) -> Double) {
    count = (0..<rows).count(where: counts)
    sorted = Array(repeating: 0, count: count * columns)
    var values = sorted.mutableSpan
    var end = 0
    // By insertion, which for a few dozen books is several times quicker than `sort`. Moved books come in the order of
    // the first side's chance, and so in the reverse of the second's.
    for column in 0..<columns where !values.isEmpty {
      let start = end
      for turn in 0..<rows {
        let row = column == 1 ? rows - 1 - turn : turn
        guard counts(row) else { continue }
        let value = value(row, column)
        var hole = end
        while hole > start, values[hole - 1] > value {
          values[hole] = values[hole - 1]
          hole -= 1
        }
        values[hole] = value
        end += 1
      }
    }
  }

  /// `own` must be that of one of the books.
  func median(_ column: Int, without own: Double? = nil) -> Double? {
    let others = count - (own == nil ? 0 : 1)
    guard others > 0 else { return nil }
    return (value(at: (others - 1) / 2, of: column, without: own) + value(at: others / 2, of: column, without: own)) / 2
  }

  func lowest(_ column: Int, without own: Double?) -> Double? {
    count > (own == nil ? 0 : 1) ? value(at: 0, of: column, without: own) : nil
  }

  /// How far apart the two middle books are. Zero for an odd number of books.
  func middleGap(_ column: Int) -> Double {
    count > 1 ? value(at: count / 2, of: column) - value(at: (count - 1) / 2, of: column) : 0
  }

  /// Counting from the lowest.
  private func value(at rank: Int, of column: Int, without own: Double? = nil) -> Double {
    let here = sorted[column * count + rank]
    return here < own ?? .infinity ? here : sorted[column * count + rank + 1]
  }
}
