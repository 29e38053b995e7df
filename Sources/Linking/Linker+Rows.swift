import OddsModel

/// The stage that makes rows of the picks and the user's choices.
extension Linker {
  /// Fixtures that bear on each other's rows, and what ties them.
  private struct Cluster {
    var slots: [LinkSlot] = []
    var ruled: [Rows.Tie] = []
    var forced: [Rows.Tie] = []
    var apart: [Rows.Tie] = []
  }

  /// Only a chain of look-alikes is longer, and that holds a contradiction.
  private static let largestCluster = 1024

  /// Those whose other fixture is present too. The verdict is nil where it no longer applies.
  func choices(about slot: LinkSlot) -> [(other: LinkSlot, verdict: LinkChoice.Verdict?)] {
    guard !choices.isEmpty, let made = choices[entries[slot].key] else { return [] }
    return made.compactMap { choice in
      guard let other = self.slot(of: choice.first == entries[slot].key ? choice.second : choice.first),
        games[other] != nil, (games[other]?.field == nil) == (games[slot]?.field == nil)
      else { return nil }
      guard let first = teams(of: choice.first), let second = teams(of: choice.second) else { return (other, nil) }
      return (other, choice.verdict(on: first, second))
    }
  }

  private func teams(of key: MatchKey) -> Teams? {
    slot(of: key).flatMap { entries[$0].billing }.map { Teams($0.teamA, $0.teamB) }
  }

  /// Settles the link of every fixture that is tied to this one, and returns how many those are.
  mutating func group(_ slot: LinkSlot) -> Int {
    let cluster = cluster(around: slot)
    let keys = cluster.slots.map { entries[$0].key }
    var (rows, spoilt) = rowsByRule(of: cluster, keys: keys)
    if !spoilt.isEmpty || !cluster.forced.isEmpty || !cluster.apart.isEmpty {
      rows = Self.rows(of: cluster, keys: keys, sound: cluster.ruled.filter { !spoilt.contains($0.first) })
    }
    for (place, member) in cluster.slots.enumerated() {
      marks[member].place = -1
      marks[member].stages &= ~Stage.group.bit
      entries[member].link = rows.link(at: place)
      guard entries[member].link != entries[member].reportedLink else { continue }
      if entries[member].reportedLink != nil { queue(member, for: .unlink) }
      queue(member, for: .link)
    }
    return cluster.slots.count
  }

  private mutating func cluster(around first: LinkSlot) -> Cluster {
    var cluster = Cluster()
    cluster.slots.reserveCapacity(8)
    cluster.ruled.reserveCapacity(10)
    func place(of slot: LinkSlot) -> Int {
      if marks[slot].place < 0 {
        marks[slot].place = Int32(cluster.slots.count)
        cluster.slots.append(slot)
      }
      return Int(marks[slot].place)
    }
    var next = place(of: first)
    while next < cluster.slots.count, games[first] != nil {
      let slot = cluster.slots[next]
      let own = candidates[slot]
      for candidate in own.all where !(0..<next).contains(Int(marks[candidate.slot].place)) {
        let other = candidate.slot
        guard own.isMutual(candidate, whose: candidates[other], from: slot) else { continue }
        let tie = Rows.Tie(first: next, second: place(of: other), isSwapped: candidate.likeness.isSwapped == true)
        cluster.ruled.append(tie)
      }
      for case (let other, let verdict?) in choices(about: slot) where place(of: other) > next {
        let tie = Rows.Tie(first: next, second: place(of: other), isSwapped: verdict == .swapped)
        if verdict == .apart { cluster.apart.append(tie) } else { cluster.forced.append(tie) }
      }
      next += 1
    }
    return cluster
  }

  /// The rows as the rules alone have them, and the fixtures that are tied to a contradiction, however remotely.
  private func rowsByRule(of cluster: Cluster, keys: [MatchKey]) -> (Rows, spoilt: Set<Int>) {
    var rows = Rows(keys: keys)
    guard keys.count <= Self.largestCluster else { return (rows, Set(keys.indices)) }
    var spoilt: Set<Int> = []
    for tie in cluster.ruled where !rows.join(tie) { spoilt.insert(tie.first) }
    // Where each is tied to each, all have been compared already.
    guard !spoilt.isEmpty || cluster.ruled.count < keys.count * (keys.count - 1) / 2 else { return (rows, []) }
    for (first, member) in rows.members.enumerated() {
      for (second, other) in rows.members.enumerated()
      where other.leader == member.leader && keys[first].source < keys[second].source {
        let isSwapped = member.isSwapped != other.isSwapped
        if contradict(cluster.slots[first], cluster.slots[second], isSwapped: isSwapped) { spoilt.insert(first) }
      }
    }
    var known = 0
    while spoilt.count > known {
      known = spoilt.count
      for tie in cluster.ruled where spoilt.contains(tie.first) || spoilt.contains(tie.second) {
        spoilt.formUnion([tie.first, tie.second])
      }
    }
    return (rows, spoilt)
  }

  private func contradict(_ first: LinkSlot, _ second: LinkSlot, isSwapped: Bool) -> Bool {
    if let likeness = candidates[first].all.first(where: { $0.slot == second })?.likeness, likeness.isSwapped != nil {
      return likeness.timing == .distant || likeness.isSwapped != isSwapped
    }
    guard let game = games[first], let other = games[second] else { return true }
    return game.contradicts(other, isSwapped: isSwapped)
  }

  /// The user's ties come first, and then those of the rules that still fit. Lower sources go first within each.
  private static func rows(of cluster: Cluster, keys: [MatchKey], sound: [Rows.Tie]) -> Rows {
    func rank(_ tie: Rows.Tie) -> (SourceID, SourceID, MatchID, MatchID) {
      let (a, b) = (keys[tie.first], keys[tie.second])
      return a.source < b.source ? (a.source, b.source, a.id, b.id) : (b.source, a.source, b.id, a.id)
    }
    var rows = Rows(keys: keys)
    func isForbidden(_ tie: Rows.Tie) -> Bool { cluster.apart.contains { rows.areParallel($0, tie) } }
    for tie in cluster.forced.sorted(by: { rank($0) < rank($1) }) where !isForbidden(tie) { rows.join(tie) }
    for tie in sound.sorted(by: { rank($0) < rank($1) }) where !isForbidden(tie) {
      guard rows.members[tie.first].leader != rows.members[tie.second].leader else { continue }
      let isDisputed = sound.contains { rows.areParallel($0, tie) && rows.turnsRow($0) != rows.turnsRow(tie) }
      if !isDisputed { rows.join(tie) }
    }
    return rows
  }
}
