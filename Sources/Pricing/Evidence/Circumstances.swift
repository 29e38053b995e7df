import OddsModel

/// What is true of a match and its source. With it, each quote is judged by itself; `JudgedQuotes` then judges
/// them against each other. Every format and provider passes through these two.
package struct Circumstances: Sendable {
  /// A future moves slowly and is seldom polled, so its price stays on show for this many times as long as a game's.
  private static let futuresLast = 12.0

  package var now: Instant
  package var start = Instant.distantFuture
  package var status = MatchStatus.scheduled
  /// Set when none of the source's prices can be used.
  package var outage: Exclusion?
  package var stoppage: Stoppage?
  /// It finished on a live board.
  package var isClosed = false
  package var isAmbiguous = false
  package var isPolled = false
  package var isInBacklog = false
  /// Only some of the prices that changed together have come.
  package var isMidUpdate = false
  /// Nil until it has been in play.
  package var play: Play?
  /// Nil where its scores have no model.
  package var game: ModelledGame?
  package var forecast: Forecast?
  /// Those that still price a runner who is out, and so have yet to shorten the others.
  package var booksBehind = Set<Book>()
  private var statesStart = false
  private var isFuture = false
  /// Two runners are left, and no source says when they play.
  private var mayBeInFinal = false
  /// When the last non-runner that cuts the odds was taken out.
  private var cutAt = Instant.distantPast
  /// Up to two of the books that have quoted since a start that no source has reported.
  private var booksSinceStart: [Book] = []

  package init(now: Instant) { self.now = now }

  package init(of fixture: Fixture, game: ModelledGame?, starting start: Instant) {
    now = .distantPast
    (self.game, self.start) = (game, start)
    (status, stoppage, isClosed, isAmbiguous) = (
      fixture.status, fixture.stoppage, fixture.isClosed, fixture.isAmbiguous
    )
    (statesStart, isFuture) = (fixture.statesStart, fixture.field?.settles != nil)
    guard let field = fixture.field else { return }
    mayBeInFinal = isFuture && field.runners.count { $0.status == .active && !$0.isUnmatched } == 2
    cutAt = field.cuttingNonRunners.compactMap(\.removedAt).max() ?? .distantPast
  }

  /// The models are of whole games, so none holds once play has begun.
  package var gameBeforePlay: ModelledGame? { isBeforePlay ? game : nil }
  package var isBeforePlay: Bool { now < start && play == nil && status != .live }

  /// A feed with no `status` says only by its quotes' times that play has begun.
  mutating func noteBooksSinceStart(among quotes: [HeldQuote]) {
    guard now >= start, statesStart, status == .scheduled else { return }
    for held in quotes where booksSinceStart.count < 2 && !booksSinceStart.contains(held.quote.book) {
      if held.confirmedAt >= start, held.quote.hasPrices, !held.quote.isInFuture(at: now) {
        booksSinceStart.append(held.quote.book)
      }
    }
  }

  func isFromBeforeStart(_ quote: Quote, confirmedAt: Instant) -> Bool {
    booksSinceStart.contains { $0 != quote.book } && confirmedAt < start && !isOnSocket(quote)
  }

  /// Lowers `expiry` to the time at which the answer will change by itself.
  package func exclusion(of quote: Quote, staleAfter: Interval, expiry: inout Instant) -> Exclusion? {
    if let outage { return outage }
    if quote.flags.contains(.offline) { return quote.flags.contains(.cached) ? .cached : .offline }
    if let stoppage { return Exclusion(stoppage) }
    if quote.flags.contains(.outOfOrder) { return .outOfOrder }
    if quote.flags.contains(.suspended) { return .suspended }
    if !quote.book.takesBets { return .noBook }
    let lastFresh = quote.time.map { $0 + (isFuture ? staleAfter * Self.futuresLast : staleAfter) }
    if let lastFresh, now > lastFresh { return .stale }
    if let lastFresh { expiry = min(expiry, lastFresh + Interval(microseconds: 1)) }
    if quote.flags.contains(.leftBehind) { return .leftBehind }
    if let play, !isOnSocket(quote) {
      if play.hasOutdated(quote) { return .beforeScore }
      if let time = quote.time, play.isLagging(time) { return .lagging }
    }
    return quote.book.pause?.holds(at: now, expiry: &expiry) == true ? .suspended : nil
  }

  /// An order book on a socket is confirmed all the time, and often knows of a score before we do.
  private func isOnSocket(_ quote: Quote) -> Bool { !isPolled && quote.flags.contains(.orderBook) }

  /// Lowers `expiry` to its start, if that is still to come.
  func hasBegun(expiry: inout Instant) -> Bool {
    if status != .scheduled || now >= start { return true }
    expiry = min(expiry, start)
    return false
  }

  /// What the match and the time say against a usable quote.
  func doubt(of quote: Quote, rules: PricingRules, expiry: inout Instant) -> Doubt? {
    if isClosed { return .finished }
    if isAmbiguous { return .ambiguous }
    if isInBacklog || quote.flags.contains(.unconfirmed) { return .backlog }
    if isMidUpdate { return .updating }
    if isPolled || quote.flags.contains(.polled), !rules.trustsPollsInPlay, mayBeInFinal || hasBegun(expiry: &expiry) {
      return .polled
    }
    if quote.time ?? .distantFuture < cutAt || !booksBehind.isEmpty && booksBehind.contains(quote.book),
      !isOnSocket(quote)
    {
      return .beforeExit
    }
    if isFuture, let lastFirm = quote.time.map({ $0 + rules.staleAfter }) {
      if now > lastFirm { return .old }
      expiry = min(expiry, lastFirm + Interval(microseconds: 1))
    }
    if quote.isInFuture(at: now) {
      if !quote.flags.contains(.futureTime), let time = quote.time { expiry = min(expiry, time - Quote.clockSlack) }
      return .future
    }
    return quote.flags.contains(.lastTraded) ? .traded : nil
  }

  /// An aggregator goes on listing a price that it has not seen again, with the last time at which it did. Alternates
  /// come in a poll of their own.
  func isFrozen(_ held: borrowing HeldQuote, among all: [HeldQuote], rules: PricingRules) -> Bool {
    guard isPolled || held.quote.flags.contains(.polled), !isFuture, !held.quote.isAlternate,
      let limit = held.quote.time.map({ $0 + rules.staleAfter * 0.5 }), limit < now + Quote.clockSlack
    else { return false }
    let (source, book) = (held.source, held.quote.book)
    return all.contains {
      $0.source == source && $0.quote.time ?? limit > limit && $0.quote.book != book && !$0.quote.isAlternate
        && !$0.quote.isInFuture(at: now)
    }
  }

  /// The quote with what another program, or a row of several sources, needs to judge it as we do.
  package func carried(by quote: Quote) -> Quote {
    var quote = quote
    quote.sequence = nil
    guard !quote.isWithdrawal else { return quote }
    if outage != nil { quote.flags.insert(.offline) }
    if outage == .cached { quote.flags.insert(.cached) }
    if isInBacklog { quote.flags.insert(.unconfirmed) }
    if stoppage != nil { quote.flags.insert(.suspended) }
    if isPolled { quote.flags = quote.flags.union(.polled).subtracting(.orderBook) }
    return quote
  }
}
