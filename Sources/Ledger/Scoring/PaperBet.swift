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
  /// Set for one that is no signal, and only puts the user's model to the test.
  private(set) var trial: Trial?

  init(on signal: Opportunity, at slot: Slot, of board: Board) {
    let leg = signal.legs[0]
    self.init(
      Terms(signal.wager, fixture: signal.fixture), at: leg.book, net: leg.net, edge: signal.figure, slot, board)
  }

  /// At even money, so that its profit is the share of it that won. `book` tells how it is settled.
  init(_ trial: Trial, of pick: Pick, on fixture: Fixture, like book: Book, at slot: Slot, of board: Board) {
    self.init(Terms(Wager(pick), fixture: fixture), at: book, net: 2, edge: 0, slot, board)
    self.trial = trial
  }

  private init(_ terms: Terms, at book: Book, net: Double, edge: Double, _ slot: Slot, _ board: Board) {
    (self.terms, self.book, self.net, claimedEdge) = (terms, book, net, edge)
    if bet.period == .maybeRegulation { self.terms.wager.pick.bet = bet.with(period: nil) }
    let sport = terms.fixture.competition.sport
    let offering = board.offering(of: bet, by: book, at: slot, in: sport)
    self.terms.learn(offering, in: sport, hasDraw: terms.fixture.hasDraw)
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

/// What the model and the market first said of one selection.
struct Trial: Sendable {
  let model, market: Double
  /// Those of the model's sheet.
  let lines: [Int]
}

extension PricedBoard {
  /// One for each selection of each market that the model speaks of, at the market's line.
  func trials(at slot: Slot, matching filter: Filter, in markets: [Market] = Market.gameLines) -> [PaperBet] {
    guard case let lines = modelLines(at: slot), !lines.isEmpty, let fixture = board.namedFixture(at: slot),
      filter.matches(slot, on: self, market: nil, stars: [])
    else { return [] }
    return markets.flatMap { market -> [PaperBet] in
      let valuation = valuation(of: Bet(market), at: slot)
      guard let pricing = valuation.marketLine.flatMap(valuation.pricing(at:)), let forecast = pricing.forecast,
        let fair = pricing.marketFair, let judge = fair.judges.first(where: { $0.doubt == nil })
      else { return [] }
      return pricing.selections.map { selection in
        PaperBet(
          Trial(model: forecast[selection] ?? 0, market: fair.chances[selection] ?? 0, lines: lines),
          of: Pick(selection, in: valuation.bet, at: pricing.line), on: fixture, like: judge.book, at: slot, of: board)
      }
    }
  }

  /// The value rows of one match that `scan` would list.
  func valueSignals(at slot: Slot, matching filter: Filter) -> [Opportunity] {
    opportunities(Search([.value]), at: [slot]).filter { filter.matches($0, on: self, stars: []) }
  }
}
