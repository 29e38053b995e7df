import OddsBoard

/// Which of a game's bets the user means by a moneyline.
extension PricedBoard {
  /// Where a book has two moneylines, the price that it gave tells which one a bet is on.
  package func pick(meaning pick: Pick, from book: Book, priced price: Price, at slot: Slot) -> Pick {
    guard pick.bet.isGameMoneyline else { return pick }
    let own = valuations(of: pick.bet.topic, at: slot).flatMap { valuation in
      valuation.appraisals.filter { $0.book == book }.map { (bet: valuation.bet, quote: $0.quote) }
    }
    var offers = own.compactMap { bet, quote in quote.impliedChance(of: pick.selection).map { (bet: bet, chance: $0) } }
    // A book that marks its three-way as regulation time has a two-way too, listed or not.
    if offers.count == 1, board[slot].sport?.hasTwoMoneylines == true,
      let chance = own.first(where: \.quote.bet.isOnRegulation)?.quote.chanceWithOvertime(of: pick.selection)
    {
      offers.append((pick.bet, chance))
    }
    let nearest = offers.min { abs($0.chance - price.impliedProbability) < abs($1.chance - price.impliedProbability) }
    guard offers.count > 1, let nearest else { return pick }
    return Pick(pick.selection, in: nearest.bet)
  }

  /// The moneyline is whichever the row shows. Any other bet with a draw is not the same as one without.
  func valuation(meantBy named: Bet, at slot: Slot) -> Valuation {
    let bet = board[slot].named(named)
    let found = bet.hasDraw ? valuation(keepingTo: bet, at: slot) : valuation(of: bet, at: slot)
    return found.bet.hasDraw == bet.hasDraw || bet == Bet(.moneyline) ? found : Valuation(of: bet)
  }
}

extension Quote {
  /// Its price to back, or else that to lay.
  package func offer(on selection: Selection) -> Price? { self[selection].back.price ?? self[selection].lay.price }

  package func impliedChance(of selection: Selection) -> Double? { offer(on: selection)?.impliedProbability }

  /// What a three-way implies for a team once overtime has shared out the draw.
  package func chanceWithOvertime(of team: Selection) -> Double? {
    guard bet.hasDraw, team != .draw else { return nil }
    return impliedChance(of: team).map { $0 + (impliedChance(of: .draw) ?? 1 - prices.impliedTotal) / 2 }
  }
}
