import OddsBoard

package struct Alert: Sendable {
  package enum Cause: Sendable {
    case target(PriceTarget, reached: TargetOffer)
    case filter(String, Bet)
    case sourceDown
  }

  /// Nil on a board whose events name no time.
  package let time: Instant?
  package let cause: Cause
  package let source: String
  package let text: String
  /// The match as it stood when the alert fired, under its public id.
  package let match: (id: MatchID, report: MatchReport)?
  /// The bet that it names, as `scan` would list it.
  package var bet: Opportunity?
  /// Nil but for a match that another oddstop may see too.
  package var firing: Firing?

  /// To the slips of its bets.
  package var links: [SlipLink] {
    if case .target(_, let offer) = cause { [offer.link].compactMap(\.self) } else { bet?.links ?? [] }
  }

  package static func sourceDown(_ state: SourceState, on board: Board) -> Alert {
    let name = state.source.name
    return Alert(
      time: board.timeOfDay, cause: .sourceDown, source: name, text: "\(name) is down: \(state.health.cause ?? "")",
      match: nil)
  }
}

/// All the alerts that are waiting on a board's sources.
package struct AlertListing: Sendable {
  package struct Entry: Sendable {
    package let target: PriceTarget
    package let source: String
    /// Nil for a match that is no longer listed.
    package var fixture: Fixture?
    package var best: TargetOffer?
  }

  package var targets: [Entry] = []
  package var filters: [String] = []

  package init() {}
}
