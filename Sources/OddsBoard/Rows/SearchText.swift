import OddsModel

/// A match's teams and league, folded once so that a search only compares bytes.
package struct SearchText: Sendable {
  /// What is being looked for.
  package struct Needle: Equatable, Sendable {
    fileprivate let bytes: [UInt8]

    package init(_ text: String) { bytes = Array(text.folded.utf8) }

    package func isIn(_ text: String) -> Bool { Array(text.folded.utf8).contains(bytes) }
  }

  package enum Part: Sendable { case all, teams, league }

  /// Each name ends with a zero.
  private var bytes: [UInt8] = []
  private var leagueStart = 0

  init() {}

  package init(_ fixture: Fixture) {
    for name in fixture.participants.flatMap({ [$0] + (Franchise(fullName: $0)?.names ?? []) }) { append(name) }
    leagueStart = bytes.count
    append(fixture.league ?? "")
  }

  package func contains(_ needle: Needle, in part: Part) -> Bool {
    let first = part == .league ? leagueStart : 0
    let last = (part == .teams ? leagueStart : bytes.count) - needle.bytes.count
    return stride(from: first, through: last, by: 1).contains { start in
      needle.bytes.indices.allSatisfy { bytes[start + $0] == needle.bytes[$0] }
    }
  }

  private mutating func append(_ name: String) {
    bytes += name.folded.utf8
    bytes.append(0)
  }
}
