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

  fileprivate init?(_ side: Selection, among quotes: [Appraisal], of valuation: Valuation, rules: PricingRules) {
    guard let quote = valuation.bestBet(on: side, among: quotes) ?? Self.lastSeen(side, among: quotes),
      let price = quote.quote.price(of: side), let pricing = valuation.pricing(at: quote.quote.line)
    else { return nil }
    let edge = pricing.edge(of: quote, on: side)
    let isVague = quote.exclusion != nil || pricing.best.margin ?? 0 > PricingRules.widestMargin
    let fair = edge == nil && !isVague ? pricing.fair : nil
    pick = Pick(side, in: valuation.bet, at: pricing.line)
    (self.price, book, link) = (price, quote.book, quote.quote.links[side])
    (exclusion, doubt, self.edge) = (quote.exclusion, quote.doubt, edge)
    isValue = edge?.isValue(by: rules) == true
    self.fair = (edge?.reference.chance ?? fair?.chances[side]).flatMap { Price(1 / $0) }
    isModelled = edge?.isModelled ?? fair?.isModelled ?? false
  }

  /// Nil for one above nothing that lacks the evidence of a signal.
  package var soundEdge: Double? { edge.flatMap { $0.why == nil ? $0.size : nil } }

  /// The latest, since of prices that are out of date the best is only the most so.
  private static func lastSeen(_ side: Selection, among quotes: [Appraisal]) -> Appraisal? {
    quotes.filter { $0.isBettable && $0.book.takesBets && $0.exclusion != .otherBet && $0.net(side) != nil }
      .max { $0.quotedAt ?? .distantPast < $1.quotedAt ?? .distantPast }
  }
}

extension Valuation {
  func bestOffers(among quotes: [Appraisal], rules: PricingRules) -> BySelection<BestOffer> {
    BySelection(bet.selections) { BestOffer($0, among: quotes, of: self, rules: rules) }
  }
}
