extension Board {
  private static let finishedMatchesStay = Interval.minutes(10)

  package mutating func apply(_ events: some Sequence<Event>) {
    for event in events { apply(event) }
  }

  package mutating func apply(_ event: Event) {
    changes.removeAll(keepingCapacity: true)
    switch event {
    case .quote(let id, let quote):
      if let slot = claimSlot(for: id) { put(quote, at: slot) }
    case .arrival(let time, let source):
      closeGroup()
      if sources.indices.contains(source) { currentSource = source }
      advance(to: time)
    case .fixture(let id, let fixture):
      if let slot = claimSlot(for: id) { list(fixture, at: slot) }
    case .progress(let id, let status, let score):
      guard let slot = indexes[currentSource][id], var fixture = listings[slot].fixture else {
        tally.strangers += 1
        return
      }
      fixture.status = status ?? fixture.status
      fixture.score = score ?? fixture.score
      list(fixture, at: slot)
    case .depth(let id, let depth):
      guard let slot = indexes[currentSource][id] else { return }
      depths[slot] = depth
      changes.append(Change(slot: slot, kind: .repriced))
    case .removal(let id):
      if let slot = indexes[currentSource][id] { remove(slot) }
    case .health(let health):
      closeGroup()
      setHealth(health)
    case .following(let ids):
      follow(ids)
    case .begin(let kind):
      if kind == .snapshot { sources[currentSource].generation &+= 1 }
      if group != .snapshot { group = kind }
    case .commit:
      if group == .snapshot { removeWhatTheSnapshotLacked() }
      closeGroup()
    case .session(let sources):
      let removed = slots(of: nil).map { Change(slot: $0, kind: .removed) }
      var fresh = Board(sources: sources.isEmpty ? [Source(name: "")] : sources, rules: rules)
      fresh.clock = clock
      fresh.tally = tally
      fresh.changes = removed
      self = fresh
    }
  }

  /// The slots in use by one source, or by all.
  func slots(of source: SourceID?) -> [Slot] {
    (0..<slotCount).filter { states[$0].isInUse && (source == nil || Int(states[$0].source) == source) }
  }

  // MARK: Matches

  private mutating func addPage() {
    listings.addPage()
    states.addPage()
    histories.addPage()
    for market in summaries.indices { summaries[market].addPage() }
  }

  @inline(__always) private mutating func claimSlot(for id: MatchID) -> Slot? {
    indexes[currentSource][id] ?? addSlot(for: id)
  }

  private mutating func addSlot(for id: MatchID) -> Slot? {
    if vacantSlots.isEmpty {
      guard slotCount < Limits.matches else {
        tally.refused += 1
        return nil
      }
      if slotCount == states.capacity { addPage() }
      vacantSlots.append(slotCount)
      slotCount += 1
    }
    let slot = vacantSlots.removeLast()
    indexes[currentSource][id] = slot
    listings[slot].key = MatchKey(id, source: currentSource)
    var state = MatchState()
    state.source = UInt8(currentSource)
    state.isInUse = true
    state.isUnfollowed = sources[currentSource].followed?.contains(id) == false
    states[slot] = state
    return slot
  }

  private mutating func list(_ fixture: Fixture, at slot: Slot) {
    states[slot].generation = sources[currentSource].generation
    let old = listings[slot].fixture
    guard old != fixture else { return }
    count(slot, as: -1)
    if old?.teamA != fixture.teamA || old?.teamB != fixture.teamB || old?.league != fixture.league {
      listings[slot].searchText = SearchText(fixture)
    }
    listings[slot].fixture = fixture
    states[slot].start = fixture.start
    states[slot].status = fixture.status
    states[slot].isListed = true
    if fixture.status != .finished || !sources[currentSource].source.dropsFinished {
      states[slot].dropsAt = .distantFuture
    } else if old?.status != .finished {
      states[slot].dropsAt = clock + Self.finishedMatchesStay
      schedule(slot, by: states[slot].dropsAt)
    }
    if let opening = fixture.opening {
      summaries[Market.moneyline.index][slot].opening = opening
      states[slot].hasGivenOpening = true
    }
    count(slot, as: 1)
    changes.append(Change(slot: slot, kind: old?.start == fixture.start ? .described : .placed))
    // Quotes that came first have been waiting to be passed on.
    if old == nil, states[slot].quotes.count > 0 { changes.append(Change(slot: slot, kind: .trusted)) }
    if old?.status != fixture.status, states[slot].quotes.count > 0 { reprice(slot) }
  }

  mutating func remove(_ slot: Slot) {
    let key = listings[slot].key
    count(slot, as: -1)
    if states[slot].isListed { changes.append(Change(slot: slot, kind: .removed)) }
    indexes[key.source][key.id] = nil
    listings[slot] = Listing(key: key)
    quotes.release(&states[slot].quotes)
    states[slot] = MatchState()
    for market in summaries.indices where summaries[market][slot] != Summary() { summaries[market][slot] = Summary() }
    depths[slot] = nil
    vacantSlots.append(slot)
  }

  private mutating func count(_ slot: Slot, as weight: Int) {
    guard states[slot].isListed else { return }
    counts.matches += weight
    if states[slot].status == .live { counts.inPlay += weight }
    for market in Market.allCases {
      count(summary(at: slot, market), of: MarketSlot(slot: slot, market: market), as: weight)
    }
  }

  // MARK: Quotes

  @inline(__always) private mutating func put(_ quote: Quote, at slot: Slot) {
    tally.quotes += 1
    let state = states[slot]
    var held = HeldQuote(quote: quote, changedAt: now, generation: sources[currentSource].generation)
    if let time = quote.time, time > newestQuoteTime { newestQuoteTime = time }
    var hasMoved = true
    if let index = quotes.index(of: quote.key, in: state.quotes) {
      let old = quotes[state.quotes, index]
      if let sequence = quote.sequence, let last = old.quote.sequence, sequence < last,
        old.generation == held.generation
      {
        return
      }
      if quote.isWithdrawal {
        quotes.remove(at: index, from: &states[slot].quotes)
      } else {
        // A bare suspension keeps the last prices on show.
        if quote.prices.isEmpty {
          held.quote.prices = old.quote.prices
          held.quote.line = old.quote.line
          held.quote.flags.formUnion(old.quote.flags.intersection([.threeWay, .lastTraded]))
        }
        if held.quote.prices == old.quote.prices, held.quote.line == old.quote.line {
          held.changedAt = old.changedAt
          held.drift = old.drift
          hasMoved = held.quote.flags != old.quote.flags
        } else if state.quotes.count >= Steam.books {
          held.drift = Steam.drift(from: old, to: quote, at: now)
        }
        quotes[state.quotes, index] = held
        if held.quote == old.quote { return }
      }
    } else {
      guard !quote.isWithdrawal else {
        if !state.isListed, state.quotes.count == 0 { remove(slot) }
        return
      }
      guard quotes.append(held, to: &states[slot].quotes) else {
        tally.refused += 1
        return
      }
      if !state.isListed, state.quotes.count == 0 { tally.strangers += 1 }
      if quote.market != .moneyline { hasOtherMarkets = true }
    }
    if hasMoved, !state.isUnfollowed { tally.moved += 1 }
    changes.append(Change(slot: slot, kind: .quoted(quote.key)))
    if group == nil { reprice(slot, quote.market) } else { reprice(slot) }
  }

  // MARK: Sources

  private mutating func setHealth(_ health: SourceHealth) {
    let old = sources[currentSource].health
    sources[currentSource].health = health
    // A pipe's clock was the wall's. With nothing more to come, the newest quote says what time it is.
    if old.state == .live, sources.allSatisfy({ $0.health.state == .ended }), newestQuoteTime != .distantPast {
      settledAt = newestQuoteTime
      for slot in slots(of: nil) { rejudge(slot) }
    } else if health.state != .ended, settledAt.take() != nil {
      for slot in slots(of: nil) { rejudge(slot) }
    } else if old.exclusion != health.exclusion {
      for slot in slots(of: currentSource) { rejudge(slot) }
    }
  }

  private mutating func follow(_ ids: Set<MatchID>?) {
    let before = sources[currentSource].followed
    sources[currentSource].followed = ids
    let affected = before.flatMap { ids?.symmetricDifference($0).compactMap { indexes[currentSource][$0] }.sorted() }
    for slot in affected ?? (before == ids ? [] : slots(of: currentSource)) {
      states[slot].isUnfollowed = ids?.contains(listings[slot].key.id) == false
      rejudge(slot)
    }
  }

  /// Judges every quote of the match afresh.
  private mutating func rejudge(_ slot: Slot) {
    reprice(slot)
    changes.append(Change(slot: slot, kind: .trusted))
  }

  private mutating func removeWhatTheSnapshotLacked() {
    let generation = sources[currentSource].generation
    for slot in slots(of: currentSource) {
      for index in (0..<Int(states[slot].quotes.count)).reversed() {
        let held = quotes[states[slot].quotes, index]
        guard held.generation != generation else { continue }
        quotes.remove(at: index, from: &states[slot].quotes)
        changes.append(Change(slot: slot, kind: .quoted(held.quote.key)))
        reprice(slot)
      }
      if states[slot].isListed ? states[slot].generation != generation : states[slot].quotes.count == 0 { remove(slot) }
    }
  }

  private mutating func closeGroup() {
    guard group != nil else { return }
    group = nil
    for slot in uncommitted where states[slot].awaitsCommit {
      states[slot].awaitsCommit = false
      reprice(slot)
      changes.append(Change(slot: slot, kind: .repriced))
    }
    uncommitted = []
  }
}
