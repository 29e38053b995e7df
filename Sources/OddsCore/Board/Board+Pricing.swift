/// Keeps summaries, history and counts in step with the quotes and the time.
extension Board {
  /// Prices that arrive this soon after the first are still the opening: books do not all load at the same instant.
  private static let openingLasts = Interval(microseconds: 1_000_000)

  /// Meets each deadline at its own time, so the result does not depend on how often the clock is read.
  mutating func advance(to time: Instant) {
    while !timekeeping.isStopped, let (deadline, slot) = deadlines.popFirst(dueBy: time + shift) {
      guard states[slot].deadline == deadline else { continue }
      clock = max(clock, deadline - shift)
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
    deadlines.insert((time, slot))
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

  mutating func reprice(_ slot: Slot, _ market: Market) {
    let state = states[slot]
    let old = summary(at: slot, market)
    pricer.priceMainLines(
      of: market, in: state.quotes, ladders: state.hasLadders ? ladders[slot] : nil, pool: quotes, books: books,
      circumstances: circumstances(at: slot))
    var summary = old
    summary.update(lines: pricer.lines, appraisals: pricer.appraisals)
    summary.expiry = pricer.expiry
    if state.hasLadders { addSignals(ofLaddersAt: slot, in: market, to: &summary) }
    if market == .moneyline, summary.isThreeWay, !summary.best.isEmpty, !state.hasDraw { states[slot].hasDraw = true }
    summary.steam = nil
    if pricer.appraisals.count >= Steam.books, let steam = Steam.find(in: pricer.appraisals, at: now) {
      summary.steam = steam.outcome
      summary.expiry = min(summary.expiry, steam.until)
    }
    // A file without times has no history.
    if market == .moneyline, now >= state.historyCloses, now != .distantPast {
      if state.historyCloses == .distantPast { histories[slot] = History(opened: now) }
      histories[slot].advance(to: now, standing: old.best)
      states[slot].historyCloses = histories[slot].nextClose
    }
    if summary.opening.isEmpty || now - state.openedAt < Self.openingLasts { open(&summary, at: slot, market) }
    guard summary != old else { return }
    summaries[market.index][slot] = summary
    if state.isShown, summary.isTurn(from: old) { turns.append(Turn(slot: slot, market: market, before: old)) }
    if state.isShown,
      (old.value == nil) != (summary.value == nil) || old.announcesArbitrage != summary.announcesArbitrage
    {
      count(old, of: MarketSlot(slot: slot, market: market), as: -1)
      count(summary, of: MarketSlot(slot: slot, market: market), as: 1)
    }
    if summary.expiry < state.deadline { schedule(slot, by: summary.expiry) }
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

  private func addSignals(ofLaddersAt slot: Slot, in market: Market, to summary: inout Summary) {
    if let rung = ladders[slot].bestValue(in: market) {
      summary.considerEdge(rung.signals, at: rung.line, isAside: rung.bet.isSideBet)
    }
    if let rung = ladders[slot].bestArbitrage(in: market) {
      summary.considerArbitrage(rung.signals, at: rung.line, isAside: rung.bet.isSideBet)
    }
  }

  private mutating func open(_ summary: inout Summary, at slot: Slot, _ market: Market) {
    guard let margin = summary.margin, margin <= PricingRules.widestMargin else { return }
    states[slot].openedAt = min(states[slot].openedAt, now)
    guard market != .moneyline || !states[slot].hasGivenOpening else { return }
    summary.opening = summary.prices
    summary.openingLine = summary.line
  }

  /// Adds a summary to the board's totals, or with a weight of -1 takes it out.
  mutating func count(_ summary: Summary, of place: MarketSlot, as weight: Int) {
    if summary.value != nil { counts.values += weight }
    guard summary.announcesArbitrage else { return }
    counts.arbitrages += weight
    if weight > 0 { arbitrages.insert(place) } else { arbitrages.remove(place) }
  }
}
