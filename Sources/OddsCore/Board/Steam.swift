/// Steam is at least three books each moving a price the same way by two points within a minute.
enum Steam {
  static let window = Interval(microseconds: 60_000_000)
  static let books = 3
  private static let points: Float = 0.02

  /// A book's recent movement of team A's probability, once `quote` replaces `held`.
  static func drift(from held: HeldQuote, to offer: Offer, at now: Instant) -> Float {
    let old = held.offer
    guard old.isComplete, offer.isComplete, old.line == offer.line, old.isThreeWay == offer.isThreeWay else { return 0 }
    let age = Float(max(0, (now - held.changedAt).microseconds)) / Float(window.microseconds)
    let step = offer.prices.implied.normalized.teamA - old.prices.implied.normalized.teamA
    return held.drift * max(0, 1 - age) + Float(step)
  }

  /// The outcome being backed, and when the first of those moves leaves the window.
  static func find(in appraisals: [Appraisal], at now: Instant) -> (outcome: Outcome, until: Instant)? {
    var shortened = 0
    var lengthened = 0
    var until = Instant.distantFuture
    for appraisal in appraisals where appraisal.exclusion == nil && appraisal.drift.magnitude >= points {
      guard appraisal.changedAt + window > now, appraisal.doubt != .repeated else { continue }
      if appraisal.drift > 0 { shortened += 1 } else { lengthened += 1 }
      until = min(until, appraisal.changedAt + window)
    }
    guard max(shortened, lengthened) >= books else { return nil }
    return (shortened >= lengthened ? .teamA : .teamB, until)
  }
}
