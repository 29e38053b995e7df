/// A bet on every outcome, at two books or more, that profits whichever wins.
package struct Arbitrage: Equatable, Sendable {
  package struct Leg: Equatable, Sendable {
    package var book: BookID
    package var price: Price
    package var commission: Double

    package var net: Double { price.net(ofCommission: commission) }
  }

  /// Whole stakes, and what they make.
  package struct Plan: Equatable, Sendable {
    package var stakes: PerOutcome<Int>
    package var total: Int
    package var worstProfit: Double
  }

  package var market: Market
  package var line: Line
  package var legs: PerOutcome<Leg?>

  /// Anything less could come from rounding a price such as -110 to five decimals.
  private static let smallestReturn = 1e-5

  /// What it costs to be paid one unit whatever happens.
  package var cost: Double { legs.map { $0.map { 1 / $0.net } ?? 0 }.sum }
  package var profit: Double { 1 / cost - 1 }
  package var outcomes: [Outcome] { Outcome.allCases.filter { legs[$0] != nil } }

  /// The best arbitrage among the quotes at `line`, which must all be two-way or all three-way.
  init?(among appraisals: [Appraisal], market: Market, line: Line) {
    func bestLegs(without book: BookID?) -> PerOutcome<Leg?> {
      var legs = PerOutcome<Leg?>(all: nil)
      for appraisal in appraisals where appraisal.offer.line == line && appraisal.isFirm && appraisal.book != book {
        legs = PerOutcome { outcome in
          guard let price = appraisal.offer.prices[outcome] else { return legs[outcome] }
          let leg = Leg(book: appraisal.book, price: price, commission: appraisal.commission)
          return leg.net > legs[outcome]?.net ?? 0 ? leg : legs[outcome]
        }
      }
      return legs
    }
    self.market = market
    self.line = line
    legs = bestLegs(without: nil)
    guard let book = legs.teamA?.book, profit > Self.smallestReturn else { return nil }
    guard outcomes.allSatisfy({ legs[$0]?.book == book }) else { return }

    // One book has every best price. It is an arbitrage only if it survives moving a leg elsewhere.
    let elsewhere = bestLegs(without: book)
    let mixtures = outcomes.filter { elsewhere[$0] != nil }.map { [self] outcome in
      var mixture = self
      mixture.legs[outcome] = elsewhere[outcome]
      return mixture
    }
    guard let best = mixtures.min(by: { $0.cost < $1.cost }), best.profit > Self.smallestReturn else { return nil }
    self = best
  }

  /// The whole stakes adding up to `total` that do best in the worst case. Rounding can make that a loss.
  package func plan(total: Int) -> Plan {
    var stakes = legs.map { $0.map { Int(Double(total) / $0.net / cost) } ?? 0 }
    func payout(_ outcome: Outcome) -> Double { Double(stakes[outcome]) * (legs[outcome]?.net ?? 0) }
    func weakest() -> Outcome { outcomes.min { payout($0) < payout($1) } ?? .teamA }
    while stakes.teamA + stakes.draw + stakes.teamB < total { stakes[weakest()] += 1 }
    return Plan(stakes: stakes, total: total, worstProfit: payout(weakest()) - Double(total))
  }

  /// The plan for `total`, doubled as often as it takes for whole stakes to profit in every outcome.
  package func profitablePlan(from total: Int) -> Plan {
    var plan = plan(total: max(total, 1))
    while plan.worstProfit < 0.005, plan.total < 1 << 45 { plan = self.plan(total: plan.total * 2) }
    return plan
  }
}

/// The share of a bankroll that full Kelly stakes on a bet with this edge and these odds after commission.
package func kellyShare(edge: Double, netOdds: Double) -> Double { edge > 0 && netOdds > 1 ? edge / (netOdds - 1) : 0 }
