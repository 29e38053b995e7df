import OddsModel

/// A quote with what a board has seen of it. A withdrawal is held too, if it has a time or a number that a late quote
/// could precede.
package struct HeldQuote: Sendable {
  package var quote: Quote
  /// How many of its book's quotes in a row have since been ignored.
  package var ignoredRun: UInt8 = 0
  package var source: SourceID
  /// When its prices last changed.
  package var changedAt: Instant
  /// How far the book has lately moved the chance of the first selection; older moves fade.
  package var drift: Float = 0
  /// The snapshot that it belongs to.
  package var generation: UInt16

  package init(_ quote: Quote, from source: SourceID, at time: Instant, generation: UInt16 = 0) {
    self.quote = quote
    self.source = source
    changedAt = time
    self.generation = generation
  }

  /// The game's two sides have been exchanged.
  package mutating func swapSides() {
    quote = quote.swapped
    if quote.bet.market.sides.first == .teamA { drift = -drift }
  }
}
