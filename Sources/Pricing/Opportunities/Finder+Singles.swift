import OddsModel

/// Bets by themselves: those that are worth making, and how far the others are from it.
extension Finder {
  func values(at pricing: LinePricing, for search: Search) -> [Opportunity] {
    let least = search.takesSmallest ? .leastNonzeroMagnitude : rules.valueEdge
    guard
      search.promotion.reward != nil || pricing.hasUnconfirmedValue
        || pricing.edge.map({ $0.size >= least && $0.reference.shortfall == nil }) == true
    else { return [] }
    let quotes = pricing.quotes
    return pricing.selections.compactMap { selection in
      let edge = edges(on: selection, of: quotes, at: pricing, with: search.promotion)
        .filter { $0.size >= least && $0.reference.shortfall ?? .unconfirmed == .unconfirmed }
        .min { $0.isBetter(than: $1) }
      var value = edge.flatMap { single(.value, on: $0, at: pricing, with: search.promotion) }
      value?.isUnconfirmed = edge?.reference.shortfall == .unconfirmed
      return value
    }
  }

  /// The best offer of each side that has no value.
  func nearest(in valuation: Valuation, for search: Search) -> [Opportunity] {
    let lines = valuation.lines.map { (pricing: $0, quotes: $0.quotes) }
    return valuation.bet.selections.compactMap { selection in
      let offers = lines.flatMap { pricing, quotes in
        edges(on: selection, of: quotes, at: pricing, with: search.promotion).map { (edge: $0, pricing: pricing) }
      }
      guard !offers.contains(where: { isListedAsValue($0.edge, for: search) }),
        let best = offers.min(by: { $0.edge.isBetter(than: $1.edge) }),
        var row = single(.near, on: best.edge, at: best.pricing, with: search.promotion)
      else { return nil }
      // One that is large enough already waits for evidence, and not for a price.
      let moved = best.edge.size < rules.valueEdge ? best.pricing.referenceOnceMoved(of: best.edge) : nil
      let (reference, leg) = (moved ?? best.edge.reference, row.legs[0])
      row.shortfall = reference.shortfall
      if row.shortfall == nil {
        let needed = Payoff.net(forEdge: rules.valueEdge, at: reference.chance, reward: row.reward)
        row.valueAt = Price(netting: max(needed, leg.net + 0.001), after: leg.fee)
      }
      return row
    }
  }

  /// Only value is given a stake.
  func single(
    _ kind: Opportunity.Kind, on leg: Leg, against reference: Reference, at pricing: LinePricing,
    with promotion: Promotion
  ) -> Opportunity {
    let position = position([leg], with: promotion)
    let edge = Payoff(net: leg.net, reward: promotion.reward).edge(at: reference.chance)
    let stake = kind == .value ? staking.stake(edge: edge, net: leg.net, with: promotion) : 0
    let stakes = position.single(min(stake, position.legs[0].limit.rounded(.down)))
    var row = opportunity(kind, position, stakes: stakes, books: reference.books)
    row.figure = edge
    row.chance = reference.chance
    row.opinion = reference.opinion
    row.isModelled = reference.isModelled
    row.pushChance = pricing.pushChance
    if kind == .value { row.standingCaveats += reference.opinion.map(Caveat.all(on:)) ?? [] }
    return row
  }

  private func single(_ kind: Opportunity.Kind, on edge: Edge, at pricing: LinePricing, with promotion: Promotion)
    -> Opportunity?
  {
    guard let leg = Leg(edge.selection, of: pricing.quote(with: edge), on: pricing.market.bet) else { return nil }
    return single(kind, on: leg, against: edge.reference, at: pricing, with: promotion)
  }

  /// Those of the prices that the promotion admits, with its reward.
  private func edges(
    on selection: Selection, of quotes: [Appraisal], at pricing: LinePricing, with promotion: Promotion
  )
    -> [Edge]
  {
    quotes.compactMap { quote in
      guard let price = quote.quote.price(of: selection), promotion.admits(price, at: quote.book) else { return nil }
      return pricing.edge(of: quote, on: selection)?.rewarded(with: promotion.reward)
    }
  }

  private func isListedAsValue(_ edge: Edge, for search: Search) -> Bool {
    edge.isValue(by: rules)
      || search.takesUnconfirmed && edge.size >= rules.valueEdge && edge.reference.shortfall == .unconfirmed
  }
}
