/// A fixture's place in the row of another source's fixture.
package struct Link: Hashable, Sendable {
  package var leader: MatchKey
  /// Its first team is the leader's second.
  package var isSwapped: Bool

  package init(leader: MatchKey, isSwapped: Bool) {
    self.leader = leader
    self.isSwapped = isSwapped
  }
}

/// What the user has said about two fixtures.
package struct LinkChoice: Hashable, Sendable {
  package enum Verdict: String, Sendable {
    case apart, same, swapped
  }

  package var first: MatchKey
  package var second: MatchKey
  package var verdict: Verdict

  package init(first: MatchKey, second: MatchKey, verdict: Verdict) {
    self.first = first
    self.second = second
    self.verdict = verdict
  }
}
