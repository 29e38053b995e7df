import OddsModel

/// What the user has said about two fixtures.
package struct LinkChoice: Hashable, Sendable {
  package enum Verdict: String, Sendable {
    case apart, same, swapped
  }

  package var first: MatchKey
  package var second: MatchKey
  package var verdict: Verdict
  /// As each source had them when the user joined the two. A split needs none.
  package var firstTeams, secondTeams: Teams?

  package init(first: MatchKey, second: MatchKey, verdict: Verdict, firstTeams: Teams? = nil, secondTeams: Teams? = nil)
  {
    self.first = first
    self.second = second
    self.verdict = verdict
    self.firstTeams = firstTeams
    self.secondTeams = secondTeams
  }

  /// For the fixtures as they now are. Nil where one has become another game.
  func verdict(on first: Teams, _ second: Teams) -> Verdict? {
    guard verdict != .apart, let firstTeams, let secondTeams else { return verdict }
    guard let hasFirstTurned = Sides(of: first, after: firstTeams).isSwapped,
      let hasSecondTurned = Sides(of: second, after: secondTeams).isSwapped
    else { return nil }
    return (verdict == .swapped) == (hasFirstTurned == hasSecondTurned) ? .swapped : .same
  }
}
