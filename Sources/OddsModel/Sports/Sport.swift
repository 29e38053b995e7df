public enum Sport: UInt8, Sendable {
  case soccer, basketball, americanFootball, baseball, iceHockey, tennis
  case cricket, rugby, handball, volleyball, futsal, softball, lacrosse, fieldHockey, australianRules
  case tableTennis, darts, snooker, fighting, esports, golf, racing

  /// Its games play on after a tie, and its full-game bets count that.
  public var hasOvertime: Bool {
    [.basketball, .americanFootball, .baseball, .iceHockey, .softball, .lacrosse].contains(self)
  }

  /// Its usual moneyline has no draw, so one that has is a second bet, on regulation time.
  public var hasTwoMoneylines: Bool { ![.soccer, .rugby, .handball, .futsal, .fieldHockey].contains(self) }

  /// Its score is in the units of its spreads and totals. Tennis gives sets, and hides a retirement.
  public var isScoredInPoints: Bool {
    switch self {
    case .soccer, .basketball, .americanFootball, .baseball, .iceHockey, .rugby, .handball, .futsal, .softball,
      .lacrosse, .fieldHockey, .australianRules:
      true
    case .tennis, .cricket, .volleyball, .tableTennis, .darts, .snooker, .fighting, .esports, .golf, .racing: false
    }
  }
}

extension Fixture {
  public static let sportsWithTies: Set<Sport?> = [
    .soccer, .americanFootball, .cricket, .rugby, .fighting, .australianRules, .handball, .futsal, .fieldHockey,
  ]
  /// The league vocabulary lacks these. Football may be any of three sports, which all have ties.
  private static let otherNamesWithTies = ["football", "mixedmartial"]

  public var competition: Competition { Competition(sport: sport, league: league) }

  /// Some sources list a half, or the corners, as a game between "Owls (Corners)" and "Foxes (Corners)".
  public var namesPartOfGame: Bool {
    participants.contains { name in
      name.firstIndex(of: "(").map { LeagueVocabulary.parts[Word(lettersOf: String(name[$0...]))] != nil } == true
    }
  }

  /// Whether a two-way moneyline on it can be a tie. College football plays on until somebody wins, but college hockey
  /// and the baseball of Japan and Korea do not.
  public func canEndLevel(in bet: Bet) -> Bool {
    if bet.isSideBet || hasDraw { return true }
    guard let name = sport ?? league else { return false }
    let competition = self.competition
    let isCollege = competition.circuit == .college || league?.letters.hasPrefix("ncaa") == true
    if isCollege { return competition.sport == .soccer || competition.sport == .iceHockey }
    if competition.circuit == .npb || competition.circuit == .kbo { return true }
    return Self.sportsWithTies.contains(competition.sport)
      || Self.otherNamesWithTies.contains(where: name.letters.hasPrefix)
  }
}
