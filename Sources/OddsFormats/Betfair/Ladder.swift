import OddsModel

/// One side of a runner's order book.
struct Ladder {
  private struct Level {
    /// Levels are kept in rising order of this, with the best last, where most changes happen.
    var rank: Double
    var price, size: Double
  }

  enum Keying { case highestPrice, lowestPrice, level }

  /// Betfair has 350 prices, and its finest ladder a few thousand in use.
  private static let capacity = 10_000

  private var levels: [Level] = []

  private(set) var total = 0.0

  var isEmpty: Bool { levels.isEmpty }

  /// The best few.
  var top: PriceLadder {
    PriceLadder(
      levels.suffix(PriceLadder.mostLevels).reversed().compactMap { level in
        Price(level.price).map { .init($0, size: level.size) }
      })
  }

  /// Takes `[[price, size], ...]`, or `[[level, price, size], ...]`. A size of zero deletes.
  /// Returns whether one of the levels on show has changed.
  mutating func apply(_ changes: JSON, keyedBy keying: Keying) -> Bool {
    var isTopNew = false
    for change in changes.elements {
      var numbers = change.elements
      let depth = keying == .level ? numbers.next()?.number : 0
      guard let depth, let price = numbers.next()?.number, let size = numbers.next()?.number else { continue }
      let rank = keying == .level ? -depth : keying == .highestPrice ? price : -price
      if set(Level(rank: rank, price: price, size: size)) < PriceLadder.mostLevels { isTopNew = true }
    }
    return isTopNew
  }

  /// Returns how many better levels there are.
  private mutating func set(_ level: Level) -> Int {
    var index = levels.count
    while index > 0, levels[index - 1].rank > level.rank { index -= 1 }
    let better = levels.count - index
    if index > 0, levels[index - 1].rank == level.rank {
      total += max(0, level.size) - levels[index - 1].size
      if level.size > 0 { levels[index - 1] = level } else { levels.remove(at: index - 1) }
    } else if level.size > 0, levels.count < Self.capacity {
      total += level.size
      levels.insert(level, at: index)
    }
    return better
  }
}
