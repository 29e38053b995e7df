import OddsModel

/// A bet at one book, evened out elsewhere: by a lay at an exchange, or by bets on its other sides.
extension Finder {
  func hedges(_ kind: Opportunity.Kind, at pricing: LinePricing, with promotion: Promotion) -> [Opportunity] {
    let quotes = pricing.quotes
    guard kind == .hedge || quotes.contains(where: \.quote.hasLay) else { return [] }
    let offers = offers(at: pricing, among: quotes)
    return pricing.selections.flatMap { selection in
      // Any other is no better than one of the two, and at most one of those is at the best hedge's own book.
      let backs = (offers[selection] ?? []).lazy.filter { promotion.admits($0.price, at: $0.book) }.prefix(2)
      return backs.flatMap { back in
        kind == .lay
          ? lays(of: back, among: quotes, at: pricing, with: promotion)
          : covers(of: back, among: offers, at: pricing, with: promotion)
      }
    }
  }

  /// The best of either kind.
  func hedge(of back: Leg, at pricing: LinePricing, with promotion: Promotion) -> Opportunity? {
    let quotes = pricing.quotes
    let all =
      lays(of: back, among: quotes, at: pricing, with: promotion)
      + covers(of: back, among: offers(at: pricing, among: quotes), at: pricing, with: promotion)
    return all.min { $0.isBetter(than: $1) }
  }

  /// The best first, whichever book quoted first.
  private func offers(at pricing: LinePricing, among quotes: [Appraisal]) -> BySelection<[Leg]> {
    BySelection(pricing.selections) { selection in
      quotes.compactMap { Leg(selection, of: $0, on: pricing.market.bet) }.sorted {
        $0.isBetter(than: $1) || !$1.isBetter(than: $0) && $0.book.key < $1.book.key
      }
    }
  }

  private func lays(of back: Leg, among quotes: [Appraisal], at pricing: LinePricing, with promotion: Promotion)
    -> [Opportunity]
  {
    quotes.filter { $0.quote.hasLay && $0.book != back.book }.compactMap { exchange in
      guard let lay = Leg(laying: back.selection, of: exchange, on: back.pick.bet),
        back.price.impliedProbability - lay.price.impliedProbability > -QuotedLine.plausibleDistance
      else { return nil }
      return hedged(.lay, [back, lay], at: pricing, with: promotion)
    }
  }

  /// At the best prices, and at the best that have room for all of it.
  private func covers(
    of back: Leg, among offers: BySelection<[Leg]>, at pricing: LinePricing, with promotion: Promotion
  )
    -> [Opportunity]
  {
    let payoff = Payoff(net: back.net, reward: promotion.reward)
    let prize = Double(promotion.stake ?? staking.stake) * (payoff.win + payoff.loss)
    func hasRoom(_ leg: Leg) -> Bool {
      let legs = [back, leg].converted(by: rules.rates)
      return legs.hasRates && legs[1].limit * leg.net >= prize
    }
    let sides = pricing.selections.filter { $0 != back.selection }.map { selection in
      (offers[selection] ?? []).lazy.filter { $0.book != back.book }
    }
    let (best, roomy) = (sides.compactMap(\.first), sides.compactMap { $0.first(where: hasRoom) })
    return (roomy == best ? [best] : [best, roomy]).filter { $0.count == sides.count }.compactMap {
      hedged(.hedge, [back] + $0, at: pricing, with: promotion)
    }
  }

  private func hedged(_ kind: Opportunity.Kind, _ legs: [Leg], at pricing: LinePricing, with promotion: Promotion)
    -> Opportunity?
  {
    let position = position(legs, with: promotion)
    let budget = budget(for: position)
    guard let stakes = position.evenedOut(budget: budget) else { return nil }
    var row = opportunity(kind, position, stakes: stakes, books: pricing.usableBooks)
    guard kind == .hedge || promotion.reward != nil, position.legs.hasRates else { return row }
    row.shareOfStake = stakes.amounts[0] / Double(budget)
    if stakes.amounts[0] <= Double(budget - 1) {
      let sentence = "There is room to hedge only \(stakes.amounts[0].trimmed(2)) of the \(budget)."
      row.standingCaveats.append(Caveat(tag: "in part", sentence: sentence))
    }
    return row
  }
}
