import OddsModel

/// The games whose scores have a model. No other is guessed at.
package enum ModelledGame: Sendable {
  case nfl, collegeFootball, nba, wnba, baseball, nhl, soccer

  package init?(_ competition: Competition) {
    guard competition.part == nil else { return nil }
    switch (competition.majorLeague, competition.sport) {
    case (.nfl, _): self = .nfl
    case (.nba, _): self = .nba
    case (.wnba, _): self = .wnba
    case (.nhl, _): self = .nhl
    case (_, .americanFootball) where competition.circuit == .college: self = .collegeFootball
    case (_, .baseball) where competition.circuit != .college: self = .baseball
    case (_, .soccer): self = .soccer
    default: return nil
    }
  }

  /// Nil for a moneyline, a period, a line with a draw of its own, and a count that nobody has fitted.
  package func model(of bet: Bet, beside others: OtherMarkets = OtherMarkets()) -> ScoreModel? {
    guard bet.market.hasLine, !bet.hasDraw, bet.period == nil else { return nil }
    guard !bet.isSideBet else { return bet.market == .total && bet.subject != nil ? bet.stat.flatMap(model) : nil }
    let isLead = bet.market == .spread
    return switch self {
    case .nfl: isLead ? .nflLead : .nflTotal
    case .collegeFootball: isLead ? .ncaafLead : .ncaafTotal
    case .nba: isLead ? .nbaLead : .nbaTotal
    case .wnba: isLead ? .wnbaLead : .wnbaTotal
    case .baseball: isLead ? .baseballLead : .baseballTotal
    case .nhl: isLead ? .nhlLead : .nhlTotal
    case .soccer: isLead ? Goals(others).leadModel : .soccerTotal
    }
  }

  private func model(ofStat stat: String) -> ScoreModel? {
    let stat = stat.letters
    guard self == .nfl || self == .collegeFootball else {
      return switch stat.trimmingPrefix("batter") {
      case _ where self != .baseball: nil
      case "strikeouts", "pitcherstrikeouts": .strikeouts
      case "hits": .hits
      case "totalbases": .totalBases
      default: nil
      }
    }
    return switch stat {
    case "receptions": .receptions
    case "passtds", "passingtds", "passtouchdowns", "passingtouchdowns": .passingTouchdowns
    default: stat.hasSuffix("yds") || stat.hasSuffix("yards") ? .yards : nil
    }
  }
}

/// Each is worked out when it is first needed.
extension ScoreModel {
  fileprivate static let nflLead = ScoreModel("nfl-lead"), nflTotal = ScoreModel("nfl-total")
  fileprivate static let ncaafLead = ScoreModel("ncaaf-lead"), ncaafTotal = ScoreModel("ncaaf-total")
  fileprivate static let nbaLead = ScoreModel("nba-lead"), nbaTotal = ScoreModel("nba-total")
  fileprivate static let wnbaLead = ScoreModel("wnba-lead"), wnbaTotal = ScoreModel("wnba-total")
  fileprivate static let baseballLead = ScoreModel("baseball-lead", for: .runLines)
  fileprivate static let baseballTotal = ScoreModel("baseball-total")
  fileprivate static let nhlLead = ScoreModel("nhl-lead", for: .puckLines), nhlTotal = ScoreModel("nhl-total")
  fileprivate static let soccerTotal = ScoreModel("soccer-total")

  fileprivate static let strikeouts = ScoreModel("strikeouts", for: .estimates)
  fileprivate static let hits = ScoreModel("hits", for: .estimates)
  fileprivate static let totalBases = ScoreModel("total-bases", for: .estimates)
  fileprivate static let receptions = ScoreModel("receptions", for: .estimates)
  fileprivate static let passingTouchdowns = ScoreModel("passing-touchdowns", for: .estimates)
  fileprivate static let yards = ScoreModel("yards", for: .estimates)
}
