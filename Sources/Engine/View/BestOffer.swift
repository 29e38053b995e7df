import Analysis

/// The best bet on one side at the user's books, as a cell of the slate or of the props has it.
package struct BestOffer: Equatable, Sendable {
  package let pick: Pick
  package let price: Price
  package let book: Book
  package let link: SlipLink?
  /// Set where the side has no usable price, and this is the best of the others.
  package let exclusion: Exclusion?
  package let doubt: Doubt?
  package let edge: Edge?
  package let isValue: Bool
  /// Of this very bet, and by the other books where it has an edge.
  package let fair: Price?
  package let isModelled: Bool

  fileprivate init?(_ side: Selection, of quote: Appraisal, in valuation: Valuation, rules: PricingRules) {
    guard let price = quote.quote.price(of: side), let pricing = valuation.pricing(at: quote.quote.line) else {
      return nil
    }
    let edge = pricing.edge(of: quote, on: side)
    let isVague = quote.exclusion != nil || pricing.best.margin ?? 0 > PricingRules.widestMargin
    let fair = edge == nil && !isVague ? pricing.fair : nil
    pick = Pick(side, in: valuation.bet, at: pricing.line)
    (self.price, book, link) = (price, quote.book, quote.quote.links[side])
    (exclusion, doubt, self.edge) = (quote.exclusion, quote.doubt(on: side), edge)
    isValue = edge?.isValue(by: rules) == true
    self.fair = (edge?.reference.chance ?? fair?.chances[side]).flatMap { Price(1 / $0) }
    isModelled = edge?.isModelled ?? fair?.isModelled ?? false
  }

  /// Nil for one above nothing that lacks the evidence of a signal.
  package var soundEdge: Double? { edge.flatMap { $0.isSound ? $0.size : nil } }
}

extension Sequence<BestOffer> {
  /// Nil where none has a sound edge.
  package var withLargestEdge: BestOffer? {
    filter { $0.soundEdge != nil }.max { $0.soundEdge ?? 0 < $1.soundEdge ?? 0 }
  }
}

extension Valuation {
  /// At one line, or with nil among the books' main lines.
  func bestOffers(at line: Line?, rules: PricingRules) -> BySelection<BestOffer> {
    let lines = narrowed(to: line).lines
    let best = lines.flatMap {
      $0.bestQuotes { $0.exclusion == nil && $0.isBettable && (line != nil || !$0.isAlternate) }
    }
    return BySelection(bet.selections) { side in
      let quote =
        bestBet(on: side, among: best) ?? lines.flatMap(\.quotes).lastSeen(on: side, withAlternates: line != nil)
      return quote.flatMap { BestOffer(side, of: $0, in: self, rules: rules) }
    }
  }
}

extension [Appraisal] {
  /// The latest, since of prices that are out of date the best is only the most so.
  fileprivate func lastSeen(on side: Selection, withAlternates: Bool) -> Appraisal? {
    filter { $0.isBettable && $0.book.takesBets && $0.exclusion != .otherBet && $0.net(side) != nil }
      .filter { withAlternates || !$0.quote.isAlternate }
      .max { $0.quotedAt ?? .distantPast < $1.quotedAt ?? .distantPast }
  }
}
