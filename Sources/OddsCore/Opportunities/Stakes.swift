/// How much the user bets.
package struct Staking: Equatable, Sendable {
  /// The total of an arbitrage, a middle or a hold, and the back stake of a lay.
  package var stake = 100
  package var bankroll = 1000.0
  /// The share of the full Kelly stake to suggest.
  package var kelly = 0.25

  package init() {}

  /// Whole units, and no more than is on offer.
  package func kellyStake(edge: Double, net: Double, available: Money?) -> Double {
    min(kellyShare(edge: edge, netOdds: net) * kelly * bankroll, available?.amount ?? .infinity).rounded(.down)
  }
}

/// What goes on each leg of an opportunity, and the least and most that it makes over every result.
package struct Stakes: Equatable, Sendable {
  package let amounts: [Double]
  package let worstProfit, bestProfit: Double

  package var total: Double { amounts.reduce(0, +) }
}

extension Opportunity {
  package func stakes(_ staking: Staking) -> Stakes {
    switch kind {
    case .value:
      let stake = staking.kellyStake(edge: figure, net: legs[0].net, available: legs[0].available)
      return settle([legs[0].price.ticket(for: stake, fee: legs[0].fee)])
    case .lay:
      let limit = min(legs[0].available?.amount ?? .infinity, (legs[1].available?.amount ?? .infinity) / layShare)
      let stake = min(Double(staking.stake), limit).rounded(.down)
      let back =
        isFreeBet ? Ticket(cost: stake, prize: stake * legs[0].net) : legs[0].price.ticket(for: stake, fee: legs[0].fee)
      return settle([back, layTicket(of: (back.cost * layShare * 100 + 1e-6).rounded(.down) / 100)])
    case .arbitrage, .middle, .hold:
      let canEndLevel = fixture.canEndLevel(in: bet)
      let plan =
        kind == .arbitrage
        ? StakePlan.profitable(cover, from: staking.stake, canEndLevel: canEndLevel)
        : StakePlan(cover, budget: staking.stake, canEndLevel: canEndLevel)
      return settle(legs.compactMap { plan.tickets[$0.outcome] })
    }
  }

  /// Shares of the total stake. Where too little is on offer for whole stakes, they are those of exact ones.
  package func returns(on stakes: Stakes) -> (worst: Double, best: Double) {
    let stakes = stakes.total > 0 ? stakes : exactStakes
    return (stakes.worstProfit / stakes.total, stakes.bestProfit / stakes.total)
  }

  /// The largest total of an arbitrage that its legs' sizes allow.
  package var goodFor: Money? { cover.goodFor }

  /// An arbitrage with a contract among its legs may not be refunded in full.
  package var losesOnTie: Bool {
    kind == .arbitrage && legs.contains(where: \.isContract) && exactStakes.worstProfit < -1e-9
  }

  /// What the layer pays if the bet wins.
  package func liability(on stakes: Stakes) -> Double? {
    kind == .lay ? stakes.amounts[1] * (legs[1].price.decimal - 1) : nil
  }

  /// Stakes of any fraction: one unit on a lay's back, or what pays one unit on each leg of any other kind.
  var exactStakes: Stakes {
    settle(
      kind == .lay
        ? [Ticket(cost: 1, prize: legs[0].net), layTicket(of: layShare)]
        : legs.map { Ticket(cost: 1 / $0.net, prize: 1) })
  }

  /// With exact stakes. A tie counts where it is common, or is all that the window holds and can happen.
  var returnsInWindow: [Double] {
    guard let window else { return [] }
    let countsTie =
      bet.market == .total || bet.isSideBet || fixture.hasDraw || window.count == 1 && fixture.canEndLevel(in: bet)
    let cost = legs.reduce(0) { $0 + 1 / $1.net }
    return window.prefix(1000).filter { $0 != 0 || countsTie }.map { count in
      let score = bet.market == .total ? Score(count, 0) : Score(max(count, 0), max(-count, 0))
      let paid = legs.reduce(0) {
        $0 + Wager($1.outcome, in: bet.market, at: $1.line).payout(of: Ticket(cost: 1 / $1.net, prize: 1), for: score)
      }
      return paid / cost - 1
    }
  }

  /// The lay stake, for each unit backed, that makes the result the same either way.
  var layShare: Double { (legs[0].net - (isFreeBet ? 1 : 0)) / (legs[1].price.decimal - legs[1].fee.rate) }

  /// As the backer on the other side holds it.
  private func layTicket(of stake: Double) -> Ticket { Ticket(cost: stake, prize: stake * legs[1].price.decimal) }

  /// Stakes are shared out among any legs that cover every result as they are in an arbitrage.
  private var cover: Arbitrage {
    var all = PerOutcome<Arbitrage.Leg?>(all: nil)
    for leg in legs {
      all[leg.outcome] = Arbitrage.Leg(
        book: .unnamed, price: leg.price, fee: leg.fee, isContract: leg.isContract, available: leg.available)
    }
    return Arbitrage(market: bet.market, line: legs[0].line, legs: all)
  }

  private func settle(_ tickets: [Ticket]) -> Stakes {
    let canEndLevel = fixture.canEndLevel(in: bet)
    let wagers = legs.map {
      Wager($0.outcome, in: bet.market, at: $0.line, isThreeWay: isThreeWay, isContract: $0.isContract)
    }
    var worst = Double.infinity
    var best = -Double.infinity
    for score in wagers.flatMap({ $0.decisiveScores(canEndLevel: canEndLevel) }) {
      let profit = legs.indices.reduce(0) { $0 + self.profit(of: legs[$1], wagers[$1], tickets[$1], for: score) }
      worst = min(worst, profit)
      // A tie is feared where it may be possible, and hoped for only where it is.
      if bet.market != .spread || canEndLevel || score.teamA != score.teamB { best = max(best, profit) }
    }
    return Stakes(amounts: tickets.map(\.cost), worstProfit: worst, bestProfit: best)
  }

  private func profit(of leg: Leg, _ wager: Wager, _ ticket: Ticket, for score: Score) -> Double {
    ticket.profit(paying: wager.payout(of: ticket, for: score), isLay: leg.isLay, isFreeBet: isFreeBet, fee: leg.fee)
  }
}
