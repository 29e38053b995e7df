import OddsModel
import Platform

/// A way to take a bookmaker's margin out of its prices.
package enum Devig: String, CaseIterable, Sendable {
  /// The power method, with the cautious choice of books that `FairPrice` describes.
  case auto
  case multiplicative, additive, power, shin
  case oddsRatio = "odds-ratio"

  /// Turns the inverses of one quote's prices, which are at `places`, into its chances.
  func removeMargin(from values: inout MutableSpan<Double>, at places: Range<Int>) {
    let sum = places.reduce(0) { $0 + values[$1] }
    func solve(in range: ClosedRange<Double>, chance: (_ implied: Double, _ parameter: Double) -> Double) {
      let parameter = Self.root(in: range) { parameter in places.reduce(-1) { $0 + chance(values[$1], parameter) } }
      for place in places { values[place] = chance(values[place], parameter) }
    }

    switch self {
    case .auto, .power: Self.raise(&values, at: places)
    // A long shot can come out below zero.
    case .additive: for place in places { values[place] = max(0, values[place] - (sum - 1) / Double(places.count)) }
    case .oddsRatio: solve(in: -15...15) { r, logRatio in r / (exp(logRatio) * (1 - r) + r) }
    // Shin's insiders explain only a positive margin.
    case .shin where sum > 1:
      solve(in: 0...0.999_999) { r, z in ((z * z + 4 * (1 - z) * r * r / sum).squareRoot() - z) / (2 * (1 - z)) }
    case .shin, .multiplicative: break
    }
    let scale = 1 / places.reduce(0) { $0 + values[$1] }
    for place in places { values[place] *= scale }
  }

  /// Raises each to the one power at which they add up to one. Halley's method gets there in two rounds.
  private static func raise(_ values: inout MutableSpan<Double>, at places: Range<Int>) {
    var (excess, slope, curve) = (-1.0, 0.0, 0.0)
    func add(_ raised: Double, _ log: Double) {
      (excess, slope, curve) = (excess + raised, slope + raised * log, curve + raised * log * log)
    }
    for place in places {
      let implied = values[place]
      values[place] = log(implied)
      add(implied, values[place])
    }
    var power = 1.0
    for _ in 0..<200 {
      let step = excess * slope / max(slope * slope - excess * curve / 2, slope * slope / 2)
      power -= step
      // The error that is left is about the cube of the last step.
      if step.magnitude < 1e-3 { break }
      (excess, slope, curve) = (-1, 0, 0)
      for place in places { add(exp(power * values[place]), values[place]) }
    }
    for place in places { values[place] = exp(power * values[place]) }
  }

  /// Finds where `excess` is zero; it must fall as its parameter rises. Secant steps from zero converge in a handful of
  /// rounds, and bisection catches the ones that leave the range.
  private static func root(in range: ClosedRange<Double>, of excess: (Double) -> Double) -> Double {
    var (low, high) = (range.lowerBound, range.upperBound)
    var last = (parameter: 0.0, excess: excess(0))
    var parameter = 0.03
    for _ in 0..<80 {
      let excess = excess(parameter)
      if excess.magnitude < 1e-12 { break }
      if excess > 0 { low = parameter } else { high = parameter }
      let secant = parameter - excess * (parameter - last.parameter) / (excess - last.excess)
      last = (parameter, excess)
      parameter = secant > low && secant < high ? secant : (low + high) / 2
    }
    return parameter
  }
}
