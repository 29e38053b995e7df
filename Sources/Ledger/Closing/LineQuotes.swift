import Analysis

/// What a board quotes at a bet's own line, asked for with the sides as the bet has them.
struct LineQuotes {
  private let selection: Selection
  private let isSwapped: Bool
  private let pricing: LinePricing
  private let rates: ExchangeRates

  /// Nil where the line is not quoted, or only as another bet.
  init?(for terms: Terms, at slot: Slot, isSwapped: Bool, on priced: PricedBoard) {
    let pick = terms.wager.pick.swapped(if: isSwapped)
    guard let pricing = priced.valuation(of: pick.bet, offered: terms.offering, at: slot).pricing(at: pick.line) else {
      return nil
    }
    selection = terms.wager.pick.selection
    self.isSwapped = isSwapped
    self.pricing = pricing
    rates = priced.rules.rates
  }

  init?(of entry: LedgerEntry, at slot: Slot, isSwapped: Bool, on priced: PricedBoard) {
    guard !entry.mayBeEitherMoneyline else { return nil }
    self.init(for: entry.terms, at: slot, isSwapped: isSwapped, on: priced)
  }

  var witnesses: [Appraisal] { pricing.quotes.filter { $0.role != .none } }

  var firmChance: Double? { witnesses.contains { $0.doubt == nil } ? pricing.fair?.chances[onBoard(selection)] : nil }

  /// The best firm price with enough on offer to pay this much.
  func best(_ selection: Selection, paying prize: Double) -> (quote: Appraisal, price: Price)? {
    let selection = onBoard(selection)
    func limit(at quote: Appraisal) -> Double {
      quote.available(on: selection).map { $0.amount * (rates.worth(of: $0.currency, among: []) ?? 0) } ?? .infinity
    }
    return pricing.quotes.compactMap { quote in quote.firmPrice(of: selection).map { (quote: quote, price: $0) } }
      .filter { limit(at: $0.quote) * $0.price.net(of: $0.quote.fee) >= prize }
      .max { $0.price.net(of: $0.quote.fee) < $1.price.net(of: $1.quote.fee) }
  }

  private func onBoard(_ selection: Selection) -> Selection { isSwapped ? selection.swapped : selection }
}

extension PricedBoard {
  /// A bet that has been made stays the same one, whatever the row has since come to call it.
  fileprivate func valuation(of noted: Bet, offered offering: Offering?, at slot: Slot) -> Valuation {
    let bet = board[slot].named(noted)
    let all = valuations(of: bet.topic, at: slot).filter { $0.bet.hasDraw == bet.hasDraw }
    if offering == .inDoubt, let unsure = all.first(where: { $0.bet.period == .maybeRegulation }) { return unsure }
    if let same = all.first(where: { $0.bet == bet }) { return same }
    guard bet.isOnWholeGame else { return Valuation(of: bet) }
    // A three-way result is on regulation time under either name, as is all of soccer.
    let isOneBet = bet.market == .moneyline ? bet.hasDraw : board[slot].sport == .soccer
    if isOneBet, let same = all.first { return same }
    // With no draw in a game that has one, it is compared only with its like.
    let like = board.quotes(on: bet.topic, at: slot).filter {
      $0.quote.bet == bet && !$0.quote.isWithdrawal && bet.market == .moneyline
    }
    return Valuation(of: bet, among: like, in: board.circumstances(at: slot), rules: rules)
  }
}
