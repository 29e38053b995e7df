import OddsBoard

/// When each shared source last came up, which is when `source-down` turned false.
package struct Uptimes: Sendable {
  private var cameUp: [String: Sighting] = [:]
  private var up = Set<String>()

  package init() {}

  package mutating func follow(_ states: [SourceState], at time: Instant) {
    let present = Set(states.filter { $0.isShared && $0.health.isUp }.map(\.source.name))
    for name in present.subtracting(up) { cameUp[name] = Sighting(source: name, at: time) }
    up = present
  }

  /// Nil but for the loss of a shared source.
  package func firing(of alert: Alert) -> Firing? {
    guard case .sourceDown = alert.cause, let time = alert.time, let lapse = cameUp[alert.source] else { return nil }
    return Firing(rule: Firing.sourceDown, sighting: Sighting(source: alert.source, at: time), lapse: lapse)
  }

  package func lapses(of episode: Episode) -> [Sighting] {
    episode.rule == Firing.sourceDown ? up.compactMap { cameUp[$0] } : []
  }
}
