import Analysis
import Engine
import OddsModel
import Testing

struct BetWordsTests {
  private static func offer(_ id: Int, _ bet: Bet, _ line: Double = 0, by book: String = "draftkings") -> Event {
    var prices = sides(of: bet.market, bet.hasDraw ? 2.6 : 1.9, bet.hasDraw ? 2.6 : 1.9)
    if bet.hasDraw { prices[.draw] = Price(3.6) }
    return .quote(.number(Int64(id)), Quote(book: Book(book), bet: bet, line: Line(line)!, prices: prices))
  }

  private static let games = board([
    match(1, "Buffalo Bills", "Kansas City Chiefs", league: "NFL"),
    match(2, "New York Jets", "Buffalo Bills", in: 7 * 24 * 60, league: "NFL"),
    match(3, "New York Giants", "San Francisco 49ers", league: "NFL"),
    match(4, "Arsenal", "Manchester City", league: "EPL"),
    match(5, "Portugal U21", "Schalke 04", league: "EPL"), match(6, "Portugal", "1. FC Köln", league: "EPL"),
    match(7, "Boston Bruins", "St. Louis Blues", league: "NHL"),
    match(8, "Michigan State Spartans", "Miami (OH) RedHawks", league: "NCAAF"),
    match(12, "South Alabama Jaguars", "San Diego State Aztecs", league: "NCAAF"),
    match(13, "New Orleans Saints", "Los Angeles Rams", league: "NFL"),
    offer(2, Bet(.total, subject: "Josh Allen", stat: "receptions"), 2.5),
    offer(1, Bet(.total, period: Period("1H"), subject: "Buffalo Bills"), 10.5),
    match(9, "Chicago Cubs", "Texas Rangers", in: 5, league: "MLB", status: .finished),
    match(10, "Chicago Cubs", "Texas Rangers", in: 10, league: "MLB"),
    match(11, "Chicago Cubs", "Texas Rangers", in: 15, league: "MLB"),
    offer(1, Bet(.moneyline)), offer(1, Bet(.spread), -3.5), offer(1, Bet(.total), 44.5),
    offer(1, Bet(.spread, period: Period("1H")), -1.5), offer(1, Bet(.total, period: Period("Q1")), 9.5),
    offer(1, Bet(.total, subject: "Buffalo Bills", stat: "team total"), 24.5),
    offer(1, Bet(.total, subject: "Josh Allen", stat: "pass yds"), 250.5),
    offer(1, Bet(.total, subject: "Josh Allen", stat: "rush yds"), 35.5),
    offer(1, Bet(.total, subject: "A.J. Ray Jr.", stat: "points rebounds assists"), 30.5),
    offer(4, Bet(.moneyline, hasDraw: true)), offer(4, Bet(.spread), -0.25),
    offer(4, Bet(.spread, hasDraw: true), -1, by: "north"),
    offer(4, Bet(.total, stat: "totals corners"), 9.5), offer(4, Bet(.total, subject: "Arsenal", stat: "corners"), 5.5),
    offer(4, Bet(.moneyline, period: Period("1H"), hasDraw: true)),
    offer(4, Bet(.total, hasDraw: true), 2, by: "north"),
    offer(5, Bet(.total), 2.5), offer(5, Bet(.spread), 1), offer(6, Bet(.total), 21), offer(6, Bet(.spread), -100.5),
    offer(7, Bet(.moneyline)), offer(7, Bet(.moneyline, period: .regulation, hasDraw: true)),
    offer(7, Bet(.total, period: .regulation), 5.5), offer(8, Bet(.spread), -14),
    offer(9, Bet(.moneyline)), offer(10, Bet(.moneyline)), offer(11, Bet(.moneyline)),
    offer(10, Bet(.total, period: Period("1st 5 innings")), 4.5),
    offer(10, Bet(.total, subject: "Tom Reed", stat: "pitcher strikeouts"), 5.5),
    offer(10, Bet(.total, subject: "Tom Reed", stat: "batter total bases"), 1.5),
  ])

  private static func meaning(of text: String, odds: OddsFormat = .decimal) throws -> String {
    var context = BetContext()
    context.odds = odds
    let bet = try games.priced.bet(in: text, context)
    let price = bet.price.map { " @ " + OddsFormat.american.text($0) } ?? ""
    return "\(bet.match.id): \(bet.fixture.name(of: bet.pick))\(price)\(bet.book?.atTitle ?? "")"
  }

  @Test(arguments: [
    ("Bills", "1: Buffalo Bills"), ("buf ML +150", "1: Buffalo Bills @ +150"),
    ("KC +3.5", "1: Kansas City Chiefs +3.5"),
    ("Bills −3½ @-110 at dk", "1: Buffalo Bills -3.5 @ -110 at DraftKings"),
    ("Bills pk @ 10/11", "1: Buffalo Bills 0 @ -110"),
    ("Bills 1H -1.5", "1: 1st half Buffalo Bills -1.5"), ("Chiefs second half +2", "1: 2nd half Kansas City Chiefs +2"),
    ("Bills u44.5", "1: Under 44.5"), ("over 44.5 points Chiefs at Bills", "1: Over 44.5"),
    ("Bills at Jets o41", "2: Over 41"), ("Bills -2 v Jets", "2: Buffalo Bills -2"),
    ("Bills day:2030-05-11", "2: Buffalo Bills"),
    ("Bills team total over 24.5", "1: Buffalo Bills team total Over 24.5"),
    ("Chiefs tt u20.5", "1: Kansas City Chiefs team total Under 20.5"),
    ("Allen over 250.5 passing yards", "1: Josh Allen pass yds Over 250.5"),
    ("Allen u35.5", "1: Josh Allen rush yds Under 35.5"),
    ("AJ Ray Jr 35+ PRA", "1: A.J. Ray Jr. points rebounds assists Over 34.5"), ("49ers", "3: San Francisco 49ers"),
    ("Arsenal draw", "4: Draw"), ("Man City draw no bet", "4: Manchester City 0"),
    ("Arsenal -0,25", "4: Arsenal -0.25"),
    ("Portugal U21", "5: Portugal U21"), ("Portugal U21 u2.5", "5: Under 2.5"), ("Portugal under 21", "6: Under 21"),
    ("Schalke 04 -1", "5: Schalke 04 -1"), ("koln +1", "6: 1. FC Köln +1"),
    ("Bruins regulation", "7: regulation Boston Bruins"),
    ("Spartans -14", "8: Michigan State Spartans -14"), ("Cubs", "10: Chicago Cubs"),
    ("Cubs (Game 2)", "10: Chicago Cubs"), ("Bills (-130)", "1: Buffalo Bills @ -130"),
    ("Bills -2.5 DraftKings", "1: Buffalo Bills -2.5 at DraftKings"),
    ("#1 Michigan St to win @ 52c", "8: Michigan State Spartans @ -108"),
    ("Arsenal FC 2+ goals", "4: Arsenal team total Over 1.5"),
    ("Bills 25+ points", "1: Buffalo Bills team total Over 24.5"),
    ("Bills over 44.5 points", "1: Over 44.5"), ("Bills 1H over 21.5", "1: 1st half Over 21.5"),
    ("Arsenal over 4.5 corners", "4: Arsenal corners Over 4.5"),
    ("Arsenal v Man City over 4.5 corners", "4: totals corners Over 4.5"),
    ("Ray to record 30+ points and rebounds and assists", "1: A.J. Ray Jr. points rebounds assists Over 29.5"),
    ("Cubs id:11", "11: Chicago Cubs"),
    ("Cubs F5 o4.5", "10: 1st 5 innings Over 4.5"), ("Reed over 5.5 Ks", "10: Tom Reed pitcher strikeouts Over 5.5"),
    ("Reed o1.5 total bases", "10: Tom Reed batter total bases Over 1.5"),
    (
      "Chiefs @ Bills: Bills -3.5 1.91 at DraftKings, edge 3.1%, stake 8 [is:value]",
      "1: Buffalo Bills -3.5 @ -110 at DraftKings"
    ),
  ])
  func wordsMeanOneBet(text: String, meaning: String) throws { #expect(try Self.meaning(of: text) == meaning) }

  @Test func aBarePriceIsInTheUsersFormat() throws {
    #expect(try Self.meaning(of: "Bills @ 120", odds: .american) == "1: Buffalo Bills @ +120")
    #expect(try Self.meaning(of: "Bills @ 40", odds: .cents) == "1: Buffalo Bills @ +150")
  }

  @Test(arguments: [
    ("Bils -3.5", "\"Bils\"", "Buffalo Bills -3.5"), ("New York", "2 bets", "New York Giants ML"),
    ("Bills 3.5", "\"3.5\" is unclear", "Buffalo Bills"), ("Bills sprad -3", "\"sprad\"", "Buffalo Bills -3"),
    ("Bills under", "needs a line", "Buffalo Bills under 44.5"),
    ("Bills v Chiefs -3.5", "2 bets", "Buffalo Bills -3.5"),
    ("Michigan -14", "\"Michigan\"", "Michigan State Spartans -14"), ("Bills -3.3", "quarter", "Buffalo Bills"),
    ("Ray over 30.5 points", "\"points\"", "A.J. Ray Jr. points rebounds assists over 30.5"),
    ("Allen over 1.5", "name the stat", "Josh Allen pass yds over 1.5"),
    ("Arsenal to win and over 2.5", "two bets", "Arsenal"), ("Arsenal & under 2.5", "two bets", "Arsenal"),
    ("Arsenal win draw", "two bets", "Arsenal"), ("Bills to win 7+", "two bets", "Buffalo Bills"),
    ("Bills total -110", "a total needs", "Buffalo Bills"), ("Arsenal to score", "a total needs", "Arsenal"),
    ("Arsenal over 1.5 goals", "2 bets", "Arsenal over 1.5"), ("Man City over 4.5 corners", "name both teams", ""),
    ("Bills -3 1/2", "\"1/2\" is unclear", ""), ("Cubs 7/11", "\"7/11\" is unclear", "Chicago Cubs"),
    ("Alabama", "\"Alabama\"", "South Alabama Jaguars"), ("San Diego", "\"Diego\"", "San Diego State Aztecs"),
    ("Saints No", "\"No\"", "New Orleans Saints"), ("Allen over 2.5 receptions", "\"receptions\"", "Josh Allen"),
    ("Bills -3.5 +7", "second line", "Buffalo Bills"),
  ])
  func aMistakeNamesItsWordAndTheNearestBets(text: String, reason: String, nearest: String) throws {
    let error = try #require(throws: Misreading.self) { try Self.games.priced.bet(in: text) }
    #expect(error.reason.contains(reason))
    #expect(error.candidates.first.map { $0.fixture.words(for: $0.pick) }?.hasPrefix(nearest) == true)
  }

  /// By its words alone, and as lists and alerts name it beside its game.
  private func expectEachBetReadsBack(on board: Board, slots: [Slot]) throws {
    let priced = board.priced
    for slot in slots {
      let (key, fixture) = (board[slot].key, try #require(board.namedFixture(at: slot)))
      for valuation in priced.valuations(at: slot) {
        for line in valuation.lines.prefix(2) {
          for pick in line.selections.map({ Pick($0, in: valuation.bet, at: line.line) }) {
            let listed = "\(fixture.billing())\(board.tag(at: slot)): \(fixture.name(of: pick)) at draftkings"
            for text in [priced.words(for: pick, on: key, fixture: fixture), listed] {
              let worth = priced.worth(
                of: try priced.bet(flagged: text, BetContext()), with: Promotion(), staking: Staking())
              #expect(worth?.match == key && worth?.pick == pick, "\(text)")
            }
          }
        }
      }
    }
  }

  @Test func everyBetThatIsPrintedReadsBack() throws {
    try expectEachBetReadsBack(on: Self.games, slots: Self.games.slots)
  }

  @Test func anAlertInWordsWaitsForItsGameAndThenItsPrice() async {
    var settings = MatchStore.Settings()
    settings.typedTargets = TypedTargets(["Foxes +4 @ 1.9", "Hares"])
    let store = MatchStore(sources: [testSource], settings: settings, clock: ManualClock())
    let texts = await store.alertTexts()
    let offers = [(-3.5, 2.0), (-4, 1.85), (-4.5, 1.9)].map { rung("north", Bet(.spread), $0, 1.9, $1, flags: []) }
    for event in [live, match(3, "Foxes", "Wrens", in: 9000), match(1, "Owls", "Foxes"), match(2, "Hares", "Voles")]
      + offers
    {
      await store.apply([event], from: 0)
    }
    #expect(texts.withLock { $0 } == ["Owls v Foxes: Foxes +4.5 1.90 at north [target +4 or better, at 1.90]"])
    #expect(await store.unreadBets == ["--bet \"Hares\": an alert on a moneyline needs its price, as in @ +150"])
  }
}
