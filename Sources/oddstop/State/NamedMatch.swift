import OddsCore
import OddsFormats

/// A match by the name of its source, since a source's number lasts only for one run.
struct NamedMatch: Hashable, Sendable {
  let source: String
  let id: MatchID

  /// What was saved for files as one source holds for each of them, now that linking keeps them apart.
  func keys(among sources: [Source]) -> [MatchKey] {
    sources.indices.filter { sources[$0].name == source || sources[$0].jointName == source }.map {
      MatchKey(id, source: $0)
    }
  }
}

extension NamedMatch {
  init?(_ json: JSON) {
    guard let source = json["source"].string, let id = json["matchID"].matchID else { return nil }
    self.init(source: source, id: id)
  }
}

extension Teams {
  init?(_ json: JSON) {
    let names = Array(json.elements.compactMap(\.string))
    guard names.count == 2 else { return nil }
    self.init(names[0], names[1])
  }
}

extension JSONWriter {
  mutating func write(_ key: String, teams: Teams?) {
    if let teams { array(key, [teams.teamA, teams.teamB]) { $0.write(nil, $1) } }
  }

  mutating func write(_ key: String?, _ match: NamedMatch) {
    object(key) {
      $0.write("source", match.source)
      $0.write("matchID", match.id)
    }
  }
}

/// All the names under which something may have been saved for one row.
struct NamedRow: Sendable {
  private struct Name {
    /// It has its sides the other way round from the row.
    var isSwapped = false
    /// Nil for a match that is not on the board.
    var teams: Teams?
    var assumedTeams: Teams?
  }

  let leader: NamedMatch
  private var names: [NamedMatch: Name] = [:]

  /// Nil for a source that the board lacks.
  init?(_ key: MatchKey, on board: Board, assumedTeams: [MatchKey: Teams] = [:]) {
    guard board.sources.indices.contains(key.source) else { return nil }
    let members = board.slot(of: key).map(board.membersOrSelf(at:)) ?? []
    let first = members.first?.key ?? key
    leader = NamedMatch(source: board.sources[first.source].source.name, id: first.id)
    add(Name(), for: key, on: board)
    for member in members {
      let name = Name(isSwapped: member.isSwapped, teams: member.fixture.teams, assumedTeams: assumedTeams[member.key])
      add(name, for: member.key, on: board)
    }
  }

  /// As the leader's source has them.
  var teams: Teams? { names[leader]?.teams }

  func contains(_ match: NamedMatch) -> Bool { names[match] != nil }

  /// A saved target with the sides as the row now has them. Nil for one that is not on the row.
  func place(_ saved: PriceTarget, of source: String, under key: MatchKey) -> PriceTarget? {
    guard let name = names[NamedMatch(source: source, id: saved.match.id)] else { return nil }
    var target = saved
    target.teams = saved.teams ?? name.assumedTeams
    // One whose game has gone is listed as it was saved, and must be found so to be removed.
    guard let own = name.teams.flatMap(target.following) else { return saved.moved(to: key, isSwapped: false) }
    return own.moved(to: key, isSwapped: name.isSwapped)
  }

  private mutating func add(_ name: Name, for key: MatchKey, on board: Board) {
    let source = board.sources[key.source].source
    for title in [source.name, source.jointName].compactMap({ $0 }) {
      names[NamedMatch(source: title, id: key.id)] = name
    }
  }
}
