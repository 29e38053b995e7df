import OddsCore

struct Movement: Equatable {
  let isUp: Bool
  let isFlashing: Bool
}

/// Remembers which of the prices on screen have lately moved. A row that has only just come into view has no past.
struct Movements<Key: Hashable> {
  private struct Move {
    let isUp: Bool
    let time: Instant
    /// Nil while the flash waits for a scroll to end.
    var flashedAt: Instant?
  }

  private struct Seen {
    var prices: Prices
    var line: Line
    var moves = PerOutcome<Move?>(all: nil)
  }

  private static var flashLasts: Interval { Interval.milliseconds(500) }
  /// The end of a flash waits this long for a frame that it can ride on.
  private static var slack: Interval { Interval.milliseconds(300) }
  private static var arrowLasts: Interval { Interval.seconds(10) }

  /// When a flash or an arrow next ends.
  private(set) var deadline = Instant.distantFuture
  private var seen: [Seen] = []
  private var keys: [Key] = []
  /// A new line is a move too, up for the side that gains by it.
  private let followsLines: Bool

  init(followsLines: Bool = false) { self.followsLines = followsLines }

  /// The movements of each offer.
  mutating func update(
    _ offers: [(key: Key, prices: Prices, line: Line)], in market: Market, holdsFlashes: Bool, at now: Instant
  ) -> [PerOutcome<Movement?>] {
    if !keys.elementsEqual(offers, by: { $0 == $1.key }) {
      let old = Dictionary(zip(keys, seen)) { first, _ in first }
      keys = offers.map(\.key)
      seen = offers.map { old[$0.key] ?? Seen(prices: $0.prices, line: $0.line) }
    }
    deadline = .distantFuture
    return offers.indices.map { index in
      let (_, best, line) = offers[index]
      defer {
        seen[index].prices = best
        seen[index].line = line
      }
      return PerOutcome { outcome in
        var move = seen[index].line == line && best[outcome] != nil ? seen[index].moves[outcome] : nil
        if let old = seen[index].prices[outcome], let new = best[outcome] {
          if seen[index].line == line {
            if old != new { move = Move(isUp: new > old, time: now) }
          } else if followsLines {
            move = Move(isUp: (line > seen[index].line) == ((outcome == .teamA) == (market == .spread)), time: now)
          }
        }
        if let time = move?.time, time + Self.arrowLasts <= now { move = nil }
        if !holdsFlashes, move?.flashedAt == nil { move?.flashedAt = now }
        seen[index].moves[outcome] = move
        guard let move else { return nil }
        let flashEnds = move.flashedAt.map { $0 + Self.flashLasts } ?? now
        deadline = min(deadline, (flashEnds > now ? flashEnds : move.time + Self.arrowLasts) + Self.slack)
        return Movement(isUp: move.isUp, isFlashing: flashEnds > now)
      }
    }
  }
}
