import Analysis
import Storage

/// All the names under which something may have been saved for one row.
struct NamedRow: Sendable {
  let leader: NamedMatch
  /// Nil for a match that is not on the board.
  private let row: Row?
  /// Nil for a match that is not on the board.
  private var members: [NamedMatch: Member?] = [:]

  /// Nil for a source that the board lacks.
  init?(_ key: MatchKey, on board: Board) {
    guard board.sources.has(key.source) else { return nil }
    func source(of key: MatchKey) -> Source { board.sources[key.source].source }
    let listed = board.slot(of: key).map(board.membersOrSelf(at:)) ?? []
    row = board.slot(of: key).map { board[$0] }
    let first = listed.first?.key ?? key
    leader = NamedMatch(source: source(of: first).name, id: first.id)
    for name in source(of: key).names(of: key.id) { members[name] = .some(nil) }
    for member in listed {
      for name in source(of: member.key).names(of: member.key.id) { members[name] = member }
    }
  }

  var sport: Sport? { row?.sport }

  /// As the leader's source has them.
  var teams: Teams { members[leader]??.fixture.teams ?? .unknown }

  func contains(_ match: NamedMatch) -> Bool { members.keys.contains(match) }

  /// An alert's target with the sides as the row now has them. Nil for one that is not on the row.
  func target(of alert: SavedAlert, under key: MatchKey) -> PriceTarget? {
    guard let member = members[alert.match] else { return nil }
    // One whose game has gone is listed as it was saved, and must be found so to be removed.
    guard let member, let row, let own = alert.target.following(member.fixture.teams) else {
      return alert.target.moved(to: key, isSwapped: false)
    }
    return own.moved(to: key, isSwapped: member.isSwapped).named(as: row)
  }
}

extension Source {
  /// Files are one source unless they are linked, and what was saved for them as one holds for each.
  func names(of id: MatchID) -> [NamedMatch] {
    [name, jointName].compactMap { $0 }.map { NamedMatch(source: $0, id: id) }
  }
}

extension NamedMatch {
  func keys(among sources: [Source]) -> [MatchKey] {
    sources.sourceIDs.filter { sources[$0].names(of: id).contains(self) }.map { MatchKey(id, source: $0) }
  }
}
