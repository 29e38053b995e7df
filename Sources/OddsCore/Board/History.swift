/// The best moneyline prices of a match since it opened, in a fixed space: when the buckets run out they double in width.
struct History: Sendable {
  static let capacity = 24

  /// Implied probabilities in 65,535ths, at the close of each bucket.
  private var buckets = InlineArray<24, PerOutcome<UInt16>>(repeating: PerOutcome(all: 0))
  private(set) var start = Instant.distantPast
  private(set) var width = Interval.seconds(2)
  private(set) var count = 0

  init() {}
  init(opened: Instant) { start = opened }

  init(_ past: Recollection) {
    start = past.start
    width = min(max(past.span, width), .hours(24 * 30))
    count = min(past.prices.count, Self.capacity - 1)
    for index in 0..<count { buckets[index] = Self.bucket(of: past.prices[index]) }
  }

  /// The end of the bucket that is still open.
  var nextClose: Instant { close(of: count) }

  subscript(index: Int) -> (time: Instant, prices: Prices) {
    (close(of: index), Prices { buckets[index][$0] == 0 ? nil : Price(65535 / Double(buckets[index][$0])) })
  }

  /// Team A's implied probability at the close of a bucket, or zero.
  func teamA(at index: Int) -> Double { Double(buckets[index].teamA) / 65535 }

  /// Closes every bucket that has ended by `now` at the prices that stood until then.
  mutating func advance(to now: Instant, standing prices: Prices) {
    let value = Self.bucket(of: prices)
    while nextClose <= now {
      buckets[count] = value
      count += 1
      guard count == Self.capacity else { continue }
      count /= 2
      for index in 0..<count { buckets[index] = buckets[2 * index + 1] }
      width.microseconds *= 2
    }
  }

  mutating func move(by step: Interval) { start.move(by: step) }

  private static func bucket(of prices: Prices) -> PerOutcome<UInt16> {
    prices.implied.map { UInt16(($0 * 65535).rounded()) }
  }

  private func close(of index: Int) -> Instant { start + Interval(microseconds: width.microseconds * Int64(index + 1)) }
}
