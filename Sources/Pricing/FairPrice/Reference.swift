/// What the other books say of one selection of a quote, with the steps by which a bettor could check it.
package struct Reference: Equatable, Sendable {
  package enum Rule: Sendable {
    /// The other books' median, or the book of `--sharp`.
    case plain
    /// The crowd's chance, since all the other books are soft.
    case soft
    /// The lowest that another sharp book says, or halfway down to the crowd's chance where that is lower.
    case sharp
    /// The judged book is the only sharp one, so the crowd can lower its own chance but never raise it.
    case ownSharp
  }

  /// With fewer soft books than this, and no sharp one, half of an edge is claimed.
  static let enoughSoftBooks = 3

  package var rule = Rule.plain
  package let median: Double
  package var lowest = 0.0
  package var sharp = 0.0
  /// How many books stand behind it, copies aside.
  package let books: Int

  package var isHalved: Bool { rule == .soft && books < Self.enoughSoftBooks }

  /// Midway between the other books' median and their lowest: the more they differ, the less is claimed.
  package var crowd: Double { (median + lowest) / 2 }

  package var chance: Double {
    switch rule {
    case .plain: median
    case .soft: crowd
    case .sharp: min(sharp, (sharp + crowd) / 2)
    case .ownSharp: min(sharp, crowd)
    }
  }

  package func edge(net: Double) -> Double {
    let edge = net * chance - 1
    return isHalved && edge > 0 ? edge / 2 : edge
  }
}
