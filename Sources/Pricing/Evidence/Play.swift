import OddsModel

/// What the quotes of a match in play are held against: its last event, and its newest quote.
package struct Play: Sendable {
  private static let longestLag = Interval(microseconds: 120_000_000)

  /// The start, or the last change of score.
  package private(set) var eventAt = Instant.distantPast
  package private(set) var newest = Instant.distantPast
  /// No quote that is not yet lagging is older than this.
  private var oldest = Instant.distantFuture
  private var firstBookSince: Book?
  private var hasSecondBookSince = false

  package init() {}

  /// Whether the quote is from before an event, and another book has quoted since.
  package func hasOutdated(_ quote: Quote) -> Bool {
    guard quote.flags.contains(.predates) else { return false }
    return quote.flags.contains(.outdated) || hasSecondBookSince || firstBookSince ?? quote.book != quote.book
  }

  func isLagging(_ time: Instant) -> Bool { newest - time >= Self.longestLag }

  package mutating func noteEvent(at time: Instant) {
    eventAt = time
    firstBookSince = nil
    hasSecondBookSince = false
  }

  /// Returns whether that may have outdated other quotes.
  package mutating func note(_ quote: Quote, at now: Instant) -> Bool {
    guard quote.hasPrices, !quote.isInFuture(at: now) else { return false }
    let isFurtherBook = !quote.flags.contains(.predates) && !hasSecondBookSince && firstBookSince != quote.book
    if isFurtherBook {
      hasSecondBookSince = firstBookSince != nil
      firstBookSince = quote.book
    }
    if let time = quote.time {
      newest = max(newest, time)
      if !isLagging(time) { oldest = min(oldest, time) }
    }
    return isFurtherBook || isLagging(oldest)
  }

  /// Takes the times of all the match's quotes, to know when the next one starts to lag.
  package mutating func watch(_ times: [Instant]) { oldest = times.filter { !isLagging($0) }.min() ?? .distantFuture }
}
