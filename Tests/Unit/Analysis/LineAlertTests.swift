import Analysis
import Engine
import OddsModel
import Testing

struct LineAlertTests {
  private static let teams = Teams("Home 1", "Away 1")
  private static let away = Pick(.teamB, in: Bet(.spread), at: Line(-3.5)!)
  private static let under = Pick(.under, in: Bet(.total), at: Line(220.5)!)
  private static let points = Bet(.total, subject: "Ann Ray", stat: "points")

  private static func typed(_ text: String, for pick: Pick, odds: OddsFormat = .american) throws -> PriceTarget {
    try PriceTarget(typed: text, for: pick, best: Price(1.91), shown: nil, on: matchKey(0, 1), teams: teams, odds: odds)
  }

  private func alerts(for target: PriceTarget? = nil, filter: String? = nil, on events: [Event]) async -> [String] {
    let store = await liveStore([match(1)], clock: ManualClock(), alerts: [filter].compactMap(\.self))
    let texts = await store.alertTexts()
    await store.setBookmarks(stars: [], targets: [target].compactMap(\.self))
    for event in events { await store.apply([event], from: 0) }
    return texts.withLock { $0.map { String($0.dropFirst("Home 1 v Away 1: ".count)) } }
  }

  @Test(arguments: [
    ("+4", away, "+4 or better"), ("+4 or better", away, "+4 or better"), ("pk", away, "0 or better"),
    ("−0.25 at -105", away, "-0.25 or better, at -105"), ("-105", away, "+3.5 rises to -105"),
    ("u222", under, "222 or better"), ("222.5 -110", under, "222.5 or better, at -110"),
  ])
  func whatIsTypedIsALineOrAPrice(text: String, pick: Pick, meaning: String) throws {
    let target = try Self.typed(text, for: pick)
    #expect("\(target.pick.ownLine.text(in: pick.bet.market)) \(target.words(in: .american))" == meaning)
  }

  @Test(arguments: [("4", away), ("+4.1", away), ("222", under), ("+44.5", under), ("+4 -110 x", away), ("or", away)])
  func whatCouldMeanTwoThingsIsRefused(text: String, pick: Pick) {
    #expect(throws: Mistake.self) { try Self.typed(text, for: pick) }
  }

  @Test func aLineWaitsForAMainLineAndNoAlternate() async throws {
    let spread = Bet(.spread)
    let texts = await alerts(
      for: try Self.typed("+4", for: Self.away),
      on: [
        rung("north", spread, -3.5, 1.9, 1.9, flags: []), rung("north", spread, -7.5, 2.8, 1.4),
        rung("south", spread, 4, 1.9, 1.9, flags: []), rung("south", spread, -4.5, 1.92, 1.9, flags: []),
        rung("south", spread, -4, 1.9, 1.9, flags: []), rung("south", spread, -3, 1.9, 1.9, flags: []),
        rung("north", spread, -4, 1.9, 1.91, flags: []),
      ])
    #expect(
      texts == ["Away 1 +4.5 1.90 at south [target +4 or better]", "Away 1 +4 1.91 at north [target +4 or better]"])
  }

  @Test func aLineInAFilterIsNoTotalUnlessItSaysSo() async {
    let events = [total(1, "pinnacle", 44.5, 1.9, 1.9), total(1, "south", 44.5, 2.1, 1.7)]
    #expect(await alerts(filter: "line>=4 edge>2", on: events) == [])
    #expect(await alerts(filter: "line>=4 edge>2 market:total", on: events).count == 1)
  }

  @Test func withAPriceAnAlternateCountsToo() async throws {
    let spread = Bet(.spread)
    let texts = await alerts(
      for: try Self.typed("+4 -125", for: Self.away),
      on: [rung("north", spread, -4, 2.1, 1.75, flags: []), rung("south", spread, -4.5, 2, 1.8)])
    #expect(texts == ["Away 1 +4.5 1.80 at south [target +4 or better, at 1.80]"])
  }

  @Test func anOverWantsALowerLineOfItsOwnPlayer() async throws {
    let other = Bet(.total, subject: "Bo Li", stat: "points")
    let texts = await alerts(
      for: try Self.typed("o19.5", for: Pick(.under, in: Self.points, at: Line(20.5)!)),
      on: [
        total(1, "north", 9, 1.9, 1.9), rung("north", other, 9.5, 1.9, 1.9, flags: []),
        rung("north", Self.points, 21.5, 1.9, 1.9, flags: []), rung("north", Self.points, 19.5, 1.8, 2, flags: []),
      ])
    #expect(texts == ["Ann Ray points Over 19.5 1.80 at north [target 19.5 or better]"])
  }

  @Test(arguments: ["player:ray line<20", "ray line<20"]) func aFilterWaitsForOnePlayersProp(filter: String) async {
    let other = Bet(.total, subject: "Tom Murray", stat: "points")
    let texts = await alerts(
      filter: filter,
      on: [
        rung("north", other, 9.5, 1.9, 1.9, flags: []), rung("north", Self.points, 21.5, 1.9, 1.9, flags: []),
        rung("north", Self.points, 19.5, 1.8, 2, flags: []),
      ])
    #expect(texts == ["Ann Ray points Over 19.5 1.80 at north / Ann Ray points Under 19.5 2.00 at north [\(filter)]"])
  }

  @Test(arguments: [
    ("league:nfl,ncaaf", [1, 2]), ("-league:nfl,ncaaf", [3]), ("owls,elks", [1, 3]), ("\"owls,elks\"", []),
    ("book:dk,fd", [1, 2]), ("player:ray", [1]), ("ray", [1]), ("-player:ray", [2, 3]), ("player:urray", []),
    ("line>=4", [1]), ("line<4", [2]), ("owls line>=4", []), ("foxes line>=4", [1]), ("owls line<=-4", [1]),
    ("market:total line>40", [2]),
  ])
  func theTermsOfAFilter(filter: String, ids: [Int]) {
    let spread = Quote(book: Book("fanduel"), bet: Bet(.spread), line: Line(3)!, prices: prices(1.9, nil, 1.9))
    let priced = board([
      match(1, "Owls", "Foxes", league: "NFL"), rung("draftkings", Bet(.spread), -4.5, 1.9, 1.9, flags: []),
      rung("draftkings", Self.points, 20.5, 1.9, 1.9, flags: []),
      match(2, "Hares", "Bison", league: "NCAAF"), .quote(.number(2), spread), total(2, "fanduel", 44.5, 1.9, 1.9),
      match(3, "Elks", "Crows", league: "NBA"),
    ]).priced
    let found = priced.slots().filter { Filter(filter).matches($0, on: priced, market: .moneyline, stars: []) }
    #expect(found.map { priced.board[$0].key } == ids.map { matchKey(0, $0) })
  }
}
