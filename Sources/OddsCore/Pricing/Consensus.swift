/// The median of several books' probabilities. It is kept sorted, so leaving a book out costs nothing more.
struct Consensus {
  private var teamA: [Double] = []
  private var draw: [Double] = []
  private var teamB: [Double] = []

  var count: Int { teamA.count }

  mutating func gather(_ appraisals: [Appraisal], where isIncluded: (Appraisal) -> Bool) {
    teamA.removeAll(keepingCapacity: true)
    draw.removeAll(keepingCapacity: true)
    teamB.removeAll(keepingCapacity: true)
    for appraisal in appraisals where isIncluded(appraisal) {
      Self.insert(appraisal.probabilities.teamA, into: &teamA)
      Self.insert(appraisal.probabilities.draw, into: &draw)
      Self.insert(appraisal.probabilities.teamB, into: &teamB)
    }
  }

  /// The medians, not yet scaled to add up to one. `own` must be one of the gathered books.
  func median(without own: PerOutcome<Double>? = nil) -> PerOutcome<Double>? {
    guard count > (own == nil ? 0 : 1) else { return nil }
    return PerOutcome(
      Self.median(teamA, without: own?.teamA), Self.median(draw, without: own?.draw),
      Self.median(teamB, without: own?.teamB))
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

  @inline(__always) private static func median(_ sorted: [Double], without own: Double?) -> Double {
    let count = sorted.count - (own == nil ? 0 : 1)
    func value(_ index: Int) -> Double { sorted[index] < own ?? .infinity ? sorted[index] : sorted[index + 1] }
    return (value((count - 1) / 2) + value(count / 2)) / 2
  }
}
