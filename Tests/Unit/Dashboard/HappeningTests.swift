import Engine
import OddsModel
import Testing

@testable import Dashboard

@MainActor struct HappeningTests {
  @Test func whatHappenedIsRankedMarkedAndRewoundTo() async {
    let screen = await Screen([match(1, "Owls", "Foxes"), quote(1, "north", 2.1, 1.8), total(1, "north", 8, 1.9, 1.9)])
    await screen.apply(total(1, "north", 8.5, 1.9, 1.9))
    await screen.apply(total(1, "north", 9, 1.9, 1.9))
    await screen.pass(1)
    await screen.type("ww")
    await screen.pass(60)
    await screen.apply(quote(1, "pinnacle", 1.8, 2.1))
    await screen.pass(40)
    await screen.apply(quote(1, "pinnacle", 2.05, 1.85), .progress(.number(1), Progress(status: .live, score: "1-0")))
    await screen.apply(.health(SourceHealth(.reconnecting, cause: "refused")))
    await screen.pass(30)
    await screen.apply(live)
    await screen.type("w")
    let rows = screen.lines.dropFirst(2).prefix(6).map { $0.split(separator: " ").dropFirst().joined(separator: " ") }
    #expect(rows[0] == "ARB for 40s Owls v Foxes +5.0% moneyline, north and Pinnacle")
    #expect(rows[2...3] == ["blind for 30s test refused", "score Owls v Foxes in play 1-0"])
    #expect(rows[4].hasPrefix("you last looked 2m ago") && rows[5] == "line Owls v Foxes total 8 → 9")
    await screen.press(.enter)
    #expect(screen.lines[0].contains("REWIND, NOT LIVE  09:01:03") && screen.text.contains("Arbitrage +5.00%"))
  }

  @Test func alertsAreListedAndRemovedEvenWhereTheirMatchHasGone() async {
    let screen = await Screen([match(1, "Owls", "Foxes"), quote(1, "north", 2.1, 1.8)], alerts: ["is:arb"])
    let targets = [1, 9].map { target(.teamB, 2, on: $0, teams: Teams("Owls", "Foxes")) }
    await screen.store.setBookmarks(stars: [], targets: targets)
    await screen.type("!")
    #expect(screen.lines[2].split(separator: " ").joined(separator: " ") == "Foxes rises to 2.00 now 1.80 Owls v Foxes")
    #expect(screen.lines[3].contains("no longer listed") && screen.lines[4].contains("is:arb"))
    await screen.type("jx")
    #expect(screen.effects.last == .setTarget(targets[1], isSet: false))
  }

  @Test func anEarlierRunsOpeningAndHistoryAreRecalledForTheSameGameOnly() async {
    let earlier = await Screen([
      match(1), match(2), quote(1, "north", 2.5, 1.5), quote(2, "north", 2.5, 1.5), total(1, "north", 8, 1.9, 1.9),
    ])
    await earlier.pass(30)
    await earlier.apply(quote(1, "north", 2.3, 1.6))
    let before = await earlier.store.board
    var past: [MatchID: PriceHistory] = [:]
    for slot in before.slots {
      past[before[slot].key.id] = before.priceHistory(at: slot, between: before[slot].fixture!.teams)
    }
    let screen = await Screen([], width: 120)
    await screen.pass(3600)
    await screen.apply(
      match(1), match(2, "Other"), quote(1, "north", 2, 1.8), quote(2, "north", 2, 1.8), total(1, "north", 9, 1.9, 1.9),
      .recalled(past))
    let board = await screen.store.board
    #expect(
      board.reports.map { $0[.moneyline].summary.opening?.prices } == [prices(2.5, nil, 1.5), prices(2, nil, 1.8)])
    #expect(board.reports[0][.total].summary.formerLine == Line(8))
  }

  @Test func aSignalEndsWhenTheUsersBooksNoLongerGiveIt() async {
    let clock = ManualClock()
    let store = await liveStore([match(1), quote(1, "north", 2.1, 1.8), quote(1, "south", 1.8, 2.1)], clock: clock)
    func ends(withBooks books: Set<String>) async -> [Instant?] {
      clock.advance(by: .seconds(30))
      var request = PageRequest()
      request.wantsHappenings = true
      request.myBooks = books
      return await store.page(request).happenings?.filter { $0.kind == .arbitrage }.map(\.endedAt) ?? []
    }
    #expect(await ends(withBooks: ["north"]) == [epoch + .seconds(30)])
    #expect(await ends(withBooks: []) == [epoch + .seconds(30), nil])
  }
}
