/// What changes for many matches at once: a source's health, what it follows, and the clock.
extension Board {
  mutating func setHealth(_ health: SourceHealth) {
    let old = sources[currentSource].health
    sources[currentSource].health = health
    if health.state == .live || health.state == .polling { sources[currentSource].isLive = true }
    let haveAllEnded = sources.allSatisfy { $0.health.state == .ended }
    // A pipe's clock was the wall's. With nothing more to come, the newest quote says what time it is.
    if old.state == .live, haveAllEnded, newestQuoteTime != .distantPast {
      timekeeping = .stopped(at: newestQuoteTime)
      for slot in slots(of: nil) { rejudge(slot) }
    } else if !haveAllEnded, timekeeping.isStopped {
      timekeeping = Timekeeping(of: sources.map(\.source))
      for slot in slots(of: nil) { rejudge(slot) }
    } else if old.exclusion != health.exclusion {
      for slot in slots(of: currentSource) { rejudge(slot) }
    }
  }

  mutating func follow(_ ids: Set<MatchID>?) {
    let before = sources[currentSource].followed
    guard ids != before else { return }
    sources[currentSource].followed = ids
    let changed = before.flatMap { ids?.symmetricDifference($0) }
    for slot in changed?.compactMap({ indexes[currentSource][$0] }).sorted() ?? slots(of: currentSource) {
      states[slot].isUnfollowed = ids?.contains(listings[slot].key.id) == false
      rejudge(slot)
    }
  }

  /// The times that the board took from the clock move with it. Quotes' own times stay, and are judged again.
  mutating func setClock(shift new: Interval) {
    let step = new - exchange(&shift, with: new)
    deadlines = Deadlines()
    for slot in slots(of: nil) {
      states[slot].deadline = .distantFuture
      states[slot].dropsAt.move(by: step)
      states[slot].openedAt.move(by: step)
      states[slot].historyCloses.move(by: step)
      histories[slot].move(by: step)
      for index in 0..<Int(states[slot].quotes.count) { quotes[states[slot].quotes, index].changedAt.move(by: step) }
      rejudge(slot)
      scheduleNextLook(at: slot)
    }
  }

  /// Judges every quote of the match afresh.
  private mutating func rejudge(_ slot: Slot) {
    reprice(slot)
    changes.append(Change(slot: slot, kind: .trusted))
  }
}
