import Linking
import OddsModel
import Testing

/// A linker, and the links as a board would hold them after what it has reported.
struct LinkedRows {
  var linker = Linker()
  private(set) var links: [MatchKey: Link] = [:]

  init(_ fixtures: [MatchKey: Fixture] = [:], choices: [LinkChoice] = []) {
    for (key, fixture) in fixtures { linker.set(fixture, for: key) }
    linker.setChoices(choices)
    settle()
  }

  /// One list for each source. A fixture's id is its place in its list.
  init(sources: [Fixture]..., choices: [LinkChoice] = []) {
    var fixtures: [MatchKey: Fixture] = [:]
    for (source, list) in sources.enumerated() {
      for (id, fixture) in list.enumerated() { fixtures[matchKey(SourceID(source), id)] = fixture }
    }
    self.init(fixtures, choices: choices)
  }

  mutating func advance(steps: Int) {
    let changes = linker.advance(steps: steps)
    #expect(changes.drop { $0.link == nil }.allSatisfy { $0.link != nil })
    for (member, link) in changes { links[member] = link }
  }

  mutating func settle() { while !linker.isSettled { advance(steps: 1000) } }

  mutating func set(_ fixture: Fixture?, for key: MatchKey) {
    linker.set(fixture, for: key)
    settle()
  }

  /// As "1.0>0.0", with "~" in place of ">" where the sides are swapped.
  var text: String {
    let lines = links.map {
      "\($0.source.index).\($0.id)\($1.isSwapped ? "~" : ">")\($1.leader.source.index).\($1.leader.id)"
    }
    return lines.sorted().joined(separator: " ")
  }
}

func matchKey(_ source: SourceID, _ id: Int = 0) -> MatchKey { MatchKey(.number(Int64(id)), source: source) }

/// "A v B", at some hours after midnight UTC on one day.
func listed(_ title: String, _ league: String? = nil, at hours: Double = 18, sport: String? = nil) -> Fixture {
  let teams = title.split(separator: " v ", omittingEmptySubsequences: false).map(String.init)
  var fixture = Fixture(teamA: teams[0], teamB: teams[1], start: epoch + .hours(hours - 9), league: league)
  fixture.sport = sport
  return fixture
}

func listed(_ title: String, _ league: String?, onDay day: Int) -> Fixture {
  var fixture = listed(title, league, at: Double(day * 24 + 12))
  fixture.isDateOnly = true
  return fixture
}
