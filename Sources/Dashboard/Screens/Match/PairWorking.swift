import Pricing
import TerminalKit

/// The stakes and results of a middle, a bet that is hedged or laid, or a low hold.
struct PairWorking {
  private let row: Opportunity
  private let odds: OddsFormat

  /// Nil for value and arbitrage, which have working of their own.
  init?(_ row: Opportunity, options: ViewOptions) {
    guard !row.kind.isSingle, row.kind != .arbitrage else { return nil }
    self.row = row
    odds = options.odds
  }

  var title: Text {
    let words =
      switch row.kind {
      case .middle: "Middle on \(row.windowName ?? "")"
      case .lay where row.reward == .freeBet, .hedge where row.reward == .freeBet: "Free bet, stake not returned"
      case .lay, .hedge:
        (row.kind == .lay ? "Back and lay" : "Hedge") + (row.reward.map { ", with the \($0.title)" } ?? "")
      default: "Low hold of \(row.hold.percent(2))"
      }
    return Text(" \(words) ", .signal)
  }

  func lines(width: Int) -> [Text] {
    row.legsWithTickets.enumerated().map { place, entry in
      let (leg, ticket) = entry
      var line = Text(" " + (row.kind.isHedged ? row.verb(ofLeg: place) : ""))
      line.add(row.name(of: leg), width: max(8, min(30, width - 62)))
      line += Text(" ") + Text(leg.book, within: 13, link: leg.link).fitted(to: 13)
      line.add(odds.text(leg.price), .bold, width: 7, .right)
      guard let ticket else { return line }
      line.add("  stake \(ticket.cost.trimmed(2))", .bold, width: 17)
      return line + Text(remark(on: leg, ticket: ticket, reward: place == 0 ? row.reward : nil))
    } + verdict.map { Text(" " + $0) } + row.caveatLines(width: width)
  }

  private func remark(on leg: Leg, ticket: Ticket, reward: Reward?) -> String {
    if leg.isLay { return "liability \(row.liability?.fixed(2) ?? "")" }
    let paid = ticket.profit(paying: ticket.prize, reward: reward) + (reward == .freeBet ? 0 : ticket.cost)
    return "pays \(paid.fixed(2))" + (leg.fee.rate > 0 ? " net" : "")
  }

  private var verdict: [String] {
    guard let stakes = row.stakes else { return [] }
    let worst = stakes.worstProfit.fixed(2, signed: true)
    let best = stakes.bestProfit.fixed(2, signed: true)
    switch row.kind {
    case .middle:
      let chance =
        row.chance.map { "\(row.isModelled ? "The model gives" : "The ladders give") it \($0.percent())." }
        ?? "No model or ladder gives its chance."
      return [
        "On \(stakes.total.trimmed(2)), a miss makes \(worst) and the best hit \(best).",
        "It must hit \(row.breakEven?.percent() ?? "") of the time. \(chance)",
      ]
    case .lay:
      let fee = "after \((row.legs[1].fee.rate * 100).trimmed(1))% commission"
      return [
        stakes.bestProfit - stakes.worstProfit < 0.1
          ? "Either way it makes \(worst), \(fee)." : "It makes \(worst) at worst and \(best) at best, \(fee)."
      ]
    case .hedge:
      let sure = stakes.profit.fixed(2, signed: true)
      return [
        "Whichever wins, it makes at least \(sure), for \(stakes.amounts.dropFirst().reduce(0, +).fixed(2)) on the hedge."
      ]
    default: return ["On \(stakes.total.trimmed(2)), it makes \(worst) at worst and \(best) at best."]
    }
  }
}
