import OddsModel

/// The fixtures of other sources that one fixture is like, and which of them it picks.
struct Candidates: Sendable {
  struct Candidate: Sendable {
    var slot: LinkSlot
    var source: UInt8
    var likeness: Likeness
    var isPicked = false
  }

  private(set) var all: [Candidate] = []
  /// A bit for each source in which it has one clear candidate.
  private var clearSources: SourceBits = 0
  /// A bit for each source in which it has several and cannot tell.
  private var tornSources: SourceBits = 0

  mutating func add(_ slot: LinkSlot, of source: UInt8, _ likeness: Likeness) {
    if all.isEmpty { all.reserveCapacity(4) }
    all.append(Candidate(slot: slot, source: source, likeness: likeness))
  }

  mutating func remove(_ slot: LinkSlot) { all.removeAll { $0.slot == slot } }

  mutating func pick() {
    var seen: SourceBits = 0
    var contested: SourceBits = 0
    for candidate in all {
      contested |= seen & 1 << candidate.source
      seen |= 1 << candidate.source
    }
    clearSources = 0
    for index in all.indices {
      let candidate = all[index]
      let isBest = contested & 1 << candidate.source == 0 || beatsItsRivals(candidate)
      all[index].isPicked = isBest && candidate.likeness.isSwapped != nil && candidate.likeness.timing > .distant
      if all[index].isPicked { clearSources |= 1 << candidate.source }
    }
    tornSources = contested & ~clearSources
  }

  private func beatsItsRivals(_ candidate: Candidate) -> Bool {
    all.allSatisfy {
      $0.source != candidate.source || $0.slot == candidate.slot || candidate.likeness.beats($0.likeness)
    }
  }

  /// Whether the fixture at `slot`, which these belong to, and its candidate are sure of each other.
  func isMutual(_ candidate: Candidate, whose theirs: Candidates, from slot: LinkSlot) -> Bool {
    guard candidate.isPicked, theirs.all.contains(where: { $0.slot == slot && $0.isPicked }) else { return false }
    guard tornSources | theirs.tornSources != 0 else { return true }
    // A third source lists two such games, so these could be one of each.
    return candidate.likeness.isOnlyMeeting && tornSources & theirs.clearSources == 0
      && clearSources & theirs.tornSources == 0
  }
}

extension Likeness {
  fileprivate func beats(_ rival: Likeness) -> Bool {
    // The games of a doubleheader are told apart only by a start that agrees and one that is hours away.
    isFull && (!rival.isFull || timing == .exact && rival.timing <= .loose)
  }
}
