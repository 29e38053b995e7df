import OddsModel

/// What goes on each leg of an opportunity, and what those very stakes make.
package struct Stakes: Equatable, Sendable {
  /// A lay's is the backer's.
  package let tickets: [Ticket]
  /// The least that they make when a leg wins outright.
  package let profit: Double
  /// The least and the most that they make over every result, pushes and ties included.
  package let worstProfit, bestProfit: Double

  package var amounts: [Double] { tickets.map(\.cost) }
  package var total: Double { amounts.reduce(0, +) }
  /// Whether some result makes less than a leg that wins outright.
  package var makesLessOnTie: Bool { worstProfit < profit - Money.halfCent }
}

/// The legs of one bet, which pay any stakes on any result.
struct Position: Equatable, Sendable {
  let legs: [Leg]
  let canEndLevel: Bool
  var isFreeBet = false

  var bet: Bet { legs[0].pick.bet }

  /// Whole stakes on legs that cover every result. Nil where too little is on offer.
  func cover(budget: Int, aim: StakePlan.Aim) -> Stakes? {
    StakePlan(legs, budget: Double(budget), aim: aim).map { stakes($0.tickets, profit: $0.profit) }
  }

  func single(_ stake: Double) -> Stakes {
    let ticket = legs[0].ticket(for: stake)
    return stakes([ticket], profit: ticket.prize - ticket.cost)
  }

  /// A whole stake on the back, and the lay, to the cent, that evens it out. Nil where too little is on offer.
  func backAndLay(budget: Int) -> Stakes? {
    let (back, lay) = (legs[0], legs[1])
    let share = (back.net - (isFreeBet ? 1 : 0)) / (lay.price.decimal - lay.fee.rate)
    let limit = min(back.limit, lay.limit / share)
    let stake = min(Double(budget), limit).rounded(.down)
    let backed = back.ticket(for: stake)
    let amount = (backed.cost * share * 100 + 1e-6).rounded(.down) / 100
    guard amount > 0 else { return nil }
    let tickets = [backed, Ticket(cost: amount, prize: amount * lay.price.decimal)]
    let outright = [profit(of: tickets) { $1.prize }, profit(of: tickets) { _, _ in 0 }]
    return stakes(tickets, profit: min(outright[0], outright[1]))
  }

  func profit(of tickets: [Ticket], for score: Score) -> Double {
    profit(of: tickets) { $0.wager.payout(of: $1, for: score) }
  }

  private func stakes(_ tickets: [Ticket], profit outright: Double) -> Stakes {
    var worst = Double.infinity
    var best = -Double.infinity
    for score in legs.flatMap({ $0.wager.decisiveScores(canEndLevel: canEndLevel) }) {
      let profit = profit(of: tickets, for: score)
      worst = min(worst, profit)
      // A tie is feared where it may be possible, and hoped for only where it is.
      if bet.market != .spread || canEndLevel || score.teamA != score.teamB { best = max(best, profit) }
    }
    return Stakes(tickets: tickets, profit: outright, worstProfit: worst, bestProfit: best)
  }

  private func profit(of tickets: [Ticket], paying payout: (Leg, Ticket) -> Double) -> Double {
    zip(legs, tickets).reduce(0) { sum, entry in
      let (leg, ticket) = entry
      return sum + ticket.profit(paying: payout(leg, ticket), isLay: leg.isLay, isFreeBet: isFreeBet, fee: leg.fee)
    }
  }
}

extension Opportunity {
  /// The worst and the best profit, as shares of the total stake.
  package var returns: (worst: Double, best: Double) {
    // Kelly may stake nothing on a slight edge.
    guard plan.total > 0 else { return (-1, legs[0].net - 1) }
    return (plan.worstProfit / plan.total, plan.bestProfit / plan.total)
  }

  /// What exact stakes would return on legs that cover every result.
  package var exactReturn: Double { legs.exactReturn }

  /// The share of what it pays back that a hold's stakes leave with the books.
  package var hold: Double { 1 / (1 + figure) - 1 }

  /// The largest total of an arbitrage that its legs' sizes allow.
  package var goodFor: Money? { position.legs.goodFor(in: currency) }

  /// What that total returns, where it goes down an order book and so returns less than a smaller one.
  package var returnAtMost: Double? {
    guard position.legs.contains(where: \.ladder.isDeep) else { return nil }
    return position.legs.largestTotal.map { position.legs.filled(withTotal: $0).exactReturn }
  }

  /// What the layer pays if the bet wins.
  package var liability: Double? { kind == .lay ? stakes.map { $0.tickets[1].prize - $0.tickets[1].cost } : nil }
}
