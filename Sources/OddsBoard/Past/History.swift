import OddsModel

/// The best moneyline prices of a match since it opened, in a fixed space: when the points run out they move twice as
/// far apart.
package struct History: Sendable {
  private static let capacity = 24

  /// At the close of each span.
  package private(set) var prices: [Prices] = []
  private(set) var start: Instant
  private(set) var width = Interval.seconds(2)

  init(opened: Instant) { start = opened }

  package init(_ saved: PriceHistory) {
    start = saved.start
    width = min(max(saved.span, width), .hours(24 * 30))
    prices = Array(saved.prices.prefix(Self.capacity - 1))
  }

  package var points: [(time: Instant, prices: Prices)] { prices.indices.map { (close(of: $0), prices[$0]) } }

  /// The end of the span that is still open.
  package var nextClose: Instant { close(of: prices.count) }

  /// Closes every span that has ended by `now` at the prices that stood until then.
  mutating func advance(to now: Instant, standing: Prices) {
    while nextClose <= now {
      prices.append(standing)
      guard prices.count == Self.capacity else { continue }
      prices = stride(from: 1, to: Self.capacity, by: 2).map { prices[$0] }
      width.microseconds *= 2
    }
  }

  mutating func move(by step: Interval) { start.move(by: step) }

  private func close(of index: Int) -> Instant { start + Interval(microseconds: width.microseconds * Int64(index + 1)) }
}
