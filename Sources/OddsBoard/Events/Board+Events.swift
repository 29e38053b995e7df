import OddsModel

extension Board {
  package mutating func apply(_ events: some Sequence<Event>) {
    for event in events { apply(event) }
  }

  @discardableResult
  package mutating func apply(_ event: Event) -> [Change] {
    switch event {
    case .quote(let id, let quote): put(quote, on: MatchKey(id, source: currentSource))
    case .arrival(let time, let source):
      closeGroup()
      if sources.has(source) { currentSource = source }
      advance(to: time)
    case .fixture(let id, let fixture): take(fixture, as: MatchKey(id, source: currentSource))
    case .progress(let id, let progress): update(MatchKey(id, source: currentSource), with: progress)
    case .depth(let id, let runners): put(depth: runners, on: MatchKey(id, source: currentSource))
    case .rest(let id, let quote, let kept): put(quote, onRunnersOf: MatchKey(id, source: currentSource), except: kept)
    case .removal(let id): remove(MatchKey(id, source: currentSource))
    case .health(let health):
      if health.endsGroup { closeGroup() }
      setHealth(health)
    case .following(let ids): follow(ids)
    case .begin(let kind):
      if kind == .snapshot {
        sources[currentSource].generation &+= 1
        sources[currentSource].listedProvenance = .real
        snapshotAge = .zero
      }
      group = kind.taking(group)
    case .aged(let age): snapshotAge = age
    case .commit:
      if group == .snapshot {
        removeWhatTheSnapshotLacked()
        hearSource(asOf: now - snapshotAge)
      }
      closeGroup()
    case .answered: break
    case .heard(let age): hearSource(asOf: now - age)
    case .heardOf(let id, let age): hear(MatchKey(id, source: currentSource), asOf: now - age)
    case .endOfMessage: if group == .message { closeGroup() }
    case .recalled(let pasts): recall(pasts)
    case .link(let key, let link): setLink(link, of: key)
    case .backlog(let isInBacklog): rejudge(rows.slots) { $0.isInBacklog = isInBacklog }
    case .clockSet(let shift): setClock(shift: shift)
    case .session(let sources): startAfresh(with: sources)
    }
    assertInvariants()
    return exchange(&changes, with: [])
  }

  var arrival: Arrival {
    Arrival(
      source: currentSource, time: now, isLive: sources[currentSource].isLive, isSnapshot: group == .snapshot,
      generation: sources[currentSource].generation)
  }

  /// Comes before any change to what a row's prices are worth: to those of one topic, or of all.
  mutating func willChange(_ topic: Bet? = nil, at slot: Slot) {
    guard !rows[slot].awaitsCommit else { return }
    for jumped in rows[slot].topicsWithJumps where group != nil || topic ?? jumped == jumped {
      forgetJumpsBorneOut(in: jumped, at: slot)
    }
    notePast(of: group == nil ? topic : nil, at: slot)
    guard group != nil else { return }
    rows[slot].awaitsCommit = true
    uncommitted.append(slot)
  }

  /// Nobody hears of quotes that wait for their match.
  mutating func announce(_ kind: consuming Change.Kind, at slot: Slot) {
    if rows[slot].isListed { changes.append(Change(kind, at: slot)) }
  }

  private mutating func closeGroup() {
    guard group.take() != nil else { return }
    for slot in exchange(&uncommitted, with: []) where rows[slot].awaitsCommit {
      rows[slot].awaitsCommit = false
      announce(.committed, at: slot)
    }
  }

  private mutating func startAfresh(with sources: [Source]) {
    var fresh = Board(sources: sources.isEmpty ? [Source(name: "", kind: .replay)] : sources, rules: rules)
    fresh.clock = clock
    fresh.shift = shift
    fresh.tally = tally
    fresh.changes = slots.flatMap { slot in
      [Change(.removed(rows[slot].key, into: nil), at: slot)]
        + rows[slot].keys.map { Change(.relisted($0, lostLink: false), at: slot) }
    }
    self = fresh
  }

  private mutating func removeWhatTheSnapshotLacked() {
    let (source, generation) = (currentSource, sources[currentSource].generation)
    for slot in rows.slots(of: source) {
      if rows[slot][source].depth?.generation ?? generation != generation { put(depth: [], on: rows[slot][source].key) }
      removeQuotes(of: source, at: slot) { $0.generation != generation }
      let listing = rows[slot][source]
      if listing.fixture == nil ? listing.quotes.count == 0 : listing.generation != generation { remove(listing.key) }
    }
  }
}
