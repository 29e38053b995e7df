/// Whole stakes for an arbitrage, none of them more than is on offer, and what they make.
package struct StakePlan: Equatable, Sendable {
  package let tickets: PerOutcome<Ticket?>
  /// The least that it makes when one leg wins outright. Rounding can make that a loss.
  package let profit: Double
  /// The least that it makes over every result, pushes and ties included.
  package let worstProfit: Double

  package var total: Double { tickets.map { $0?.cost ?? 0 }.sum }

  /// The stakes up to `budget` that do best when the weakest leg wins.
  package init(_ arbitrage: Arbitrage, budget: Int, canEndLevel: Bool) {
    let legs = arbitrage.legs
    let budget = min(Double(budget), arbitrage.goodFor?.amount ?? .infinity).rounded(.down)
    var stakes = legs.map { leg in leg.map { (budget / $0.net / arbitrage.cost).rounded(.down) } ?? 0 }
    func prize(_ outcome: Outcome) -> Double { stakes[outcome] * (legs[outcome]?.net ?? 0) }
    while stakes.sum < budget, let weakest = arbitrage.outcomes.min(by: { prize($0) < prize($1) }),
      stakes[weakest] + 1 <= legs[weakest]?.available?.amount ?? .infinity
    {
      stakes[weakest] += 1
    }
    let tickets = PerOutcome<Ticket?> { (outcome: Outcome) in
      legs[outcome].map { $0.price.ticket(for: stakes[outcome], fee: $0.fee) }
    }
    self.tickets = tickets
    profit = (arbitrage.outcomes.compactMap { tickets[$0]?.prize }.min() ?? 0) - tickets.map { $0?.cost ?? 0 }.sum
    worstProfit = arbitrage.worstProfit(of: tickets, canEndLevel: canEndLevel)
  }

  /// The budget is doubled as often as it takes for whole stakes to profit, as far as the sizes allow.
  package static func profitable(_ arbitrage: Arbitrage, from budget: Int, canEndLevel: Bool) -> StakePlan {
    var budget = max(budget, 1)
    var plan = StakePlan(arbitrage, budget: budget, canEndLevel: canEndLevel)
    while plan.profit < 0.005, Double(budget) < min(arbitrage.goodFor?.amount ?? .infinity, 3e13) {
      budget *= 2
      plan = StakePlan(arbitrage, budget: budget, canEndLevel: canEndLevel)
    }
    return plan
  }
}
