import Analysis

/// Which of a game's moneylines a noted bet is on.
extension PricedBoard {
  /// About half of what a team's chance in hockey's three-way falls short of that in the two-way.
  private static let usualMove = 0.05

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

  /// A price far longer than its book's two-way may be from a three-way that is not on offer just now.
  func mayBeWithdrawnThreeWay(_ price: Price, on pick: Pick, beside twoWay: Quote, at slot: Slot) -> Bool {
    guard pick.bet == Bet(.moneyline), board[slot].sport?.hasTwoMoneylines == true,
      board.hasWithdrawnThreeWay(by: twoWay.book, at: slot), let chance = twoWay.impliedChance(of: pick.selection)
    else { return false }
    return chance - price.impliedProbability > Self.usualMove
  }

  /// At a book that has not been seen, a moneyline may be whichever the others offer.
  func mayHaveDraw(_ bet: Bet, at book: Book, on slot: Slot) -> Bool {
    let all = valuations(of: bet.topic, at: slot).flatMap(\.appraisals)
    let isUnseen = !all.contains { $0.book == book }
    return valuation(of: bet, at: slot).bet.hasDraw
      || bet.isGameMoneyline && isUnseen && all.contains(where: \.quote.bet.hasDraw)
  }
}

extension Quote {
  /// By its price to back, or else that to lay.
  fileprivate func impliedChance(of selection: Selection) -> Double? {
    (self[selection].back.price ?? self[selection].lay.price)?.impliedProbability
  }

  /// What a three-way implies for a team once overtime has shared out the draw.
  fileprivate func chanceWithOvertime(of team: Selection) -> Double? {
    guard bet.hasDraw, team != .draw else { return nil }
    return impliedChance(of: team).map { $0 + (impliedChance(of: .draw) ?? 1 - prices.impliedTotal) / 2 }
  }
}
