/// Keeps summaries, history and counts in step with the quotes and the time.
extension Board {
  /// Prices that arrive this soon after the first are still the opening: books do not all load at the same instant.
  private static let openingLasts = Interval(microseconds: 1_000_000)

  /// Meets each deadline at its own time, so the result does not depend on how often the clock is read.
  mutating func advance(to time: Instant) {
    while !timekeeping.isStopped, let due = deadlines.least, due.time <= time + shift {
      _ = deadlines.popLeast()
      let slot = due.slot
      guard states[slot].deadline == due.time else { continue }
      clock = max(clock, due.time - shift)
      states[slot].deadline = .distantFuture
      if states[slot].dropsAt <= now {
        expire(slot)
        continue
      }
      if states[slot].hasLadders, ladders[slot].expiry <= now {
        ladders[slot].touchExpired(at: now)
        priceWhatChanged(at: slot)
        changes.append(Change(slot: slot, kind: .repriced))
      }
      for market in Market.allCases where summary(at: slot, market).expiry <= now {
        reprice(slot, market)
        changes.append(Change(slot: slot, kind: .repriced))
      }
      scheduleNextLook(at: slot)
    }
    clock = max(clock, time)
  }

  mutating func scheduleNextLook(at slot: Slot) {
    let earliest = min(states[slot].dropsAt, ladders[slot].expiry)
    schedule(slot, by: Market.allCases.reduce(earliest) { min($0, summary(at: slot, $1).expiry) })
  }

  mutating func schedule(_ slot: Slot, by time: Instant) {
    guard time < states[slot].deadline else { return }
    states[slot].deadline = time
    deadlines.insert(Deadline(time: time, slot: slot))
  }

  /// Prices every quote of the match: now, or when the open group ends.
  mutating func reprice(_ slot: Slot) {
    if states[slot].hasLadders { ladders[slot].touchAll() }
    priceWhatChanged(at: slot)
  }

  /// The same for its main lines, and only those rungs that have been touched.
  mutating func priceWhatChanged(at slot: Slot) {
    if group == nil {
      if states[slot].hasLadders { _ = priceTouchedRungs(at: slot) }
      reprice(slot, .moneyline)
      guard hasOtherMarkets else { return }
      reprice(slot, .spread)
      reprice(slot, .total)
    } else if !states[slot].awaitsCommit {
      states[slot].awaitsCommit = true
      uncommitted.append(slot)
    }
  }

  /// With `keepsPanels`, the market's next change of price may be taken in by `revise`.
  @inline(__always) mutating func reprice(_ slot: Slot, _ market: Market, keepsPanels: Bool = false) {
    workings.forget(slot, market)
    if !priceLoneQuote(at: slot, market) { priceEveryQuote(at: slot, market, keepsPanels: keepsPanels) }
  }

  /// Takes in one book's new price without pricing its market afresh. Returns false where that cannot be done.
  @inline(__always) mutating func revise(_ market: Market, withQuoteAt index: Int, of slot: Slot) -> Bool {
    guard let place = workings.place(of: slot, market) else { return false }
    let block = states[slot].quotes
    let held = quotes[block, index]
    var appraiser = Appraiser(circumstances(at: slot), rules: pricer.rules)
    let appraisal = appraiser.appraise(held, liquidity: quotes.liquidity(at: index, in: block), terms: books[held.book])
    guard appraisal.exclusion == nil else { return false }
    let seat = Seat(appraisal, isCautious: pricer.rules.method == .auto)
    guard workings.sittings[place].revise(with: seat, of: held.offer, expiring: appraiser.expiry, at: now) else {
      return false
    }
    let before = beginChange(at: slot, market)
    summaries[market.index][slot].update(from: workings.sittings[place], valueEdge: pricer.rules.valueEdge)
    endChange(from: before, at: slot, market)
    return true
  }

  /// Returns false unless the match has just one quote, and that in this market.
  private mutating func priceLoneQuote(at slot: Slot, _ market: Market) -> Bool {
    let block = states[slot].quotes
    guard block.count == 1, !states[slot].hasLadders else { return false }
    let held = quotes[block, 0]
    guard held.offer.market == market, !held.offer.isWithdrawal, !held.hasLiquidity else { return false }
    var appraiser = Appraiser(circumstances(at: slot), rules: pricer.rules)
    let appraisal = appraiser.standing(of: held, liquidity: nil, terms: books[held.book])
    let before = beginChange(at: slot, market)
    summaries[market.index][slot].update(alone: appraisal, expiry: appraiser.expiry)
    endChange(from: before, at: slot, market)
    return true
  }

  private mutating func priceEveryQuote(at slot: Slot, _ market: Market, keepsPanels: Bool) {
    let state = states[slot]
    pricer.priceMainLines(
      of: market, in: state.quotes, ladders: state.hasLadders ? ladders[slot] : nil, pool: quotes, books: books,
      circumstances: circumstances(at: slot))
    let steam = pricer.steam(at: now)
    var summary = summary(at: slot, market)
    summary.update(lines: pricer.lines, appraisals: pricer.appraisals)
    summary.note(steam, expiry: pricer.expiry)
    let before = beginChange(at: slot, market)
    // A page that is not written to stays shared, as those of markets that nobody quotes do.
    if summary != self.summary(at: slot, market) { summaries[market.index][slot] = summary }
    endChange(from: before, at: slot, market)
    // A draw or a first time on the clock changes how the other quotes stand.
    guard keepsPanels, state.hasDraw == states[slot].hasDraw, now != .distantPast else { return }
    workings.keep(from: &pricer, steam: steam, for: slot, market)
  }

  /// Gives the history the prices that have stood until now.
  @inline(__always) private mutating func beginChange(at slot: Slot, _ market: Market) -> Summary.Headline {
    // A file without times has no history.
    if market == .moneyline, now >= states[slot].historyCloses, now != .distantPast { advanceHistory(at: slot) }
    return summary(at: slot, market).headline
  }

  private mutating func advanceHistory(at slot: Slot) {
    if states[slot].historyCloses == .distantPast { histories[slot] = History(opened: now) }
    histories[slot].advance(to: now, standing: summary(at: slot, .moneyline).best)
    states[slot].historyCloses = histories[slot].nextClose
  }

  /// Completes the new summary of the main lines, and follows it with the counts and the deadline.
  private mutating func endChange(from before: Summary.Headline, at slot: Slot, _ market: Market) {
    if states[slot].hasLadders { addSignals(ofLaddersAt: slot, in: market) }
    let summary = summary(at: slot, market)
    let state = states[slot]
    if market == .moneyline, summary.isThreeWay, !summary.best.isEmpty, !state.hasDraw { states[slot].hasDraw = true }
    if summary.opening.isEmpty || now - state.openedAt < Self.openingLasts { open(slot, market) }
    if summary.expiry < state.deadline { schedule(slot, by: summary.expiry) }
    guard summary.headline.isTurn(from: before), state.isShown else { return }
    turns.append(Turn(slot: slot, market: market, before: before))
    count(before, of: MarketSlot(slot: slot, market: market), as: -1)
    count(summary.headline, of: MarketSlot(slot: slot, market: market), as: 1)
  }

  /// Returns whether the best signals of the match's ladders may have changed.
  mutating func priceTouchedRungs(at slot: Slot) -> Bool {
    let circumstances = circumstances(at: slot)
    var hasNewSignals = false
    while let index = ladders[slot].nextTouched() {
      let rung = ladders[slot].rungs[index]
      let block = isOnMainLine(rung, at: slot) ? QuotePool.Block() : rung.quotes
      pricer.price(
        rung.line, of: rung.bet.market, in: (QuotePool.Block(), block), pool: quotes, books: books,
        circumstances: circumstances)
      let signals = pricer.lines.first.map(Signals.init) ?? Signals()
      if ladders[slot].setPriced(index, signals: signals, expiry: pricer.expiry) { hasNewSignals = true }
    }
    schedule(slot, by: ladders[slot].expiry)
    return hasNewSignals
  }

  /// Alternates at some book's main line are priced with the main quotes.
  func isOnMainLine(_ rung: Ladders.Rung, at slot: Slot) -> Bool {
    !rung.bet.isSideBet
      && quotes[states[slot].quotes].contains {
        $0.offer.market == rung.bet.market && $0.offer.line == rung.line && !$0.offer.isWithdrawal
      }
  }

  private mutating func addSignals(ofLaddersAt slot: Slot, in market: Market) {
    if let rung = ladders[slot].bestValue(in: market) {
      summaries[market.index][slot].considerEdge(rung.signals, at: rung.line, isAside: rung.bet.isSideBet)
    }
    if let rung = ladders[slot].bestArbitrage(in: market) {
      summaries[market.index][slot].considerArbitrage(rung.signals, at: rung.line, isAside: rung.bet.isSideBet)
    }
  }

  private mutating func open(_ slot: Slot, _ market: Market) {
    let summary = summary(at: slot, market)
    guard let margin = summary.margin, margin <= PricingRules.widestMargin else { return }
    states[slot].openedAt = min(states[slot].openedAt, now)
    guard market != .moneyline || !states[slot].hasGivenOpening else { return }
    summaries[market.index][slot].opening = summary.prices
    summaries[market.index][slot].openingLine = summary.line
  }

  /// Adds a summary to the board's totals, or with a weight of -1 takes it out.
  mutating func count(_ summary: Summary.Headline, of place: MarketSlot, as weight: Int) {
    if summary.value != nil { counts.values += weight }
    guard summary.announcesArbitrage else { return }
    counts.arbitrages += weight
    if weight > 0 { arbitrages.insert(place) } else { arbitrages.remove(place) }
  }
}
