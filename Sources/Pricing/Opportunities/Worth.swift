import OddsModel

/// What a bet that the user has named is worth, at a price of the board's or at one that was typed.
package struct Worth: Equatable, Sendable {
  package let match: MatchKey
  package let fixture: Fixture
  package let pick: Pick
  package let promotion: Promotion
  /// Nil where none was typed, and the board has none that is firm.
  package fileprivate(set) var leg: Leg?
  /// Nil where nothing judges the bet.
  package fileprivate(set) var reference: Reference?
  /// As the list of bets would have it. Nil unless it has both a price and a judge.
  package fileprivate(set) var row: Opportunity?
  /// The best firm price at the user's books, after fees.
  package fileprivate(set) var best: Leg?
  /// The one that most books have.
  package fileprivate(set) var marketLine: Line?
  /// The worst price that is worth taking. Any is, for a free bet.
  package fileprivate(set) var valueAt: Price?
  /// What an offer can be sure to make.
  package fileprivate(set) var hedge: Opportunity?
  package fileprivate(set) var pushChance: Double?
  /// By the user's model, even where no book judges the bet.
  package fileprivate(set) var forecast: Double?
  /// Why it lacks a figure, or gets no stake whatever its edge.
  package fileprivate(set) var why: String?

  /// With a stake that is less by what is at risk on its side.
  package func less(_ held: [Side: Double], staking: Staking) -> Worth {
    guard let row, row.reward == nil else { return self }
    var worth = self
    worth.row = SharedStakes([], staking: staking, held: held).applied(to: row)
    return worth
  }

  package var stake: Double { row?.stakes?.total ?? 0 }
  /// False where the price is shorter than the offer allows.
  package var isRewarded: Bool {
    promotion.reward != nil && leg.map { promotion.admits($0.price, at: $0.book) } != false
  }
}

extension Finder {
  /// With no price, it is the best firm one at the promotion's book, or else at the user's books.
  package func worth(of pick: Pick, typed price: Price?, with promotion: Promotion, in valuation: Valuation) -> Worth {
    var worth = Worth(match: match, fixture: fixture, pick: pick, promotion: promotion)
    let pricing = valuation.pricing(atAny: pick.line)
    let quotes = pricing?.quotes.filter { $0.quote.price(of: pick.selection) != nil } ?? []
    let firm = quotes.filter { $0.firmPrice(of: pick.selection) != nil }.compactMap { quote in
      Leg(pick.selection, of: quote, on: pick.bet).map { (leg: $0, quote: quote) }
    }
    .sorted { $0.leg.isBetter(than: $1.leg) }
    let own = firm.filter { offer in
      promotion.book.map { $0 == offer.leg.book && offer.leg.price == price ?? offer.leg.price } ?? (price == nil)
    }
    let listed = own.first { promotion.admits($0.leg.price, at: $0.leg.book) } ?? own.first
    worth.best = firm.first?.leg
    worth.marketLine = valuation.marketLine
    worth.leg = listed?.leg ?? price.map { typed(pick, $0, at: promotion.book, among: valuation.appraisals) }
    let book = listed?.leg.book ?? promotion.book
    let unlisted = pricing?.reference(on: pick.selection, forPriceAt: book)
    let judged = pick.bet.market == .outright ? nil : listed
    worth.reference = judged.map { pricing?.edge(of: $0.quote, on: pick.selection)?.reference } ?? unlisted
    // So far out, the caution in a chance may be most of it.
    let isFar = listed == nil && worth.reference?.shortfall == .farLine
    if isFar { worth.reference = nil }
    worth.pushChance = pricing?.pushChance
    worth.forecast = pricing?.forecast?[pick.selection]
    worth.why = isFar ? Shortfall.farLine.reason : reason(for: worth, among: quotes, in: valuation)
    if let pricing { weigh(&worth, at: pricing, in: valuation) }
    if let unlisted, unlisted.shortfall == nil, worth.reference != nil {
      worth.valueAt = valueAt(by: unlisted, for: worth)
    }
    return worth
  }

  private func typed(_ pick: Pick, _ price: Price, at book: Book?, among quotes: [Appraisal]) -> Leg {
    let fee = quotes.first { $0.book == book }?.fee ?? book.map { rules.fee(at: $0, stated: nil) }
    return Leg(pick, typed: price, at: book ?? .unnamed, fee: fee ?? .free)
  }

  private func weigh(_ worth: inout Worth, at pricing: LinePricing, in valuation: Valuation) {
    guard let leg = worth.leg else { return }
    var promotion = worth.promotion
    if !worth.isRewarded { promotion.reward = nil }
    if worth.isRewarded, let hedge = hedge(of: leg, at: pricing, with: promotion) {
      worth.hedge = confirming([hedge], in: valuation).first
    }
    guard let reference = worth.reference, reference.shortfall != .field else { return }
    let edge = Payoff(net: leg.net, reward: promotion.reward).edge(at: reference.chance)
    let kind: Opportunity.Kind = edge >= rules.valueEdge && worth.why == nil ? .value : .near
    worth.row = single(kind, on: leg, against: reference, at: pricing, with: promotion)
  }

  private func valueAt(by reference: Reference, for worth: Worth) -> Price? {
    let promotion = worth.promotion
    guard promotion.reward != .freeBet else { return nil }
    let net = Payoff.net(forEdge: rules.valueEdge, at: reference.chance, reward: promotion.reward)
    let fee = worth.leg?.fee ?? promotion.book.map { rules.fee(at: $0, stated: nil) } ?? .free
    return Price(netting: net, after: fee).map { max($0, promotion.leastOdds ?? $0) }
  }

  private func reason(for worth: Worth, among quotes: [Appraisal], in valuation: Valuation) -> String? {
    let book = worth.promotion.book
    guard let reference = worth.reference else {
      guard !valuation.lines.isEmpty else { return "no book quotes this bet" }
      if valuation.bet.market == .outright {
        return valuation.appraisals.allSatisfy { $0.exclusion != nil }
          ? valuation.appraisals.first?.reason : "a fair price needs a field that is known to be whole, at one book"
      }
      let others = valuation.appraisals.filter { $0.book != worth.leg?.book }
      let atLine = others.filter { $0.quote.line == worth.pick.line }
      if rules.sharp != nil { return "the book of --sharp does not judge it" }
      if others.isEmpty { return "no other book quotes it, and none can judge its own price" }
      if let reason = (atLine.isEmpty && valuation.hasModel ? others : atLine).lazy.compactMap(\.reason).first {
        return "no book judges it: " + reason
      }
      return atLine.isEmpty
        ? "no other book quotes this line, and none can be moved to it"
        : "no book judges it: the others only copy its prices"
    }
    guard let leg = worth.leg else {
      let own = quotes.filter { $0.book == book ?? $0.book && $0.isBettable }
      let place = book?.atTitle ?? (rules.onlyBooks == nil ? "" : " at your books")
      return own.lazy.compactMap(\.reason).first.map { "there is no firm price\(place): " + $0 }
        ?? "there is no price\(place) for this very bet; add @ PRICE"
    }
    if fixture.isOver { return "the game is over" }
    if Worth.isTooGood(leg.net, at: reference.marketChance) { return Worth.tooGood }
    let isOffered = worth.best.map { $0.price >= leg.price } ?? false
    let isSuspect = !isOffered && reference.marketChance - 1 / leg.net > Worth.wrongSign
    if isSuspect, let usual = worth.marketLine, usual.value * worth.pick.line.value < 0 {
      let line = usual.seen(by: worth.pick.selection, in: .spread).text(in: .spread)
      return "most books have this side at \(line), so it gets no stake; check the sign and the game"
    }
    // +135 typed for -135.
    if isSuspect, (1 - leg.price.impliedProbability - reference.marketChance).magnitude < Worth.wrongSign {
      return "that is about the other side's price, so it gets no stake; check the sign, or give a boost as --boost"
    }
    guard worth.promotion.admits(leg.price, at: leg.book) else {
      return leg.price < worth.promotion.leastOdds ?? leg.price ? Promotion.tooShort : "name the offer's book"
    }
    return reference.shortfall?.reason
  }
}

extension Worth {
  /// A price this much too long has most likely been mistyped, if another sign on it or on its line would fit.
  fileprivate static let wrongSign = 0.04
  static let tooGood = "the price is too far from the market's to be staked; check the bet, the side and the line"

  /// It is more likely a slip, or another bet's, than a gift.
  static func isTooGood(_ odds: Double, at chance: Double) -> Bool {
    chance - 1 / odds > QuotedLine.plausibleDistance || odds * chance > 2
  }
}
