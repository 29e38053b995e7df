import OddsModel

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
    var moves = BySelection<Move>()
  }

  private static var flashLasts: Interval { Interval.milliseconds(500) }
  /// The end of a flash waits this long for a frame that it can ride on.
  private static var slack: Interval { Interval.milliseconds(300) }
  private static var arrowLasts: Interval { Interval.seconds(10) }

  /// When a flash or an arrow next ends.
  private(set) var deadline = Instant.distantFuture
  private var seen: [Key: Seen] = [:]
  private var seenBefore: [Key: Seen] = [:]
  private var frame = (time: Instant.distantPast, holdsFlashes: false, hasMovingPrices: false)

  mutating func startFrame(of state: DashboardState, holdsFlashes: Bool) {
    seenBefore = frame.hasMovingPrices ? seen : [:]
    seen = [:]
    frame = (state.now, holdsFlashes, state.hasMovingPrices)
    deadline = .distantFuture
  }

  /// A new line may be a move too, up for the side that gains by it.
  mutating func see(_ key: Key, _ prices: Prices, at line: Line, isLineAMove: Bool = false) -> BySelection<Movement> {
    let now = frame.time
    let before = seenBefore[key] ?? Seen(prices: prices, line: line)
    let isSameBet = (before.prices[.draw] == nil) == (prices[.draw] == nil)
    let moves = BySelection<Move>(prices.selections) { outcome in
      guard isSameBet, let old = before.prices[outcome], let new = prices[outcome] else { return nil }
      var move = before.moves[outcome]
      if line != before.line {
        move =
          isLineAMove ? Move(isUp: (line > before.line) == (outcome == .teamA || outcome == .under), time: now) : nil
      } else if new != old {
        move = Move(isUp: new > old, time: now)
      }
      if !frame.holdsFlashes, move?.flashedAt == nil { move?.flashedAt = now }
      return move.flatMap { now < $0.time + Self.arrowLasts ? $0 : nil }
    }
    seen[key] = Seen(prices: prices, line: line, moves: moves)
    return moves.map { move in
      let flashEnds = move.flashedAt.map { $0 + Self.flashLasts } ?? now
      deadline = min(deadline, (flashEnds > now ? flashEnds : move.time + Self.arrowLasts) + Self.slack)
      return Movement(isUp: move.isUp, isFlashing: flashEnds > now)
    }
  }
}

extension DashboardState {
  /// A file's prices change on screen only as more of it is read, or as it is linked to another.
  fileprivate var hasMovingPrices: Bool {
    let files = page.sources.filter { $0.source.kind == .file }
    return !showsPresent || files.count < page.sources.count && !files.contains(where: \.health.isLoading)
  }
}
