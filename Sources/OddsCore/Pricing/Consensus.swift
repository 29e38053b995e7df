import Platform

/// Several books' probabilities. Each outcome's are kept sorted, so leaving a book out costs nothing more.
struct Consensus: Sendable {
  /// The first has the lowest of each outcome, whichever books those are from.
  private var ranks = ContiguousArray<PerOutcome<Double>>()

  var count: Int { ranks.count }

  @inline(__always) func prefetch(books: Int) { MemoryRange(first: books, of: ranks).prefetch() }

  mutating func removeAll() { if !ranks.isEmpty { ranks.removeAll(keepingCapacity: true) } }

  mutating func add(_ probabilities: PerOutcome<Double>) {
    ranks.append(probabilities)
    var ranks = ranks.mutableSpan
    // With no branch on the values, which the processor could not foresee.
    var upper = probabilities
    for index in (1..<ranks.count).reversed() {
      let lower = ranks[index - 1]
      ranks[index] = lower.highest(with: upper)
      upper = lower.lowest(with: upper)
    }
    ranks[0] = upper
  }

  /// They must have been added.
  mutating func remove(_ probabilities: PerOutcome<Double>) {
    var lower = ranks.removeLast()
    var ranks = ranks.mutableSpan
    for index in ranks.indices.reversed() {
      let upper = exchange(&lower, with: ranks[index])
      ranks[index] = PerOutcome { lower[$0] < probabilities[$0] ? lower[$0] : upper[$0] }
    }
  }

  /// The medians, not yet scaled to add up to one. `own` must be one of the books that were added.
  @inline(__always) func median(without own: PerOutcome<Double>? = nil) -> PerOutcome<Double>? {
    let others = count - (own == nil ? 0 : 1)
    guard others > 0 else { return nil }
    let lower = values(at: (others - 1) / 2, without: own)
    let upper = values(at: others / 2, without: own)
    return PerOutcome { (lower[$0] + upper[$0]) / 2 }
  }

  @inline(__always) func lowest(without own: PerOutcome<Double>?) -> PerOutcome<Double>? {
    count > (own == nil ? 0 : 1) ? values(at: 0, without: own) : nil
  }

  /// How far apart the two middle books are, on the outcome where they differ most. Zero for an odd number of books.
  var middleGap: Double {
    guard count > 1 else { return 0 }
    let lower = values(at: (count - 1) / 2)
    let upper = values(at: count / 2)
    return PerOutcome { upper[$0] - lower[$0] }.largest
  }

  /// Counting from the lowest.
  @inline(__always) func values(at index: Int, without own: PerOutcome<Double>? = nil) -> PerOutcome<Double> {
    let here = ranks[index]
    guard let own else { return here }
    let next = ranks[index + 1]
    return PerOutcome { here[$0] < own[$0] ? here[$0] : next[$0] }
  }
}

extension PerOutcome<Double> {
  var largest: Double { Swift.max(teamA, draw, teamB) }

  /// Medians taken outcome by outcome can all be zero.
  var scaled: Self? { sum > 0 ? normalized : nil }

  @inline(__always) func lowest(with other: Self) -> Self { Self { self[$0] < other[$0] ? self[$0] : other[$0] } }
  @inline(__always) func highest(with other: Self) -> Self { Self { self[$0] > other[$0] ? self[$0] : other[$0] } }
}
