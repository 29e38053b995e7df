import OddsCore

/// One side of a runner's order book.
struct Ladder {
  private struct Rung {
    /// Rungs are kept in rising order of this, with the best last, where most changes happen.
    var rank: Double
    var price, size: Double
  }

  enum Keying { case highestPrice, lowestPrice, level }

  /// Betfair has 350 prices, and its finest ladder a few thousand in use.
  private static let capacity = 10_000

  private var rungs: [Rung] = []

  private(set) var total = 0.0

  var isEmpty: Bool { rungs.isEmpty }

  /// The best is at level zero.
  subscript(level: Int) -> (price: Double, size: Double)? {
    level < rungs.count ? (rungs[rungs.count - 1 - level].price, rungs[rungs.count - 1 - level].size) : nil
  }

  /// Takes `[[price, size], ...]`, or `[[level, price, size], ...]`. A size of zero deletes.
  /// Returns whether one of the levels on show has changed.
  @inline(__always) mutating func apply(_ changes: JSON, keyedBy keying: Keying) -> Bool {
    var isTopNew = false
    for change in changes.elements {
      var numbers = change.elements
      let level = keying == .level ? numbers.next()?.number : 0
      guard let level, let price = numbers.next()?.number, let size = numbers.next()?.number else { continue }
      let rank = keying == .level ? -level : keying == .highestPrice ? price : -price
      if set(Rung(rank: rank, price: price, size: size)) < Depth.mostLevels { isTopNew = true }
    }
    return isTopNew
  }

  /// Returns how many better rungs there are.
  private mutating func set(_ rung: Rung) -> Int {
    var index = rungs.count
    while index > 0, rungs[index - 1].rank > rung.rank { index -= 1 }
    let better = rungs.count - index
    if index > 0, rungs[index - 1].rank == rung.rank {
      total += max(0, rung.size) - rungs[index - 1].size
      if rung.size > 0 { rungs[index - 1] = rung } else { rungs.remove(at: index - 1) }
    } else if rung.size > 0, rungs.count < Self.capacity {
      total += rung.size
      rungs.insert(rung, at: index)
    }
    return better
  }
}
