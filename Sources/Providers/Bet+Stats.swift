import OddsModel

extension Bet {
  /// The stats that several providers have, which are one bet only by these words.
  static let teamTotal = "team total", touchdowns = "tds"
  static let anytimeGoal = "anytime goal", firstInningRun = "run in 1st inning"
}
