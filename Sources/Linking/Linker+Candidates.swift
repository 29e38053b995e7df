import OddsModel

/// The stages that find each fixture's candidates.
extension Linker {
  private static let mostRememberedLeagues = 4096

  /// A word that more fixtures than this have on one day is not searched by, which bounds the work for each.
  static func crowd(sources: Int) -> Int { sources <= 8 ? 48 : 512 }

  mutating func reindex(_ slot: LinkSlot) {
    if games[slot] != nil {
      dropCandidates(of: slot)
      for other in index.remove(slot) { compareAgain(other) }
      games[slot] = nil
      count(-1, in: entries[slot].key.source)
    }
    if let billing = entries[slot].billing {
      let game = Game(billing, in: competition(under: billing.heading))
      for other in index.insert(game, at: slot) { compareAgain(other) }
      games[slot] = game
      marks[slot].sketch = game.sketch
      count(1, in: entries[slot].key.source)
    }
    queue(slot, for: .compare)
    for choice in choices(about: slot) { queue(choice.other, for: .group) }
  }

  /// Compares it with the neighbours that have had their turn, so that each pair is compared once. Returns how many.
  mutating func compare(_ slot: LinkSlot) -> Int {
    queue(slot, for: .pick)
    guard let game = games[slot] else { return 0 }
    let source = marks[slot].source
    let sketch = game.sketch
    var neighbours: [LinkSlot] = []
    neighbours.reserveCapacity(8)
    index.forEachNeighbour(of: slot) { other in
      let theirs = marks[other]
      guard theirs.source != source, theirs.place < 0, theirs.stages & Stage.compare.bit == 0 else { return }
      guard sketch.mayBeLike(theirs.sketch) else { return }
      marks[other].place = 0
      neighbours.append(other)
    }
    for other in neighbours {
      marks[other].place = -1
      let otherSource = marks[other].source
      // Words are paired greedily, so the two must always be taken in the same order.
      guard let theirs = games[other],
        let likeness = source < otherSource ? game.likeness(to: theirs) : theirs.likeness(to: game)
      else { continue }
      candidates[slot].add(other, of: otherSource, likeness)
      candidates[other].add(slot, of: source, likeness)
      queue(other, for: .pick)
    }
    return neighbours.count
  }

  mutating func pick(_ slot: LinkSlot) {
    candidates[slot].pick()
    queue(slot, for: .group)
    for candidate in candidates[slot].all { queue(candidate.slot, for: .group) }
  }

  private mutating func compareAgain(_ slot: LinkSlot) {
    dropCandidates(of: slot)
    queue(slot, for: .compare)
  }

  private mutating func dropCandidates(of slot: LinkSlot) {
    for candidate in candidates[slot].all {
      candidates[candidate.slot].remove(slot)
      queue(candidate.slot, for: .pick)
    }
    candidates[slot] = Candidates()
  }

  private mutating func count(_ change: Int, in source: SourceID) {
    population[source] += change
    guard population[source] <= 1 else { return }
    let crowd = Self.crowd(sources: population.count { $0 > 0 })
    guard crowd != index.crowd else { return }
    index.crowd = crowd
    for slot in (0..<marks.count).map(LinkSlot.init) where games[slot] != nil { compareAgain(slot) }
  }

  private mutating func competition(under heading: Billing.Heading) -> Competition {
    if let known = competitions[heading] { return known }
    if competitions.count == Self.mostRememberedLeagues { competitions = [:] }
    let competition = Competition(sport: heading.sport, league: heading.league)
    competitions[heading] = competition
    return competition
  }
}
