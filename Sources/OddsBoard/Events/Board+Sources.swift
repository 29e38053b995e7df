import OddsModel

/// What changes for many matches at once: a source's health, what it follows, and the clock.
extension Board {
  mutating func setHealth(_ health: SourceHealth) {
    let source = currentSource
    let old = sources[source].health
    let haveAllEnded = sources.sourceIDs.allSatisfy { ($0 == source ? health : sources[$0].health).state == .ended }
    var new = timekeeping
    // A pipe's clock was the wall's. With nothing more to come, the newest quote says what time it is.
    if old.state == .live, haveAllEnded, newestQuoteTime != .distantPast {
      new = .stopped(at: newestQuoteTime)
    } else if !haveAllEnded, timekeeping.isStopped {
      new = Timekeeping(of: sources.map(\.source))
    }
    let isTrustNew = old.exclusion != health.exclusion || (old.state == .polling) != (health.state == .polling)
    rejudge(new != timekeeping ? rows.slots : isTrustNew ? rows.slots(of: source) : []) { board in
      board.sources[source].health = health
      if health.state == .live || health.state == .polling { board.sources[source].isLive = true }
      board.timekeeping = new
      guard old.state != .live, health.state == .live, board.sources[source].delay != nil else { return }
      for slot in board.rows.slots(of: source) { board.startDelay(of: source, at: slot) }
    }
  }

  /// What other sources have moved since it was last heard may now be confirmed.
  mutating func hearSource(asOf time: Instant) {
    let source = currentSource
    let before = sources[source].snapshotAsOf ?? .distantPast
    sources[source].snapshotAsOf = max(before, time)
    guard sources[source].heardAt != nil, sources[source].linkedMatches > 0 else { return }
    for slot in rows.slots(of: source) where rows[slot].isLinked && rows[slot].movedAt > before {
      announce(.trusted, at: slot)
    }
  }

  mutating func follow(_ ids: Set<MatchID>?) {
    let source = currentSource
    let before = sources[source].followed
    guard ids != before else { return }
    let changed = before.flatMap { ids?.symmetricDifference($0) }?.compactMap {
      rows.slot(of: MatchKey($0, source: source))
    }
    let slots = changed?.sorted() ?? rows.slots(of: source)
    rejudge(slots) { board in
      board.sources[source].followed = ids
      for slot in slots {
        board.rows[slot][source].isUnfollowed = ids?.contains(board.rows[slot][source].key.id) == false
      }
    }
  }

  /// The times that the board took from the clock move with it. Quotes' own times stay, and are judged again.
  mutating func setClock(shift new: Interval) {
    rejudge(rows.slots) { board in
      let step = new - exchange(&board.shift, with: new)
      board.deadlines = Heap()
      for source in board.sources.sourceIDs { board.sources[source].snapshotAsOf?.move(by: step) }
      for slot in board.rows.slots { board.moveTimes(at: slot, by: step) }
    }
  }

  /// Makes a change after which every quote of these rows is judged afresh.
  mutating func rejudge(_ slots: [Slot], after change: (inout Board) -> Void) {
    for slot in slots { willChange(at: slot) }
    change(&self)
    for slot in slots {
      // Whose score and stoppage a linked row shows depends on which sources are up.
      if rows[slot].isLinked { describe(slot) }
      announce(.trusted, at: slot)
    }
  }

  private mutating func moveTimes(at slot: Slot, by step: Interval) {
    let now = now
    for source in rows[slot].keys.map(\.source) {
      rows[slot][source].heardAt?.move(by: step)
      rows[slot][source].behind = [:]
    }
    for key in rows[slot].keys where rows[slot][key.source].dropsAt != .distantFuture {
      rows[slot][key.source].dropsAt.move(by: step)
      deadlines.insert(Deadline(time: rows[slot][key.source].dropsAt, key: key))
    }
    rows[slot].past.move(by: step)
    rows[slot].movedAt.move(by: step)
    rows[slot].changeEachQuote { $0.moveTimes(by: step) }
    let play = rows[slot].play
    rows[slot].restartPlay(from: play, at: now)
    // A file's clock is set back only when it had been taken from a quote that lies in the future.
    if timekeeping == .events, rows[slot].listings.contains(where: { $0.quotes.contains { $0.isInFuture(at: now) } }) {
      tally.futureTimes += 1
    }
  }
}
