import OddsCore

struct Movement: Equatable {
  let isUp: Bool
  let isFlashing: Bool
}

/// Remembers which of the prices on screen have lately moved. A row that has only just come into view has no past.
struct Movements {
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

  private static let flashLasts = Interval.milliseconds(500)
  /// The end of a flash waits this long for a frame that it can ride on.
  private static let slack = Interval.milliseconds(300)
  private static let arrowLasts = Interval.seconds(10)

  /// When a flash or an arrow next ends.
  private(set) var deadline = Instant.distantFuture
  private var seen: [Seen] = []
  private var keys: [MatchKey] = []

  /// The movements of each row.
  mutating func update(_ rows: [Page.Row], holdsFlashes: Bool, at now: Instant) -> [PerOutcome<Movement?>] {
    if !keys.elementsEqual(rows, by: { $0 == $1.key }) {
      let old = Dictionary(zip(keys, seen)) { first, _ in first }
      keys = rows.map(\.key)
      seen = rows.map { old[$0.key] ?? Seen(prices: $0.summary.best, line: $0.summary.line) }
    }
    deadline = .distantFuture
    return rows.indices.map { index in
      let best = rows[index].summary.best
      let line = rows[index].summary.line
      defer {
        seen[index].prices = best
        seen[index].line = line
      }
      return PerOutcome { outcome in
        var move = seen[index].line == line && best[outcome] != nil ? seen[index].moves[outcome] : nil
        if seen[index].line == line, let old = seen[index].prices[outcome], let new = best[outcome], old != new {
          move = Move(isUp: new > old, time: now)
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
