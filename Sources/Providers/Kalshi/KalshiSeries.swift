import OddsModel

/// Kalshi's series of side bets, by what follows the league in their tickers. Their stats are The Odds API's.
enum KalshiSeries {
  private static let basketball = counts([
    "PTS": "points", "REB": "rebounds", "AST": "assists", "3PT": "threes", "BLK": "blocks", "STL": "steals",
  ])

  private static let football =
    counts([
      "TD": Bet.touchdowns, "PASSYDS": "pass yds", "PASSTDS": "pass tds", "REC": "receptions",
      "RECYDS": "reception yds",
      "RSHYDS": "rush yds", "RRYDS": "rush reception yds",
    ]) + [("FIRSTTD", Bet(.yesNo, stat: Bet.firstTouchdown))]

  private static let baseball =
    counts(["KS": "pitcher strikeouts", "TB": "batter total bases"]) + [("RFI", Bet(.yesNo, stat: Bet.firstInningRun))]

  /// Each is a request, so a live source asks only for these.
  static func usual(in league: String) -> [(code: String, bet: Bet)] {
    let shared = counts(["TEAMTOTAL": Bet.teamTotal])
    return switch league {
    case "NBA", "WNBA": basketball + shared + lines(of: "1H") + lines(of: "1Q")
    case "NFL": football + shared + lines(of: "1H") + lines(of: "1Q")
    case "MLB": baseball + shared + lines(of: "F5")
    case "NCAAF": shared + lines(of: "1H")
    case "NHL": lines(of: "1P")
    default: []
    }
  }

  /// Without its subject. The second half is left out, since books count overtime in it and Kalshi may not.
  static func bet(_ code: String, in league: String) -> Bet? {
    let periods = ["1H", "1Q", "2Q", "3Q", "4Q", "1P", "2P", "3P"].filter(code.hasPrefix)
    let others =
      periods.flatMap { period in
        lines(of: period) + [
          (period + "WINNER", Bet(.moneyline, period: Period(period))),
          (period + "TEAMTOTAL", Bet(.total, period: Period(period), stat: Bet.teamTotal)),
        ]
      } + counts(["TEAMTOTAL": Bet.teamTotal]) + [("ANYTD", Bet(.yesNo, stat: Bet.anytimeTouchdown))]
    return (usual(in: league) + others).first { $0.code == code }?.bet
  }

  private static func counts(_ stats: KeyValuePairs<String, String>) -> [(code: String, bet: Bet)] {
    stats.map { ($0.key, Bet(.total, stat: $0.value)) }
  }

  private static func lines(of code: String) -> [(code: String, bet: Bet)] {
    let period = Period(code == "F5" ? "1st 5 innings" : code)
    return zip(["", "SPREAD", "TOTAL"], Market.gameLines).map { (code + $0, Bet($1, period: period)) }
  }
}
