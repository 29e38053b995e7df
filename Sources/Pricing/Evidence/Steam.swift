import OddsModel

/// Steam is at least three books each moving a price the same way by two points within a minute.
struct Steam {
  private static let books = 3
  private static let points: Float = 0.02
  fileprivate static let window = Interval(microseconds: 60_000_000)

  private var shortened = 0
  private var lengthened = 0
  private var firstEnds = Instant.distantFuture

  private var isThere: Bool { max(shortened, lengthened) >= Self.books }

  /// When the first of its moves leaves the window.
  var expiry: Instant { isThere ? firstEnds : .distantFuture }

  /// The side being backed.
  func side(in market: Market) -> Selection? {
    !isThere ? nil : shortened >= lengthened ? market.sides.first : market.sides.second
  }

  mutating func count(_ drift: Float, at changedAt: Instant, of standing: Standing, now: Instant) {
    let ends = changedAt + Self.window
    guard drift.magnitude >= Self.points, ends > now, standing.exclusion == nil, standing.doubt != .repeated
    else { return }
    if drift > 0 { shortened += 1 } else { lengthened += 1 }
    firstEnds = min(firstEnds, ends)
  }
}

extension HeldQuote {
  /// What `drift` becomes once this quote has given way to a new one.
  package func drift(to new: Quote, at now: Instant) -> Float {
    guard quote.market == new.market, let before = quote.firstShare, let after = new.firstShare else { return 0 }
    let age = Float(max(0, (now - changedAt).microseconds)) / Float(Steam.window.microseconds)
    return drift * max(0, 1 - age) + Float(after - before)
  }
}
