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

  /// With fewer soft books than this, and no sharp one, edges have not held at the close.
  static let enoughSoftBooks = 4
  /// The share of a shift that is taken off the chance, since a model's scale drifts by about this much.
  private static let modelError = 0.1

  package var rule = Rule.plain
  package var median: Double
  package var lowest = 0.0
  package var sharp = 0.0
  /// How many books stand behind it, copies aside.
  package let books: Int
  /// How far the chance has been moved from the other books' median line. Nil where all of them quote this one.
  package var shift: Double?
  package var shortfall: Shortfall?
  package var opinion: Opinion?

  /// Midway between the other books' median and their lowest: the more they differ, the less is claimed.
  package var crowd: Double { (median + lowest) / 2 }

  package var marketChance: Double { max(0, chanceByRule - (shift ?? 0) * Self.modelError) }
  package var isModelled: Bool { shift != nil }
  package var chance: Double { opinion?.blend ?? marketChance }

  package var chanceByRule: Double {
    switch rule {
    case .plain: median
    case .soft: crowd
    case .sharp: min(sharp, (sharp + crowd) / 2)
    case .ownSharp: min(sharp, crowd)
    }
  }
}
