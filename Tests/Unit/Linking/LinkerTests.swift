import OddsModel
import Testing

@testable import Linking

/// Rows of several sources, the user's choices, and links over time.
struct LinkerTests {
  private let full = listed("New York Yankees v Boston Red Sox", "MLB")
  private let cities = listed("Boston v New York Y", "KXMLBGAME")
  private let nicknames = listed("Yankees v Red Sox", "mlb")

  private func choice(_ first: SourceID, _ verdict: LinkChoice.Verdict, _ second: SourceID, id: Int = 0) -> LinkChoice {
    LinkChoice(first: matchKey(first), second: matchKey(second, id), verdict: verdict)
  }

  @Test func citiesAndNicknamesMeetThroughFullNames() {
    var rows = LinkedRows(sources: [cities], [listed("Yankees v Red Sox")])
    #expect(rows.text == "")
    rows.set(full, for: matchKey(2))
    #expect(rows.text == "1.0~0.0 2.0~0.0")
    rows.set(nil, for: matchKey(0))
    #expect(rows.text == "2.0>1.0")
  }

  @Test func aContradictionThroughAThirdSourceLinksNothing() {
    let times = [17, 18.5, 20].map { [listed("Cubs v Reds", "MLB", at: $0)] }
    #expect(LinkedRows(sources: times[0], times[1], times[2]).text == "")
    let sports = ["NBA", nil, "NHL"].map { [listed("Boston v Denver", $0)] }
    #expect(LinkedRows(sources: sports[0], sports[1], sports[2]).text == "")
    for yankees in ["New York Y", "New York Yankees"] {
      let names = ["New York Mets", "New York", yankees].map { [listed("\($0) v Boston", "MLB")] }
      #expect(LinkedRows(sources: names[0], names[1], names[2]).text == "")
    }
  }

  @Test func aSecondCandidateUnlinksUntilItLeaves() {
    var rows = LinkedRows(sources: [full], [nicknames])
    rows.set(nicknames, for: matchKey(1, 1))
    #expect(rows.text == "")
    rows.set(nil, for: matchKey(1))
    #expect(rows.text == "1.1>0.0")
  }

  @Test func nothingIsReportedBeforeAllAreIndexed() {
    var linker = Linker()
    for key in [matchKey(1, 1), matchKey(0), matchKey(1)] { linker.set(full, for: key) }
    while !linker.isSettled { #expect(linker.advance(steps: 1).isEmpty) }
  }

  @Test func aScoreQueuesNoWorkAndAForgottenLinkIsRepeated() {
    var linker = LinkedRows(sources: [full], [cities]).linker
    var scored = cities
    scored.score = "1-0"
    linker.set(scored, for: matchKey(1))
    #expect(linker.isSettled)
    linker.forgetLink(of: matchKey(1))
    #expect(linker.advance(steps: 10).map(\.link) == [Link(leader: matchKey(0), isSwapped: true)])
  }

  @Test func apartHoldsThroughAThirdSource() {
    #expect(LinkedRows(sources: [full], [full], [full], choices: [choice(0, .apart, 2)]).text == "1.0>0.0")
    let out = [choice(0, .apart, 1), choice(0, .apart, 2)]
    #expect(LinkedRows(sources: [full], [full], [full], choices: out).text == "2.0>1.0")
  }

  @Test func aJoinOverridesTheRulesAndWaitsForItsFixtures() {
    var rows = LinkedRows(sources: [full], [full], [full], choices: [choice(0, .swapped, 1, id: 1)])
    #expect(rows.text == "1.0>0.0 2.0>0.0")
    rows.set(listed("Sox v Bombers", at: 99), for: matchKey(1, 1))
    #expect(rows.text == "1.1~0.0 2.0>0.0")
    rows.linker.setChoices([])
    rows.settle()
    #expect(rows.text == "1.0>0.0 2.0>0.0")
  }

  @Test func aFixtureThatFitsBothWaysOfAJoinStaysOut() {
    #expect(LinkedRows(sources: [full], [full], [full], choices: [choice(0, .swapped, 1)]).text == "1.0~0.0")
  }

  @Test(arguments: [5, 64]) func crowdsAtOneStartAreLinked(sources: Int) {
    let count = 1500 / sources
    var fixtures: [MatchKey: Fixture] = [:]
    for source in 0..<sources {
      for id in 0..<count {
        fixtures[matchKey(SourceID(source), id)] = listed(
          "Team \(id) v Team \(id + count)" + (source == 1 ? " United" : ""))
      }
    }
    let links = LinkedRows(fixtures).links
    #expect(links.count == count * (sources - 1))
    #expect(links.allSatisfy { $1 == Link(leader: MatchKey($0.id), isSwapped: false) })
  }

  @Test func memoryFollowsThePresentFixtures() {
    var rows = LinkedRows()
    var footprints: [Int] = []
    for hour in 0..<1000 {
      for source in 0..<2 {
        rows.set(listed("Home \(hour) v Away \(hour)", "NBA", at: Double(hour)), for: matchKey(SourceID(source), hour))
        rows.set(nil, for: matchKey(SourceID(source), hour - 10))
      }
      if hour % 100 == 99 {
        footprints.append(rows.linker.marks.count + rows.linker.index.buckets.count + rows.linker.competitions.count)
      }
    }
    #expect(Set(footprints).count == 1)
    #expect(rows.links.count == 10)
  }

  /// The larger boards cross the limits on a word's fixtures and on the number of sources.
  @Test(arguments: 0..<24) func linksDependOnlyOnThePresent(seed: Int) {
    var random = SeededRandom(seed: UInt64(seed))
    let (sources, ids) = [(3, 3), (4, 6), (5, 40), (9, 2)][seed % 4]
    let homes = ["Boston", "Boston Red Sox", "Red Sox", "Boston \(seed)", "Exmouth"]
    let aways = ["New York", "New York Y", "New York Yankees", "Yankees", "New York Mets"]
    func anyKey() -> MatchKey { matchKey(SourceID(random.below(sources)), random.below(ids)) }
    func anyFixture() -> Fixture {
      let teams = [homes[random.below(5)], ids > 9 ? "Club \(random.below(60))" : aways[random.below(5)]]
      let title = teams.shuffled(using: &random).joined(separator: " v ")
      let league = ["MLB", "MLB", "E0", nil][random.below(4)]
      if random.chance(0.2) { return listed(title, league, onDay: random.below(2)) }
      return listed(title, league, at: [18, 18, 19.5, 21, 42][random.below(5)])
    }
    var rows = LinkedRows()
    var fixtures: [MatchKey: Fixture] = [:]
    var choices: [LinkChoice] = []
    for step in 0..<500 {
      let key = anyKey()
      fixtures[key] = random.chance(0.3) ? nil : anyFixture()
      rows.linker.set(fixtures[key], for: key)
      if random.chance(0.1) {
        let verdict = [LinkChoice.Verdict.apart, .same, .swapped][random.below(3)]
        choices = choices.suffix(3) + [LinkChoice(first: anyKey(), second: anyKey(), verdict: verdict)]
        rows.linker.setChoices(choices)
      }
      rows.advance(steps: random.below(40))
      let seats = rows.links.map { [$1.leader, matchKey($0.source)] }
      #expect(Set(seats).count == seats.count)
      #expect(rows.links.allSatisfy { $1.leader.source < $0.source && rows.links[$1.leader] == nil })
      guard step % 20 == 19 else { continue }
      rows.settle()
      #expect(rows.links == LinkedRows(fixtures, choices: choices).links)
    }
  }
}
