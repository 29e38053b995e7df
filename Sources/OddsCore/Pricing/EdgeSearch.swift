/// Finds the largest edge of a line. Most books are too short on every side to have it, and need not be measured.
struct EdgeSearch: Sendable {
  struct Find {
    let size: Double
    let outcome: Outcome
    let book: BookID
    /// Of equal edges, that of the first seat stays.
    let seat: Int
  }

  private(set) var largest: Find?
  /// No lower price can match the largest edge so far.
  private(set) var bar = Prices().bar
  private let ceiling: PerOutcome<Double>

  /// No reference may give more than `ceiling`.
  @inline(__always) init(under ceiling: PerOutcome<Double> = PerOutcome(all: 1)) { self.ceiling = ceiling }

  mutating func measure(_ seat: Seat, at place: Int, by fairPrice: borrowing FairPrice) {
    guard seat.isBettable, let reference = fairPrice.reference(for: seat) else { return }
    measure(.teamA, of: seat, at: place, against: reference)
    measure(.draw, of: seat, at: place, against: reference)
    measure(.teamB, of: seat, at: place, against: reference)
  }

  @inline(__always) private mutating func measure(
    _ outcome: Outcome, of seat: Seat, at place: Int, against reference: Reference
  ) {
    guard let price = seat.prices[outcome], price.steps >= bar[outcome], seat.doubts[outcome] == nil else { return }
    let size = reference.edge(outcome, net: price.net(of: seat.fee))
    if let largest, size < largest.size || size == largest.size && place >= largest.seat { return }
    largest = Find(size: size, outcome: outcome, book: seat.book, seat: place)
    bar = ceiling.map { Self.leastSteps(toMatch: size, at: $0) }
  }

  /// A step lower than it need be, against rounding.
  @inline(__always) private static func leastSteps(toMatch edge: Double, at chance: Double) -> UInt32 {
    guard chance > 0 else { return edge > -1 ? .max : 1 }
    return UInt32(max(1, min((1 + edge) / chance * Price.scale - 1, 4e9)))
  }
}
