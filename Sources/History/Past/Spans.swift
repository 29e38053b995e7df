import OddsModel

/// Equal spans of time, one of which ends at a game's start. So the last change of a span is often a close.
struct Spans {
  /// Books do not all open at once, so this many of a game's first changes stay.
  private static let opening = 100

  private let grain: Interval
  private let start: Instant

  init(of grain: Interval, from start: Instant) {
    assert(grain > .zero)
    (self.grain, self.start) = (grain, start)
  }

  func number(at time: Instant) -> Int64 {
    let (whole, rest) = (time - start).microseconds.quotientAndRemainder(dividingBy: grain.microseconds)
    return rest < 0 ? whole - 1 : whole
  }

  /// Each quote keeps its first change, its last of each span, and those that gave it a new line or state.
  func placesToDrop(among changes: [PriceChange]) -> [Int] {
    var latest: [QuoteKey: (place: Int, isKept: Bool)] = [:]
    var dropped: [Int] = []
    for (place, change) in changes.enumerated() {
      var isKept = true
      if let last = latest[change.quote.key] {
        let before = changes[last.place]
        if !last.isKept, number(at: before.seen) == number(at: change.seen) { dropped.append(last.place) }
        isKept = place < Self.opening || before.quote.line != change.quote.line || before.state != change.state
      }
      latest[change.quote.key] = (place, isKept)
    }
    return dropped
  }
}
