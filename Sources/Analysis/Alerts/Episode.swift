import OddsBoard

/// One spell for which an alert's condition held. However many oddstops see it, it is sent once.
package struct Episode: Equatable, Sendable {
  /// It grows with time.
  package typealias ID = Int64

  /// How far apart two oddstops may get the same message.
  static let lag = Interval.seconds(5)
  /// How long one oddstop may go on seeing as false what another has seen come true, as when it polls less often.
  static let longestDelay = Interval.minutes(15)
  /// Longer than any delivery takes.
  package static let claimLasts = Interval.seconds(15)

  package let id: ID
  package let rule: String
  package let firedAt: Instant
  package var matches: Set<NamedMatch>
  /// When it was seen false.
  package var endedAt: Instant?
  package var claimedAt: Instant?
  package var isSent = false

  package init(id: ID, rule: String, firedAt: Instant, matches: Set<NamedMatch>) {
    self.id = id
    self.rule = rule
    self.firedAt = firedAt
    self.matches = matches
  }

  /// Nobody has sent it, or is sending it. A claim from far in the future was made before the clock was set back.
  package func isFree(at time: Instant) -> Bool {
    !isSent && claimedAt.map { time >= $0 + Self.claimLasts || $0 >= time + Self.claimLasts } ?? true
  }

  /// An arbitrage between two sources is false on either alone, as it is while they load, and that proves nothing.
  package func isEnded(by lapse: Sighting) -> Bool { lapse.time >= firedAt && lapse.matches.isSuperset(of: matches) }

  fileprivate func stands(at firing: Firing) -> Bool {
    guard firing.sighting.time < endedAt ?? .distantFuture else { return false }
    guard let lapse = firing.lapse else { return true }
    return !isEnded(by: lapse) && firing.sighting.time < max(lapse.time, firedAt) + Self.longestDelay
  }
}

extension [Episode] {
  /// Finds the episode that a firing belongs to, or adds one. They are in the order of their ids.
  ///
  /// `previous` is that of the same alert's last firing in this run, which began at `start`. A price may cross several
  /// times before a slower oddstop has seen it cross once, so that one takes the recent episodes in turn.
  package mutating func place(_ firing: Firing, after previous: Episode.ID?, runningSince start: Instant) -> Episode.ID
  {
    let (time, matches) = (firing.sighting.time, firing.sighting.matches)
    let same = indices.filter { self[$0].rule == firing.rule && !self[$0].matches.isDisjoint(with: matches) }
    let unseen = same.filter { self[$0].id > previous ?? .min }
    let recent = unseen.first { start < self[$0].firedAt && time < self[$0].firedAt + Episode.lag }
    if let index = recent ?? unseen.last(where: { self[$0].stands(at: firing) }) {
      // This oddstop may have ended it itself, by a lapse that it saw late.
      if index == same.last { self[index].endedAt = nil }
      return self[index].id
    }
    for index in same where self[index].endedAt == nil { self[index].endedAt = time }
    let id = Swift.max(time.microseconds, (last?.id ?? 0) + 1)
    append(Episode(id: id, rule: firing.rule, firedAt: time, matches: matches))
    return id
  }
}
