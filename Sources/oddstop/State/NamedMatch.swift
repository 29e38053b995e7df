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
  let leader: NamedMatch
  /// With whether each has its sides the other way round from the row.
  private(set) var names: [NamedMatch: Bool] = [:]

  /// Nil for a source that the board lacks.
  init?(_ key: MatchKey, on board: Board) {
    guard board.sources.indices.contains(key.source) else { return nil }
    let members = board.slot(of: key).map(board.members(at:)) ?? []
    let first = members.first?.key ?? key
    leader = NamedMatch(source: board.sources[first.source].source.name, id: first.id)
    for (key, isSwapped) in members.isEmpty ? [(key, false)] : members.map({ ($0.key, $0.isSwapped) }) {
      let source = board.sources[key.source].source
      for name in [source.name, source.jointName].compactMap({ $0 }) {
        names[NamedMatch(source: name, id: key.id)] = isSwapped
      }
    }
  }

  /// Nil for a match that is not in the row.
  func isSwapped(_ match: NamedMatch) -> Bool? { names[match] }
}
