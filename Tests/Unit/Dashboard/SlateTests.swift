import OddsModel
import TerminalKit
import Testing

@testable import Dashboard

@MainActor struct SlateTests {
  private static let books = ["draftkings", "fanduel", "betmgm", "williamhill_us", "betrivers"]

  private static func spread(_ id: Int, _ book: String, _ line: Double, _ home: Double, _ away: Double) -> Event {
    let quote = Quote(book: Book(book), bet: Bet(.spread), line: Line(line)!, prices: prices(home, nil, away))
    return .quote(.number(Int64(id)), quote)
  }

  /// Bovada hangs the home side a point and a half more than the others.
  private static var colts: [Event] {
    var events = [match(1, "Indianapolis Colts", "Jacksonville Jaguars", in: 240, league: "NFL")]
    for (place, book) in books.enumerated() {
      let shade = Double(place) / 100
      events.append(spread(1, book, 4, 1.91 - shade, 1.87 + shade))
    }
    events += [spread(1, "bovada", 6.5, 1.95, 1.87), total(1, "draftkings", 48.5, 1.95, 1.87)]
    events += [total(1, "williamhill_us", 48.5, 1.91, 1.91), quote(1, "betmgm", 2.7, 1.49)]
    return events + [quote(1, "fanduel", 2.8, 1.45)]
  }

  private static func games(_ count: Int) -> [Event] {
    (1...count).flatMap { (id: Int) -> [Event] in
      let start = Double(id) * 200
      return id.isMultiple(of: 3)
        ? [match(id, in: start, league: "EPL"), quote(id, "north", 2.8, 2.8, draw: 3)]
        : [match(id, in: start, league: "NBA"), quote(id, "north", 2.8, 1.45)]
    }
  }

  @Test func aGameTakesTwoLinesWithTheVisitorFirstAndFitsEightyColumns() async {
    let screen = await Screen(Self.colts, layout: .slate)
    await screen.type("o")
    #expect(screen.words[1] == "NFL Sat 4 May SPREAD TOTAL MONEYLINE EDGE")
    #expect(screen.words[2] == "13:00 Jaguars -4 -110 BR o48.5 -105 DK -204 MGM")
    #expect(screen.words[3].hasPrefix("@ Colts +6.5 -105 BOV ◆ u48.5 -110 CZR +180 FD +"))
  }

  @Test func widthAddsTheFairPriceTheOpeningAndTheMove() async {
    let screen = await Screen(Self.colts, width: 200, layout: .slate)
    await screen.apply(total(1, "draftkings", 49.5, 1.95, 1.87), total(1, "williamhill_us", 49.5, 1.91, 1.91))
    await screen.pass(20)
    #expect(["FAIR", "OPEN", "MOVE", "TREND"].allSatisfy(screen.lines[1].contains))
    #expect(
      screen.words[2].contains("Jacksonville Jaguars")
        && screen.words[2].contains("o49.5 1.95 DraftKings 2.00 o48.5 → o49.5"))
  }

  @Test func myBooksBeingAtAnotherLineIsNoMove() async {
    let screen = await Screen(Self.colts, width: 200, layout: .slate)
    screen.coordinator.show(myBooks: ["bovada"])
    await screen.pass(2)
    #expect(screen.lines[2].contains("-6.5") && !screen.lines[2...3].joined().contains("→"))
  }

  @Test func soccerHasTheHomeSideFirstAndItsDraw() async {
    let screen = await Screen(
      [match(1, "Alder", "Birch", league: "EPL"), quote(1, "north", 2.2, 3.4, draw: 3.3)], layout: .slate)
    #expect(
      screen.words[2...4].map { $0.split(separator: " ").prefix(while: { $0 != "north" }).joined(separator: " ") } == [
        "10:01 Alder 2.20", "Birch 3.40", "Draw 3.30",
      ])
  }

  @Test func eachTeamHasItsOwnScore() async {
    var fixture = Fixture(teamA: "Owls", teamB: "Foxes", start: epoch, league: "NBA", status: .live, score: "88-71")
    fixture.sport = "basketball"
    let screen = await Screen([.fixture(.number(1), fixture), quote(1, "north", 1.1, 7)], layout: .slate)
    #expect(screen.words[2].hasPrefix("● live Foxes 71") && screen.words[3].hasPrefix("@ Owls 88"))
    await screen.press(.enter)
    #expect(screen.lines[1].contains("Foxes @ Owls") && screen.lines[1].contains("71-88"))
    await screen.resize(120, 24)
    await screen.press(.escape, "v")
    #expect(screen.words[2].hasPrefix("● 71-88 Foxes"))
  }

  @Test func aPriceThatMayBeOldIsMarkedAndHasNoEdge() async {
    let screen = await Screen(Self.colts, layout: .slate)
    await screen.apply(.health(SourceHealth(.reconnecting, cause: "lost")))
    await screen.pass(1)
    #expect(screen.lines[2...3].allSatisfy { $0.count { $0 == "×" } == 3 && !$0.contains("%") })
    #expect(screen.lines[2].hasSuffix("offline"))
  }

  @Test func onlyTheLinesOfAGameThatChangedAreRepainted() async {
    let screen = await Screen(Self.games(40), layout: .slate)
    await screen.apply(quote(2, "north", 2.9, 1.45))
    await screen.pass(0.02)
    #expect(screen.lines[5].contains("2.90▲") && screen.terminal.drawn.allSatisfy { $0 == 5 })
    await screen.pass(20)
    await screen.apply(quote(40, "north", 2.9, 1.45))
    #expect(screen.terminal.drawn.isEmpty)
  }

  @Test func gamesOfTwoAndThreeLinesScrollWholeUnderTheirDays() async {
    let screen = await Screen(Self.games(40), layout: .slate)
    var scrolls = 0
    for id in 2...40 {
      await screen.press(.down)
      scrolls += screen.terminal.scrolls
      let lit = screen.terminal.canvas.lines.dropFirst().filter { $0.cells[0].style.attributes.contains(.selected) }
      #expect(lit.count == (id % 3 == 0 ? 3 : 2) && lit.contains { $0.text.contains("Home \(id) ") })
    }
    #expect(scrolls > 10 && screen.text.contains("─Thu 9 May"))
    let row = screen.lines.firstIndex { $0.contains("Away 37") } ?? 0
    await screen.press(.click(column: 20, row: row))
    #expect(screen.selected == "Home 37")
  }

  @Test func keysActOnTheBestBetUntilAMarketIsLit() async {
    let screen = await Screen(Self.colts, layout: .slate)
    await screen.type("y")
    #expect(screen.terminal.clipboard.contains("Indianapolis Colts +6.5 1.95 at Bovada, modelled edge"))
    await screen.type("n")
    #expect(screen.lines[23].contains("Colts +6.5, Bovada at 1.95"))
    await screen.press(.escape, .enter)
    #expect(screen.text.contains("Edge on Indianapolis Colts +6.5"))
    await screen.press(.escape, .right, .right, "y")
    #expect(screen.terminal.clipboard.hasSuffix("Over 48.5 1.95 at DraftKings, Under 48.5 1.91 at Caesars"))
  }

  @Test(arguments: ["", "ray"]) func aLitMarketKeepsTheKeysFromAPropWithValue(filter: String) async {
    let points = Bet(.total, subject: "Ann Ray", stat: "points")
    let props = [
      rung("pinnacle", points, 20.5, 1.88, 1.88, flags: []), rung("fanduel", points, 20.5, 1.7, 2.1, flags: []),
    ]
    let screen = await Screen([match(1), total(1, "north", 44.5, 1.9, 1.9)] + props, layout: .slate)
    await screen.type("/" + filter)
    await screen.press(.enter, "1")
    #expect(screen.lines[2].contains("prop ◆") && screen.lines[23].contains("Ann Ray points Under 20.5 +5.0%"))
    await screen.press(.right, "n")
    #expect(screen.lines[23].contains("44.5, north"))
  }

  @Test func ofEqualPricesTheOneThatIsNotedIsTheOneOnShow() async {
    let screen = await Screen([match(1), quote(1, "zeta", 2.1, 1.7), quote(1, "alpha", 2.1, 1.7)], layout: .slate)
    await screen.type("n")
    #expect(screen.lines[2].contains("zeta") && screen.lines[23].contains(", zeta at"))
  }

  @Test func anAlertStaysOnItsBetWhileItIsTyped() async {
    let screen = await Screen(Self.colts, layout: .slate)
    await screen.type("a2.10")
    await screen.apply(Self.spread(1, "bovada", 4, 1.8, 1.8), quote(1, "pinnacle", 2.5, 1.6))
    await screen.pass(1)
    await screen.press(.enter)
    #expect(screen.lines[23].contains("Alert when Indianapolis Colts +6.5 rises to 2.10"))
  }

  @Test func withNoGameOnShowNoKeyActsOnOne() async {
    let screen = await Screen(Self.colts, layout: .slate)
    await screen.type("/zebra")
    await screen.press(.enter, "y", "a", "n", .enter)
    #expect(
      screen.text.contains("No match for") && screen.terminal.clipboard.isEmpty
        && screen.coordinator.state.overlay == nil)
    #expect(screen.coordinator.state.page.gamesInView == [matchKey(0, 1)])
  }

  @Test func aThinSideLeavesTheOthersValue() async throws {
    var thin = Quote(book: Book("south"), prices: prices(1.8, nil, 2.05))
    (thin[.teamA].back, thin[.teamB].back) = (PriceLadder(Price(1.8), size: 0.2), PriceLadder(Price(2.05), size: 5000))
    let screen = await Screen([match(1), quote(1, "pinnacle", 1.9, 1.9), .quote(.number(1), thin)], layout: .slate)
    #expect(screen.lines[3].contains("◆") && !screen.lines[2...3].joined().contains("thin"))
  }

  @Test func aFilterOrAnOrderByEdgeLooksInEveryMarket() async {
    let screen = await Screen([match(2, in: 1), quote(2, "north", 1.9, 1.9)] + Self.colts, layout: .slate)
    await screen.type("ssg")
    #expect(screen.selected == "Indianapolis Colts")
    await screen.type("/-is:value")
    #expect(screen.text.contains("Home 2") && !screen.text.contains("Colts"))
  }

  @Test func aLeagueOpensAsASlateAndItsKeysGoRound() async {
    var fixture = Fixture(teamA: "Owls", teamB: "Foxes", start: epoch + .hours(5), league: "NFL")
    fixture.sport = "americanfootball"
    let screen = await Screen([.fixture(.number(2), fixture)] + Self.colts, layout: nil)
    var titles: [String] = []
    for key in "vvtt" {
      await screen.press(.character(key))
      titles.append(screen.lines[1].contains("BEST") ? "grid" : screen.lines[1].contains("TOTAL") ? "slate" : "table")
    }
    #expect(titles == ["grid", "slate", "table", "slate"])
  }
}
