import Platform

/// A way to take a bookmaker's margin out of its prices.
package enum Devig: String, CaseIterable, Sendable {
  /// The power method, with the cautious choice of books that `FairPrice` describes.
  case auto
  case multiplicative, additive, power, shin
  case oddsRatio = "odds-ratio"

  /// Probabilities that add up to one. A missing price is an outcome that the bet does not have.
  package func probabilities(_ prices: Prices) -> PerOutcome<Double> {
    let implied = prices.implied
    let sum = implied.sum
    switch self {
    case .multiplicative:
      return implied.normalized
    case .additive:
      let share = (sum - 1) / (implied.draw > 0 ? 3 : 2)
      // A long shot can come out below zero.
      return implied.map { $0 > 0 ? max(0, $0 - share) : 0 }.normalized
    case .auto, .power:
      return Self.raised(implied)
    case .oddsRatio:
      return Self.solve(implied, in: -15...15) { r, logRatio in r / (exp(logRatio) * (1 - r) + r) }
    case .shin:
      // Shin's insiders explain only a positive margin.
      guard sum > 1 else { return implied.normalized }
      return Self.solve(implied, in: 0...0.999_999) { r, z in
        ((z * z + 4 * (1 - z) * r * r / sum).squareRoot() - z) / (2 * (1 - z))
      }
    }
  }

  /// Each raised to the one power at which they add up to one. The logarithm of that sum is convex and nearly straight
  /// in the power, so Newton's method gets there in two or three rounds.
  private static func raised(_ implied: PerOutcome<Double>) -> PerOutcome<Double> {
    let logs = implied.map { $0 > 0 ? log($0) : 0 }
    var power = 1.0
    var raised = implied
    for _ in 0..<60 {
      guard (raised.sum - 1).magnitude > 1e-10 else { break }
      let slope = PerOutcome { raised[$0] * logs[$0] }.sum / raised.sum
      power -= log(raised.sum) / slope
      raised = logs.map { $0 < 0 ? exp(power * $0) : 0 }
    }
    return raised.normalized
  }

  /// Finds the parameter at which the probabilities add up to one; they must fall as it rises.
  /// Secant steps from zero converge in a handful of rounds, and bisection catches the ones that leave the range.
  private static func solve(
    _ implied: PerOutcome<Double>, in range: ClosedRange<Double>, probability: (Double, Double) -> Double
  ) -> PerOutcome<Double> {
    func probabilities(at parameter: Double) -> PerOutcome<Double> {
      implied.map { $0 > 0 ? probability($0, parameter) : 0 }
    }
    var low = range.lowerBound
    var high = range.upperBound
    var last = (parameter: 0.0, excess: probabilities(at: 0).sum - 1)
    var parameter = 0.03
    for _ in 0..<80 {
      let excess = probabilities(at: parameter).sum - 1
      if excess.magnitude < 1e-12 { break }
      if excess > 0 { low = parameter } else { high = parameter }
      let secant = parameter - excess * (parameter - last.parameter) / (excess - last.excess)
      last = (parameter, excess)
      parameter = secant > low && secant < high ? secant : (low + high) / 2
    }
    return probabilities(at: parameter).normalized
  }
}
