import OddsModel

/// The best moneyline prices of a match since it opened, in a fixed space: when the points run out they move twice as
/// far apart.
package struct CoarseHistory: Sendable {
  private static let capacity = 24

  /// At the close of each span.
  package private(set) var prices: [Prices] = []
  private(set) var width = Interval.seconds(2)
  /// The end of the span that is still open.
  private(set) var nextClose: Instant

  init(opened: Instant) { nextClose = opened + width }

  init(_ saved: PriceHistory) {
    width = min(max(saved.span, width), .hours(24 * 30))
    prices = Array(saved.prices.prefix(Self.capacity - 1))
    nextClose = saved.start + Interval(microseconds: width.microseconds * Int64(prices.count + 1))
  }

  var start: Instant { nextClose - Interval(microseconds: width.microseconds * Int64(prices.count + 1)) }

  /// Closes every span that has ended by `now` at the prices that stood until then.
  mutating func advance(to now: Instant, standing: Prices) {
    while nextClose <= now {
      prices.append(standing)
      if prices.count == Self.capacity {
        prices = stride(from: 1, to: Self.capacity, by: 2).map { prices[$0] }
        width.microseconds *= 2
      }
      nextClose = nextClose + width
    }
  }

  mutating func move(by step: Interval) { nextClose.move(by: step) }
}
