/// A match's teams and league, folded once so that a search only compares bytes.
struct SearchText: Sendable {
  /// What is being looked for.
  struct Needle: Equatable, Sendable {
    fileprivate let bytes: [UInt8]
    fileprivate let pairs: UInt64

    init(_ text: String) {
      bytes = Array(text.folded.utf8)
      pairs = SearchText.pairs(in: bytes)
    }
  }

  enum Part { case all, teams, league }

  private var bytes: [UInt8] = []
  /// One bit for each pair of neighbouring bytes. Most matches are ruled out by it, without reading their text.
  private var pairs: UInt64 = 0
  private var leagueStart = 0

  init() {}

  init(_ fixture: Fixture) {
    let (teamA, teamB, league) = (fixture.teamA.folded.utf8, fixture.teamB.folded.utf8, (fixture.league ?? "").folded.utf8)
    bytes.reserveCapacity(teamA.count + teamB.count + league.count + 2)
    bytes += teamA
    bytes.append(0)
    bytes += teamB
    bytes.append(0)
    leagueStart = bytes.count
    bytes += league
    pairs = Self.pairs(in: bytes)
  }

  @inline(__always) func contains(_ needle: Needle, in part: Part) -> Bool {
    guard pairs & needle.pairs == needle.pairs else { return false }
    let (text, wanted) = (bytes.span, needle.bytes.span)
    var start = part == .league ? leagueStart : 0
    let last = (part == .teams ? leagueStart : text.count) - wanted.count
    while start <= last {
      var matched = 0
      while matched < wanted.count, text[start + matched] == wanted[matched] { matched += 1 }
      if matched == wanted.count { return true }
      start += 1
    }
    return false
  }

  private static func pairs(in bytes: [UInt8]) -> UInt64 {
    zip(bytes, bytes.dropFirst()).reduce(0) { $0 | 1 &<< (UInt64($1.0) &* 11 &+ UInt64($1.1)) }
  }
}
