/// Steam is at least three books each moving a price the same way by two points within a minute.
struct Steam: Sendable {
  static let window = Interval(microseconds: 60_000_000)
  static let books = 3
  private static let points: Float = 0.02

  private var shortened = 0
  private var lengthened = 0
  private var firstEnds = Instant.distantFuture

  /// The outcome being backed.
  var outcome: Outcome? { max(shortened, lengthened) < Self.books ? nil : shortened >= lengthened ? .teamA : .teamB }
  /// When the first of its moves leaves the window.
  var expiry: Instant { outcome == nil ? .distantFuture : firstEnds }

  /// The outcome that a book with this drift has shortened by enough.
  @inline(__always) static func move(of drift: Float) -> Outcome? {
    drift >= points ? .teamA : drift <= -points ? .teamB : nil
  }

  /// A book's recent movement of team A's probability, once `offer` replaces `held`.
  static func drift(from held: HeldQuote, to offer: Offer, at now: Instant) -> Float {
    let old = held.offer
    guard old.isComplete, offer.isComplete, old.line == offer.line, old.isThreeWay == offer.isThreeWay else { return 0 }
    let age = Float(max(0, (now - held.changedAt).microseconds)) / Float(window.microseconds)
    let step = offer.prices.implied.normalized.teamA - old.prices.implied.normalized.teamA
    return held.drift * max(0, 1 - age) + Float(step)
  }

  @inline(__always) mutating func count(_ seat: Seat, at now: Instant) {
    let ends = seat.changedAt + Self.window
    guard let move = seat.move, ends > now else { return }
    if move == .teamA { shortened += 1 } else { lengthened += 1 }
    firstEnds = min(firstEnds, ends)
  }
}
