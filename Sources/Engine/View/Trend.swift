import Analysis

/// The shape of team A's best price from the opening to its last change, as levels from 1 (short) to 7 (long).
package struct Trend: Equatable, Sendable {
  package static let length = 12
  /// A smaller range of probability than this is drawn as nearly flat, not stretched to the full height.
  private static let smallestRange = 0.03

  private var levels: [Int] = []

  package init() {}

  init(_ history: CoarseHistory, summary: Summary) {
    guard let opening = summary.opening?.prices[.teamA], let current = summary.latest[.teamA] else { return }
    let prices = [opening] + history.prices.map { $0[.teamA] } + [current]
    var values: [Double] = []
    for index in 0..<Self.length {
      let price = prices[(index * (prices.count - 1) + Self.length / 2) / (Self.length - 1)]
      values.append(price?.impliedProbability ?? values.last ?? 0)
    }
    guard let low = values.min(), let high = values.max(), high - low > 0.0005 else { return }
    let range = max(high - low, Self.smallestRange)
    let lift = 1 - (high - low) / range
    levels = values.map { Int((1 + 6 * (high - $0) / range + lift).rounded()) }
  }

  /// `count` levels from first to last, or none where the price has never moved.
  package func levels(count: Int) -> [Int] {
    levels.isEmpty || count < 2 ? [] : (0..<count).map { levels[$0 * (Self.length - 1) / (count - 1)] }
  }
}
