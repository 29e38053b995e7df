import OddsModel
import Platform

/// The goals of one soccer match, solved from its result and its total. What a handicap is worth depends on how likely
/// the draw is, so no one shape does for every match.
struct Goals {
  private static let side = Shape(named: "soccer-side")
  private static let leads = -side.results.upperBound...side.results.upperBound
  /// The chance of three goals or more in a match with no total on the board.
  private static let usualOver = 0.52
  /// How far the model's centres reach: each goal of lead is e to this power times as likely as the result makes it.
  private static let widestTilt = 3.0

  /// The chance of each of `leads`.
  private let chances: [Double]

  init(_ others: OtherMarkets) {
    let result = others.moneyline?.lines.first?.marketFair?.chances
    let over = Line(2.5).flatMap { others.total?.pricing(atAny: $0)?.marketFair?.chances[.over] } ?? Self.usualOver
    guard let home = result?[.teamA], let draw = result?[.draw], let away = result?[.teamB] else {
      chances = Self.solve(supremacy: 0, over: over)
      return
    }
    chances = Self.correct(Self.solve(supremacy: home - away, over: over), toDraw: draw)
  }

  /// At its middle centre, the match is as its result and total have it.
  var leadModel: ScoreModel {
    ScoreModel(of: .spread, for: .signals, results: Self.leads, steps: 60) { share in
      let tilt = exp(Self.widestTilt * (2 * share - 1))
      var factor = 1.0
      return chances.map { $0 * exchange(&factor, with: factor * tilt) }.normalised
    }
  }

  /// The home side's chance at a handicap, from the result and the total alone.
  func chance(at line: Line) -> Double? {
    let model = leadModel
    return model.cut(at: line).map { model.chance(at: $0, around: model.middleCentre) }
  }

  /// The leads of two sides that score independently. `supremacy` is the home side's chance less the away side's.
  private static func solve(supremacy: Double, over: Double) -> [Double] {
    var (level, gap) = (0.35, 0.0)
    var chances: [Double] = []
    // Each step is about the error over its slope, so a few of them do.
    for _ in 0..<20 {
      let (home, away) = (side.chances(around: exp(level + gap)), side.chances(around: exp(level - gap)))
      chances = Array(repeating: 0, count: leads.count)
      for scored in home.indices {
        for conceded in away.indices { chances[scored - conceded - leads.lowerBound] += home[scored] * away[conceded] }
      }
      let under = (0...2).reduce(0) { $0 + home[$1] * away[...(2 - $1)].reduce(0, +) }
      let balance = zip(leads, chances).reduce(0) { $0 + Double($1.0.signum()) * $1.1 }
      let levelError = oddsScale(2 * over - 1) - oddsScale(1 - 2 * under)
      let gapError = oddsScale(supremacy) - oddsScale(balance)
      if max(levelError.magnitude, gapError.magnitude) < 1e-3 { break }
      level = min(max(level + levelError / 1.8, -1.5), 2)
      gap = min(max(gap + gapError / 1.8, -2.5), 2.5)
    }
    return chances
  }

  /// Stretches the ends of -1 to 1, where a little chance is a lot of goals.
  private static func oddsScale(_ balance: Double) -> Double { atanh(min(max(balance, -0.999), 0.999)) }

  /// Dixon and Coles's correction trades 1-0 and 0-1 for 0-0 and 1-1, which leaves the total and the supremacy be.
  private static func correct(_ chances: [Double], toDraw draw: Double) -> [Double] {
    let level = -leads.lowerBound
    var chances = chances
    let traded = min((draw - chances[level]) / 2, min(chances[level - 1], chances[level + 1]) / 2)
    chances[level - 1] -= traded
    chances[level] += 2 * traded
    chances[level + 1] -= traded
    return chances
  }
}
