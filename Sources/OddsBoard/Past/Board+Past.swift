import Pricing

/// Openings and history, by the rules that the board began with.
extension Board {
  package func opening(of market: Market, at slot: Slot) -> Opening? {
    if market == .moneyline, let given = rows[slot].fixture?.opening { return Opening(line: .zero, prices: given) }
    return rows[slot].past.openings[market] ?? standingOpening(of: market, at: slot)
  }

  /// The best price with which it was first seen.
  package func opening(ofRunner bet: Bet, at slot: Slot) -> Price? {
    rows[slot].past.runnerOpenings[bet] ?? standingOpening(ofRunner: bet, at: slot)
  }

  /// As far as the last change.
  package func history(at slot: Slot) -> CoarseHistory {
    rows[slot].past.history ?? CoarseHistory(opened: .distantPast)
  }

  /// For another board, whose row has these names.
  package func priceHistory(at slot: Slot, between teams: Teams) -> PriceHistory? {
    guard let history = withHistoryUntilNow(rows[slot].past, at: slot).history else { return nil }
    var saved = PriceHistory(teams: teams, start: history.start, span: history.width)
    saved.prices = history.prices
    for market in Market.gameLines { saved.openings[market] = opening(of: market, at: slot) }
    for bet in rows[slot].lineup?.bets ?? [] { saved.runnerOpenings[bet] = opening(ofRunner: bet, at: slot) }
    return saved
  }

  /// An id may since have gone to another game, so the teams must be the same.
  mutating func recall(_ all: [MatchID: PriceHistory]) {
    for (id, var saved) in all.sorted(by: { $0.key < $1.key }) {
      let key = MatchKey(id, source: currentSource)
      guard let slot = slot(of: key), rows[slot].key == key, rows[slot].fixture?.teams == saved.teams,
        saved.start <= now
      else { continue }
      // They may be from before a non-runner.
      if rows[slot].fixture?.field?.cuttingNonRunners.isEmpty == false { saved.runnerOpenings = [:] }
      rows[slot].past = Past(saved, at: now)
      announce(.repriced(nil), at: slot)
    }
  }

  /// Notes the prices that have stood until now, in one topic or in all.
  mutating func notePast(of topic: Bet?, at slot: Slot) {
    guard rows[slot].lineup == nil else { return notePast(ofRunner: topic, at: slot) }
    guard topic?.isSideBet != true else { return }
    let now = now
    var isFirst = rows[slot].quoteCount == 0
    for market in Market.gameLines
    where topic?.market ?? market == market && rows[slot].past.wantsOpening(of: market, at: now) {
      let opening = standingOpening(of: market, at: slot)
      rows[slot].past.open(market, at: opening)
      isFirst = isFirst || opening == nil && topic != nil
    }
    if rows[slot].past.wantsHistory(at: now) { rows[slot].past = withHistoryUntilNow(rows[slot].past, at: slot) }
    rows[slot].past.noteChange(at: now, isFirst: isFirst)
  }

  private mutating func notePast(ofRunner topic: Bet?, at slot: Slot) {
    let (now, row) = (now, rows[slot])
    let topics = topic.map { [row.named($0)] } ?? (row.past.wantsOpening(of: .outright, at: now) ? row.topics : [])
    for bet in topics where row.past.wantsOpening(ofRunner: bet, at: now) {
      rows[slot].past.open(runner: bet, at: standingOpening(ofRunner: bet, at: slot))
    }
    rows[slot].past.noteChange(at: now, isFirst: row.quoteCount == 0)
  }

  /// Comes after any change to the moneylines of a row, which may now show the other of its two.
  mutating func followShownMoneyline(at slot: Slot) {
    guard rows[slot].sport?.hasTwoMoneylines == true,
      rows[slot].listings.contains(where: { !$0.threeWayBooks.isEmpty }),
      let shown = rows[slot].filing.bets(among: quotes(on: Bet(.moneyline), at: slot), threeWayBooks: []).first?.bet
    else { return }
    rows[slot].past.show(threeWay: shown.hasDraw)
  }

  mutating func reopenIfUnmoved(_ slot: Slot) {
    for (bet, price) in rows[slot].past.runnerOpenings where price == standingOpening(ofRunner: bet, at: slot) {
      rows[slot].past.open(runner: bet, at: nil)
    }
    for (market, opening) in rows[slot].past.openings where opening == standingOpening(of: market, at: slot) {
      rows[slot].past.open(market, at: nil)
    }
  }

  /// Nil unless every selection has a usable price, and the margin is not too wide to tell a move from.
  private func standingOpening(of market: Market, at slot: Slot) -> Opening? {
    guard let main = mainValuation(in: market, at: slot, asOf: rows[slot].past.changedAt)?.lines.first, main.isMain,
      main.best.margin ?? .infinity <= PricingRules.widestMargin
    else { return nil }
    return Opening(line: main.line, prices: main.best.prices)
  }

  private func standingOpening(ofRunner bet: Bet, at slot: Slot) -> Price? {
    valuations(of: bet, at: slot, by: rules, asOf: rows[slot].past.changedAt).first?.lines.first?.tellingPrice
  }

  /// The quotes have not changed since the history's last point, but may have gone stale.
  private func withHistoryUntilNow(_ past: Past, at slot: Slot) -> Past {
    var past = past
    while past.wantsHistory(at: now), let close = past.history?.nextClose {
      let valuation = mainValuation(in: .moneyline, at: slot, asOf: close)
      let end = max(close, min(now, valuation?.expiry ?? now))
      past.extendHistory(to: end, standing: valuation?.lines.first?.best.prices ?? Prices())
    }
    return past
  }

  private func mainValuation(in market: Market, at slot: Slot, asOf time: Instant) -> Valuation? {
    valuations(of: Bet(market), at: slot, by: rules, asOf: time).main
  }
}
