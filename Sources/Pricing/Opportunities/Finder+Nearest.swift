import OddsModel

/// The bets that are not worth making, and how far they are from it.
extension Finder {
  /// The best offer of each side that has no value.
  func nearest(in valuation: Valuation, for search: Search) -> [Opportunity] {
    let lines = valuation.lines.map { (pricing: $0, quotes: $0.quotes) }
    return valuation.bet.selections.compactMap { selection in
      let offers = lines.flatMap { line in
        line.quotes.compactMap { line.pricing.edge(of: $0, on: selection) }.map { (edge: $0, pricing: line.pricing) }
      }
      guard !offers.contains(where: { isListedAsValue($0.edge, for: search) }),
        let best = offers.min(by: { $0.edge.isBetter(than: $1.edge) }),
        var row = single(.near, on: best.edge, at: best.pricing)
      else { return nil }
      // One that is large enough already waits for evidence, and not for a price.
      let moved = best.edge.size < rules.valueEdge ? best.pricing.referenceOnceMoved(of: best.edge) : nil
      let (reference, leg) = (moved ?? best.edge.reference, row.legs[0])
      row.shortfall = reference.shortfall
      if row.shortfall == nil {
        row.valueAt = Price(netting: max((1 + rules.valueEdge) / reference.chance, leg.net + 0.001), after: leg.fee)
      }
      return row
    }
  }

  private func isListedAsValue(_ edge: Edge, for search: Search) -> Bool {
    edge.isValue(by: rules)
      || search.takesUnconfirmed && edge.size >= rules.valueEdge && edge.reference.shortfall == .unconfirmed
  }
}
