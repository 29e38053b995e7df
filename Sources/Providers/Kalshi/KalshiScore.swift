import OddsFormats

/// Kalshi's live data of one game, with the sides as its milestone has them. Each sport has keys of its own.
struct KalshiScore {
  private let status: MatchStatus
  private let points: Score?
  private let clock: String?
  /// How many periods have been begun, and how many a game has, where a final score is known to settle bets.
  private let periods: (played: Int, scheduled: Int)?

  /// Nil before play.
  init?(_ json: JSON) {
    let details = json["details"]
    guard let status = MatchStatus(kalshi: details["status"].string) else { return nil }
    self.status = status
    points =
      Self.score(details["home_same_game_score"], details["away_same_game_score"])
      ?? Self.score(details["home_points"], details["away_points"])
    let period = details["period"].smallCount ?? details["quarter"].smallCount ?? 0
    let (letter, scheduled) =
      json["type"].name?.hasPrefix("hockey") == true ? ("P", 3) : details["period_type"] == "half" ? ("H", 2) : ("Q", 4)
    // A college game may have halves.
    let knowsLength =
      json["type"] == "football_game" || json["type"] == "basketball_game" && details["period_type"].isString
    periods = period > 0 && knowsLength ? (period, scheduled) : nil
    if details["status"] == "halftime" || details["half"] == "HT" {
      clock = "Half"
    } else if let inning = details["inning"].smallCount {
      clock = "Inning \(inning)"
    } else if period > 0 {
      let left = details["period_remaining_time"].name ?? details["clock"].name ?? ""
      clock = "\(period > scheduled ? "OT" : letter + String(period)) \(left)".trimmed
    } else {
      clock = details["time"].name
    }
  }

  /// A final score settles bets. In hockey, baseball and soccer, how the game ended would decide them too, and is not
  /// known. Nor is any score without `knowsHome`.
  func correct(_ fixture: inout Fixture, knowsHome: Bool) {
    guard status == .finished else {
      guard fixture.status != .finished else { return }
      (fixture.status, fixture.clock, fixture.score) = (.live, clock, knowsHome ? points?.text : nil)
      return
    }
    fixture.status = .finished
    guard knowsHome, fixture.ending == nil, let periods, let points else { return }
    fixture.score = points.text
    fixture.ending = EndingMark.after(periods: periods.played, of: periods.scheduled, in: fixture.sport)
  }

  private static func score(_ home: JSON, _ away: JSON) -> Score? {
    home.smallCount.flatMap { home in away.smallCount.map { Score(home, $0) } }
  }
}
