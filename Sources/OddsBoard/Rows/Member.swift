import Pricing

/// One source's match in a row.
package struct Member: Equatable, Sendable {
  package let key: MatchKey
  package let sourceName: String
  /// As its source has it.
  package let fixture: Fixture
  /// Its sides are the other way round from the row's.
  package let isSwapped: Bool
  /// Why none of its source's prices can be used.
  package let outage: Exclusion?
  /// It still has a score that another member has taken back.
  let isScoreOverruled: Bool

  fileprivate var scoreInRow: String? { fixture.score(isSwapped: isSwapped) }

  /// The highest score is the newest, unless its source could not have said that it was taken back.
  fileprivate var scoreRank: (Int, Int, Int) {
    let isCurrent = outage == nil || fixture.status == .finished
    return (isCurrent ? 1 : 0, isScoreOverruled ? 0 : 1, fixture.points)
  }
}

extension Board {
  /// The leader comes first. Empty for a match that is not linked.
  package func members(at slot: Slot) -> [Member] { rows[slot].isLinked ? membersOrSelf(at: slot) : [] }

  /// The same, with a match that is not linked as its own one member.
  package func membersOrSelf(at slot: Slot) -> [Member] { rows[slot].listings.compactMap { member($0) } }

  /// The row's, as it is shown.
  package func namedFixture(at slot: Slot) -> Fixture? {
    rows[slot].fixture?.withFullestNames(among: members(at: slot))
  }

  /// As its own source lists it.
  package func ownFixture(of key: MatchKey) -> Fixture? { slot(of: key).flatMap { rows[$0][key.source].fixture } }

  /// With the sides as its own source has them. The match need not have been listed yet.
  package func quotes(of key: MatchKey) -> [Quote] {
    rows.slot(of: key).map { rows[$0][key.source].standingQuotes } ?? []
  }

  /// Those of the same book in its topic, as main lines or at its alternate line.
  package func quotes(of key: MatchKey, beside quote: Quote) -> [Quote] {
    let neighbours = rows.slot(of: key).map { rows[$0][key.source].quotes.neighbours(of: quote) } ?? []
    return neighbours.indices.compactMap { place in
      neighbours[place].quote.book == quote.book && !neighbours[place].quote.isWithdrawal
        ? neighbours[place].quote : nil
    }
  }

  /// The matches that a source lists.
  package func keys(of source: SourceID) -> [MatchKey] {
    rows.slots(of: source).filter(isListed).map { rows[$0][source].key }
  }

  private func member(_ listing: Listing) -> Member? {
    guard let fixture = listing.fixture else { return nil }
    let state = sources[listing.key.source]
    return Member(
      key: listing.key, sourceName: state.source.name, fixture: fixture, isSwapped: listing.isSwapped,
      outage: state.health.exclusion, isScoreOverruled: listing.isScoreOverruled)
  }
}

extension Fixture {
  /// For the screen and for searching, where "New York Y" gives way to another source's "New York Yankees".
  func withFullestNames(among members: [Member]) -> Fixture {
    var fixture = self
    for member in members where !isField {
      let names = member.fixture.teams.swapped(if: member.isSwapped)
      if names.teamA.isFuller(than: fixture.teamA) { fixture.teamA = names.teamA }
      if names.teamB.isFuller(than: fixture.teamB) { fixture.teamB = names.teamB }
    }
    return fixture
  }

  /// The leader's names, with the furthest that any member knows the game to have got.
  init?(joining members: [Member]) {
    guard let leader = members.first else { return nil }
    self = leader.fixture
    guard members.count > 1 else { return }
    // One venue's suspension stops only its own quotes.
    stoppage = nil
    let isAnyUp = members.contains { $0.outage == nil }
    for member in members {
      let other = member.fixture
      if isDateOnly && !other.isDateOnly || !statesStart && other.statesStart {
        (start, isDateOnly, isStartGuessed) = (other.start, false, other.isStartGuessed)
      }
      league = league ?? other.league
      sport = sport ?? other.sport
      ending = ending ?? other.ending
      if periodScores.isEmpty { periodScores = other.periodScores.map { member.isSwapped ? $0.swapped : $0 } }
      hasDraw = hasDraw || other.hasDraw
      isAmbiguous = isAmbiguous || other.isAmbiguous
      isClosed = isClosed || other.isClosed
      provenance = max(provenance, other.provenance)
      if other.status == .finished || status == .scheduled { status = other.status }
      if other.stoppage != .suspended, member.outage == nil || !isAnyUp { stoppage = stoppage ?? other.stoppage }
      winner = winner ?? other.winner.map { member.isSwapped ? $0.swapped : $0 }
    }
    score = members.filter { $0.scoreInRow != nil }.max { $0.scoreRank < $1.scoreRank }?.scoreInRow
    // The clock of a source that is down, or a score behind, has stopped.
    let current = members.filter { [score] in $0.outage == nil && $0.scoreInRow == score }
    clock = status == .live ? current.lazy.compactMap(\.fixture.clock).first : nil
  }

  /// Only "2-1" or "6-3 2-1" can be swapped. A score that is written in another way gives nil.
  package func score(isSwapped: Bool) -> String? {
    guard isSwapped, let score else { return score }
    let parts = score.split(separator: " ").map { $0.split(separator: "-") }
    guard parts.allSatisfy({ $0.count == 2 && $0.joined().allSatisfy(\.isNumber) }) else { return nil }
    return parts.map { "\($0[1])-\($0[0])" }.joined(separator: " ")
  }

  var points: Int {
    (score ?? "").split { !$0.isNumber }.compactMap { Int16($0) }.reduce(0) { $0 + Int($1) }
  }
}

extension [Member] {
  /// The earliest start that any member states, unless more of them agree on one a few minutes later. A guess counts
  /// only where none states any.
  var earliestStart: Instant? {
    let timed = map(\.fixture).filter { !$0.isDateOnly }
    let starts = (timed.contains(where: \.statesStart) ? timed.filter(\.statesStart) : timed).map(\.start).sorted()
    guard let first = starts.first else { return nil }
    return starts.filter { $0 - first <= .minutes(15) }.min { a, b in
      starts.count { $0 == a } > starts.count { $0 == b }
    }
  }
}

extension String {
  /// A club's " FC" is not worth the room.
  fileprivate func isFuller(than name: String) -> Bool { utf8.count > name.utf8.count + 4 }
}
