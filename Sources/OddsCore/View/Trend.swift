/// The shape of team A's best price from the opening to its last change, as levels from 1 (short) to 7 (long).
package struct Trend: Equatable, Sendable {
  package static let length = 12
  /// A smaller range of probability than this is drawn as nearly flat, not stretched to the full height.
  private static let smallestRange = 0.03

  private var levels = SIMD16<UInt8>.zero

  package init() {}

  init(_ history: History, summary: Summary) {
    let opening = summary.opening.implied.teamA
    let current = summary.best.implied.teamA
    guard opening > 0, current > 0 else { return }
    var values = SIMD16<Double>(repeating: current)
    values[0] = opening
    for index in 1..<Self.length - 1 {
      let point = (index * (history.count + 1) + Self.length / 2) / (Self.length - 1)
      let value = point == 0 ? opening : point > history.count ? current : history.teamA(at: point - 1)
      values[index] = value > 0 ? value : values[index - 1]
    }
    guard values.max() - values.min() > 0.0005 else { return }
    let range = max(values.max() - values.min(), Self.smallestRange)
    let lift = 1 - (values.max() - values.min()) / range
    for index in 0..<Self.length {
      levels[index] = UInt8((1 + 6 * (values.max() - values[index]) / range + lift).rounded())
    }
  }

  /// `count` levels from first to last, or none where the price has never moved.
  package func levels(count: Int) -> [Int] {
    levels[0] == 0 || count < 2 ? [] : (0..<count).map { Int(levels[$0 * (Self.length - 1) / (count - 1)]) }
  }
}
