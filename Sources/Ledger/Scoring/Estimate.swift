/// A mean, with how far luck could have moved it.
package struct Estimate: Equatable, Sendable {
  package let count: Int
  package let mean: Double?
  /// Two standard errors. Nil where the values show no spread to work it out from.
  package let giveOrTake: Double?

  /// The bets on one match win and lose together, so each match counts as one draw.
  init(byMatch values: [[Double]]) {
    let matches = values.filter { !$0.isEmpty }
    count = matches.joined().count
    let average = matches.joined().reduce(0, +) / Double(max(count, 1))
    let misses = matches.map { $0.reduce(0) { $0 + $1 - average } }
    let squares = misses.reduce(0) { $0 + $1 * $1 }
    let draws = Double(matches.count)
    mean = count == 0 ? nil : average
    giveOrTake = draws < 2 || squares < 1e-18 ? nil : 2 * (squares * draws / (draws - 1)).squareRoot() / Double(count)
  }
}
