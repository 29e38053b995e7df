import OddsModel
import TerminalKit
import Testing

@testable import Dashboard

@MainActor struct PropScreenTests {
  private static func prop(_ id: Int, _ book: String, _ player: String, _ line: Double, _ over: Double, _ under: Double)
    -> Event
  {
    let bet = Bet(.total, subject: player, stat: "points")
    return .quote(
      .number(Int64(id)), Quote(book: Book(book), bet: bet, line: Line(line)!, prices: overUnder(over, under)))
  }

  private static let slate = [
    match(1), quote(1, "north", 1.9, 1.9), prop(1, "north", "Tom Murray", 8.5, 1.9, 1.9),
    match(2), quote(2, "north", 1.9, 1.9), prop(2, "pinnacle", "Ann Ray", 20.5, 1.88, 1.88),
    prop(2, "fanduel", "Ann Ray", 20.5, 1.7, 2.1), prop(2, "north", "Bo Li", 4.5, 1.9, 1.9),
  ]

  @Test func aPlayersPropIsTheNameAndEnterAway() async {
    let screen = await Screen(Self.slate, layout: .slate)
    await screen.type("/ray")
    #expect(screen.lines[23].contains("Enter shows the props"))
    await screen.press(.enter)
    #expect(screen.words[2] == "Ann Ray points 20.5 1.88 Pinnacle 2.00 2.10 FanDuel ◆ 2.00 +5.0%")
    #expect(screen.lines[23].hasPrefix(" 1/1 "))
    await screen.type("y")
    #expect(screen.terminal.clipboard.contains("Ann Ray points Under 20.5 2.10 at FanDuel, edge 5.0%"))
  }

  @Test func aTeamsNameStaysAmongTheGames() async {
    let screen = await Screen(Self.slate, layout: .slate)
    await screen.type("/home")
    await screen.press(.enter)
    #expect(screen.coordinator.state.options.query.tab == .all)
  }

  @Test func theTabHasEveryGamesPropsAndSortsThemByEdge() async {
    let screen = await Screen(Self.slate)
    await screen.type("6")
    #expect(screen.words[2...4].map { $0.prefix(3) } == ["Tom", "Ann", "Bo "])
    await screen.type("ss")
    #expect(screen.words[2].hasPrefix("Ann Ray"))
  }

  @Test func theSelectionFollowsAPropWhoseLineMoves() async {
    let screen = await Screen(Self.slate)
    await screen.press("6", .end)
    await screen.apply(Self.prop(2, "north", "Bo Li", 5.5, 1.9, 1.9), Self.prop(1, "north", "Al Ash", 2.5, 1.9, 1.9))
    await screen.pass(0.2)
    #expect(screen.words[4] == "Bo Li points 4.5 gone")
    await screen.pass(2)
    #expect(
      screen.coordinator.state.page.selectedProp?.id.market
        == MarketKey(Bet(.total, subject: "Bo Li", stat: "points"), at: Line(5.5)!))
  }

  @Test func aPurchaseKeepsWithinItsBudgetAndTheNextTakesTheOtherGames() async {
    let clock = ManualClock()
    let store = await liveStore([match(9, in: -5, status: .live)] + Screen.matches(3), clock: clock)
    var options = ViewOptions()
    (options.creditsForMoreBets, options.propBudget) = ([0: 5], 14)
    let screen = await Screen(store: store, clock: clock, size: Size(width: 80, height: 24), options: options)
    await screen.type("6x")
    #expect(screen.lines[23].contains("2 of 3 matches: up to 10 credits"))
    await screen.press(.enter, "x", .enter)
    let bought = screen.effects.compactMap { if case .fetchMoreBets(let keys) = $0 { keys } else { nil } }
    #expect(bought == [[1, 2], [3, 1]].map { $0.map { matchKey(0, $0) } })
  }
}
