import OddsModel

/// Where a bookmaker's main line has been: enough to tell when it moves for real, and when it jumps back.
package struct Trail: Sendable {
  /// A smaller change of chance at one line leaves the book's alternates as good as they were.
  private static let smallestMove: Float = 0.02

  /// When its line last moved, or its price by `smallestMove`.
  package private(set) var movedAt = Instant.distantPast
  /// How far its price has crept since then.
  private var creep: Float = 0
  /// Of its last few quotes, the newest first.
  private var fingerprints = InlineArray<6, UInt32>(repeating: 0)

  package init() {}

  var swapped: Trail {
    var trail = Trail()
    (trail.movedAt, trail.creep) = (movedAt, -creep)
    return trail
  }

  package func hasHad(_ quote: Quote) -> Bool {
    let fingerprint = quote.fingerprint
    return fingerprints.indices.contains { fingerprints[$0] == fingerprint }
  }

  /// For two quotes that differ in their line or prices. Returns whether that is a move.
  package mutating func follow(from old: Quote, to new: Quote, at time: Instant) -> Bool {
    for place in fingerprints.indices.dropFirst().reversed() { fingerprints[place] = fingerprints[place - 1] }
    fingerprints[0] = old.fingerprint
    if let before = old.firstShare, let after = new.firstShare { creep += Float(after - before) }
    guard old.line != new.line || creep.magnitude >= Self.smallestMove else { return false }
    (movedAt, creep) = (time, 0)
    return true
  }
}

extension Quote {
  /// Of its line and prices. It is the same in every run, as all that a board does must be.
  fileprivate var fingerprint: UInt32 {
    runners.indices.reduce(UInt32(bitPattern: line.hundredths)) {
      $0 &* 0x9E37_79B1 &+ (runners.best(at: $1)?.price.steps ?? 0)
    }
  }
}
