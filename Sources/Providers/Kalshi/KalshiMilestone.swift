import OddsFormats

/// Kalshi's record of the game itself, which has its true start and its home side.
struct KalshiMilestone {
  let game: MatchID
  let id, homeTeam, awayTeam: String?
  private let start: Instant
  private let status: String?

  /// Nil for one that is not about a single game, such as a tournament's.
  init?(_ json: JSON) {
    let games = Set(json["related_event_tickers"].elements.compactMap { $0.name.flatMap(KalshiTicker.init)?.game })
    let main = json["details"]["main_game_event_ticker"].name.flatMap(KalshiTicker.init)?.game
    guard let game = main ?? (games.count == 1 ? games.first : nil), let start = json["start_date"].instant else {
      return nil
    }
    self.game = game
    self.start = start
    id = json["id"].name
    homeTeam = json["details"]["home_team_id"].name
    awayTeam = json["details"]["away_team_id"].name
    status = json["details"]["status"].name
  }

  func correct(_ fixture: inout Fixture) {
    fixture.start = start
    fixture.isDateOnly = false
    fixture.isStartGuessed = false
    if let status, ["retired", "walkover", "forfeit"].contains(status) {
      fixture.status = .finished
      fixture.ending = EndingMark.marked(status, in: fixture.sport)
    }
    guard fixture.status != .finished else { return }
    fixture.status = MatchStatus(kalshi: status) ?? fixture.status
    switch status {
    case "postponed": fixture.stoppage = .postponed
    case "cancelled", "canceled": fixture.stoppage = .cancelled
    case "suspended": fixture.stoppage = .suspended
    default: break
    }
  }
}

extension MatchStatus {
  /// Nil for a game that is neither in play nor over.
  init?(kalshi word: String?) {
    switch word {
    case "inprogress", "live", "halftime": self = .live
    case "complete", "closed", "ended": self = .finished
    default: return nil
    }
  }
}
