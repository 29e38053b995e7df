/// Several books' probabilities. They are kept sorted, so leaving a book out costs nothing more.
struct Consensus {
  private var teamA: [Double] = []
  private var draw: [Double] = []
  private var teamB: [Double] = []

  var count: Int { teamA.count }

  mutating func removeAll() {
    teamA.removeAll(keepingCapacity: true)
    draw.removeAll(keepingCapacity: true)
    teamB.removeAll(keepingCapacity: true)
  }

  mutating func add(_ probabilities: PerOutcome<Double>) {
    Self.insert(probabilities.teamA, into: &teamA)
    Self.insert(probabilities.draw, into: &draw)
    Self.insert(probabilities.teamB, into: &teamB)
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
    let lower = values(at: (count - 1) / 2, without: nil)
    let upper = values(at: count / 2, without: nil)
    return PerOutcome { upper[$0] - lower[$0] }.largest
  }

  /// Counting from the lowest.
  @inline(__always) func values(at index: Int, without own: PerOutcome<Double>? = nil) -> PerOutcome<Double> {
    func value(_ sorted: [Double], _ own: Double?) -> Double {
      sorted[index] < own ?? .infinity ? sorted[index] : sorted[index + 1]
    }
    return PerOutcome(value(teamA, own?.teamA), value(draw, own?.draw), value(teamB, own?.teamB))
  }

  private static func insert(_ value: Double, into sorted: inout [Double]) {
    sorted.append(value)
    var values = sorted.mutableSpan
    var index = values.count - 1
    while index > 0, values[index - 1] > value {
      values[index] = values[index - 1]
      index -= 1
    }
    values[index] = value
  }
}

extension PerOutcome<Double> {
  var largest: Double { Swift.max(teamA, draw, teamB) }

  /// Medians taken outcome by outcome can all be zero.
  var scaled: Self? { sum > 0 ? normalized : nil }
}
