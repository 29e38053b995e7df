/// Matches of several sources joining in one row, and leaving it.
///
/// Each member keeps its own quotes in a slot that nobody is shown, so its snapshots, order and cache are as they would
/// be alone. The row has a slot too, with copies that `Board+Copies` keeps up to date, and is priced like any match.
/// It takes over the slot that its leader had, so the row stays where it is on screen.
extension Board {
  enum Standing: UInt8 {
    case alone, member, row
  }

  struct Ties: Sendable {
    /// A member's.
    var row = -1
    var isSwapped = false
    var isScoreOverruled = false
    /// A row's, with the leader first.
    var members: [Slot] = []
    var earliestStart = Instant.distantFuture
    /// Some book has come by two of its sources.
    var hasRivals = false
  }

  /// A match whose fixture is new, changed or gone, or that the board took out of its row unasked.
  struct Relisting {
    let key: MatchKey
    var lostLink = false
  }

  /// A start that moves further than this may be another game's.
  private static let startSlack = Interval.minutes(30)

  func link(at slot: Slot) -> Link? {
    guard states[slot].standing == .member, let leader = ties[ties[slot].row].members.first, leader != slot else {
      return nil
    }
    return Link(leader: key(at: leader), isSwapped: ties[slot].isSwapped)
  }

  mutating func setLink(_ new: Link?, of key: MatchKey) {
    guard rules.linksSources, let slot = ownSlot(of: key), link(at: slot) != new else { return }
    let member = leaveRow(slot, isAsked: true)
    guard let new, new.leader.source != key.source, let row = row(ledBy: new.leader, withRoomFor: key.source) else {
      return
    }
    count(member, as: -1)
    turns.append(Turn(slot: member))
    changes.append(Change(slot: member, kind: .removed(into: row)))
    enter(member, into: row, isSwapped: new.isSwapped)
    reopenIfUnmoved(row)
    takeIn(member, to: row)
    announceAfresh(row)
  }

  /// The linker will judge the new fixture, but until then its prices must meet no other's. Returns its slot.
  mutating func leaveRow(_ slot: Slot, ifItDiffersFrom new: Fixture) -> Slot {
    guard states[slot].standing == .member, let old = listings[slot].fixture else { return slot }
    let isSameStart = max(old.start, new.start) - min(old.start, new.start) <= Self.startSlack
    return isSameStart && (old.teamA, old.teamB) == (new.teamA, new.teamB) ? slot : leaveRow(slot)
  }

  /// Returns the match's slot, which is another one if it led its row.
  @discardableResult
  mutating func leaveRow(_ slot: Slot, isAsked: Bool = false) -> Slot {
    guard states[slot].standing == .member else { return slot }
    let row = ties[slot].row
    let isLeader = ties[row].members.first == slot
    for member in isLeader ? Array(ties[row].members.dropFirst()) : [slot] {
      release(member, from: row)
      if !isAsked || isLeader { relistings.append(Relisting(key: key(at: member), lostLink: true)) }
    }
    if ties[row].members.count == 1 {
      close(row)
    } else {
      let hasDraw = ties[row].members.contains { states[$0].hasDraw }
      states[row].hasDraw = hasDraw
      rebuild(row)
    }
    announceAfresh(row)
    return isLeader ? row : slot
  }

  private mutating func row(ledBy key: MatchKey, withRoomFor source: SourceID) -> Slot? {
    guard var leader = ownSlot(of: key) else { return nil }
    if link(at: leader) != nil { leader = leaveRow(leader) }
    let row = states[leader].standing == .member ? ties[leader].row : leader
    if let rival = ties[row].members.first(where: { Int(states[$0].source) == source }) { leaveRow(rival) }
    return states[row].standing == .row || open(row) ? row : nil
  }

  /// Moves the match to a slot of its own, and leaves an empty row in its place. False on a full board.
  private mutating func open(_ row: Slot) -> Bool {
    guard let leader = takeSlot() else { return false }
    move(from: row, to: leader)
    states[leader].historyCloses = .distantPast
    states[row].standing = .row
    states[row].dropsAt = .distantFuture
    ties[row].earliestStart = states[row].start
    linkedRowCount += 1
    enter(leader, into: row, isSwapped: false)
    if quoteCount(at: leader) > 0 { reprice(leader) }
    takeIn(leader, to: row)
    return true
  }

  /// Gives the row's slot back to its last member. The opening prices and the history stay the row's.
  private mutating func close(_ row: Slot) {
    let leader = ties[row].members[0]
    let historyCloses = states[row].historyCloses
    count(row, as: -1)
    releaseQuotes(of: row)
    move(from: leader, to: row)
    vacate(leader)
    ties[leader] = Ties()
    ties[row] = Ties()
    states[row].standing = .alone
    states[row].historyCloses = historyCloses
    sources[Int(states[row].source)].linkedMatches -= 1
    linkedRowCount -= 1
    count(row, as: 1)
    reprice(row)
    changes.append(Change(slot: row, kind: .placed))
  }

  /// That another source has better prices is no move.
  private mutating func reopenIfUnmoved(_ row: Slot) {
    for market in Market.allCases where market != .moneyline || !states[row].hasGivenOpening {
      let summary = summary(at: row, market)
      if !summary.opening.isEmpty, summary.opening == summary.prices { summaries[market.index][row].opening = Prices() }
    }
  }

  /// Earlier changes of its quotes may name rungs that it no longer has.
  private mutating func announceAfresh(_ row: Slot) {
    changes.removeAll { if case .quoted = $0.kind { $0.slot == row } else { false } }
    changes.append(Change(slot: row, kind: .replaced))
  }

  /// The old slot keeps the fixture, but none of the quotes.
  private mutating func move(from old: Slot, to new: Slot) {
    let key = key(at: old)
    indexes[key.source][key.id] = new
    listings[new] = listings[old]
    // Pages that are never written to cost nothing.
    if states[old].hasBeenInPlay { plays[new] = plays[old] }
    if states[old].hasLadders { ladders[new] = exchange(&ladders[old], with: Ladders()) }
    depths[new] = depths[old]
    states[new] = states[old]
    states[new].deadline = .distantFuture
    states[new].awaitsCommit = false
    states[old].quotes = QuotePool.Block()
    states[old].hasLadders = false
    scheduleNextLook(at: new)
  }

  private mutating func enter(_ member: Slot, into row: Slot, isSwapped: Bool) {
    let source = states[member].source
    let later = ties[row].members.indices.dropFirst().first { states[ties[row].members[$0]].source > source }
    let place = later ?? ties[row].members.count
    ties[row].members.insert(member, at: place)
    ties[member] = Ties(row: row, isSwapped: isSwapped)
    states[member].standing = .member
    sources[Int(source)].linkedMatches += 1
  }

  private mutating func release(_ member: Slot, from row: Slot) {
    ties[row].members.removeAll { $0 == member }
    ties[member] = Ties()
    states[member].standing = .alone
    sources[Int(states[member].source)].linkedMatches -= 1
    count(member, as: 1)
    changes.append(Change(slot: member, kind: .placed))
    changes.append(Change(slot: member, kind: .trusted))
  }
}
