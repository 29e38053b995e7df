import OddsModel

/// The best guess at the true chances of one line, with no caution in it. At a line that can be pushed, they are the
/// chances among the stakes that are not returned.
package struct FairChances: Sendable {
  package private(set) var chances: BySelection<Double>
  /// How many books they rest on.
  package let books: Int
  /// Some of those have been moved from other lines.
  package let isModelled: Bool
  /// Every quote that has a say, used or not. Empty where they rest only on prices that are in doubt.
  package let judges: [Appraisal]

  func blended(with forecast: BySelection<Double>?, weight: Double) -> FairChances {
    guard let forecast else { return self }
    var fair = self
    fair.chances = BySelection(chances.selections) {
      Opinion(model: forecast[$0] ?? 0, market: chances[$0] ?? 0, weight: weight).blend
    }
    return fair
  }
}

/// One book's say at a line.
package struct Judge: Sendable {
  package let quote: Appraisal
  /// At its own line, and at this one.
  package let ownChances, chances: BySelection<Double>
  package let isMoved: Bool
}

extension FairChances {
  /// The median of the sharp books, or else of all. Equal prices each count: most books have -110 on both sides, and
  /// one that has not moved must not weigh as much as ten that have.
  init?(of selections: [Selection], among all: [Judge], rules: PricingRules) {
    let firm = all.filter { $0.quote.role != .none }
    let sharps = firm.filter { $0.quote.role == .sharp }
    let used =
      rules.method == .auto && !firm.isEmpty
      ? (sharps.isEmpty ? firm : sharps) : all.filter { $0.quote.standing.isChosenSharp || rules.sharp == nil }
    guard !used.isEmpty else { return nil }
    let medians = BySelection(selections) { selection in used.map { $0.chances[selection] ?? 0 }.median }
    // Medians taken selection by selection can all be zero.
    let sum = medians.values.reduce(0, +)
    guard sum > 0 else { return nil }
    self.init(
      chances: medians.map { $0 / sum }, books: used.count, isModelled: used.contains(where: \.isMoved),
      judges: firm.map(\.quote))
  }
}
