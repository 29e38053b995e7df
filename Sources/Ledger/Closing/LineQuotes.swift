import Analysis

/// What a board says of a bet's own line, asked for with the sides as the bet has them.
struct LineQuotes {
  /// As the board has it.
  private let pick: Pick
  private let isSwapped: Bool
  private let valuation: Valuation
  private let fair: FairChances?
  private let rates: ExchangeRates

  init(for terms: Terms, at slot: Slot, isSwapped: Bool, on priced: PricedBoard) {
    pick = terms.wager.pick.swapped(if: isSwapped)
    self.isSwapped = isSwapped
    valuation = priced.valuation(of: pick.bet, offered: terms.offering, at: slot)
    let quoted = valuation.pricing(atAny: pick.line)?.marketFair
    fair = quoted?.judges.isEmpty == false ? quoted : priced.fairHandicap(of: pick, at: slot)
    rates = priced.rules.rates
  }

  init?(of leg: FollowedLeg, at slot: Slot, isSwapped: Bool, on priced: PricedBoard) {
    guard !leg.game.mayBeEitherMoneyline else { return nil }
    self.init(for: leg.terms, at: slot, isSwapped: isSwapped, on: priced)
  }

  var witnesses: [Appraisal] { fair?.judges ?? [] }

  /// Nil unless some price behind it is firm.
  func firmChance(at time: Instant) -> TimedChance? {
    guard let fair, witnesses.contains(where: { $0.doubt == nil }), let chance = fair.chances[pick.selection] else {
      return nil
    }
    let market = pick.bet.market
    let line = market.hasLine ? valuation.marketLine?.seen(by: pick.selection, in: market) : nil
    return TimedChance(chance: chance, time: time, line: line, isModelled: fair.isModelled)
  }

  /// The best firm price with enough on offer to pay this much.
  func best(_ selection: Selection, paying prize: Double) -> (quote: Appraisal, price: Price)? {
    let selection = onBoard(selection)
    func limit(at quote: Appraisal) -> Double {
      quote.available(on: selection).map { $0.amount * (rates.worth(of: $0.currency, among: []) ?? 0) } ?? .infinity
    }
    let quotes = valuation.pricing(at: pick.line)?.quotes ?? []
    return quotes.compactMap { quote in quote.firmPrice(of: selection).map { (quote: quote, price: $0) } }
      .filter { limit(at: $0.quote) * $0.price.net(of: $0.quote.fee) >= prize }
      .max { $0.price.net(of: $0.quote.fee) < $1.price.net(of: $1.quote.fee) }
  }

  private func onBoard(_ selection: Selection) -> Selection { isSwapped ? selection.swapped : selection }
}

extension PricedBoard {
  /// A soccer handicap that no book judges still follows from the result and the total.
  fileprivate func fairHandicap(of pick: Pick, at slot: Slot) -> FairChances? {
    guard pick.bet == Bet(.spread), board.circumstances(at: slot).gameBeforePlay == .soccer else { return nil }
    return board.otherMarkets(at: slot, by: rules).fairHandicap(at: pick.line)
  }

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
