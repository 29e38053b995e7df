import OddsModel

/// A match's teams and league, folded once so that a search only compares bytes.
package struct SearchText: Sendable {
  /// What is being looked for.
  package struct Needle: Equatable, Sendable {
    fileprivate let bytes: [UInt8]

    package init(_ text: String) { bytes = Array(text.folded.utf8) }

    /// "ray" is in "Ann Ray", and not in "Murray".
    package func startsWord(in text: String) -> Bool {
      let all = Array(text.folded.utf8)
      return all.indices.contains { ($0 == 0 || " -'.".utf8.contains(all[$0 - 1])) && all[$0...].starts(with: bytes) }
    }
  }

  package enum Part: Sendable { case all, teams, home, away, league }

  /// Each name ends with a zero.
  private var bytes: [UInt8] = []
  private var awayStart = 0, leagueStart = 0

  init() {}

  package init(_ fixture: Fixture) {
    for team in fixture.participants {
      awayStart = bytes.count
      for name in [team] + (Franchise(fullName: team)?.names ?? []) { append(name) }
    }
    leagueStart = bytes.count
    append(fixture.league ?? "")
  }

  package func contains(_ needle: Needle, in part: Part) -> Bool {
    let range =
      switch part {
      case .all: 0..<bytes.count
      case .teams: 0..<leagueStart
      case .home: 0..<awayStart
      case .away: awayStart..<leagueStart
      case .league: leagueStart..<bytes.count
      }
    return stride(from: range.lowerBound, through: range.upperBound - needle.bytes.count, by: 1).contains { start in
      needle.bytes.indices.allSatisfy { bytes[start + $0] == needle.bytes[$0] }
    }
  }

  package func contains(oneOf needles: [Needle], in part: Part) -> Bool { needles.contains { contains($0, in: part) } }

  /// Whether a word of its teams' names is this folded one, or with `whole` off starts with it.
  package func hasTeamWord(_ word: String, whole: Bool) -> Bool {
    func isOfWord(_ byte: UInt8) -> Bool { byte &- 48 < 10 || byte &- 97 < 26 || byte > 127 }
    guard let first = word.utf8.first else { return false }
    let count = word.utf8.count
    return (0..<max(0, leagueStart - count)).contains { start in
      bytes[start] == first && (start == 0 || !isOfWord(bytes[start - 1])) && !(whole && isOfWord(bytes[start + count]))
        && bytes[start...].starts(with: word.utf8)
    }
  }

  private mutating func append(_ name: String) {
    bytes += name.folded.utf8
    bytes.append(0)
  }
}
