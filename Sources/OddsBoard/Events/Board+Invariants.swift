import OddsModel

/// What holds after every event. Only debug builds look.
extension Board {
  /// On a larger board only the rows that have changed are looked at.
  private static let mostRowsToCount = 20

  func assertInvariants() {
    assert(brokenInvariant == nil, brokenInvariant ?? "")
  }

  private var brokenInvariant: String? {
    if group == nil, !uncommitted.isEmpty { return "rows await a commit that cannot come" }
    let changed = Set(changes.map(\.slot)).filter(isListed)
    return changed.lazy.compactMap(brokenInvariant(at:)).first ?? (slotCount <= Self.mostRowsToCount ? wrongCount : nil)
  }

  private func brokenInvariant(at slot: Slot) -> String? {
    let row = rows[slot]
    if row.keys.contains(where: { rows.slot(of: $0) != slot }) { return "a match is not found in its row" }
    if Set(row.keys.map(\.source)).count < row.keys.count { return "a row has two matches of one source" }
    if row.listings[0].isSwapped { return "a leader is swapped against itself" }
    if row.listings.contains(where: { $0.fixture == nil }) { return "a row has a member that was never listed" }
    if row.awaitsCommit, group == nil { return "a row awaits a commit that cannot come" }
    if row.status == .scheduled, row.hasBeenInPlay { return "a game is in play before its start" }
    guard let fixture = row.fixture, var joined = Fixture(joining: membersOrSelf(at: slot)) else { return nil }
    (joined.hasDraw, joined.field) = (fixture.hasDraw, fixture.field)
    return joined == fixture ? nil : "a row's fixture is not what its members say"
  }

  private var wrongCount: String? {
    let all = rows.slots.map { rows[$0] }
    if matchCount != all.count(where: \.isListed) { return "matches are miscounted" }
    if inPlayCount != all.count(where: { $0.status == .live }) { return "matches in play are miscounted" }
    if quoteCount != all.reduce(0, { $0 + $1.quoteCount }) { return "quotes are miscounted" }
    for source in sources.sourceIDs {
      let own = all.filter { $0.isListed && $0.keys.contains { $0.source == source } }
      if sources[source].matches != own.count { return "a source's matches are miscounted" }
      if sources[source].linkedMatches != own.count(where: \.isLinked) { return "a source's links are miscounted" }
    }
    return nil
  }
}
