import Analysis

/// The selected or the open match, in the bet on show.
struct Subject {
  let key: MatchKey
  let fixture: Fixture
  let members: [Member]
  let summary: Summary
  let isStarred: Bool

  var bet: Bet { summary.bet }
  var keys: [MatchKey] { members.isEmpty ? [key] : members.map(\.key) }

  func isSwapped(_ key: MatchKey) -> Bool { members.contains { $0.key == key && $0.isSwapped } }

  /// As the match's own source has them.
  func teams(of key: MatchKey) -> Teams { (members.first { $0.key == key }?.fixture ?? fixture).teams }
}
