import OddsModel

/// Which opportunities are wanted.
package struct Search: Equatable, Sendable {
  package var kinds: Set<Opportunity.Kind>
  /// A single bet, or one that is hedged, must meet it and gets its reward. Any other needs a leg at its book.
  package var promotion: Promotion
  /// Any edge or arbitrage above nothing, for an alert whose filter has a threshold of its own.
  package var takesSmallest = false
  /// An arbitrage goes down an order book, for more profit at a lower return.
  package var goesDeep = true
  /// Also those that wait for a source to be heard, which a screen shows dimmed.
  package var takesUnconfirmed = false

  package init(
    _ kinds: Set<Opportunity.Kind> = [.value, .arbitrage], with promotion: Promotion = Promotion(),
    takesSmallest: Bool = false
  ) {
    self.kinds = kinds
    self.promotion = promotion
    self.takesSmallest = takesSmallest
  }
}

/// Finds the opportunities in the bets of one match. Only firm prices at the user's books make any.
package struct Finder {
  /// A total so large that rounding costs nothing, for the figures of a bet that can be given no stakes.
  private static let exactBudget = 100_000_000
  /// How much dearer, in chance, a pair of bets may have been when one's source was last heard.
  private static let pairSlack = 0.02

  let match: MatchKey
  let fixture: Fixture
  let rules: PricingRules
  let staking: Staking

  package init(match: MatchKey, fixture: Fixture, rules: PricingRules, staking: Staking) {
    self.match = match
    self.fixture = fixture
    self.rules = rules
    self.staking = staking
  }

  /// All the single bets, each with the stake that it would have alone, and the best of each other kind.
  package func find(_ search: Search, in valuation: Valuation) -> [Opportunity] {
    Opportunity.Kind.allCases.filter(search.kinds.contains).flatMap { kind in
      let lines = valuation.lines
      let found =
        switch kind {
        case .value: lines.flatMap { values(at: $0, for: search) }
        case .arbitrage: lines.compactMap { arbitrage(at: $0, for: search) }
        case .middle: confirming(middles(in: valuation), in: valuation)
        case .lay, .hedge: confirming(lines.flatMap { hedges(kind, at: $0, with: search.promotion) }, in: valuation)
        case .hold: confirming(lines.compactMap(hold), in: valuation)
        case .near: nearest(in: valuation, for: search)
        }
      let all = found.filter { row in
        (!row.isUnconfirmed || search.takesUnconfirmed) && search.promotion.admits(oneOf: row.position.legs)
      }
      return kind.isSingle ? all : all.min { $0.isBetter(than: $1) }.map { [$0] } ?? []
    }
  }

  func position(_ legs: [Leg], with promotion: Promotion = Promotion()) -> Position {
    Position(
      legs: legs.converted(by: rules.rates), canEndLevel: fixture.canEndLevel(in: legs[0].pick.bet),
      promotion: promotion)
  }

  func budget(for position: Position) -> Int {
    position.legs.hasRates ? position.promotion.stake ?? staking.stake : Self.exactBudget
  }

  func opportunity(_ kind: Opportunity.Kind, _ position: Position, stakes: Stakes, books: Int) -> Opportunity {
    let staked = kind.isHedged ? stakes.amounts[0] : stakes.total
    let tieCosts = !kind.isSingle && stakes.makesLessOnTie
    let tieLoses = tieCosts && stakes.worstProfit <= -Money.halfCent
    var caveats = Caveat.all(on: position.legs, in: fixture, tieReturn: tieLoses ? stakes.worstProfit / staked : nil)
    if tieCosts, !tieLoses, kind.isHedged, position.legs.hasRates {
      caveats.append(
        Caveat(
          tag: position.bet.market.hasLine ? "push" : "tie",
          sentence: "A push or a tie makes only \(stakes.worstProfit.fixed(2))."))
    }
    if case .refund(let worth) = position.promotion.reward { caveats.append(.refund(worth: worth)) }
    return Opportunity(
      match: match, fixture: fixture, kind: kind, position: position, plan: stakes, currency: rules.rates.own,
      figure: staked > 0 ? stakes.profit / staked : 0, standingCaveats: caveats, books: books)
  }

  func confirming(_ pairs: [Opportunity], in valuation: Valuation) -> [Opportunity] {
    guard let hindsight = valuation.lines.first?.all.hindsight else { return pairs }
    return pairs.map { pair in
      var pair = pair
      pair.isUnconfirmed = !hindsight.unheard(among: pair.position.legs, slack: Self.pairSlack).isEmpty
      return pair
    }
  }

  private func arbitrage(at pricing: LinePricing, for search: Search) -> Opportunity? {
    let confirmed = pricing.announcesArbitrage || search.takesSmallest ? pricing.arbitrage : nil
    guard let legs = (confirmed ?? pricing.unconfirmedArbitrage)?.legs else { return nil }
    var row = cover(.arbitrage, search.goesDeep ? legs.deepened : legs, aim: .profit, at: pricing)
    row?.isUnconfirmed = confirmed == nil
    return row
  }

  /// An arbitrage that is too small to announce is the lowest of holds.
  private func hold(at pricing: LinePricing) -> Opportunity? {
    guard !pricing.announcesArbitrage, pricing.unconfirmedArbitrage == nil,
      pricing.best.margin ?? 1 <= rules.largestHold
    else { return nil }
    let least = 1 / (1 + rules.largestHold) - 1 - 1e-9
    return Cover(
      on: pricing.selections, of: pricing.market.bet, among: pricing.quotes, rates: rules.rates, above: least
    ).flatMap {
      cover(.hold, $0.legs, aim: .cover(least: least), at: pricing)
    }
  }

  private func cover(_ kind: Opportunity.Kind, _ legs: [Leg], aim: StakePlan.Aim, at pricing: LinePricing)
    -> Opportunity?
  {
    let position = position(legs)
    return position.cover(budget: budget(for: position), aim: aim).map {
      opportunity(kind, position, stakes: $0, books: pricing.usableBooks)
    }
  }
}
