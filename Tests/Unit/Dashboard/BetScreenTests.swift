import OddsModel
import TerminalKit
import Testing

@testable import Dashboard

@MainActor struct BetScreenTests {
  /// A match whose away side is value at south.
  private static func value(_ id: Int, at price: Double) -> [Event] {
    [
      match(id), quote(id, "east", 1.9, 1.9), quote(id, "north", 1.89, 1.9), quote(id, "west", 1.9, 1.89),
      quote(id, "yard", 1.89, 1.89),
      quote(id, "south", 1.7, price),
    ]
  }

  private func list(width: Int = 80, height: Int = 24) async -> Screen {
    let screen = await Screen(
      (1...3).flatMap { Self.value($0, at: 2.11 - Double($0) / 100) }, width: width, height: height)
    await screen.type("4")
    return screen
  }

  @Test func theValueTabListsBetsBestFirst() async {
    let screen = await list()
    #expect(
      screen.lines[3].split(separator: " ")
        == "Away 1 ML v Home 1 2.10 south 2.00 +4.8% 11 4 2s".split(separator: " "))
    #expect(screen.lines[5].hasPrefix(" Away 3 ML") && screen.lines[0].contains("Value 3"))
  }

  @Test func enterOpensTheBetOnItsSideInTheUsersOdds() async {
    let screen = await list()
    await screen.press(.down, .character("o"), .enter)
    #expect(screen.text.contains("─ Edge on Away 2 ─") && screen.text.contains("+109 at south"))
    #expect(!screen.text.contains("2.09"))
  }

  @Test func theSelectionHoldsStillWhileBetsComeAndGoAroundIt() async {
    let screen = await list()
    await screen.press(.down)
    await screen.store.apply(Self.value(4, at: 2.105) + [quote(1, "south", 1.9, 1.9)], from: 0)
    await screen.pass(0.5)
    #expect(screen.lines[3].contains("gone") && screen.lines[3].unicodeScalars.contains("\u{336}"))
    for _ in 0..<6 {
      await screen.pass(1)
      #expect(screen.lines[4].hasPrefix(" Away 2 ML"))
    }
    #expect(screen.lines[3].hasPrefix(" Away 4 ML") && !screen.text.contains("gone"))

    await screen.store.apply([.removal(.number(4)), quote(2, "south", 1.9, 1.9), quote(3, "south", 1.9, 1.9)], from: 0)
    for _ in 0..<6 { await screen.pass(1) }
    #expect(screen.lines[4].contains("gone") && screen.lines.count { $0.contains("gone") } == 1)
  }

  @Test func aNearBetIsDimmedAndBecomesValueAtThePriceThatItNames() async {
    let screen = await Screen(Self.value(1, at: 1.98))
    await screen.type("4")
    #expect(screen.words[3].hasPrefix("Away 1 ML v Home 1 1.98 south 2.00 -1.1% needs 2.05"))
    #expect(screen.terminal.canvas.lines[3].cells[1].style.color == .grey && screen.lines[0].contains("Value 0"))
    await screen.type("a")
    #expect(screen.lines[23].contains("at: 2.05"))
    await screen.press(.escape)
    await screen.apply(quote(1, "south", 1.7, 2.04))
    await screen.pass(2)
    #expect(screen.words[3].contains("+1.9% needs 2.05"))
    await screen.apply(quote(1, "south", 1.7, 2.05))
    for _ in 0..<4 {
      await screen.pass(0.6)
      #expect(
        screen.words[3].contains("2.05 south 2.00 +2.4% 5") && screen.lines.count { $0.hasPrefix(" Away 1 ML") } == 1)
    }
  }

  @Test func aFilterFindsNearBetsBeyondTheFirstFifty() async {
    let screen = await Screen((1...80).flatMap { Self.value($0, at: $0 == 77 ? 1.9 : 1.98) })
    await screen.type("4/id:77")
    await screen.pass(2)
    #expect(screen.lines[3].contains("77 ML"))
  }

  @Test func theGridHasMyBooksFirstAndThenTheSharpOnes() {
    let books = ["bovada", "kalshi", "pinnacle", "fanduel", "betmgm"].map(Book.init)
    #expect(
      books.sortedForShow(mine: ["fanduel"]).map(\.title) == ["FanDuel", "Pinnacle", "Kalshi", "BetMGM", "Bovada"])
  }

  @Test func aLargeBoardIsSearchedOffTheStore() async {
    let screen = await Screen((1...800).flatMap { Self.value($0, at: $0 == 700 ? 2.1 : 1.9) })
    await screen.type("4")
    await eventually {
      await screen.pass(0.1)
      return screen.lines[3].hasPrefix(" Away 700 ML")
    }
    #expect(screen.lines[0].contains("Value 1") && screen.coordinator.state.page.nearCount == 50)
  }

  @Test func theGridLightsTheBetterLineAndRepaintsOnlyTheRowThatChanged() async {
    func spread(_ book: String, _ line: Double, _ home: Double, _ away: Double) -> Event {
      rung(book, Bet(.spread), line, home, away, flags: [])
    }
    let screen = await Screen([
      match(1), match(2), spread("north", -4.5, 1.95, 1.87), spread("south", -4, 1.91, 1.91),
      spread("west", -4.5, 1.9, 1.9),
    ])
    await screen.type("v")
    func lit(_ row: Int) -> String {
      String(
        screen.terminal.canvas.lines[row].cells.filter { $0.style.attributes.contains(.reverse) }.map {
          Character(Unicode.Scalar($0.base)!)
        })
    }
    #expect(lit(2) == "-4 1.91" && lit(3) == "+4.5 1.90")
    await screen.apply(spread("north", -4.5, 1.94, 1.87))
    await screen.pass(0.02)
    #expect(screen.lines[2].contains("1.94▼") && screen.terminal.drawn.allSatisfy { $0 == 2 || $0 == 3 })
  }

  @Test func thePickerLimitsTheBetsAndTheHeaderSaysSo() async {
    let screen = await list(width: 120)
    await screen.type("B ")
    await screen.press(.enter)
    await screen.pass(2)
    #expect(screen.effects.contains(.setMyBooks(["east"])))
    #expect(screen.lines[0].contains("· east") && screen.lines[0].contains("Value 0"))
    #expect(screen.lines[3...8].allSatisfy { $0.contains(" east ") && $0.contains("needs") })
  }

  @Test(arguments: [(200, 55), (120, 40)]) func aPreviewFillsSpareRoomUntilItIsTurnedOff(width: Int, height: Int) async
  {
    let screen = await list(width: width, height: height)
    #expect(screen.text.contains("Edge on Away 1"))
    await screen.type("p")
    #expect(!screen.text.contains("Edge on"))
  }

  @Test func aMovedLineIsNamedAndItsChartGoesOn() async {
    let screen = await Screen([match(1), total(1, "north", 8, 1.9, 1.9)], width: 120)
    await screen.apply(total(1, "north", 9, 1.95, 1.85))
    await screen.pass(2)
    #expect(screen.lines[2].contains("8 → 9"))
    await screen.press(.enter)
    #expect(screen.text.contains("o8 → o9") && screen.text.contains(" 8 ┤") && screen.text.contains("└ 09:00:00"))
  }
}
