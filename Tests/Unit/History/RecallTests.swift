import Engine
import History
import Ledger
import TerminalKit
import Testing

@testable import Dashboard

@MainActor struct RecallTests {
  private static let hour = 3600.0
  private let folder: Scratch
  private let game = match(1, "Owls", "Foxes", in: 48 * 60)

  init() throws { folder = try Scratch() }

  /// A dashboard that starts so many hours on, with these prices.
  private func screen(after hours: Double, cached: [Event] = [], clock: ManualClock = ManualClock(), _ events: [Event])
    async -> Screen
  {
    clock.advance(by: .hours(hours))
    var settings = MatchStore.Settings()
    settings.timeline = Timeline()
    settings.history = HistoryDesk(Run(folder).file, historian: Historian(of: ["test"]), runBegan: clock.now)
    let store = MatchStore(sources: [testSource], settings: settings, clock: clock)
    if !cached.isEmpty {
      await store.apply(cached, from: 0)
      clock.advance(by: .seconds(1))
    }
    await store.apply([.begin(.snapshot)] + events + [.commit, live], from: 0)
    var options = ViewOptions()
    options.layout = .table
    let screen = await Screen(store: store, clock: clock, size: Size(width: 120, height: 30), options: options)
    await screen.pass(60)
    await store.noteSpells()
    return screen
  }

  private func show(_ words: String, on screen: Screen) async {
    await eventually { @MainActor in
      await screen.pass(0.1)
      return screen.text.contains(words)
    }
  }

  private func totals(_ lines: Double...) -> [Event] {
    [game] + zip(["north", "south", "west"], lines).map { total(1, $0, $1, 1.9, 1.9) }
  }

  @Test func aChartAndItsTableGoBackPastARestartWithAGap() async throws {
    var earlier = Run(folder)
    earlier.poll(at: 0, totals(8, 8, 8))
    earlier.poll(at: 4 * Self.hour, totals(8, 8.5, 8))
    try earlier.write(at: 10 * Self.hour)
    let screen = await screen(after: 30, totals(9, 8.5, 8))
    await screen.type("h")
    await show("History of the total", on: screen)

    let axis = try #require(screen.lines.firstIndex { $0.contains("└ Sat 04 May 09:00") })
    #expect(screen.lines[axis].contains("·····"))
    let plot = screen.lines[3..<axis].map(Array.init)
    func isDrawn(at column: Int) -> Bool { plot.contains { $0.count > column && $0[column] != " " } }
    #expect([20, 60].map(isDrawn) == [true, false])
    #expect(
      screen.words[2].hasPrefix("─ History") && screen.words[3].hasPrefix("9 ┤") && screen.words[3].hasSuffix("north"))
    #expect(
      screen.words[(axis + 3)...].prefix(2) == [
        "Sun 05 May 15:00:00 north o9 1.90 u9 1.90 ▼ was o8", "Sat 04 May 13:00:00 south o8.5 1.90 u8.5 1.90 ▼ was o8",
      ])
  }

  @Test func neitherACacheWithNoPricesNorABookThatIsNotAskedForIsAWithdrawal() async throws {
    var earlier = Run(folder)
    earlier.poll(at: 0, totals(8, 8, 8))
    try earlier.write(at: 600)
    let screen = await screen(after: 1, cached: [game], totals(9, 8))
    await screen.type("h")
    await show("▼ was o8", on: screen)
    #expect(screen.text.contains("4 changes") && !screen.text.contains("withdrawn"))
  }

  @Test(arguments: [false, true]) func aChartOutlastsAnExchangeOfSides(isOpen: Bool) async throws {
    var earlier = Run(folder)
    earlier.poll(at: 0, [game, quote(1, "north", 2.5, 1.5)])
    try earlier.write(at: 3500)
    let turned = [match(1, "Foxes", "Owls", in: 48 * 60), quote(1, "north", 1.6, 2.3)]
    let screen = await screen(after: 1, cached: [game], isOpen ? [game, quote(1, "north", 2.5, 1.5)] : turned)
    await screen.type("h")
    await show("first seen", on: screen)
    await screen.store.apply(turned, from: 0)
    await show("▲ was 1.50", on: screen)
    #expect(screen.text.contains("2 changes"))
  }

  @Test func aSleepIsAGapInWhichNoSignalLastsAndNoSteamIsMade() async throws {
    let clock = ManualClock()
    func moneylines(_ home: Double, _ away: Double) -> [Event] {
      ["north", "south", "west"].map { quote(1, $0, home, away) }
    }
    let arbitrage = [match(2), quote(2, "north", 2.1, 1.8), quote(2, "south", 1.8, 2.1)]
    let screen = await screen(after: 0, clock: clock, [game] + moneylines(1.9, 1.9) + arbitrage)
    clock.advance(by: .minutes(10))
    clock.wakeFromSleep()
    await screen.store.apply([.health(SourceHealth(.reconnecting))], from: 0)
    await screen.store.apply(moneylines(1.5, 2.7) + [quote(2, "south", 2.1, 1.8), live], from: 0)
    await screen.pass(3)
    await screen.type("w")
    await show("blind for 10m", on: screen)
    #expect(screen.text.contains("for 60s Home 2") && !screen.text.contains("shorten"))
  }

  @Test(arguments: [(2.0, false), (30, true)]) func aSpellThatIsStillBeingWrittenEndsInNoGap(lag: Double, isGap: Bool)
    throws
  {
    var other = Run(folder)
    other.poll(at: 0, [game, quote(1, "north", 2, 1.8)])
    try other.write(at: 60)
    let now = epoch + .seconds(60 + lag)
    var tape = Tape(of: Focus(Bet(.moneyline)), rules: PricingRules(), end: now)
    tape.play(try other.file.filled(other.file.games()[0]), until: now)
    #expect(tape.lineHistory.changes.map(\.state) == [.open] + (isGap ? [.stale] : []))
  }

  @Test func aBookThatMovedOutOfSightHasNoLead() throws {
    var earlier = Run(folder)
    func poll(_ prices: Double...) -> [Event] {
      [game] + zip(["north", "south", "west"], prices).map { quote(1, $0, $1, 3.8 - $1) }
    }
    earlier.poll(at: 0, poll(1.9, 1.9, 1.9))
    earlier.poll(at: 10, poll(1.7, 1.9, 1.9))
    try earlier.write(at: 12)
    var later = Run(folder)
    later.poll(at: 160, poll(1.7, 1.7, 1.7))
    try later.write()
    var tape = Tape(of: Focus(Bet(.moneyline)), rules: PricingRules(), end: later.board.now)
    tape.play(try later.file.filled(later.file.games()[0]), until: later.board.now)
    #expect(tape.lineHistory.fair.last?.time == later.board.now)
    #expect(tape.lineHistory.leads == [:] && tape.lineHistory.lastLead == nil)
  }

  @Test func anEarlierRunsThreeWayIsNoPartOfTheTwoWaysChart() async throws {
    let game = match(1, in: 600, league: "NHL")
    var earlier = Run(folder)
    earlier.poll(at: 0, [game, quote(1, "north", 2.5, 2.5, draw: 4.1)])
    try earlier.write(at: 1800)
    let screen = await screen(after: 1, [game, quote(1, "north", 1.8, 2)])
    await screen.press(.enter)
    await show("1.80 ┤", on: screen)
    #expect(!screen.text.contains("2.50 ┤"))
  }

  @Test func whatHappenedGoesBackPastARestart() async throws {
    var earlier = Run(folder)
    earlier.poll(at: 0, totals(8) + [quote(1, "north", 2.1, 1.8), quote(1, "south", 2, 1.85)])
    earlier.poll(at: 300, totals(8.5) + [quote(1, "north", 2.1, 1.8), quote(1, "south", 1.8, 2.1)])
    try earlier.write(at: 420)
    let screen = await screen(after: 30, totals(9.5))
    await screen.type("w")
    await show("What happened", on: screen)
    #expect(
      Set(screen.words[2..<6]) == [
        "Sat 09:07 blind for 29h test nobody was watching, or it was down", "15:00 line Owls v Foxes total 8.5 → 9.5",
        "Sat 09:05 ARB for 2m Owls v Foxes +5.0% moneyline, north and south",
        "Sat 09:05 line Owls v Foxes total 8 → 8.5",
      ])
  }

  @Test func openingsComeFromTheHistoryHoweverShortTheFirstRun() throws {
    var earlier = Run(folder)
    earlier.poll(at: 0, totals(8) + [quote(1, "north", 2.5, 1.5)])
    try earlier.write()
    var run = Run(folder)
    run.poll(at: 0.2, totals(9) + [quote(1, "north", 2, 1.8)])
    try run.write()
    let members = run.board.membersOrSelf(at: run.board.firstSlot)
    let past = try run.file.priceHistory(of: members, rules: PricingRules(), runBegan: run.board.now, at: run.board.now)
    #expect(past?.openings[.moneyline]?.prices == prices(2.5, nil, 1.5) && past?.openings[.total]?.line == Line(8))
  }

  /// The game starts an hour on, and is polled at these minutes.
  private func settled(
    polls: [(minute: Double, home: Double, away: Double)], price: Double = 2.1, isInPlay: Bool = false
  )
    throws -> LedgerEntry
  {
    var run = Run(folder)
    for (minute, home, away) in polls {
      let listing = match(1, "Owls", "Foxes", in: 60, status: minute < 60 ? .scheduled : .live)
      run.poll(at: minute * 60, [listing, quote(1, "north", home, away)])
    }
    try run.write()
    let fixture = try #require(match(1, "Owls", "Foxes", in: 60).fixture)
    let now = epoch + .minutes(90)
    var entry = noted(Pick(.teamA, in: Bet(.moneyline)), on: fixture, at: price, placed: now)
    let wasOffered = try run.file.wasOnOfferOnlyBeforePlay(entry.followedLegs[0])
    entry.legs[0].game?.isInPlay = isInPlay && !wasOffered
    for news in try run.file.news(of: entry.followedLegs, rules: PricingRules(), at: now) { entry.take(news) }
    return entry
  }

  @Test func theCloseIsTheLastPriceBeforeTheStart() throws {
    #expect(try settled(polls: [(0, 2.1, 1.8), (58, 1.9, 1.9), (61, 1.2, 5)]).closingChance == 0.5)
  }

  @Test func aPriceThatStoodStillClosesOnlyIfItWasPolledNearTheStart() throws {
    #expect(try settled(polls: [(0, 1.9, 1.9), (20, 1.9, 1.9), (61, 1.2, 5)]).closingChance == nil)
    #expect(try RecallTests().settled(polls: [(0, 1.9, 1.9), (50, 1.9, 1.9), (61, 1.2, 5)]).closingChance == 0.5)
  }

  @Test(arguments: [(2.1, 0.5), (1.2, nil), (3, nil)] as [(Double, Double?)])
  func aBetNotedInPlayHasACloseOnlyAtAPriceFromBeforeTheStart(price: Double, close: Double?) throws {
    let entry = try settled(polls: [(0, 2.1, 1.8), (58, 1.9, 1.9), (61, 1.2, 5)], price: price, isInPlay: true)
    #expect(entry.closingChance == close && entry.legs[0].game?.isInPlay == (close == nil))
  }

  @Test func aSoccerSpreadIsChartedAtTheFairPriceThatTheBoardGaveIt() throws {
    func handicap(_ book: String, _ line: Double) -> Event {
      .quote(.number(1), Quote(book: Book(book), bet: Bet(.spread), line: Line(line)!, prices: prices(1.9, nil, 1.95)))
    }
    var run = Run(folder)
    let others = ["north", "south", "west"].flatMap { [quote(1, $0, 1.7, 4.8, draw: 4), total(1, $0, 2.5, 1.3, 3.5)] }
    let handicaps = [handicap("north", -0.75), handicap("south", -1), handicap("west", -0.75)]
    run.poll(at: 0, [match(1, league: "EPL")] + others + handicaps)
    try run.write()
    var tape = Tape(of: Focus(Bet(.spread)), rules: run.board.rules, end: epoch)
    tape.play(try run.file.filled(run.file.games()[0]) { tape.needs($0, in: .soccer) }, until: epoch)

    let drawn = try #require(tape.lineHistory.fair.last)
    let slot = try #require(run.board.slot(of: matchKey(0, 1)))
    let shown = PricedBoard(run.board).valuation(of: Bet(.spread), at: slot).pricing(at: drawn.line)?.fair
    #expect(drawn.chances == shown?.chances && !drawn.chances.isEmpty)
  }

  @Test func aPriceFromBeforeTheStartHasACloseHoweverFarTheLineWent() throws {
    #expect(try settled(polls: [(0, 3.5, 1.3), (58, 1.9, 1.9), (61, 1.2, 5)], price: 3.5).closingChance == 0.5)
  }

  @Test func aBetNotedAfterItsGameFarFromTheCloseWasStruckInPlay() throws {
    let entry = try settled(polls: [(58, 1.9, 1.9)], price: 9)
    #expect(entry.closingChance == nil && entry.legs[0].game?.isInPlay == true)
  }

  @Test func aPollThatIsBehindAnothersIsNoSignalToScore() throws {
    func bets(southFollows: Bool) throws -> Int {
      let folder = try Scratch()
      var run = Run(folder, sources: ["one", "two"])
      let (even, moved) = ((1.95, 1.95), (1.7, 2.3))
      func poll(at seconds: Double, _ source: SourceID, _ prices: (Double, Double)) {
        run.poll(at: seconds, from: source, [game, quote(1, source == 0 ? "pinnacle" : "south", prices.0, prices.1)])
      }
      poll(at: 0, 0, even)
      poll(at: 1, 1, even)
      run.push(at: 1, .link(matchKey(1, 1), Link(leader: matchKey(0, 1), isSwapped: false)))
      poll(at: 100, 0, moved)
      poll(at: 130, 1, southFollows ? moved : even)
      try run.write()
      let scored = try run.file.scored(by: run.board.rules, filter: Filter(), at: epoch + .hours(1))
      return Scorecard(
        seasons: SeasonScorer(rules: run.board.rules, filter: Filter()), recordings: [scored], market: nil
      )
      .all.bets
    }
    #expect(try [bets(southFollows: true), bets(southFollows: false)] == [0, 1])
  }
}
