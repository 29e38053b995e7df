import Engine
import OddsModel
import Platform
import Storage
import Testing

@testable import oddstop

@MainActor struct StateKeeperTests {
  private let scratch = try! Scratch()
  private let clock = ManualClock()
  private var saved: SavedState { get throws { try StateFile(folder: scratch.path).read().state } }

  private let onOwls = target(.teamA, 2, teams: Teams("Owls", "Foxes"))

  private func pane(_ events: [Event] = [], others: [Source] = [], isReadOnly: Bool = false) async
    -> (keeper: StateKeeper, store: MatchStore)
  {
    let store = await liveStore(events, clock: clock, others: others)
    let keeper = StateKeeper(store: store, folder: scratch.path, isReadOnly: isReadOnly, clock: clock)
    await keeper.start(following: false)
    return (keeper, store)
  }

  @Test func anotherPanesChangeShowsWithinASecond() async {
    let store = await liveStore([], clock: ManualClock())
    let follower = StateKeeper(store: store, folder: scratch.path, isReadOnly: true, clock: clock)
    await follower.start(following: true)
    let other = await pane().keeper
    for isSet in [true, false] {
      await eventually { clock.sleeperCount == 1 }
      await other.setStar(isSet, on: matchKey(0, 1))
      clock.advance(by: .milliseconds(900))
      await eventually { await store.stars == (isSet ? [matchKey(0, 1)] : []) }
    }
    await follower.stop()
  }

  @Test func panesThatAreBehindUndoNothing() async throws {
    let (left, right) = (await pane().keeper, await pane().keeper)
    await left.setMyBooks(["north"])
    await right.setMyBooks(["south"])
    #expect(right.myBooks == ["north", "south"])
    await left.setMyBooks([])
    await right.setStar(true, on: matchKey(0, 1))
    #expect(try saved.books == ["south"])
  }

  @Test func anAlertIsRemovedByItsTeamAfterTheSidesTurn() async throws {
    let (keeper, store) = await pane([match(1, "Owls", "Foxes")])
    await keeper.setTarget(onOwls, true)
    await store.apply([match(1, "Foxes", "Owls")], from: 0)
    await keeper.setTarget(onOwls, false)
    #expect(try saved.alerts.map(\.target.teams) == [Teams("Owls", "Foxes")])
    await keeper.setTarget(onOwls.moved(to: onOwls.match, isSwapped: true), false)
    #expect(try saved.alerts.isEmpty)
  }

  private func installAlertWithoutTeams() throws {
    let alert = #"{"source":"test","matchID":1,"market":"moneyline","line":0,"outcome":"teamA","price":2}"#
    try scratch.write(#"{"version":1,"stars":[],"alerts":[\#(alert)]}"#, to: "state.json")
  }

  @Test(arguments: [true, false]) func anAlertWithoutTeamsTakesThoseThatItsMatchFirstHas(isReadOnly: Bool) async throws
  {
    try installAlertWithoutTeams()
    let (keeper, store) = await pane(isReadOnly: isReadOnly)
    let texts = await store.alertTexts()
    await store.apply(
      [
        match(1, "Owls", "Foxes"), quote(1, "north", 1.7, 2.2), match(1, "Foxes", "Owls"), quote(1, "north", 1.8, 2.1),
        quote(1, "north", 1.9, 1.9), match(1, "Hawks", "Bears"), quote(1, "north", 2.2, 1.7),
      ], from: 0)
    await keeper.stop()
    #expect(texts.withLock { $0 } == ["Foxes v Owls: Owls 2.10 at north [target 2.00]"])
    #expect(try saved.alerts.map(\.target.teams) == [isReadOnly ? .unknown : Teams("Owls", "Foxes")])
  }

  @Test func anAlertWithoutTeamsWhoseGameHasGoneCanBeRemoved() async throws {
    try installAlertWithoutTeams()
    await pane().keeper.setTarget(target(.teamA, 2, teams: .unknown), false)
    #expect(try saved.alerts.isEmpty)
  }

  @Test func aJoinWithoutTeamsTakesThoseThatItsMatchesFirstHave() async throws {
    let ends = #""first":{"source":"test","matchID":1},"second":{"source":"other","matchID":7}"#
    try scratch.write(#"{"version":1,"links":[{\#(ends),"verdict":"same"}]}"#, to: "choices.json")
    let (keeper, store) = await pane(
      [match(1, "Owls", "Foxes")], others: [Source(name: "other", kind: testSource.kind)])
    await store.apply([live, match(7, "Oakton", "Tolley"), match(7, "Tolley", "Oakton")], from: 1)
    await keeper.stop()
    let board = await store.board
    #expect(board.slot(of: matchKey(0, 1)).map(board.membersOrSelf)?.map(\.isSwapped) == [false, true])
    #expect(
      try saved.links.flatMap { [$0.firstTeams, $0.secondTeams] } == [
        Teams("Owls", "Foxes"), Teams("Oakton", "Tolley"),
      ]
    )
  }
}
