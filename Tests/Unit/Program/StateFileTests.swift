import Analysis
import Linking
import OddsModel
import Platform
import Storage
import Testing

@testable import oddstop

struct StateFileTests {
  private let scratch = try! Scratch()
  private var file: StateFile { StateFile(folder: scratch.path) }

  private func named(_ id: Int) -> NamedMatch { NamedMatch(source: "test", id: .number(Int64(id))) }

  private func install(_ release: String, _ name: String) throws {
    try Paths.replace("\(scratch.path)/\(name)", with: fixtureBytes("released/\(release)/\(name)"))
  }

  @Test func allThatIsSavedComesBack() throws {
    let odd = NamedMatch(source: "it's \u{0} é", id: MatchID("007"))
    let target = PriceTarget(
      Pick(.teamB, in: Bet(.spread), at: Line(-0.25)!), on: matchKey(3), teams: Teams("Owls", "Foxes"),
      price: Price(1.909)!, isBelow: true)
    let saved = try file.change { state in
      state.stars = [named(2), odd]
      let prop = Pick(.over, in: Bet(.total, period: Period("1H"), subject: "Ann Ray", stat: "points"), at: Line(9.5)!)
      let goals: [PriceTarget.Goal] = [.line(paying: nil), .line(paying: Price(1.9)), .rise(to: Price(2)!)]
      state.alerts = ([target] + goals.map { PriceTarget(prop, on: matchKey(3), teams: target.teams, goal: $0) })
        .map { SavedAlert($0, on: odd) }
      state.remember(ViewChoice(isDemo: false, name: "odds", configured: "", chosen: "american"))
      state.add([SavedLink(odd, named(1), verdict: .swapped, firstTeams: Teams("A", "B"), secondTeams: Teams("D", "C"))]
      )
      state.books = ["north", "south"]
      state.budgetRestedAt = epoch
    }
    #expect(try file.read().state == saved)
  }

  @Test func instancesThatMigrateAtOnceLoseAndDoubleNothing() async throws {
    try install("1ae5515", "state.json")
    await withTaskGroup { group in
      for id in 0..<20 {
        group.addTask {
          // A change that finds the lock held for long fails, and is tried again.
          _ = await offloaded { (0..<50).contains { _ in (try? file.change { $0.stars.append(named(id)) }) != nil } }
        }
      }
    }
    let state = try file.read().state
    #expect((state.stars.count, state.alerts.count) == (22, 2))
  }

  @Test func jsonFilesAreReadInPlaceUntilAChangeTakesThemInForGood() throws {
    try install("a6c48db", "state.json")
    try install("a6c48db", "choices.json")
    var expected = try file.read().state
    #expect([expected.stars.count, expected.alerts.count, expected.links.count, expected.books.count] == [1, 1, 1, 1])
    #expect(Paths.names(in: scratch.path) == ["choices.json", "state.json"])
    try file.change { $0.stars = [] }
    expected.stars = []
    #expect(try file.read().state == expected)
    #expect(try file.change { _ in } == expected)
    #expect(try Array(scratch.text(of: "state.json").utf8) == fixtureBytes("released/a6c48db/state.json"))
  }

  @Test(arguments: ["{torn", #"{"version":2,"stars":[],"alerts":[]}"#, #"{"version":1,"stars":[7],"alerts":[]}"#])
  func anUnreadableJSONFileIsTakenInOnceItIsMended(text: String) throws {
    let path = try scratch.write(text, to: "state.json")
    try file.change { $0.stars.append(named(9)) }
    #expect(try file.read().unreadable == [path])
    try install("1ae5515", "state.json")
    #expect(try file.read().state.stars.count == 3)
  }

  @Test func aLinkReplacesWhatWasSaidOfItsMatchesAndTheOldestGoFirst() {
    func link(_ first: Int, _ second: Int, _ verdict: LinkChoice.Verdict = .apart) -> SavedLink {
      SavedLink(named(first), named(second), verdict: verdict, firstTeams: nil, secondTeams: nil)
    }
    var state = SavedState()
    state.add((1...5000).map { link(0, $0) })
    state.add([link(2, 0, .same), link(7, 8)])
    #expect(state.links == (3...5000).map { link(0, $0) } + [link(2, 0, .same), link(7, 8)])
  }
}
