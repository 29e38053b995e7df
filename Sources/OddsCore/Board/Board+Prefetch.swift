import Platform

extension Board {
  /// How many events to fetch for at a time.
  static let prefetchRun = 16
  /// A board with fewer quotes is in the processor's cache already.
  private static let prefetchFrom = 4096

  private struct Target {
    /// Nil for an event that is no quote.
    var id: MatchIndex.Key?
    var book: BookID?
    var market = Market.moneyline
    var slot: Slot?
    var sitting: Int?
  }

  /// On a large board an update waits on a chain of reads of memory, each of which gives the address of the next. Asking
  /// for a run of updates at once, a stage at a time, lets those waits overlap. It changes nothing but speed:
  /// it is `mutating` only so that the compiler reads the panels in place, and does not copy them.
  mutating func prefetch(for events: Span<Event>, from start: Int) {
    guard books.quoteCount >= Self.prefetchFrom else { return }
    var targets = InlineArray<16, Target>(repeating: Target())
    for place in 0..<min(events.count - start, Self.prefetchRun) {
      guard case .quote(let id, let quote) = events[start + place] else { continue }
      let key = MatchIndex.Key(id)
      targets[place] = Target(id: key, book: books.id(of: quote.book), market: quote.offer.market)
      indexes[currentSource].prefetch(key)
    }
    for place in targets.indices {
      guard let id = targets[place].id, let slot = indexes[currentSource][id] else { continue }
      targets[place].slot = slot
      states.prefetch(from: slot)
      summaries[targets[place].market.index].prefetch(from: slot)
      targets[place].sitting = workings.lastPlace(of: slot, targets[place].market)
      if let sitting = targets[place].sitting { MemoryRange(sitting..<sitting + 1, of: workings.sittings).prefetch() }
    }
    for place in targets.indices { prefetchBlock(of: targets[place]) }
    guard !workings.sittings.isEmpty else { return }
    for place in targets.indices { prefetchPanel(of: targets[place]) }
    for place in targets.indices {
      guard let sitting = targets[place].sitting, let book = targets[place].book else { continue }
      workings.sittings[sitting].panels[0].prefetchSeats(for: book)
    }
  }

  @inline(__always) private func prefetchBlock(of target: Target) {
    guard let slot = target.slot else { return }
    if states[slot].historyCloses <= clock { histories.prefetch(from: slot) }
    quotes.prefetchTags(of: states[slot].quotes)
    guard let sitting = target.sitting else { return quotes.prefetch(states[slot].quotes) }
    MemoryRange(first: 1, of: workings.sittings[sitting].panels).prefetch()
  }

  @inline(__always) private mutating func prefetchPanel(of target: Target) {
    guard let slot = target.slot, let sitting = target.sitting, let book = target.book else { return }
    workings.sittings[sitting].panels[0].prefetch()
    let block = states[slot].quotes
    guard let index = quotes.index(of: book, target.market, isAlternate: false, in: block) else { return }
    quotes.prefetch(at: index, in: block)
  }
}
