import Ledger
import OddsModel

/// How the user's model did, for people.
struct ModelVerdict {
  let score: ModelScore

  var lines: [String] {
    ["YOUR MODEL, on \(score.games.counting("game"))", close] + [move].compactMap(\.self) + weight
  }

  private var close: String {
    guard let loss = score.loss.mean, let closeLoss = score.closeLoss.mean else {
      return "No game has both a close and a result, so it cannot be held against the close."
    }
    let verdict =
      switch score.beatsClose {
      case true?: "It beat the close"
      case false?: "It did not beat the close"
      case nil: "It cannot yet be told from the close"
      }
    return "\(verdict): over \(score.lead.count.counting("result")), its log loss is \(loss.fixed(4)) and the close's "
      + "\(closeLoss.fixed(4)), a lead of \(text(score.lead, decimals: 4))."
  }

  private var move: String? {
    guard score.move.count > 0 else { return nil }
    return "From their first prices to the close, \(score.move.count.counting("game")) moved its way by "
      + "\(text(score.move, times: 100, decimals: 2)) points of chance."
  }

  private var weight: [String] {
    guard let found = score.weighing else {
      return ["Choosing a weight takes \(ModelScore.fewestGames) games with a result or a close."]
    }
    let verdict =
      switch found.gain.isAboveNothing {
      case true?: "did better than"
      case false?: "did worse than"
      case nil: "cannot be told from"
      }
    let tried =
      "On the later \(found.later) it \(verdict) the market alone: it \(saving(found.gain))."
    return [
      "A weight of \(found.weight.trimmed(2)) did best on the earlier \(found.earlier) games, by their \(found.isByCloses ? "closes" : "results").",
      found.weight == 0 ? "That is the market alone." : tried,
      "Your weight of \(score.weightInUse.trimmed(2)) \(saving(found.gainInUse)) on the later \(found.later).",
    ]
  }

  private func saving(_ gain: Estimate) -> String {
    "\(gain.mean ?? 0 < 0 ? "cost" : "saved") \(text(gain, decimals: 4).drop { "+-".contains($0) }) of log loss"
  }

  private func text(_ estimate: Estimate, times scale: Double = 1, decimals: Int) -> String {
    ((estimate.mean ?? 0) * scale).fixed(decimals, signed: true) + " +-"
      + (estimate.giveOrTake.map { ($0 * scale).fixed(decimals) } ?? "?")
  }
}
