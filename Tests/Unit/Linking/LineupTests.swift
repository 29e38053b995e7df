import Linking
import OddsModel
import Testing

struct LineupTests {
  /// The row's runners, with a mark on those that only the second list has.
  private func joined(_ first: [String], _ second: [String], league: String? = nil, sport: String) throws -> [String] {
    let lists = try [("one", first), ("two", second)].map {
      (source: $0, field: try Field($1.map { Field.Runner($0) }, winners: 1, isComplete: $0 == "one"))
    }
    var fixture = Fixture(title: "Cup", field: .empty, start: epoch, league: league)
    fixture.sport = sport
    return Lineup(lists, of: fixture).field.runners.map { ($0.isUnmatched ? "+" : "") + $0.name }
  }

  @Test func aLeaguesTeamsGoByTheirFullNames() throws {
    let names = try joined(
      ["Los Angeles R", "Los Angeles C", "Buffalo"], ["Chargers", "Los Angeles Rams", "Los Angeles"], league: "NFL",
      sport: "american football")
    #expect(names == ["Los Angeles Rams", "Los Angeles Chargers", "Buffalo Bills", "+Los Angeles"])
  }

  @Test func peopleNeedTheirWholeNames() throws {
    let names = try joined(
      ["Nicolai Højgaard", "Matt Fitzpatrick", "Si Woo Kim", "Ludvig Åberg"],
      ["Rasmus Hojgaard", "Matthew Fitzpatrick", "Joohyung Kim", "Ludvig Aberg", "Kim"], sport: "golf")
    #expect(names.filter { $0.hasPrefix("+") } == ["+Rasmus Hojgaard", "+Joohyung Kim", "+Kim"])
  }

  @Test func aCountryIsNotOneWhoseNameHoldsItsOwn() throws {
    let names = try joined(
      ["USA", "Turkiye", "Congo DR", "Bosnia-Herzegovina", "Guinea", "Ireland", "Austria"],
      [
        "United States", "Turkey", "DR Congo", "Bosnia and Herzegovina", "Equatorial Guinea", "Northern Ireland",
        "Australia",
      ],
      sport: "soccer")
    #expect(names.filter { $0.hasPrefix("+") } == ["+Equatorial Guinea", "+Northern Ireland", "+Australia"])
  }

  @Test func clubsAndCollegesHaveShortNames() throws {
    let clubs = try joined(
      ["Man City", "PSG", "Real Madrid"],
      ["Manchester City", "Paris Saint-Germain", "Atletico Madrid", "Manchester United"],
      league: "Champions League", sport: "soccer")
    #expect(clubs.filter { $0.hasPrefix("+") } == ["+Atletico Madrid", "+Manchester United"])
    let colleges = try joined(
      ["Michigan", "Duke"], ["Michigan State Spartans", "Duke Blue Devils"], league: "NCAAB", sport: "basketball")
    #expect(colleges == ["Michigan", "Duke", "+Michigan State Spartans"])
  }

  @Test(arguments: [
    ("Illinois", "Illinois Chicago Flames"), ("Kansas", "Kansas City Roos"), ("Purdue", "Purdue Fort Wayne"),
    ("Nebraska", "Nebraska Omaha Mavericks"), ("Texas A&M", "Texas A&M-CC Islanders"),
    ("Wisconsin", "Wisconsin Green Bay Phoenix"),
  ])
  func aCollegeIsNotOneWhoseNameHoldsItsOwn(short: String, long: String) throws {
    #expect(try joined([short], [long], league: "NCAAB", sport: "basketball") == [short, "+" + long])
  }

  @Test func aCollegeNeedsNoNickname() throws {
    let schools = ["Alabama", "Bowling Green", "Michigan St.", "North Carolina", "Oral Roberts", "Texas"]
    let teams = [
      "Alabama Crimson Tide", "Bowling Green Falcons", "Michigan State Spartans", "North Carolina Tar Heels",
      "Oral Roberts Golden Eagles",
    ]
    #expect(try joined(schools, teams, league: "NCAAB", sport: "basketball") == schools)
  }

  @Test func aClubsShorterNameNeedsTheRestOfTheListsToAgree() throws {
    let own = ["Arsenal", "Chelsea", "Tottenham"]
    let theirs = ["Chelsea", "Arsenal", "Tottenham Hotspur"]
    #expect(try joined(own, theirs, league: "Premier League", sport: "soccer") == own)
    let others = try joined(
      ["Arsenal", "Milan", "Club Brugge", "Porto"], ["Arsenal", "Inter Milan", "Cercle Brugge"],
      league: "Champions League", sport: "soccer")
    #expect(others.suffix(2) == ["+Inter Milan", "+Cercle Brugge"])
  }

  @Test func aRowHasNoMoreRunnersThanAFieldMay() throws {
    let (own, theirs) = ((0..<200).map { "A\($0)" }, (0..<200).map { "B\($0)" })
    #expect(try joined(own, theirs, sport: "horse racing").count == Limits.runners)
  }

  @Test func aHorseNeedsNoNumber() throws {
    #expect(try joined(["5. Extreme Ally"], ["14 Extreme Ally"], sport: "horse racing") == ["5. Extreme Ally"])
  }

  @Test func oneVenuesOtherIsNotAnothers() throws {
    #expect(try joined(["Owls", "Other"], ["Other", "Owls"], sport: "soccer") == ["Owls", "Other", "+Other (two)"])
  }
}
