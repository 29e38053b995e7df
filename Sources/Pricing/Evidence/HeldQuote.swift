import OddsModel

/// A quote with what a board has seen of it. A withdrawal is held too, if it has a time or a number that a late quote
/// could precede.
package struct HeldQuote: Sendable {
  /// A quote that has been replaced by other prices. A withdrawal stands for one that was never seen.
  package struct Earlier: Sendable {
    package var quote: Quote
    package var until: Instant

    package init(_ quote: Quote, until: Instant) {
      self.quote = quote
      self.until = until
    }
  }

  package var quote: Quote
  /// How many of its book's quotes in a row have since been ignored.
  package var ignoredRun: UInt8 = 0
  package var source: SourceID
  /// When its prices last changed.
  package var changedAt: Instant
  /// When it last came, changed or not.
  package var arrivedAt: Instant
  /// What it was before each move that some polled source of its row has not been heard since, the oldest first.
  package var earlier: [Earlier] = []
  package var trail = Trail()
  /// How far the book has lately moved the chance of the first selection; older moves fade.
  package var drift: Float = 0
  /// The snapshot that it belongs to.
  package var generation: UInt16

  package init(_ quote: Quote, from source: SourceID, at time: Instant, generation: UInt16 = 0) {
    self.quote = quote
    self.source = source
    (changedAt, arrivedAt) = (time, time)
    self.generation = generation
  }

  package var confirmedAt: Instant { quote.time ?? arrivedAt }

  var poll: Poll? {
    quote.heardAt.map { Poll(source: source, heardAt: $0, isOfSocket: quote.flags.contains(.orderBook)) }
  }

  /// The clock has been set. The quote's own time stays.
  package mutating func moveTimes(by step: Interval) {
    changedAt.move(by: step)
    arrivedAt.move(by: step)
    for place in earlier.indices { earlier[place].until.move(by: step) }
  }

  /// The game's two sides have been exchanged.
  package mutating func swapSides() {
    quote = quote.swapped
    for place in earlier.indices { earlier[place].quote = earlier[place].quote.swapped }
    if quote.bet.market.sides.first == .teamA { (drift, trail) = (-drift, trail.swapped) }
  }
}
