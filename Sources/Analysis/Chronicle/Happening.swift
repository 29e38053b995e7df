import OddsModel

/// Something that a user who was away would want to know.
package struct Happening: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case blind, arbitrage, value, line, steam, score
  }

  package let kind: Kind
  /// By the steady clock, as rewinding goes.
  package internal(set) var time: Instant
  /// For a signal or a spell, when it was over.
  package internal(set) var endedAt: Instant?
  package internal(set) var match: MatchKey?
  package let market: Market
  /// The match, or the source.
  package let subject: String
  package internal(set) var text: String
  /// An edge or a return in percent, or the points by which a line has moved.
  var size = 0.0
  /// The line that a move began at.
  var formerLine: Line?

  package var lasts: Bool { [.blind, .arbitrage, .value].contains(kind) }

  /// How much it matters. A spell of blindness hides all else that happened in it, and a signal counts for more the
  /// longer it could be had.
  package func weight(at now: Instant) -> Double {
    let minutes = min(((endedAt ?? now) - time).seconds / 60, 10)
    return switch kind {
    case .blind: 2 + 2 * minutes
    case .arbitrage: 3 + 2 * min(size, 5) + minutes / 2 + (endedAt == nil ? 3 : 0)
    case .value: min(size, 8) + minutes / 2 + (endedAt == nil ? 3 : 0)
    case .line: 3 + 2 * min(size, 4)
    case .steam: 5
    case .score: 1 + size
    }
  }
}

/// Those of earlier runs, which come from the history.
extension Happening {
  package init(blindTo source: String, over span: ClosedRange<Instant>) {
    self.init(
      kind: .blind, time: span.lowerBound, endedAt: span.upperBound, match: nil, market: .moneyline, subject: source,
      text: "nobody was watching, or it was down")
  }

  /// A signal is not known to have lasted beyond the time until which it was watched.
  package func recalled(of key: MatchKey, seenUntil end: Instant) -> Happening {
    var entry = self
    entry.match = key
    if lasts { entry.endedAt = min(endedAt ?? end, end) }
    return entry
  }
}
