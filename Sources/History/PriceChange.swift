@_exported import Analysis

/// What a book's quote became, and when oddstop saw that.
package struct PriceChange: Equatable, Sendable {
  /// The numbers are stored.
  package enum State: Int64, CaseIterable, Sendable {
    case open, suspended, withdrawn
    /// Its book or its source has stopped confirming it, so it may no longer stand.
    case stale
    /// The prices of past trades.
    case traded

    private static let unconfirmed: Quote.Flags = [
      .offline, .cached, .outOfOrder, .futureTime, .unconfirmed, .leftBehind,
    ]

    package init(of quote: Quote, isOld: Bool = false) {
      // An order book that a score has not moved still stands.
      let isOutdated = quote.flags.contains(.outdated) && !quote.flags.contains(.orderBook)
      if quote.isWithdrawal {
        self = .withdrawn
      } else if isOld && !quote.flags.contains(.suspended) || isOutdated
        || !quote.flags.isDisjoint(with: Self.unconfirmed)
      {
        self = .stale
      } else {
        self = quote.flags.contains(.suspended) ? .suspended : quote.flags.contains(.lastTraded) ? .traded : .open
      }
    }

    package var name: String { ["open", "suspended", "withdrawn", "stale", "traded"][Int(rawValue)] }
    package var hasPrices: Bool { self == .open || self == .traded }

    fileprivate var flags: Quote.Flags { [[], .suspended, [], .offline, .lastTraded][Int(rawValue)] }
  }

  package var seen: Instant
  package private(set) var quote: Quote
  package let state: State

  /// The quote keeps only the flags that go with the state.
  package init(_ quote: Quote, _ state: State, seen: Instant) {
    (self.seen, self.quote, self.state) = (seen, quote, state)
    self.quote.flags = quote.flags.intersection([.alternate, .orderBook]).union(state.flags)
    // A suspension inherits the time of the prices before it.
    if state == .suspended || state == .withdrawn { self.quote.time = nil }
  }

  package init(withdrawing key: QuoteKey, seen: Instant) { self.init(Quote(withdrawing: key), .withdrawn, seen: seen) }

  /// Sizes come and go all the time, and count only where nothing is left on offer.
  package func isSame(as other: PriceChange) -> Bool {
    state == other.state && (state == .withdrawn || hasPrices(of: other))
      && quote.runners.top.hasThinPrice == other.quote.runners.top.hasThinPrice
  }

  package func hasPrices(of other: PriceChange) -> Bool {
    quote.line == other.quote.line && quote.hasPrices(of: other.quote)
  }

  func swapped(if isSwapped: Bool) -> PriceChange { isSwapped ? PriceChange(quote.swapped, state, seen: seen) : self }
}
