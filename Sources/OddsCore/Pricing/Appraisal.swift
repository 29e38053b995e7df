/// One quote, judged among the others of its market.
package struct Appraisal: Equatable, Sendable {
  package var offer: Offer
  package var book: BookID
  package var changedAt: Instant
  package var commission: Double
  /// Margin-free, and all zero for a quote that lacks a price.
  package var probabilities = PerOutcome(all: 0.0)
  /// The fair probabilities without this book, which its edges are measured against.
  package var reference: PerOutcome<Double>?
  package var exclusion: Exclusion?
  package var isBettable: Bool
  var isSharp: Bool
  var drift: Float

  /// A whole price that the user could take now.
  var isFirm: Bool { exclusion == nil && isBettable && offer.isComplete && !offer.flags.contains(.lastTraded) }

  /// The expected profit of a unit stake, after commission.
  package func edge(_ outcome: Outcome) -> Double? {
    guard let reference, let price = offer.prices[outcome] else { return nil }
    return price.net(ofCommission: commission) * reference[outcome] - 1
  }
}

/// The quotes of one market at one line, taken together.
package struct LinePricing: Equatable, Sendable {
  package struct Edge: Equatable, Sendable {
    package var size: Double
    package var outcome: Outcome
    package var book: BookID
  }

  package var line: Line
  package var isThreeWay = false
  package var usableBooks = 0
  package var best = Prices()
  package var bestBooks = PerOutcome(all: BookID.unnamed)
  package var fair: PerOutcome<Double>?
  /// The largest edge of any book on any outcome.
  package var edge: Edge?
  package var arbitrage: Arbitrage?

  package var margin: Double? { best.margin(threeWay: isThreeWay) }
}
