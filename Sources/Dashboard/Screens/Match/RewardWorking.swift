import Pricing
import TerminalKit

/// The expected profit of one bet with an offer.
struct RewardWorking {
  private let row: Opportunity
  private let reward: Reward
  private let chance: Double
  private let odds: OddsFormat

  init?(_ row: Opportunity, odds: OddsFormat) {
    guard row.kind.isSingle, let reward = row.reward, let chance = row.chance else { return nil }
    (self.row, self.reward, self.chance, self.odds) = (row, reward, chance, odds)
  }

  var title: Text {
    Text(" The \(reward.title) on \(row.name(of: row.legs[0])) ", row.kind == .value ? .signal : .heading)
  }

  func lines(width: Int) -> [Text] {
    let leg = row.legs[0]
    let payoff = Payoff(net: leg.net, reward: reward)
    let boosted = leg.price.boosted(by: reward).map { ", boosted to \(odds.text($0))" } ?? ""
    let judges = row.books.counting("other book")
    let loss = payoff.loss > 0 ? " − \((1 - chance).percent(2)) × \(payoff.loss.trimmed(3))" : ""
    let stake = row.stakes.map {
      " A stake of \($0.total.stakeText) is expected to make \((row.expectedProfit ?? 0).fixed(2, signed: true))."
    }
    return [
      Text(" \(odds.text(leg.price))\(leg.book.atTitle)\(boosted). By \(judges), its chance is \(chance.percent(2))."),
      Text(
        (" For each 1: \(chance.percent(2)) × \(payoff.win.trimmed(3))\(loss) = ", .plain),
        (row.figure.percent(signed: true), .bold)),
      row.shortfall.map { Text(" No signal: \($0.reason).", Style(.amber)) }
        ?? Text(row.kind == .value ? stake ?? "" : ""),
    ] + row.caveatLines(width: width)
  }
}
