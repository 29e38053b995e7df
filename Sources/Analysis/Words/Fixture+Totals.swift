import OddsModel

extension Fixture {
  /// No team is expected to score more than this share of its game's points.
  private static let largestShare = 0.72

  /// Whether a total is as low as one team's own. `market` is that of the whole game, where books have one.
  func mayBeTeamTotal(_ line: Line, in period: Period?, market: Line?) -> Bool {
    let competition = competition
    let usual =
      competition.majorLeague.map { $0.usualTotals.lowerBound * 1.2 } ?? (competition.sport == .soccer ? 2.5 : nil)
    guard let whole = market?.value ?? usual, let share = period.map(\.shareOfGame) ?? 1 else { return false }
    return line.value < Self.largestShare * share * whole
  }
}

extension Period {
  fileprivate var shareOfGame: Double? {
    let words = name.parts
    if words.count == 3, words[2] == "innings" { return Double(words[1]).map { $0 / 9 } }
    return ["half": 1 / 2, "quarter": 1 / 4, "period": 1 / 3, "regulation": 1][words.last ?? ""]
  }
}
