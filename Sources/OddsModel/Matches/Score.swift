/// The final score of a game or a period. For a prop, the count is their sum.
public struct Score: Equatable, Sendable {
  public var teamA, teamB: Int

  public init(_ teamA: Int, _ teamB: Int) {
    self.teamA = teamA
    self.teamB = teamB
  }

  /// Only a plain "2-1".
  public init?(_ text: some StringProtocol) {
    guard let (score, rest) = Self.leading(String(text)), rest.isEmpty else { return nil }
    self = score
  }

  /// The score with which the text starts, and what follows it: "3-2" and "OT".
  public static func leading(_ text: String) -> (score: Score, rest: String)? {
    let parts = text.split(separator: "-", maxSplits: 1, omittingEmptySubsequences: false).map(\.trimmed)
    guard parts.count == 2 else { return nil }
    let digits = parts[1].prefix(while: \.isNumber)
    guard let first = UInt16(parts[0]), let second = UInt16(digits) else { return nil }
    return (Score(Int(first), Int(second)), parts[1].dropFirst(digits.count).trimmed)
  }

  public var text: String { "\(teamA)-\(teamB)" }
  public var swapped: Score { Score(teamB, teamA) }

  public var margin: Int { abs(teamA - teamB) }
  public var leader: Selection { teamA > teamB ? .teamA : teamA < teamB ? .teamB : .draw }
  public var beforeDecidingGoal: Score { Score(min(teamA, teamB), min(teamA, teamB)) }
}

extension Sequence<Score> {
  /// What these periods add up to.
  public var total: Score { reduce(Score(0, 0)) { Score($0.teamA + $1.teamA, $0.teamB + $1.teamB) } }
}
