import Analysis

/// Which of a game's moneylines a noted bet is on.
extension PricedBoard {
  /// As a bet is noted, its price may be from a moneyline that its book does not have on offer just now.
  func mayBeFromOtherMoneyline(_ price: Price, on pick: Pick, from book: Book, at slot: Slot) -> Bool {
    guard pick.bet.isGameMoneyline, pick.selection != .draw else { return false }
    let sport = board[slot].sport
    let hasTwo = sport?.hasTwoMoneylines == true
    guard hasTwo ? board.hasHadThreeWay(book, at: slot) : sport == .soccer || board[slot].fixture?.hasDraw == true
    else { return false }
    let own = board.quotes(on: pick.bet.topic, at: slot).map(\.quote).filter {
      $0.book == book && $0.offer(on: pick.selection) != nil
    }
    guard let only = own.first else { return hasTwo }
    return own.count == 1 && !only.bet.isOnRegulation && !only.fits(price, on: pick.selection, in: sport)
  }

  /// At a book that has not been seen, and where none has a draw, the others' prices tell what a bet is as it is noted.
  func offeringByOthers(of pick: Pick, priced price: Price, at slot: Slot) -> Offering? {
    let sport = board[slot].sport
    guard pick.bet == Bet(.moneyline), sport?.hasOvertime == true else { return nil }
    let twoWays = valuation(of: pick.bet, at: slot).appraisals.filter {
      $0.exclusion == nil && $0.quote.bet == pick.bet && $0.quote.isComplete && !$0.quote.leavesRoomForDraw
    }
    if twoWays.contains(where: { $0.quote.fits(price, on: pick.selection, in: sport) }) { return .twoWay }
    // Elsewhere a three-way is rare, and a long price more likely an early one.
    return sport == .iceHockey && !twoWays.isEmpty ? .inDoubt : nil
  }

  /// For a bet that was noted before its book was seen. A book's two moneylines come one at a time, and the first may
  /// be the other.
  func offering(of leg: FollowedLeg, isSwapped: Bool, at slot: Slot, in sport: Sport?) -> Offering? {
    let seen = board.offering(of: leg.bet, by: leg.id.book, at: slot, in: sport)
    guard seen != nil, leg.bet.isGameMoneyline else { return seen }
    let selection = leg.game.pick.swapped(if: isSwapped).selection
    let fitting = board.offering(of: leg.bet, by: leg.id.book, at: slot, in: sport) { quote in
      leg.price.map { quote.fits($0, on: selection, in: sport) } == true
    }
    return fitting ?? (seen == .threeWay ? .inDoubt : nil)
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
  /// False for a price that is more like that of the book's other moneyline.
  fileprivate func fits(_ price: Price, on selection: Selection, in sport: Sport?) -> Bool {
    guard let own = offer(on: selection) else { return false }
    // A three-way wins more than the two-way by at least this factor, which is greater where many games end level.
    let leastPremium = sport == .iceHockey || sport == .soccer ? 1.25 : 1.1
    guard bet.hasDraw || leavesRoomForDraw else {
      // An underdog's two moneylines are nearer in what they win, but still a fifth apart in price.
      return !isComplete || price.decimal < min(1 + (own.decimal - 1) * leastPremium, own.decimal * 1.11)
    }
    guard sport?.hasTwoMoneylines == true, let twoWay = chanceWithOvertime(of: selection) else { return true }
    return price.impliedProbability <= (own.impliedProbability + twoWay) / 2
  }
}
