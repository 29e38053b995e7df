import OddsModel

/// A leg on every selection of one line, at two books or more. It is an arbitrage where it profits whichever wins; a
/// push may leave less.
package struct Cover: Equatable, Sendable {
  /// Anything less could come from rounding a price such as -110 to five decimals.
  static let smallestReturn = 1e-5

  package let legs: [Leg]
  /// What can really be had: the return of exact stakes, or of whole ones where sizes limit them.
  package let attainableReturn: Double

  /// The best that can be staked. With a `least` below zero it may be a low hold. `unheard` gives the place of any leg
  /// that is not known to stand beside the others.
  init?(
    on selections: [Selection], of bet: Bet, among quotes: [Appraisal], rates: ExchangeRates,
    above least: Double = smallestReturn, unheard: ([Leg]) -> Int? = { _ in nil }
  ) {
    var candidates = selections.map { selection in
      quotes.compactMap { Leg(covering: selection, of: $0, on: bet) }.sorted { $0.isBetter(than: $1) }
    }
    var best: Cover?
    while let legs = Self.cheapest(among: candidates)?.converted(by: rates),
      legs.exactReturn > best?.attainableReturn ?? least
    {
      if let place = unheard(legs) {
        candidates[place].removeAll { $0.book == legs[place].book }
        continue
      }
      guard let scarcest = legs.scarcest else {
        best = Cover(legs: legs, attainableReturn: legs.exactReturn)
        break
      }
      if let plan = Self.largestPlan(for: legs, least: least) {
        let isGood = least <= 0 || plan.keepsMost(of: legs.exactReturn)
        if isGood || plan.return > best?.attainableReturn ?? 0 {
          best = Cover(legs: legs, attainableReturn: plan.return)
        }
        if isGood { break }
      }
      // Rounding spoils it, so the next best book takes the place of the leg that ran out.
      candidates[scarcest].removeAll { $0.book == legs[scarcest].book }
    }
    guard let best else { return nil }
    self = best
  }

  private init(legs: [Leg], attainableReturn: Double) {
    self.legs = legs
    self.attainableReturn = attainableReturn
  }

  /// The least that exact stakes return, over every result.
  package func worstReturn(in fixture: Fixture) -> Double {
    let payouts = legs[0].wager.decisiveScores(canEndLevel: fixture.canEndLevel(in: legs[0].pick.bet)).map { score in
      legs.reduce(0) { $0 + $1.wager.payout(of: Ticket(cost: 1 / $1.net, prize: 1), for: score) }
    }
    return (payouts.min() ?? legs.cost) / legs.cost - 1
  }

  package func caveats(in fixture: Fixture) -> [Caveat] {
    let worst = worstReturn(in: fixture)
    return Caveat.all(on: legs, in: fixture, tieReturn: worst < -1e-9 ? worst : nil)
  }

  private static func largestPlan(for legs: [Leg], least: Double) -> StakePlan? {
    guard least > 0 else { return StakePlan(legs, budget: .infinity, aim: .cover(least: least)) }
    let plans = [legs, legs.deepened].compactMap { StakePlan($0, budget: .infinity, aim: .profit) }
    return plans.max { $0.return < $1.return }
  }

  /// One book alone makes no arbitrage, so where it has every best price, a leg is moved elsewhere.
  private static func cheapest(among candidates: [[Leg]]) -> [Leg]? {
    let best = candidates.compactMap(\.first)
    guard best.count == candidates.count, let book = best.first?.book else { return nil }
    guard best.allSatisfy({ $0.book == book }) else { return best }
    let mixtures = best.indices.compactMap { place in
      candidates[place].first { $0.book != book }.map { Array(best[..<place] + [$0] + best[(place + 1)...]) }
    }
    return mixtures.min { $0.cost < $1.cost }
  }
}

extension Leg {
  /// Of equal prices, the one with more on offer.
  func isBetter(than other: Leg) -> Bool {
    (net, available?.amount ?? .infinity) > (other.net, other.available?.amount ?? .infinity)
  }
}
