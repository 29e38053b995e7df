import OddsBoard

/// A match by the name of its source, since a source's number lasts only for one run.
package struct NamedMatch: Hashable, Sendable {
  package let source: String
  package let id: MatchID

  package init(source: String, id: MatchID) {
    self.source = source
    self.id = id
  }
}

/// When a condition was seen to turn true or false, and on the prices of which matches.
package struct Sighting: Sendable {
  package let time: Instant
  package var matches: Set<NamedMatch>

  /// Of a source as a whole, which stands as a match with no id.
  package init(source: String, at time: Instant) {
    self.init(of: [NamedMatch(source: source, id: MatchID(""))], at: time)
  }

  package init(of matches: Set<NamedMatch>, at time: Instant) {
    self.time = time
    self.matches = matches
  }
}

/// An alert, in terms that mean the same to another oddstop.
package struct Firing: Sendable {
  package static let sourceDown = "source-down"

  package let rule: String
  package var sighting: Sighting
  /// When it turned false before this. Nil for one that was true at first sight.
  package var lapse: Sighting?

  package init(rule: String, sighting: Sighting, lapse: Sighting?) {
    self.rule = rule
    self.sighting = sighting
    self.lapse = lapse
  }
}

extension SourceState {
  /// Its name means the same prices in every run. That of a pipe, a file or the demo does not.
  package var isShared: Bool { source.kind.isServer && !source.isSimulated }
}

extension Board {
  /// Those of a row whose prices are in sight, and which another oddstop may see too.
  package func sharedMatches(at slot: Slot) -> Set<NamedMatch> {
    Set(sharedKeys(at: slot).map { NamedMatch(source: sources[$0.source].source.name, id: $0.id) })
  }

  func sharedKeys(at slot: Slot) -> [MatchKey] {
    guard timekeeping == .wall, self[slot].fixture?.provenance == .real else { return [] }
    return self[slot].keys.filter { sources[$0.source].isShared && sources[$0.source].health.isUp }
  }
}

extension PriceTarget {
  /// For the target as it was saved, since a row's sides depend on how it is linked.
  func rule(on board: Board) -> String {
    let bet = pick.bet
    let parts = [
      "target", board.sources[match.source].source.name, match.id.description, bet.market.rawValue, bet.period?.name,
      bet.subject, bet.stat, bet.hasDraw ? "three-way" : nil, "\(pick.line.value)", pick.selection.name,
      isForLine ? "or better" : isBelow ? "falls" : "rises", price.map { "\($0.decimal)" },
    ]
    return parts.compactMap(\.self).joined(separator: " ")
  }
}
