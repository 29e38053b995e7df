import Engine
import OddsModel
import TerminalKit
import Testing

@testable import Dashboard

@MainActor struct WorthScreenTests {
  private static let teams = [("Owls", "Foxes"), ("Hares", "Voles"), ("Herons", "Bison")]

  /// Each home side is a 40% chance by the one sharp book.
  private func screen(width: Int = 80) async -> Screen {
    let events = Self.teams.enumerated().flatMap { place, teams in
      [
        match(place + 1, teams.0, teams.1), quote(place + 1, "pinnacle", 2.5, 1 / 0.6),
        quote(place + 1, "draftkings", 2.4 - Double(place) / 10, 1.55), quote(place + 1, "fanduel", 2.3, 1.6),
      ]
    }
    let screen = await Screen(events, width: width)
    await screen.type("d")
    return screen
  }

  @Test func aBetIsAnsweredAsItIsTypedAndFollowsTheBoard() async {
    let screen = await screen()
    await screen.type("$ow")
    #expect(screen.text.contains("Owls ML  Owls v Foxes") && screen.text.contains("Price  2.50 at Pinnacle"))
    await screen.press(.tab)
    await screen.type("@ 3.0")
    #expect(screen.lines[23].contains("Bet: Owls ML @ 3.0") && screen.text.contains("Best   2.50 at Pinnacle"))
    await screen.apply(quote(1, "fanduel", 2.6, 1.5))
    await screen.pass(0.1)
    #expect(screen.text.contains("Best   2.60 at FanDuel"))
  }

  @Test func downTabAndEnterInOneBreathTakeTheBetThatWasChosen() async {
    let screen = await screen()
    await screen.press("$h".map(Key.character) + [.down, .enter, "a"])
    let target = screen.effects.compactMap { if case .setTarget(let target, true) = $0 { target } else { nil } }.first
    #expect(target?.match == matchKey(0, 3) && target?.pick.selection == .teamA)
  }

  @Test func aTypedBetIsNotedWithItsPriceBookAndBoost() async {
    let screen = await screen(width: 120)
    var noted: [String] = []
    screen.coordinator.changeLedger = { change in
      if case .add(let slips, _, _) = change {
        noted = slips.map { "\($0.book.title) \($0.price?.decimal ?? 0) \($0.reward?.title ?? "")" }
      }
      return .success("Noted")
    }
    await screen.press(
      "O50 dk".map(Key.character) + [.enter] + "$owls @ 2.45".map(Key.character) + [.enter, "n", .enter])
    #expect(noted == ["DraftKings 2.45 50% boost"])
  }

  @Test func aBoostRanksItsBookAndABonusBetItsHedges() async {
    let screen = await screen()
    await screen.press("O50 dk".map(Key.character) + [.enter])
    #expect(
      screen.lines[1].contains("50% boost at DraftKings")
        && screen.words[3].hasPrefix("Owls ML v Foxes 2.40 DraftKings"))
    await screen.press("Ofree dk".map(Key.character) + [.enter])
    #expect(screen.words[3].contains("Owls ML 2.40 DraftKings 100 locks +55.99"))
    #expect(screen.words[4].hasPrefix("Hedge Foxes ML 1.67 Pinnacle 83.99"))
  }

  @Test(arguments: [
    ("50% dk max 25", "50% boost at DraftKings, up to 25"),
    ("fan 30 10 min -200", "30% boost at FanDuel, at 1.50 or longer, up to 10"),
    ("bonus bet $50 fd", "free bet at FanDuel, of 50"),
    ("no sweat 200 dk 65%", "refund worth 65% at DraftKings, up to 200"),
    ("boost dk", "a boost needs its size"), ("50 dk -200", "is unclear"), ("50 drafkings", "did you mean DraftKings"),
  ])
  func anOfferIsTypedInAnyOrder(text: String, meaning: String) async {
    let screen = await screen(width: 140)
    await screen.type("O")
    await screen.type(text)
    #expect(screen.lines[23].contains(meaning))
  }

  @Test func legsGoOnTheSlipFromAnyScreenAndStayWithTheirTeams() async {
    let screen = await screen()
    await screen.type("&jv&j")
    await screen.press(.enter, "&", "X")
    #expect(screen.words.contains { $0.hasPrefix("DraftKings 12.14") })
    #expect(screen.text.contains("Price  15.63 at Pinnacle"))
    await screen.apply(match(1, "Foxes", "Owls"))
    await screen.pass(1)
    #expect(screen.words[3].hasPrefix("Owls ML 2.50"))
    await screen.apply(.removal(.number(2)))
    await screen.pass(1)
    #expect(screen.text.contains("Hares ML  its game has left the board") && !screen.text.contains("Price"))
  }

  @Test func aCorrectedNameKeepsItsPriceAndBookAndLegsAtTwoBooksGetNoPrice() async {
    let screen = await screen()
    await screen.press("$owsl 2.45 at dk".map(Key.character) + [.enter])
    #expect(screen.text.contains("Price  2.45 at DraftKings"))
    await screen.press("&$hares @ 2.6 at fd".map(Key.character) + [.enter, "&", "X"])
    #expect(screen.text.contains("all at one book") && !screen.text.contains("Edge"))
  }

  @Test func aCopiedBetOfASeriesNamesItsGame() async {
    let screen = await screen()
    await screen.apply(
      match(4, "Foxes", "Owls", in: 3000), quote(4, "pinnacle", 2, 2), quote(4, "draftkings", 2.3, 1.6))
    await screen.pass(1)
    await screen.press("O50 dk".map(Key.character) + [.enter, "y"])
    let copied = try? await screen.store.board.priced.bet(in: screen.terminal.clipboard)
    #expect(copied?.match == matchKey(0, 4) && copied?.reward == .boost(0.5) && copied?.price == Price(2.3))
  }

  @Test func legsOfOneGameGetNoFigure() async {
    let screen = await screen()
    await screen.press("&", .right, "&", "X")
    #expect(
      screen.text.contains("not independent") && !screen.text.contains("Fair   ") && !screen.text.contains("BOOK"))
  }

  @Test func theModelStandsBesideTheMarketAndFollowsTheGames() async {
    let screen = await screen()
    var rows = [
      Model.Row(line: 2, team: "Foxes", opponent: "Owls"), Model.Row(line: 3, team: "Wrens", opponent: "Moles"),
    ]
    for place in rows.indices { rows[place].forecast.chances = [.teamA: 0.5] }
    await screen.store.setModel(Model(name: "mine.csv", rows: rows))
    await screen.type("M")
    #expect(screen.words[3] == "!Wrens v Moles found no game" && screen.words[4].hasPrefix("Owls v Foxes 50.0% 40."))
    await screen.apply(match(4, "Owls", "Foxes", in: 3000))
    await screen.pass(1)
    #expect(screen.text.contains("fits 2 games"))
    await screen.type("$owls")
    #expect(screen.text.contains("Fair") && !screen.text.contains("your model"))
  }
}
