import OddsModel

/// How a bet's own book offers it, which decides what settles it.
package enum Offering: String, Sendable {
  /// It has no draw, and overtime counts.
  case twoWay = "two-way"
  /// The draw is a result of its own, at the end of regulation time.
  case threeWay = "three-way"
  /// It may or may not count overtime.
  case inDoubt = "in doubt"
}

/// All that settles a bet, whether it is the user's or one on paper.
package struct Terms: Sendable {
  package var wager: Wager
  /// Nil until its book's own quote has been seen.
  package var offering: Offering?
  /// As it was listed when the bet was made.
  package var fixture: Fixture
  /// What a source has said before, and others may leave unmarked.
  package var ending: Ending?
  /// Nil where that is not known.
  package var placedAt: Instant?

  package init(_ wager: Wager, offering: Offering? = nil, fixture: Fixture, ending: Ending? = nil) {
    self.wager = wager
    self.offering = offering
    self.fixture = fixture
    self.ending = ending
  }

  package var bet: Bet { wager.pick.bet }

  /// As its book offers it, or else as books usually do.
  package func offering(in sport: Sport?, hasDraw: Bool) -> Offering {
    if wager.pick.selection == .draw { return .threeWay }
    if bet.isOnRegulation { return bet.hasDraw ? .threeWay : .twoWay }
    let isMoneyline = bet.isGameMoneyline
    if let offering { return bet.hasDraw && !isMoneyline ? .threeWay : offering }
    guard isMoneyline else {
      // With overtime, a handicap under one goal would be the moneyline over again.
      let isSlight = sport == .iceHockey && bet.market == .spread && wager.pick.line.value.magnitude < 1
      return bet.hasDraw ? .threeWay : isSlight ? .inDoubt : .twoWay
    }
    if sport?.hasOvertime == true { return bet.hasDraw ? .inDoubt : .twoWay }
    return sport == .soccer || hasDraw || bet.hasDraw ? .threeWay : .twoWay
  }

  /// Takes in what a board shows.
  package mutating func learn(_ seen: Offering?, in sport: Sport?, hasDraw: Bool) {
    if offering == nil, seen == .inDoubt, bet.isGameMoneyline {
      // It may have a draw, and the book's other moneyline may yet tell.
      wager.pick.bet.hasDraw = true
    } else {
      offering = offering ?? seen
    }
    let taken = offering(in: sport, hasDraw: hasDraw)
    if taken != .inDoubt { wager.pick.bet.hasDraw = taken == .threeWay }
  }
}
