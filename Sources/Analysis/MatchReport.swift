import OddsBoard

/// One bet with all its working.
package struct BetReport: Equatable, Sendable {
  package let valuation: Valuation
  package let summary: Summary

  package var bet: Bet { valuation.bet }
  /// The main line comes first.
  package var lines: [LinePricing] { valuation.lines }
  package var appraisals: [Appraisal] { valuation.appraisals }
  package var arbitrages: [Cover] { lines.compactMap(\.arbitrage) }

  /// The quote with the best edge on a selection, at any of its lines.
  package func bestEdge(on selection: Selection) -> (quote: Appraisal, edge: Edge)? {
    let bests = lines.compactMap { line in line.bestEdge(on: selection).map { (quote: line.quote(with: $0), edge: $0) }
    }
    return bests.min { $0.edge.isBetter(than: $1.edge) }
  }
}

/// One match with all its working, for alerts and `print`.
package struct MatchReport: Sendable {
  package let key: MatchKey
  package let fixture: Fixture
  package let members: [Member]
  package let circumstances: Circumstances
  /// The user's.
  package let currency: Currency?
  /// The full game at every line, in the order of `Market.gameLines`.
  package let markets: [BetReport]
  package let sideBets: [BetReport]
  package let field: FieldValuation?

  package subscript(market: Market) -> BetReport {
    markets.first { $0.bet.market == market }
      ?? BetReport(valuation: Valuation(of: Bet(market)), summary: Summary(of: market, among: []))
  }

  /// Those of the full game.
  package var arbitrages: [Cover] { markets.flatMap(\.arbitrages) }
}

extension PricedBoard {
  /// A match may have thousands of side bets, and an alert needs only those with a signal.
  package func report(at slot: Slot, sideBets isWanted: (Valuation) -> Bool = { _ in true }) -> MatchReport? {
    guard let fixture = board[slot].fixture else { return nil }
    let markets = Market.gameLines.map {
      BetReport(valuation: valuation(of: Bet($0), at: slot), summary: summary(at: slot, $0))
    }
    let others = valuations(at: slot).filter { other in !markets.contains { $0.bet == other.bet } && isWanted(other) }
    return MatchReport(
      key: board[slot].key, fixture: fixture, members: board.members(at: slot),
      circumstances: board.circumstances(at: slot),
      currency: rules.rates.own, markets: markets,
      sideBets: others.sorted { $0.bet < $1.bet }.map { BetReport(valuation: $0, summary: Summary(of: $0)) },
      field: field(at: slot))
  }

  /// One line, or else the books' main lines.
  package func report(of focus: Focus, at slot: Slot) -> BetReport {
    let shown = valuation(of: focus.bet, at: slot).narrowed(to: focus.line)
    var summary = Summary(of: shown, at: focus.line)
    if !shown.bet.isSideBet, case let whole = self.summary(at: slot, shown.bet.market), whole.bet == shown.bet {
      summary.opening = whole.opening
      if whole.line == summary.line { (summary.latest, summary.latestLine) = (whole.latest, whole.latestLine) }
    }
    return BetReport(valuation: shown, summary: summary)
  }
}

/// A bet at one line, or with no line at the books' main ones.
package struct Focus: Hashable, Sendable {
  package var bet: Bet
  package var line: Line?

  package init(_ bet: Bet, at line: Line? = nil) {
    self.bet = bet
    self.line = line
  }
}

extension Opportunity {
  /// What the match view shows for it. A middle has two lines, so it is seen among the books' main ones.
  package var focus: Focus { Focus(pick.bet, at: kind == .middle || bet.isGameMoneyline ? nil : pick.line) }
}

extension Valuation {
  package var hasValue: Bool { lines.contains(where: \.hasValue) }
  package var announcesArbitrage: Bool { lines.contains(where: \.announcesArbitrage) }

  /// The exchange's quote that says more of its order book than the best prices.
  package var orderBook: Appraisal? { appraisals.first(where: \.quote.hasDepth) }

  /// Of the best prices at its lines, the one with the largest edge. Where some line has no fair price to go by, it is
  /// the one with the most points.
  package func bestBet(on selection: Selection, among quotes: [Appraisal]) -> Appraisal? {
    let offers = quotes.filter { $0.exclusion == nil && $0.isBettable && $0.net(selection) != nil }
    let bests = Dictionary(grouping: offers, by: \.quote.line).sorted { $0.key < $1.key }.compactMap {
      $0.value.min { $0.net(selection) ?? 0 > $1.net(selection) ?? 0 }
    }
    guard bests.count > 1 else { return bests.first }
    let edges = bests.compactMap { worth(of: $0, on: selection) }
    guard edges.count == bests.count else { return bests.max { $0.points(on: selection) < $1.points(on: selection) } }
    return zip(bests, edges).max { $0.1 < $1.1 }?.0
  }

  /// A price that is not firm has no edge, but a model still tells what it is worth.
  private func worth(of quote: Appraisal, on selection: Selection) -> Double? {
    if let edge = edge(of: quote, on: selection) { return edge.size }
    guard hasModel, let chance = pricing(at: quote.quote.line)?.fair?.chances[selection] else { return nil }
    return quote.net(selection).map { $0 * chance - 1 }
  }
}

extension Appraisal {
  /// Whether the user can have as good a bet here as at `best`.
  package func matches(_ best: Appraisal?, on selection: Selection) -> Bool {
    isBettable && best.map { $0.quote.line == quote.line && $0.net(selection) == net(selection) } == true
  }

  func points(on selection: Selection) -> Double { Pick(selection, in: quote.bet, at: quote.line).points }
}

extension Pick {
  /// The more, the better for whoever backs it: its handicap, or for the over the total with a minus.
  package var points: Double { line.threshold(in: bet.market) * (selection == bet.market.sides.first ? -1 : 1) }
}
