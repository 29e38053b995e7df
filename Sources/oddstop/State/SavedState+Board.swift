import Analysis
import Linking
import Storage

/// What is saved names its sources, and a board numbers them.
extension SavedState {
  /// A star is set under the row's first name, and taken away under all.
  mutating func setStar(_ isSet: Bool, on row: NamedRow) {
    stars.removeAll(where: row.contains)
    if isSet { stars.append(row.leader) }
  }

  mutating func setTarget(_ target: PriceTarget, _ isSet: Bool, on row: NamedRow) {
    alerts.removeAll { alert in
      guard let saved = row.target(of: alert, under: target.match) else { return false }
      // Once the match has gone, its sport no longer tells whether two moneylines are one.
      return isSet ? saved.isForSameBet(as: target, in: row.sport) : saved.pick == target.pick
    }
    guard isSet else { return }
    var target = target
    target.teams = row.teams
    alerts.append(SavedAlert(target, on: row.leader))
  }

  mutating func add(_ choices: [LinkChoice], among sources: [Source]) {
    func named(_ key: MatchKey) -> NamedMatch { NamedMatch(source: sources[key.source].name, id: key.id) }
    add(
      choices.filter { sources.has(max($0.first.source, $0.second.source)) }.map {
        SavedLink(
          named($0.first), named($0.second), verdict: $0.verdict, firstTeams: $0.firstTeams, secondTeams: $0.secondTeams
        )
      })
  }

  func stars(among sources: [Source]) -> Set<MatchKey> { Set(stars.flatMap { $0.keys(among: sources) }) }

  func targets(among sources: [Source]) -> [PriceTarget] {
    alerts.flatMap { alert in alert.match.keys(among: sources).map { alert.target.moved(to: $0, isSwapped: false) } }
  }

  func choices(among sources: [Source]) -> [LinkChoice] {
    links.compactMap { link in
      guard let first = link.first.keys(among: sources).first, let second = link.second.keys(among: sources).first
      else { return nil }
      return LinkChoice(
        first: first, second: second, verdict: link.verdict, firstTeams: link.firstTeams, secondTeams: link.secondTeams)
    }
  }
}
