import OddsModel

/// A source that can be asked how past games ended. It gives their fixtures, and no board is kept of them.
package protocol Scorekeeper: Upstream {
  /// Whether its answer has every game of the days that were asked for.
  var listsWholeDays: Bool { get }
  /// Each day is named by a time that falls on it in New York. It asks nothing where it could have none of them.
  func results(on days: [Instant]) async throws(Failure) -> [Event]
  /// The game again, with its box score. Nothing where it keeps none.
  func boxScore(of match: MatchID) async throws(Failure) -> [Event]
}

extension Scorekeeper {
  package var listsWholeDays: Bool { false }
  package func boxScore(of match: MatchID) -> [Event] { [] }
}
