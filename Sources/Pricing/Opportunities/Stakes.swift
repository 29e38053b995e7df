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
  /// That of the first leg.
  let promotion: Promotion

  /// How many of the legs of an arbitrage are sure to win.
  var sureWins = 1

  /// Legs on several runners are on their field as a whole.
  var bet: Bet {
    let first = legs[0].pick.bet
    return first.market == .outright && legs.last?.pick.bet != first ? Bet(.outright) : first
  }

  /// Whole stakes on legs that cover every result. Nil where too little is on offer.
  func cover(budget: Int, aim: StakePlan.Aim) -> Stakes? {
    StakePlan(legs, budget: Double(budget), aim: aim).map { stakes($0.tickets, profit: $0.profit) }
  }

  func single(_ stake: Double) -> Stakes {
    let ticket = legs[0].ticket(for: stake)
    return stakes([ticket], profit: profit(of: [ticket]) { $1.prize })
  }

  /// A whole stake on the first leg, and on the others, to the cent, what makes every result the same. Nil where too
  /// little is on offer.
  func evenedOut(budget: Int) -> Stakes? {
    let (back, others) = (legs[0], legs.dropFirst())
    let payoff = Payoff(net: back.net, reward: promotion.reward)
    let shares = others.map { (payoff.win + payoff.loss) / ($0.isLay ? $0.price.decimal - $0.fee.rate : $0.net) }
    let limit = zip(others, shares).reduce(back.limit) { min($0, $1.0.limit / $1.1) }
    let backed = back.ticket(for: min(Double(budget), limit).rounded(.down))
    let hedges = zip(others, shares).map { leg, share in
      let amount = (backed.cost * share * 100 + 1e-6).rounded(.down) / 100
      return leg.isLay ? Ticket(cost: amount, prize: amount * leg.price.decimal) : leg.ticket(for: amount)
    }
    guard hedges.allSatisfy({ $0.cost > 0 }) else { return nil }
    let tickets = [backed] + hedges
    let outright = bet.selections.map { winner in profit(of: tickets) { $0.selection == winner ? $1.prize : 0 } }
    return stakes(tickets, profit: outright.min() ?? 0)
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
    legs.indices.reduce(0) { sum, place in
      let (leg, ticket, reward) = (legs[place], tickets[place], place == 0 ? promotion.reward : nil)
      return sum + ticket.profit(paying: payout(leg, ticket), reward: reward, isLay: leg.isLay, fee: leg.fee)
    }
  }
}

extension Opportunity {
  /// The worst and the best profit, as shares of the total stake.
  package var returns: (worst: Double, best: Double) {
    // Kelly may stake nothing on a slight edge.
    guard plan.total > 0 else {
      let payoff = Payoff(net: legs[0].net, reward: reward)
      return (0 - payoff.loss, payoff.win)
    }
    return (plan.worstProfit / plan.total, plan.bestProfit / plan.total)
  }

  /// What exact stakes would return on legs that cover every result.
  package var exactReturn: Double { Double(position.sureWins) / legs.cost - 1 }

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
