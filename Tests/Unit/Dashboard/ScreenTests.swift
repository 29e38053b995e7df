import Analysis
import Engine
import OddsModel
import TerminalKit
import Testing

@testable import Dashboard

@MainActor struct ScreenTests {
  private let day = [
    match(1, "Harbour City", "Northgate", in: -30, status: .live), quote(1, "north", 2.14, 3.65, draw: 3.4),
    match(2, "Eagles", "Tigers", in: 645), quote(2, "north", 1.95, 1.9), quote(2, "south", 1.8, 2.1),
    quote(2, "west", 2.4, 2.4, time: epoch - .hours(1)),
    match(3, "海風鯨", "Atlético Peñón de la Sierra", in: 1650), quote(3, "north", 1.72, 2.26, flags: .suspended),
  ]

  @Test func theTable() async {
    let screen = await Screen(day, height: 14)
    let expected = """
       oddstop  All 3  In play 1  Starred 0  Value 1  Ledger  Props            ● live
         START UTC HOME              AWAY               HOME   DRAW   AWAY  MARGIN
         ● in play Harbour City      Northgate          2.14   3.40   3.65    3.5%
         19:45     Eagles            Tigers             1.95          2.10    ARB
         Sun 12:30 海風鯨            Atlético Peñón d…  1.72          2.26  suspended






      ─ Arbitrage 1 ──────────────────────────────────────────────────────────────────
        +1.11%  Eagles v Tigers                    1.95 north  2.10 south
       1/3 test        ↑↓ move  Enter open  / filter  t slate  f fps  ? help  q quit
      """
    #expect(screen.text == expected)
  }

  @Test func theMatchViewShowsItsWorking() async {
    let screen = await Screen(day)
    await screen.apply(quote(2, "north", 2, 1.85))
    await screen.pass(8)
    await screen.press(.down, .enter)
    let expected = """
       oddstop  All 3  In play 1  Starred 0  Value 1  Ledger  Props            ● live
       Eagles v Tigers  19:45 UTC                                           moneyline
                       Eagles      Tigers  MARGIN CHANCE   EDGE  AGE for Tigers
       Best              2.00        2.10   -2.4%   Tigers at south
       Fair              1.96        2.04   auto, from 2 books
       Opening           1.95        2.10   Eagles down 0.6 points
      ─ 3 books ──────────────────────────────────────────────────────────────────────
       north             2.00        1.85    4.1%  52.1% -15.0%   8s
       south             1.80        2.10    3.2%  46.0%  +9.3%  10s
       west              2.40        2.40  stale: not confirmed within --stale-after
      ─ Arbitrage +2.00% ─────────────────────────────────────────────────────────────
       Eagles                   north           2.00 50.00% stake 51  pays 102.00
       Tigers                   south           2.10 47.62% stake 49  pays 102.90
       1/odds add up to 97.62%. Worst case on 100: +2.00
      ─ Edge on Tigers ───────────────────────────────────────────────────────────────
       2.10 at south, against 1 other book.
       Median 52.07%, lowest 52.07%, midway 52.07%. None of them is sharp.
       2.10 × 52.07% − 1 = +9.3%
       No signal: it needs a sharp book, or four others that differ.
       By the 6 ways to take out the vig, the edge is +9.1% to +9.3%.



       2/3 test    Esc back  ←→ outcome  y copy  n note  m market  h history  ? help
      """
    #expect(screen.text == expected)
    await screen.press(.escape)
    #expect(screen.selected == "Eagles")
    #expect(screen.lines[1].contains("HOME"))
  }

  @Test func asciiHoldsOnEveryScreen() async {
    let screen = await Screen(day, isASCII: true)
    await screen.apply(quote(1, "north", 2.2, 3.5, draw: 3.4))
    #expect(screen.lines[2].contains("2.20^"))
    #expect(screen.lines[2].contains("3.50v"))
    #expect(screen.lines[4].contains("Atletico"))
    for key in [Key.character("f"), .character("["), .character("?"), .escape, .enter, .character("a")] {
      await screen.press(key)
      #expect(screen.text.allSatisfy { $0.isASCII })
    }
  }

  @Test func awkwardNamesKeepPricesInOneColumn() async throws {
    let screen = await Screen(
      try read([fixtureBytes("cases/awkward-names.jsonl")]).decoded.events + [
        match(9, "👨‍👩‍👧 e\u{301}❤️", "\u{202E}x"), quote(9, "", 1.91, 1.93),
      ])
    let columns = screen.terminal.canvas.lines[2...8].map {
      $0.cells.map(\.base).firstRange(of: "1.91".unicodeScalars.map(\.value))
    }
    #expect(Set(columns).count == 1)
    #expect(columns[0] != nil)
    #expect(!screen.lines.joined().unicodeScalars.contains { $0.isControl })
    #expect((0...5).map { Text("海風鯨").fitted(to: $0).text } == ["", "…", "… ", "海…", "海… ", "海風…"])
  }

  @Test(arguments: [
    "", "f", "?", "e", "[", "/a", "\r", "\ra", "v", "vp", "p", "4", "4m", "t", "tp", "6", ":", "B", "V", "5", "w", "!",
    "n",
  ])
  func everySizeIsSurvived(keys: String) async {
    let screen = await Screen(day + Screen.matches(30).dropFirst(6))
    await screen.press(.end, .up)
    for key in keys { await screen.press(key == "\r" ? .enter : .character(key)) }
    await screen.pass(0.2)
    for (width, height) in [1, 2, 9, 23, 24, 30, 45, 61, 141, 300].flatMap({ width in
      [1, 3, 4, 5, 6, 13, 60].map { (width, $0) }
    }) {
      await screen.resize(width, height)
      if screen.coordinator.state.layout.isTooSmall {
        #expect(screen.text.hasPrefix("o") || width < "oddstop".count)
      } else {
        #expect(!screen.lines[0].isEmpty && !screen.lines[height - 1].isEmpty, "\(width) by \(height)")
        if keys.isEmpty { #expect(screen.text.contains("1.95"), "\(width) by \(height)") }
      }
    }
    #expect(screen.selected == "Eagles" || keys.hasPrefix("4") || keys == "5" || keys == "6")
  }

  @Test func aTrendShowsOnceAPriceHasMoved() async {
    let screen = await Screen(Screen.matches(2), width: 120)
    for price in [2.0, 2.1, 1.95] {
      await screen.apply(quote(1, "north", price, 1.8))
      await screen.pass(8)
    }
    #expect(screen.lines[3].hasSuffix("5.3%"))
    #expect(screen.lines[2].suffix(12) == " ▁▁▄▄▄▄▇▇▇▇▃")
  }

  @Test func aNarrowScreenKeepsNamesAndPrices() async {
    let screen = await Screen(day, width: 40, height: 6)
    #expect(screen.lines[2] == "Harbour… Northgate  2.14   3.40   3.65")
  }

  @Test func anArbitrageAtAnotherLineNamesThatLine() async {
    let offers = [("a", 8, 1.9, 1.9), ("b", 8, 1.9, 1.9), ("c", 8.5, 2.125, 1.75), ("d", 8.5, 1.75, 2.1)]
    let quotes = offers.map { Quote(book: Book($0), bet: Bet(.total), line: Line($1)!, prices: overUnder($2, $3)) }
    let screen = await Screen([match(1)] + quotes.map { .quote(.number(1), $0) })

    #expect(screen.lines[2].contains("ARB 8.5"))
    #expect(screen.text.contains("2.125 c"))
  }

  @Test func emptyStatesSayWhy() async {
    let screen = await Screen([])
    for (health, words) in [
      (SourceHealth(.live), "No matches"), (SourceHealth(.syncing), "Loading test…"),
      (SourceHealth(.failed, cause: "HTTP 401"), "Could not load test"),
    ] {
      await screen.apply(.health(health))
      await screen.pass(1)
      #expect(screen.text.contains(words))
    }
    await screen.apply(live, match(1))
    await screen.type("/zz")
    #expect(screen.text.contains("No match for \"zz\""))
  }

  @Test func aSourceThatIsDownLooksDown() async {
    var health = SourceHealth(.reconnecting, cause: "connection refused")
    health.retryAt = epoch + .seconds(20)
    health.lastSuccess = epoch
    let screen = await Screen(day)
    await screen.apply(.health(health))
    await screen.pass(7)
    #expect(screen.lines[0].hasSuffix("○ reconnecting in 11s"))
    #expect(screen.lines[3].contains("offline"))
    #expect(!screen.text.contains("ARB"))
    #expect(screen.terminal.canvas.lines[3].cells.allSatisfy { $0.style == .faint })
    #expect(screen.lines[23].contains("test: connection refused"))
    #expect(screen.lines[23].contains("last good 09:00:00"))
  }

  @Test func theSelectionStaysOnItsMatchAndTheOrderHolds() async {
    let screen = await Screen(Screen.matches(100))
    await screen.press(.pageDown, .pageDown, .down)
    let selected = screen.selected
    let line = screen.lines.firstIndex { $0.contains("Home 44 ") }
    await screen.apply(match(200, in: 1), .removal(.number(2)), match(201, in: 2))
    await screen.pass(2)
    #expect(selected == "Home 44")
    #expect(screen.selected == selected)
    #expect(screen.lines.firstIndex { $0.contains("Home 44 ") } == line)

    await screen.type("sg")
    await screen.apply(quote(3, "north", 1.99, 1.99))
    await screen.pass(0.5)
    #expect(screen.lines[2].contains("Home 1 "))
    #expect(screen.lines[3].contains("1.99"))
    await screen.type("L")
    await screen.pass(5)
    #expect(screen.lines[2].contains("Home 1 "))
    await screen.type("L")
    #expect(screen.lines[2].contains("Home 3 "))
    #expect(screen.selected == "Home 1")
  }

  @Test func typingHoldsTheOrderAndAPauseLetsItCatchUp() async {
    let screen = await Screen(Screen.matches(30))
    await screen.type("s/home")
    await screen.apply(quote(25, "north", 1.99, 1.99))
    await screen.type(" 2")
    #expect(screen.lines[2].contains("Home 2 "))
    #expect(screen.coordinator.state.page.rowCount == 12)
    await screen.pass(1.1)
    #expect(screen.lines[2].contains("Home 25 "))
  }

  @Test func escapeFromASearchRestoresThePlace() async {
    let screen = await Screen(Screen.matches(100))
    await screen.press(.end, .up)
    let before = screen.text
    await screen.type("/home 7")
    #expect(screen.selected == "Home 7")
    await screen.press(.escape)
    #expect(screen.text == before)
  }

  @Test func keysAndClicksActOnTheSelection() async {
    let screen = await Screen(day)
    await screen.press(.click(column: 20, row: 3))
    await screen.type("*yoa120")
    await screen.press(.enter)
    let key = MatchKey(.number(2))
    #expect(
      screen.effects.suffix(3) == [
        .setStar(key, true), .remember("odds", value: "american"),
        .setTarget(
          target(.teamA, 2.2, on: 2, teams: Teams("Eagles", "Tigers")),
          isSet: true),
      ])
    #expect(screen.terminal.clipboard == "Eagles v Tigers: Eagles 1.95 at north, Tigers 2.10 at south")
  }

  @Test func rewindShowsThePastWhileAlertsGoOn() async {
    let screen = await Screen(Screen.matches(3), alerts: ["home>2.4"])
    await screen.pass(15)
    await screen.apply(quote(1, "north", 2.2, 1.7))
    await screen.type("[")
    #expect(screen.lines[0].contains("REWIND, NOT LIVE  09:00:07"))
    #expect(screen.lines[3].contains("1.90 "))
    await screen.apply(quote(1, "north", 2.5, 1.5))
    await screen.pass(1)
    #expect(screen.terminal.rings == 1)
    #expect(screen.lines[3].contains("1.90 "))
    await screen.type("l")
    #expect(!screen.text.contains("REWIND"))
    #expect(screen.lines[2].contains("2.50"))
  }

  @Test func midnightChangesLabelsAndLosesNoMatch() async {
    let screen = await Screen(day)
    #expect(screen.lines[4].contains("Sun 12:30"))
    await screen.pass(15 * 3600)
    #expect(screen.lines[2].contains("in play"))
    #expect(screen.lines[3].contains("04 May 19:45"))
    #expect(screen.lines[4].hasPrefix("   12:30"))
  }

  @Test func noKeyIsBoundTwiceAndHelpListsThemAll() async {
    #expect(Binding.commands.count == Binding.all.reduce(0) { $0 + $1.commands.count })
    let screen = await Screen(day)
    await screen.type("?")
    var all = screen.text
    #expect(all.contains("Find a bet") && all.contains("Act on the selection"))
    for _ in 0..<3 {
      await screen.press(.pageDown)
      all += screen.text
    }
    #expect(["MARGIN ", "EDGE ", "MOVE ", "LEAD ", "◆ "].allSatisfy(all.contains))
    #expect(Binding.all.filter { !all.contains($0.help) }.map(\.help) == [])
  }

  @Test(arguments: Binding.all.filter { $0.key != nil && !$0.commands.isEmpty && $0.key != ":" }.map(\.help))
  func aCommandIsFoundByItsName(name: String) async {
    var list = CommandList()
    let state = DashboardState(options: ViewOptions(), size: Size(width: 80, height: 24))
    for character in name { _ = list.press(.character(character), in: state) }
    #expect(list.press(.enter, in: state).chosen == Binding.all.first { $0.help == name }?.key)
  }

  @Test func aCommandRunsAsItsKeyWould() async {
    let screen = await Screen(day)
    await screen.type(":odds")
    #expect(screen.text.contains("next odds format"))
    await screen.press(.enter)
    #expect(screen.lines[2].contains("+114") && !screen.text.contains("Commands"))
    await screen.type(":zebra")
    #expect(screen.text.contains("No command has that name."))
  }

  @Test(arguments: [60, 80]) func aNarrowScreenKeepsItsTabsItsKeysAndItsFilter(width: Int) async {
    let screen = await Screen(day, width: width)
    await screen.type("/-is:finished")
    await screen.press(.enter)
    #expect(["All", "Value", "Ledger", "Props", "● live"].allSatisfy(screen.lines[0].contains))
    #expect(screen.lines[23].contains("? help") && screen.text.contains("/-is:finished"))
  }

  @Test func theStripTakesRowsOnlyWhileThereIsAnArbitrage() async {
    let screen = await Screen(Screen.matches(40))
    #expect(screen.lines[22].contains("Home 21") && !screen.text.contains("Arbitrage"))
    await screen.apply(quote(1, "south", 2.2, 1.7))
    await screen.pass(1)
    #expect(screen.lines[21].contains("Arbitrage 1") && screen.lines[22].contains("2.20 south"))
  }

  @Test func anEdgeIsWorkedOutAndCanBeSeenByAnotherMethod() async {
    let books = [
      ("east", 1.9, 1.9), ("north", 1.84, 1.94), ("south", 2.06, 1.78), ("twin", 1.9, 1.9), ("west", 1.78, 1.94),
      ("yard", 1.84, 1.93),
    ]
    let screen = await Screen([match(1)] + books.map { quote(1, $0, $1, $2) })
    await screen.press(.enter)
    let working = """
      ─ Edge on Home 1 ───────────────────────────────────────────────────────────────
       2.06 at south, against 4 other books.
       Median 51.37%, lowest 50.00%, midway 50.69%. None of them is sharp.
       2.06 × 50.69% − 1 = +4.4%
       Kelly 4.4% / 1.06 × 0.25 of a bankroll of 1000: stake 10
      """
    #expect(screen.text.contains(working))
    #expect(screen.lines.contains { $0.hasPrefix(" twin") && $0.hasSuffix("same as another") })
    await screen.type("d")
    #expect(screen.text.contains("multiplicative, from 6 books"))
  }

  @Test func aPriceThatGivesNoSignalSaysWhy() async {
    let quotes = [quote(1, "north", 2.2, 1.7, flags: .polled), quote(1, "south", 1.8, 2.1, flags: .polled)]
    let screen = await Screen([match(1, in: -5, status: .live)] + quotes)
    #expect(screen.lines[2].hasSuffix("polled"))
    await screen.press(.enter)
    #expect(screen.text.contains("No signal: polled in play, so it may have gone."))
  }

  @Test func aReplayThatIsStillOpeningTakesTheTimeKeys() async {
    let clock = ManualClock()
    let store = MatchStore(sources: [Source(name: "sunday", kind: .replay)], clock: clock)
    let screen = await Screen(store: store, clock: clock, size: Size(width: 80, height: 24))
    await screen.type(" ")
    #expect(screen.effects.contains(.playback(.togglePause)))
    #expect(!screen.text.contains("no past"))
  }
}
