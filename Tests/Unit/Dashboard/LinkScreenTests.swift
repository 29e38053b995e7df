import Analysis
import OddsModel
import Testing

@testable import Dashboard

@MainActor struct LinkScreenTests {
  private func screen(height: Int = 24) async -> Screen {
    var other = Source(name: "kalshi:mlb", kind: .pushed)
    other.isImplied = true
    let screen = await Screen(
      [
        match(1, "Alder Owls", "Birch Foxes", in: 60), quote(1, "north", 2.1, 1.8),
        match(2, "Cedar Hawks", "Dale Bears", in: 90),
      ],
      height: height, others: [other])
    await screen.apply(
      live, match(7, "Birch", "Alder", in: 60), quote(7, "south", 2.1, 1.8), match(8, "Lions", "Dale Town", in: 400),
      from: 1)
    await screen.pass(1)
    return screen
  }

  private func carryOutLinks(on screen: Screen) async {
    guard case .link(let choices) = screen.effects.last(where: { if case .link = $0 { true } else { false } }) else {
      Issue.record("no split or join was asked for")
      return
    }
    await screen.store.setLinkChoices(choices)
    await screen.pass(2)
  }

  @Test func aGameIsOneRowAndItsMatchViewNamesEachSource() async {
    let screen = await screen(height: 29)
    #expect(screen.lines[0].contains("All 3") && screen.lines[2].contains("ARB"))
    await screen.press(.enter)
    #expect(
      screen.lines.contains {
        $0.contains("kalshi:mlb") && $0.contains("Birch v Alder") && $0.contains("sides swapped")
      })
    await screen.type("V")
    #expect(screen.lines.contains { $0.split(separator: " ") == ["kalshi:mlb", "●", "live", "now", "2", "1"] })
    await screen.store.apply([.health(SourceHealth(.polling))], from: 1)
    await screen.pass(1)
    #expect(screen.lines.contains { $0.contains("kalshi:mlb") && $0.contains("<20s") })
  }

  @Test func theUserSplitsARowAndJoinsTwo() async {
    let screen = await screen()
    await screen.type("U")
    await screen.press(.enter)
    await carryOutLinks(on: screen)
    #expect(screen.lines[0].contains("All 4") && !screen.text.contains("ARB"))

    await screen.press(.end, .character("J"), .up, .character("J"))
    #expect(screen.lines[23].contains("Lions = "))
    await screen.press(.enter)
    await carryOutLinks(on: screen)
    #expect(screen.lines[0].contains("All 2"))
  }

  @Test(arguments: [Int.min, 0, 3, .max]) func aSplitRefusesANumberThatIsNoMember(number: Int) async {
    let screen = await screen()
    await screen.type("U\(number)")
    await screen.press(.enter)
    #expect(screen.text.contains("type 1 to 2, or nothing for all"))
  }

  @Test func aStarAndAnAlertUnderAnyMemberHoldForTheRow() async throws {
    let screen = await screen()
    let alerts = await screen.store.alertTexts()
    let member = MatchKey(.number(7), source: 1)
    let teams = try #require(await screen.store.board.ownFixture(of: member)).teams
    let onBirch = PriceTarget(
      Pick(.teamA, in: Bet(.moneyline)), on: member, teams: teams, price: Price(2.2)!, isBelow: false)
    await screen.store.setBookmarks(stars: [member], targets: [onBirch])
    await screen.apply(quote(1, "north", 2.25, 1.7))
    await screen.pass(1)
    #expect(screen.lines[2].hasPrefix("!*") && alerts.withLock { $0 }.isEmpty)
    await screen.apply(quote(1, "north", 1.7, 2.25))
    #expect(alerts.withLock { $0 }.map { $0.contains("Birch Foxes 2.25 at north") } == [true])
  }

  @Test func rewindingShowsTheLinksAsTheyWere() async {
    let screen = await screen()
    await screen.pass(20)
    await screen.apply(match(7, "Birch", "Alder", in: 3000), from: 1)
    await screen.pass(1)
    #expect(screen.lines[0].contains("All 4"))
    await screen.type("[")
    #expect(screen.lines[1].contains("All 3"))
  }

  @Test func aLockedRowStaysWhenAnEarlierSourceTakesItsLead() async {
    let screen = await screen()
    await screen.type("L")
    await screen.press(.end)
    await screen.apply(match(3, "Elm Lions", "Dale Town", in: 400))
    await screen.pass(1)
    #expect(screen.selected == "Elm Lions" && screen.lines[4].contains("Elm Lions"))
  }
}
