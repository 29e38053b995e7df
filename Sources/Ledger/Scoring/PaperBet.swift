import Analysis

/// One unit on a value signal, at the price that it first showed.
struct PaperBet: Sendable {
  let book: Book
  /// The odds after fees.
  let net: Double
  let claimedEdge: Double
  private(set) var terms: Terms
  var closingChance: Double?
  /// When that chance was last known to hold.
  var confirmedAt = Instant.distantPast
  private(set) var profit: Double?

  init(on signal: Opportunity, at slot: Slot, of board: Board) {
    let leg = signal.legs[0]
    book = leg.book
    net = leg.net
    claimedEdge = signal.figure
    terms = Terms(signal.wager, fixture: signal.fixture)
    if bet.period == .maybeRegulation { terms.wager.pick.bet = bet.with(period: nil) }
    let sport = signal.fixture.competition.sport
    let offering = board.offering(of: bet, by: book, at: slot, in: sport)
    terms.learn(offering, in: sport, hasDraw: signal.fixture.hasDraw)
  }

  var bet: Bet { terms.bet }
  var pick: Pick { terms.wager.pick }
  var edgeAtClose: Double? { closingChance.map { net * $0 - 1 } }

  /// The bet stays on its team when the sides are exchanged.
  mutating func swapSides() { terms.wager.pick = pick.swapped() }

  mutating func settle(by accounts: [Account]) {
    switch Verdict(on: terms, from: accounts) {
    case .settled(let score, _): profit = terms.wager.payout(of: Ticket(cost: 1, prize: net), for: score) - 1
    case .notPlayed: closingChance = nil
    case .pending, .unproven, .doubtful: break
    }
  }
}

extension PricedBoard {
  /// The value rows of one match that `scan` would list.
  func valueSignals(at slot: Slot, matching filter: Filter) -> [Opportunity] {
    opportunities(Search([.value]), at: [slot]).filter { filter.matches($0, on: self, stars: []) }
  }
}
