/// One unit on a value signal, at the price that it first showed.
struct PaperBet: Sendable {
  let bet: Bet
  let book: Book
  /// The odds after fees.
  let net: Double
  let claimedEdge: Double
  private(set) var wager: Wager
  var closingChance: Double?
  private(set) var profit: Double?

  init(on signal: Opportunity) {
    let leg = signal.legs[0]
    bet = signal.bet
    book = leg.book
    net = leg.net
    claimedEdge = signal.figure
    wager = Wager(
      leg.outcome, in: bet.market, at: leg.line, isThreeWay: signal.isThreeWay, isContract: leg.isContract)
  }

  var edgeAtClose: Double? { closingChance.map { net * $0 - 1 } }

  func isOnSameSide(as other: PaperBet) -> Bool {
    (bet, wager.line, wager.outcome) == (other.bet, other.wager.line, other.wager.outcome)
  }

  /// The bet stays on its team when the sides are exchanged.
  mutating func mirror() {
    guard bet.market != .total else { return }
    wager.outcome = wager.outcome.mirrored
    wager.line = wager.line.opposite
  }

  mutating func settle(by fixture: Fixture) {
    profit = decidingScore(of: fixture).map { wager.payout(of: Ticket(cost: 1, prize: net), for: $0) - 1 }
  }

  /// Nil unless the result says for certain how the bet ended.
  private func decidingScore(of fixture: Fixture) -> Score? {
    guard fixture.status == .finished, fixture.stoppage == nil, !bet.isSideBet else { return nil }
    if bet.market == .moneyline, let winner = fixture.winner {
      return Score(winner == .teamA ? 1 : 0, winner == .teamB ? 1 : 0)
    }
    // A score in sets tells neither the games nor of a retirement.
    guard !fixture.isTennis, let score = fixture.fullTimeScore else { return nil }
    if bet.market != .moneyline, fixture.competition.sport?.isScoredInPoints == false { return nil }
    let lacksTieBreak = score.teamA == score.teamB && bet.market == .moneyline && !fixture.canEndLevel(in: bet)
    return lacksTieBreak && !wager.isThreeWay ? nil : score
  }
}

extension Board {
  /// The value rows of one match that `scan` would list.
  func valueSignals(at slot: Slot, matching filter: Filter) -> [Opportunity] {
    Market.allCases.flatMap { opportunities(Search([.value]), in: $0, at: slot) }
      .filter { filter.matches($0, on: self, stars: []) }
  }
}
