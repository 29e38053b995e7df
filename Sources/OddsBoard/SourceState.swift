import OddsModel

/// A source, with what a board has heard from it.
package struct SourceState: Equatable, Sendable {
  package let source: Source
  package internal(set) var health = SourceHealth(.connecting)
  /// Its prices came in real time. A recording may tell that only by the health that it reports.
  package internal(set) var isLive: Bool
  /// How many matches it lists, and how many of them share a row with another source's.
  package internal(set) var matches = 0
  package internal(set) var linkedMatches = 0
  /// Nil unless it has had order books on a socket.
  package internal(set) var delay: Delay?
  /// The number of its latest snapshot.
  var generation: UInt16 = 0
  /// The time as of which its latest snapshot showed it.
  var snapshotAsOf: Instant?
  var followed: Set<MatchID>?
  /// The least real of the matches that it has listed since that snapshot.
  var listedProvenance = Provenance.real

  init(_ source: Source) {
    self.source = source
    isLive = source.kind.isLive
  }

  package var provenance: Provenance { max(source.provenance, listedProvenance) }
  /// Some of its matches are, at least: a relay may serve real ones beside them.
  package var isSimulated: Bool { provenance == .simulated }

  package var isPolled: Bool { source.kind == .polled || health.state == .polling }

  /// Nil for a socket or a pipe, and for a file, which says nothing more.
  var heardAt: Instant? { isLive && isPolled ? snapshotAsOf : nil }
}
