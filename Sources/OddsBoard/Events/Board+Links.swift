import OddsModel

/// Matches of several sources joining in one row, and leaving it. The row is its leader's, and so stays where it is on
/// screen, with its openings and history.
extension Board {
  /// A start that moves further than this may be another game's.
  static let startSlack = Interval.minutes(30)

  mutating func setLink(_ new: Link?, of key: MatchKey) {
    guard rules.linksSources, let slot = slot(of: key), rows[slot].link(of: key.source) != new else { return }
    leaveRow(key, isAsked: true)
    guard let new, new.leader.source != key.source, let row = row(ledBy: new.leader, withRoomFor: key.source),
      let own = rows.slot(of: key)
    else { return }
    willChange(at: row)
    // That another source has better prices is no move.
    reopenIfUnmoved(row)
    announce(.removed(key, into: row), at: own)
    var listing = rows.remove(key, from: own)
    listing.isSwapped = new.isSwapped
    // What the newcomer knows of the score bears on the row's quotes, and not on its own.
    let quotes = exchange(&listing.quotes, with: Quotes())
    let newcomers = [key.source] + (rows[row].isLinked ? [] : [rows[row].key.source])
    countLinks(at: row, as: -1)
    rows.add(listing, to: row)
    countLinks(at: row, as: 1)
    describe(row)
    rows[row][key.source].quotes = quotes
    rows[row].markEarlyQuotes(of: key.source, isLive: sources[key.source].isLive, at: now)
    for source in newcomers { startDelay(of: source, at: row) }
    followShownMoneyline(at: row)
    announce(.replaced, at: row)
  }

  /// The linker will judge the new fixture, but until then its prices must meet no other's.
  mutating func leaveRow(_ key: MatchKey, ifItDiffersFrom new: Fixture) {
    guard let slot = rows.slot(of: key), rows[slot].isLinked, let old = rows[slot][key.source].fixture else { return }
    let isSameStart = max(old.start, new.start) - min(old.start, new.start) <= Self.startSlack
    if !isSameStart || old.teams != new.teams { leaveRow(key) }
  }

  /// A leader keeps the row, and all the others leave.
  mutating func leaveRow(_ key: MatchKey, isAsked: Bool = false) {
    guard let row = rows.slot(of: key), rows[row].isLinked else { return }
    let isLeader = rows[row].key == key
    willChange(at: row)
    countLinks(at: row, as: -1)
    for member in isLeader ? Array(rows[row].keys.dropFirst()) : [key] {
      var listing = rows.remove(member, from: row)
      listing.isSwapped = false
      listing.isScoreOverruled = false
      let own = rows.add(listing)
      let play = rows[row].play
      rows[own].restartPlay(from: play, at: now)
      willChange(at: own)
      describe(own)
      if !isAsked || isLeader { announce(.relisted(member, lostLink: true), at: own) }
    }
    countLinks(at: row, as: 1)
    describe(row)
    followShownMoneyline(at: row)
    announce(.replaced, at: row)
  }

  private mutating func row(ledBy key: MatchKey, withRoomFor source: SourceID) -> Slot? {
    guard let present = slot(of: key) else { return nil }
    if rows[present].key != key { leaveRow(key) }
    guard let row = slot(of: key) else { return nil }
    if let rival = rows[row].keys.first(where: { $0.source == source }) { leaveRow(rival) }
    return row
  }

  private mutating func countLinks(at slot: Slot, as weight: Int) {
    guard rows[slot].isLinked else { return }
    for key in rows[slot].keys { sources[key.source].linkedMatches += weight }
  }
}
