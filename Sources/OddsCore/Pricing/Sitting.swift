/// One market as the pricer left it, ready for the usual update: a firm price that gives way to another at the same
/// line. `RevisionTests` holds the result to that of pricing the market afresh.
struct Sitting: Sendable {
  /// The main line comes first. Any beyond `lineCount` are spare.
  var panels = ContiguousArray<Panel>()
  /// Zero once the market has been priced in another way.
  var lineCount = 0
  var steam = Steam()
  /// No quote's standing changes by itself before this.
  var expiry = Instant.distantFuture

  /// Returns false where the market must be priced afresh.
  @inline(__always) mutating func revise(with new: Seat, of offer: Offer, expiring: Instant, at now: Instant) -> Bool {
    guard let rank = (0..<lineCount).first(where: { panels[$0].line == offer.line }),
      panels[rank].isThreeWay == offer.isThreeWay, let old = panels[rank].replace(with: new)
    else { return false }
    // The old quote's expiry may stay, which costs only a look that finds nothing new.
    expiry = min(expiry, expiring)
    guard old.move != nil || new.move != nil else { return true }
    var moves = Steam()
    for rank in 0..<lineCount { panels[rank].countMoves(in: &moves, at: now) }
    steam = moves
    return true
  }
}
