import Engine
import OddsModel
import TerminalKit
import Testing

@testable import Dashboard

@MainActor struct FieldScreenTests {
  private static let cup =
    [field(["Hares", "Owls", "Foxes"])]
    + zip(["Owls", "Foxes", "Hares"], [(1.9, 1.8), (3.2, 3.4), (4, 4)]).flatMap {
      [runner($0, "north", yes: $1.0), runner($0, "south", yes: $1.1)]
    }

  @Test func aBoardOfFieldsOpensOnThemWithTheFavouriteFirst() async {
    let screen = await Screen(Self.cup)
    await screen.pass(1)
    #expect(screen.lines[1].contains("River Cup") && screen.lines[1].contains("3 runners · margin 7.0%"))
    #expect(screen.words[2] == "RUNNER BEST FAIR FROM north south")
    #expect(screen.words[3].hasPrefix("Owls 1.90 nort") && screen.words[3].hasSuffix("1.90 1.80"))
  }

  @Test func aMoveShowsWhereTheRunnerOpened() async {
    let screen = await Screen(Self.cup)
    await screen.pass(2)
    await screen.apply(runner("Foxes", "south", yes: 3.6))
    await screen.pass(2)
    #expect(screen.words[4].contains("3.40▲"))
  }

  @Test func aRunnerIsStarredCopiedAndAlertedOnAsATeamIs() async {
    let screen = await Screen(Self.cup)
    await screen.pass(1)
    await screen.press(.down)
    await screen.type("*y")
    #expect(screen.effects.contains(.setStar(matchKey(0, 1), true)))
    #expect(screen.terminal.clipboard.contains("River Cup: Foxes 3.40 at south"))
    await screen.type("a3.8")
    await screen.press(.enter)
    let wanted = PriceTarget(
      Pick(.yes, in: Bet(runner: "Foxes")), on: matchKey(0, 1), teams: Teams("River Cup", ""),
      goal: .rise(to: Price(3.8)!))
    #expect(screen.effects.last == .setTarget(wanted, isSet: true))
  }

  @Test func amongGamesAFieldIsARowThatEnterOpens() async {
    let screen = await Screen([match(2), quote(2, "north", 1.9, 1.9)] + Self.cup)
    await screen.pass(1)
    #expect(screen.lines[3].contains("River Cup") && screen.lines[3].contains("3 runners"))
    await screen.press(.down, .enter)
    #expect(screen.words[3].hasPrefix("Owls"))
    await screen.type("/hares")
    await screen.press(.enter)
    await screen.pass(1)
    #expect(screen.words[3].hasPrefix("Hares") && screen.lines[23].hasPrefix(" 1/1 "))
  }

  @Test(arguments: 1...3 as ClosedRange<UInt64>)
  func noKeyTrapsOnAField(seed: UInt64) async {
    let both = Quote(book: Book("north"), bet: Bet(.yesNo, stat: "both teams to score"), prices: [.yes: Price(2)])
    let arbitrage = [runner("Owls", "east", yes: 2.3), runner("Foxes", "kalshi", yes: 3, no: 1.5, size: 50)]
    let screen = await Screen([match(2), quote(2, "north", 1.9, 1.9), .quote(.number(2), both)] + Self.cup + arbitrage)
    var (user, random) = (RandomUser(seed: seed), SeededRandom(seed: seed))
    for _ in 0..<150 {
      if random.below(8) == 0 { await screen.press(.escape, "7") }
      await user.act(on: screen)
      #expect(
        screen.coordinator.state.layout.isTooSmall || screen.terminal.canvas != Canvas(size: screen.terminal.size))
    }
  }

  @Test func theTabsNumberIsNoQuestionMarkInASCII() async {
    let screen = await Screen(Self.cup, width: 160, isASCII: true)
    #expect(screen.lines[0].contains("Futures") && !screen.lines[0].contains("?"))
  }
}
