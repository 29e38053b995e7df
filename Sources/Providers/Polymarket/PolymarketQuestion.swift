import OddsModel

/// Which bet a market of a game is, by its type and its question.
struct PolymarketQuestion {
  private static let markets: [Substring: Market] = ["moneyline": .moneyline, "spreads": .spread, "totals": .total]
  /// By their types, with the words that follow the player's name.
  private static let scorers = [
    "anytime_touchdowns": (words: "anytimetouchdown", stat: Bet.anytimeTouchdown),
    "first_touchdowns": (words: "firsttouchdown", stat: Bet.firstTouchdown),
    "soccer_anytime_goalscorer": (words: "anytimegoalscorer", stat: Bet.anytimeGoal),
  ]
  static let bothTeamsToScore = "both_teams_to_score"

  let type: String
  let text: String

  /// A type reads `spreads`, `first_half_totals`, `q1_spreads` or `team_totals`. Nil for a kind that is not read.
  func bet(between teams: PolymarketSides) -> Bet? {
    if type == Self.bothTeamsToScore { return Bet(.yesNo, stat: Bet.bothToScore) }
    // Asked as "NRFI", its Yes may mean that there is no run.
    if type == "nrfi" { return text.hasPrefix("Will there be a run") ? Bet(.yesNo, stat: Bet.firstInningRun) : nil }
    let words = type.split(separator: "_")
    guard let market = Self.markets[words.last ?? ""] else { return prop }
    let isOfTeam = words.suffix(2) == ["team", "totals"]
    let part = isOfTeam ? words.dropLast(2).drop { $0 == "soccer" }.joined() : words.dropLast().joined()
    let period = Period.numbered(part)
    guard part.isEmpty || period != nil else { return nil }
    guard isOfTeam else { return Bet(market, period: Period(period)) }
    return team(among: teams, in: period).map { Bet(.total, period: Period(period), subject: $0, stat: Bet.teamTotal) }
  }

  /// It reads "Ann Ray: Points O/U 7.5", "Ann Ray: Points Over 7.5" or "Ann Ray: Anytime Touchdown".
  private var prop: Bet? {
    let parts = text.split(separator: ": ").map(\.trimmed)
    guard parts.count == 2, !parts[0].contains(" vs") else { return nil }
    if let scorer = Self.scorers[type], parts[1].letters == scorer.words {
      return Bet(.yesNo, subject: parts[0], stat: scorer.stat)
    }
    let wording = Wording(parts[1])
    return wording.bound?.counted.map { stat in
      Bet(.total, period: Period(wording.regulation), subject: parts[0], stat: stat.lowercased())
    }
  }

  /// It reads "Owls 1H Team Total: O/U 6.5" or "Owls vs. Foxes: Owls 1st Half O/U 0.5".
  private func team(among teams: PolymarketSides, in period: String?) -> String? {
    let own = text.split(separator: ": ").filter { !$0.contains(" vs") }.joined(separator: " ")
    let words = (Wording(own).bound?.counted ?? "").replacing(" Team Total", with: "").split(separator: " ")
    let periodWords = period == nil ? 0 : [1, 2].first { Period.numbered(words.suffix($0).joined()) == period }
    return switch periodWords.flatMap({ teams.outcome(named: words.dropLast($0).joined(separator: " ")) }) {
    case .teamA: teams.home
    case .teamB: teams.away
    default: nil
    }
  }
}
