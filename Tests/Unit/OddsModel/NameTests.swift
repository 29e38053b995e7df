import OddsModel
import Testing

struct NameTests {
  @Test(arguments: [
    ("NBA", "Los Angeles Lakers", "Lakers"), ("NBA", "Portland Trail Blazers", "Trail Blazers"),
    ("NCAAF", "Duke Blue Devils", "Duke"), ("NCAAF", "Bowling Green Falcons", "Bowling Green"),
    ("NCAAF", "Alabama Crimson Tide", "Alabama"), ("NCAAF", "Michigan State", "Michigan State"),
    ("NCAAF", "North Texas", "North Texas"), ("NCAAF", "Ole Miss Rebels", "Ole Miss"),
    ("ATP", "Alex de Minaur", "A. de Minaur"), ("EPL", "Bolton Wanderers", "Bolton Wanderers"),
  ])
  func aShortNameIsStillThatTeams(league: String, name: String, short: String) {
    #expect(Fixture(teamA: name, teamB: "Other", start: epoch, league: league).shortName(of: .teamA) == short)
  }

  @Test func twoSidesNeverShareAShortName() {
    let fixture = Fixture(teamA: "Karolina Pliskova", teamB: "Kristyna Pliskova", start: epoch, league: "WTA")
    #expect(fixture.billing(short: true) == fixture.title)
  }

  @Test(arguments: [("dk", "DraftKings"), ("FD", "FanDuel"), ("mgm", "BetMGM"), ("czr", "Caesars")])
  func aBookIsKnownByItsCode(code: String, title: String) {
    #expect(Book(code) == Book(title) && Book(code).title == title && Book(title).title(within: 4) == code.uppercased())
  }

  @Test(arguments: [("fanduell", "FanDuel"), ("ceasars", "Caesars"), ("bol", "BetOnline"), ("zzzzzz", nil)])
  func anUnknownBookIsQuestioned(name: String, guess: String?) {
    #expect(Book(name).likeliest(among: [])?.title == guess)
  }

  @Test(arguments: [(0, "12:05a"), (11, "11:05a"), (12, "12:05p"), (23, "11:05p")])
  func aTwelveHourClock(hour: Int, text: String) {
    #expect(ClockStyle.twelveHour.text(CivilTime(year: 2030, month: 5, day: 4, hour: hour, minute: 5)) == text)
  }

  @Test(arguments: [
    ("HTTPS://book.example/a?b=1&c=2#d", "https://book.example/a?b=1&c=2#d"),
    ("https://book.example/\u{1B}]52;c;x\u{7}\u{9C}\u{202E}", "https://book.example/]52;c;x"),
    (" https://book.example/a b\"é\n", "https://book.example/a%20b%22%C3%A9"),
    ("http://book.example/", nil), ("javascript:alert(1)", nil), ("file:///etc/passwd", nil), ("https://", nil),
    ("https://book.example@other.example/", nil), ("https://bооk.example/", nil),
    ("https://book.example\\.other.example", nil),
    ("https://book.example/" + String(repeating: "a", count: 1000), nil),
  ])
  func aLinkIsPlainHTTPSOrNothing(written: String, link: String?) { #expect(SlipLink(written)?.text == link) }

  @Test func aLinkStaysWithItsTeamWhenTheSidesAreSwapped() {
    var quote = Quote(prices: prices(1.5, nil, 2.6))
    quote.links = SlipLinks(page: SlipLink("https://b.example/game"), slips: [.teamA: SlipLink("https://b.example/a")])
    #expect(
      [.teamA, .teamB].map { quote.swapped.links[$0]?.text } == ["https://b.example/game", "https://b.example/a"])
  }

  @Test(arguments: OddsFormat.allCases) func aNeededPriceIsEnoughAsItIsWritten(odds: OddsFormat) throws {
    var random = SeededRandom(seed: 26)
    for fee in [Fee.free, .onWinnings(0.05), .perContract(0.07)] {
      for _ in 0..<100 {
        let net = 1.1 + Double(random.below(9000)) / 1000
        let exact = try #require(Price(netting: net, after: fee))
        let written = try #require(odds.roundedUp(exact).flatMap { Price(text: odds.text($0)) })
        #expect((0..<1e-4).contains(exact.net(of: fee) - net + 1e-12))
        #expect(written >= exact && written.decimal < exact.decimal * 1.02)
      }
    }
  }
}
