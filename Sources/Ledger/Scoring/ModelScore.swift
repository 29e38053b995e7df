import Analysis
import Platform

/// How the user's model did beside the market. Its measure is log loss: minus the logarithm of the chance that was given
/// to what happened, so less is better.
package struct ModelScore: Sendable {
  /// The weight that did best on the earlier half of the games, and how it did on the later half.
  package struct Weighing: Sendable {
    package let weight: Double
    package let earlier, later: Int
    /// Most games lack a result, so the closing chances stand in for them.
    package let isByCloses: Bool
    /// The loss that it saved on the later games, against the market alone.
    package let gain: Estimate
    /// The same for the weight in use.
    package let gainInUse: Estimate
  }

  /// One market of one game, with a trial for each selection.
  private typealias Question = [(trial: Trial, close: Double?, won: Double?)]

  /// With fewer, luck would choose the weight.
  package static let fewestGames = 20

  package let games: Int
  package let weightInUse: Double
  /// Over the games that have both a close and a result.
  package let loss, closeLoss: Estimate
  /// The close's loss less the model's.
  package let lead: Estimate
  /// How far the market's chance went the model's way, from its first prices to its close.
  package let move: Estimate
  package let weighing: Weighing?
  package let warnings: [String]

  /// Nil where luck could explain it.
  package var beatsClose: Bool? { lead.count < Self.fewestGames ? nil : lead.isAboveNothing }

  package init(of model: Model, weight: Double, seasons: SeasonScorer, recordings: [ScoredRecording], market: Market?) {
    let tried = (seasons.matches + recordings.flatMap(\.matches)).map { $0.filter { $0.trial != nil } }.filter {
      !$0.isEmpty
    }
    .sorted { $0[0].terms.fixture.start < $1[0].terms.fixture.start }
    let uses = tried.reduce(into: [Int: Int]()) { uses, bets in
      for line in Set(bets.flatMap { $0.trial?.lines ?? [] }) { uses[line, default: 0] += 1 }
    }
    warnings = model.warnings(
      of: model.rows.filter { uses[$0.line] != 1 }.map { row in
        (row, uses[row.line].map { "fits \($0) games, so it is not judged; add its date" } ?? Model.noGame)
      })
    let all = tried.filter { $0.allSatisfy { $0.trial?.lines.allSatisfy { uses[$0] == 1 } == true } }.map { bets in
      Market.gameLines.filter { market ?? $0 == $0 }.map { market -> Question in
        bets.filter { $0.bet.market == market }.compactMap { bet in
          bet.trial.map { ($0, bet.closingChance, bet.profit.map { max($0, 0) }) }
        }
      }
      .filter { !$0.isEmpty }
    }
    .filter { !$0.isEmpty }
    (games, weightInUse) = (all.count, weight)
    let closed = all.map { $0.filter { $0.allSatisfy { $0.close != nil } } }.filter { !$0.isEmpty }
    let settled = all.map { $0.filter { $0.allSatisfy { $0.won != nil } } }.filter { !$0.isEmpty }
    let judged = settled.map { $0.filter { $0.allSatisfy { $0.close != nil } } }
    loss = Self.estimate(judged) { Self.loss(of: $0, weight: 1) }
    closeLoss = Self.estimate(judged, Self.closeLoss)
    lead = Self.estimate(judged) { Self.closeLoss(of: $0) - Self.loss(of: $0, weight: 1) }
    move = Self.estimate(closed) { question in
      // On the selection that the model liked most.
      let liked = question.max { $0.trial.model - $0.trial.market < $1.trial.model - $1.trial.market }
      return liked.map { ($0.close ?? 0) - $0.trial.market } ?? 0
    }
    let isByCloses = 2 * settled.count < closed.count
    weighing = Self.weighing(of: isByCloses ? closed : settled, isByCloses: isByCloses, inUse: weight)
  }

  private static func weighing(of games: [[Question]], isByCloses: Bool, inUse: Double) -> Weighing? {
    guard games.count >= fewestGames else { return nil }
    let (earlier, later) = (games.prefix(games.count / 2), Array(games.dropFirst(games.count / 2)))
    let losses = (0...20).map { Double($0) / 20 }.map { weight in
      (weight: weight, loss: earlier.joined().reduce(0) { $0 + loss(of: $1, weight: weight, byClose: isByCloses) })
    }
    let best = losses.min { $0.loss < $1.loss }?.weight ?? 0
    func gain(at weight: Double) -> Estimate {
      estimate(later) {
        loss(of: $0, weight: 0, byClose: isByCloses) - loss(of: $0, weight: weight, byClose: isByCloses)
      }
    }
    return Weighing(
      weight: best, earlier: earlier.count, later: later.count, isByCloses: isByCloses, gain: gain(at: best),
      gainInUse: gain(at: inUse))
  }

  /// Each game counts once, by the mean of its markets.
  private static func estimate(_ games: [[Question]], _ value: (Question) -> Double) -> Estimate {
    Estimate(byMatch: games.filter { !$0.isEmpty }.map { [$0.map(value).reduce(0, +) / Double($0.count)] })
  }

  /// Of the model blended with the market's first prices.
  private static func loss(of question: Question, weight: Double, byClose: Bool = false) -> Double {
    question.reduce(0) { sum, side in
      let chance = Opinion(model: side.trial.model, market: side.trial.market, weight: weight).blend
      return sum + surprise(at: chance) * ((byClose ? side.close : side.won) ?? 0)
    }
  }

  private static func closeLoss(of question: Question) -> Double {
    question.reduce(0) { $0 + surprise(at: $1.close ?? 0) * ($1.won ?? 0) }
  }

  private static func surprise(at chance: Double) -> Double { -log(max(chance, 1e-4)) }
}

extension Estimate {
  /// Nil where luck could put it on either side.
  package var isAboveNothing: Bool? {
    guard let mean, let giveOrTake, mean.magnitude > giveOrTake else { return nil }
    return mean > 0
  }
}
