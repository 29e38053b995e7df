import OddsModel
import Testing

@testable import Dashboard

@MainActor struct LadderScreenTests {
  private let points = Bet(.total, subject: "Ann Ray", stat: "points")

  private var ladder: [Event] {
    [match(1), quote(1, "north", 1.9, 1.9), total(1, "north", 8.5, 1.9, 1.9), total(1, "south", 8.5, 1.85, 1.95)]
      + [rung("north", Bet(.total), 7.5, 1.6, 2.3), rung("south", Bet(.total), 9.5, 2.4, nil)]
      + [rung("north", points, 20.5, 1.8, 2, flags: []), rung("north", points, 25.5, 3, 1.35)]
  }

  @Test func theMatchViewListsItsBetsAndGoesAlongALadder() async {
    let screen = await Screen(ladder)
    await screen.press(.enter)
    #expect(screen.words[2] == "moneyline total Ann Ray points Enter all 3")
    await screen.type("mm")
    #expect(screen.words.contains("7.5 1.60 north 2.30 north 59.8% 1"))
    #expect(screen.words.contains("9.5 2.40 south 1"))
    await screen.type(">")
    #expect(
      screen.words.contains {
        $0.hasPrefix("south o9.5 2.40") && $0.hasSuffix("one-sided")
      })
    #expect(!screen.words.contains { $0.hasPrefix("north o8.5") })
  }

  @Test func enterChoosesASideBetWhichTakesAnAlert() async {
    let screen = await Screen(ladder)
    await screen.press(.enter, .enter, .end)
    #expect(screen.text.contains("25.5"))
    await screen.press(.enter)
    #expect(screen.words.contains { $0.hasPrefix("Best o20.5 1.80 u20.5 2.00") })
    await screen.type("a2")
    await screen.press(.enter)
    #expect(screen.text.contains("Alert when Ann Ray points Over 20.5 rises to 2.00"))
  }

  @Test func aSideBetsArbitrageIsAnnouncedAndOpened() async {
    let screen = await Screen(ladder + [rung("south", points, 25.5, 2.2, 1.65)])
    #expect(screen.text.contains("Ann Ray points 25.5"))
    await screen.type("mm")
    #expect(screen.lines[2].contains("ARB prop"))
    await screen.press(.enter)
    #expect(screen.text.contains("Arbitrage +5.60%"))
  }

  @Test func theWorstCaseNamesThePush() async {
    let screen = await Screen([match(1), total(1, "north", 8, 2.1, 1.8), total(1, "south", 8, 1.8, 2.1)])
    await screen.press(.enter)
    #expect(screen.text.contains("Worst case on 100: 0.00 on a push, else +5.00"))
  }

  @Test func theChartZooms() async {
    let screen = await Screen(Screen.matches(1))
    await screen.pass(600)
    await screen.apply(quote(1, "north", 2, 1.8))
    await screen.press(.enter)
    #expect(screen.text.contains("└ 09:00:00"))
    await screen.type("zzzzzz")
    #expect(screen.text.contains("└ 09:05:02"))
  }
}
