import Linking
import OddsModel
import Testing

/// Which two fixtures are one game.
struct LinkRuleTests {
  private func links(_ a: Fixture, _ b: Fixture) -> String { LinkedRows(sources: [a], [b]).text }

  @Test(arguments: [
    ("NBA", "Los Angeles L v Boston", "Los Angeles Lakers v Boston Celtics"),
    ("NBA", "Los Angeles C v Golden State", "LA Clippers v Golden State Warriors"),
    ("NBA", "Warriors v 76ers", "Golden State Warriors v Philadelphia 76ers"),
    ("MLB", "Chicago WS v A's", "Chicago White Sox v Athletics"),
    ("MLB", "Chicago C v New York Y", "Chicago Cubs v New York Yankees"),
    ("NHL", "Rangers v Blues", "New York Rangers v St. Louis Blues"),
    ("NCAAB", "Northern Vt. v Maine St.", "Northern Vermont Badgers v Maine State Moose"),
    ("NCAAB", "WVSU v Dover", "West Vermont State Owls v Dover Gulls"),
    ("NCAAF", "UPenn v Yale", "Pennsylvania Quakers v Yale Bulldogs"),
    ("E0", "Man Utd v Exmouth", "Manchester United FC v Exmouth Town AFC"),
    ("Bundesliga", "1. FC Köln v Bayern München II", "Cologne v Bayern Munich B"),
    ("Serie A", "Parma W v Como W", "Parma Women v Como Ladies"),
    ("Poland 1", "Warta B v Odra", "Warta U21 v Odra"),
    ("ATP", "Moreau J.P. v Costa-Lima B.", "Jean-Paul Moreau v Bruno Costa Lima"),
    ("ATP", "Moreau/Lima v Berg/Holt", "J. Moreau / B. Lima v A. Berg / C. Holt"),
    ("KHL", "Спартак v 東京", "СПАРТАК Москва v 東京"),
  ])
  func namesFit(league: String, short: String, long: String) {
    var other = listed(long, league)
    #expect(links(listed(short, league), other) == "1.0>0.0")
    #expect(links(other, listed(short, league)) == "1.0>0.0")
    (other.teamA, other.teamB) = (other.teamB, other.teamA)
    #expect(links(listed(short, league), other) == "1.0~0.0")
  }

  @Test(arguments: [
    ("NCAAB", "Washington State v Oregon", "Washington v Oregon State"),
    ("NCAAB", "Washington State v Oregon", "Washington v Oregon"),
    ("NCAAB", "Virginia v Duke", "West Virginia v Duke"),
    ("NCAAB", "Texas v Duke", "Texas A&M v Duke"),
    ("NCAAB", "Miami (OH) v Duke", "Miami (FL) v Duke"),
    ("NCAAB", "Boston College v Duke", "Boston Univ v Duke"),
    ("NHL", "Boston Bruins v New York Rangers", "Boston Bruins v New York Islanders"),
    ("NHL", "Boston Bruins v Ottawa Senators", "Boston Bruins v Nashville Predators"),
    ("MLB", "New York Y v Boston", "New York Mets v Boston Red Sox"),
    ("?", "New York Yankees v Boston", "New York Mets v Boston"),
    ("MLB", "Red Sox v Tigers", "Chicago White Sox v Detroit Tigers"),
    ("MLB", "SF v SEA", "Sioux Falls Canaries v Seaside Gulls"),
    ("MLB", "Cubs v Reds (Game 1)", "Cubs v Reds (Game 2)"),
    ("NBA", "Los Angeles L v Boston", "LA Clippers v Boston Celtics"),
    ("E0", "Manchester City v Fulham", "Manchester United v Fulham"),
    ("E0", "Arsenal v Chelsea", "Arsenal W v Chelsea W"),
    ("E0", "Arsenal v Chelsea", "Arsenal U21 v Chelsea U21"),
    ("E0", "Arsenal U19 v Chelsea U19", "Arsenal Under 21 v Chelsea Under 21"),
    ("E0", "Arsenal v Chelsea", "Arsenal (Corners) v Chelsea (Corners)"),
    ("E0", "Arsenal v TBD", "Arsenal v TBD"),
    ("N1", "Ajax v Breda", "Jong Ajax v Breda"),
    ("SP2", "UD Vega v Lugo", "SD Vega v Lugo"),
    ("SP2", "Vega B v Lugo", "Vega C v Lugo"),
    ("FIFA World Cup", "Austria v Ghana", "Australia v Ghana"),
    ("FIFA World Cup", "Ireland v Ghana", "Northern Ireland v Ghana"),
    ("ATP", "Berg A. v Holt C.", "Mikael Berg v Carl Holt"),
    ("ATP", "Anders Berg v Carl Holt", "Paul Moreau v Carl Holt"),
    ("ATP", "Berg v Holt", "Berg/Lima v Holt/Moreau"),
    ("ATP", "Berg/Lima v Holt/Moreau", "Berg/Costa v Holt/Moreau"),
    ("E0", "Team 12 v Team 7", "Team 123 v Team 7"),
  ])
  func namesDiffer(league: String, one: String, other: String) {
    #expect(links(listed(one, league), listed(other, league)) == "")
    #expect(links(listed(other, league), listed(one, league)) == "")
  }

  @Test(arguments: [
    ("NBA", "basketball_nba", true), ("KXNBAGAME", "NBA", true), ("E0", "Premier League", true),
    ("cbb", "NCAA Men's Basketball", true), ("WTA", "Wimbledon", true), ("cfb", "college-football", true),
    ("NBA", "NHL", false), ("NBA", "WNBA", false), ("NBA", "NCAAB", false), ("NFL", "NCAAF", false),
    ("NCAAB", "NCAA Women's Basketball", false), ("KXNCAAMBGAME", "KXNCAAWBGAME", false), ("MLB", "Triple-A", false),
    ("E0", "Uruguay Primera", false), ("Serie A", "Serie A U19", false), ("ATP", "WTA", false),
    ("Bundesliga", "Handball Bundesliga", false), ("ATP", "Table Tennis", false), ("E0", "Esoccer Battle", false),
  ])
  func leagues(one: String, other: String, isLinked: Bool) {
    #expect(links(listed("Boston v Denver", one), listed("Boston v Denver", other)).isEmpty != isLinked)
  }

  @Test func aStatedSportCountsAndAMissingOneDoesNot() {
    let hockey = listed("Boston v Denver", sport: "ice hockey")
    #expect(links(hockey, listed("Boston v Denver", "NHL")) == "1.0>0.0")
    #expect(links(hockey, listed("Boston v Denver")) == "1.0>0.0")
    #expect(links(hockey, listed("Boston v Denver", sport: "basketball")) == "")
    #expect(links(listed("Boston v Denver"), listed("Boston v Denver", "WNBA")) == "")
  }

  @Test func theOrderComesFromTheNames() {
    let state = listed("Kansas State Wildcats v Kansas Jayhawks", "NCAAB")
    #expect(links(listed("Kansas v Kansas St", "NCAAB"), state) == "1.0~0.0")
    #expect(links(listed("Dundee v Dundee Utd", "SC0"), listed("Dundee United v Dundee FC", "SC0")) == "1.0~0.0")
    #expect(links(listed("New York v New York", "MLB"), listed("New York Mets v New York Yankees", "MLB")) == "")
  }

  @Test func aPartlyFittingNameNeedsTheSameStart() {
    let one = listed("Vorwarts Jena v Erfurt", "D2")
    #expect(links(one, listed("Vorwarts BSG v Erfurt", "D2")) == "1.0>0.0")
    #expect(links(one, listed("Vorwarts BSG v Erfurt", "D2", at: 19)) == "")
  }

  @Test func aRenamedClubIsTakenOnlyOnEveryOtherAgreement() {
    let one = listed("Exmouth v Seaton", "E3")
    let renamed = listed("Exmouth v Axe Valley", "England League Two")
    #expect(links(one, renamed) == "1.0>0.0")
    #expect(links(one, listed("Axe Valley v Exmouth", "E3")) == "")
    #expect(links(one, listed("Exmouth v Axe Valley", "E3", at: 19)) == "")
    #expect(links(one, listed("Exmouth v Axe Valley", "Premier League")) == "")
    #expect(LinkedRows(sources: [one], [renamed, listed("Honiton v Seaton", "E3", at: 15)]).text == "")
  }

  @Test(arguments: [
    ("MLB", 2.0, true), ("MLB", 2.1, false), ("NBA", 9, true), ("NBA", 9.1, false), ("?", 2, true), ("?", 3, false),
    ("Table Tennis", 0.5, false),
  ])
  func windows(league: String, gap: Double, isLinked: Bool) {
    for hour in 0..<24 {
      let pair = [0, gap].map { listed("Boston v Denver", league, at: Double(hour) + $0) }
      #expect(links(pair[0], pair[1]).isEmpty != isLinked)
    }
  }

  @Test func aBareDateIsALocalDay() {
    let series = [2, 26, 44].map { listed("Padres v Giants", "MLB", at: $0) }
    let dates = (-1...1).map { listed("Padres v Giants", "MLB", onDay: $0) }
    #expect(LinkedRows(sources: series, dates).text == "1.0>0.0 1.1>0.1 1.2>0.2")
    #expect(links(dates[0], dates[1]) == "")
    #expect(links(series[0], dates[1]) == "")
  }

  @Test func doubleheaders() {
    func games(_ hours: Double...) -> [Fixture] { hours.map { listed("Cubs v Reds", "MLB", at: $0) } }
    let date = [listed("Cubs v Reds", "MLB", onDay: 0)]
    #expect(LinkedRows(sources: games(17, 23), games(23, 17)).text == "1.0>0.1 1.1>0.0")
    #expect(LinkedRows(sources: games(17, 23), games(23)).text == "1.0>0.1")
    #expect(LinkedRows(sources: games(17), games(20.5)).text == "")
    #expect(LinkedRows(sources: games(17, 21), games(18.5)).text == "")
    #expect(LinkedRows(sources: games(17, 17.08), games(17, 20.5)).text == "")
    #expect(LinkedRows(sources: games(17, 17.08), games(17)).text == "")
    #expect(LinkedRows(sources: games(17, 23), date).text == "")
    #expect(LinkedRows(sources: games(17, 23), games(17), date).text == "1.0>0.0")
    #expect(LinkedRows(sources: games(17, 23), date, date).text == "")
  }

  @Test func sidesForAJoin() {
    let one = listed("Boston v New York Y", "MLB")
    #expect(Linker.areSwapped(one, listed("New York Yankees v Boston Red Sox", at: 99)) == true)
    #expect(Linker.areSwapped(one, listed("Boston Red Sox v Bombers")) == false)
    #expect(Linker.areSwapped(one, listed("Lions v Tigers")) == nil)
    #expect(Linker.areSwapped(one, listed("Boston v Boston")) == nil)
  }

  @Test func nothingTraps() {
    let names = [
      "", " ", "/", "'", "a'", "&", "U21", "u 21 u 21", "Game 2", "x game 1 game 2", "W", "🙂", "\u{301}", "\0",
      String(repeating: "x", count: 400), String(repeating: "a b ", count: 100), String(repeating: "é", count: 200),
    ]
    var random = SeededRandom(seed: 1)
    var rows = LinkedRows()
    for id in 0..<2000 {
      let time = [Int64.min, .max, 0, -1][random.below(4)]
      var fixture = Fixture(
        teamA: names[random.below(names.count)], teamB: names[random.below(names.count)],
        start: Instant(microseconds: time), league: (names + ["kx", "kxgame", "NCAAB"])[random.below(names.count + 3)])
      fixture.isDateOnly = random.chance(0.5)
      rows.linker.set(fixture, for: matchKey([0, 1, 63, 64, -1][random.below(5)], id))
    }
    rows.settle()
    #expect(links(listed(" v "), listed(" v ")) == "")
  }
}
