import OddsCore

/// The selected or the open match, in the bet on show.
struct Subject {
  let key: MatchKey
  let fixture: Fixture
  let members: [Member]
  let bet: Bet
  let summary: Summary
  let books: PerOutcome<Book>
  let isStarred: Bool

  var keys: [MatchKey] { members.isEmpty ? [key] : members.map(\.key) }

  func isSwapped(_ key: MatchKey) -> Bool { members.contains { $0.key == key && $0.isSwapped } }

  /// As the match's own source has them.
  func teams(of key: MatchKey) -> Teams { (members.first { $0.key == key }?.fixture ?? fixture).teams }

  func name(of outcome: Outcome) -> String { fixture.name(of: outcome, in: bet, line: summary.line) }
}
