/// A league of North America whose teams are known by name.
public enum MajorLeague: CaseIterable, Sendable {
  case nba, wnba, nfl, mlb, nhl

  private static let names = [Word: MajorLeague](listing: [
    (.nba, "nba kxnbagame kxnbaspread kxnbatotal nationalbasketballassociation"),
    (.wnba, "wnba kxwnbagame kxwnbaspread kxwnbatotal womensnationalbasketballassociation"),
    (.nfl, "nfl kxnflgame kxnflspread kxnfltotal nationalfootballleague"),
    (.mlb, "mlb kxmlbgame kxmlbspread kxmlbtotal majorleaguebaseball"),
    (.nhl, "nhl kxnhlgame kxnhlspread kxnhltotal nationalhockeyleague"),
  ])

  private static let remarks = Set(
    Word.all(
      in: """
        usa us united states north america american national major league association pro regular season pre preseason
        postseason playoff playoffs final finals cup week spring training
        """))

  /// Nil unless every word fits, since the NBA G League and NBA 2K have other teams in the same cities.
  public init?(sport: String?, league: String?) {
    let words = Word.all(in: league ?? "") + Word.all(in: sport ?? "")
    guard let named = words.lazy.compactMap({ Self.names[$0] }).first ?? Self.names[Word(lettersOf: league ?? "")],
      words.allSatisfy(named.mayBeListed)
    else { return nil }
    self = named
  }

  /// What books set a whole game's total at.
  public var usualTotals: ClosedRange<Double> {
    switch self {
    case .nba: 180...280
    case .wnba: 135...200
    case .nfl: 36...70
    case .mlb: 7...16
    case .nhl: 5...8.5
    }
  }

  private func mayBeListed(under word: Word) -> Bool {
    Self.names[word] == self || Self.remarks.contains(word) || word.isNumber || ownWords.contains(word)
  }

  private var ownWords: [Word] {
    switch self {
    case .nba: ["basketball"]
    case .wnba: ["basketball", "women", "womens"]
    case .nfl: ["football", "americanfootball"]
    case .mlb: ["baseball"]
    case .nhl: ["ice", "hockey", "icehockey"]
    }
  }
}

extension Fixture {
  /// With "Boston Celtics" for the NBA's "Boston", "Celtics" or "BOS".
  public var withFullNames: Fixture {
    guard let league = MajorLeague(sport: sport, league: league) else { return self }
    var fixture = self
    fixture.teamA = Franchise.fullName(for: teamA, in: league)
    fixture.teamB = Franchise.fullName(for: teamB, in: league)
    return fixture
  }

  /// What the board calls the team that a source, or the user, calls this.
  public func fullName(for name: String) -> String {
    MajorLeague(sport: sport, league: league).map { Franchise.fullName(for: name, in: $0) } ?? name
  }
}
