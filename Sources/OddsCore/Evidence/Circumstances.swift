/// What is true of a match and its source. With it, each quote is judged by itself; the pricer then judges the quotes
/// of a line against each other. Every format and provider passes through these two.
struct Circumstances {
  /// A clock may be this far ahead of ours.
  static let clockSlack = Interval(microseconds: 60_000_000)
  /// No book offers a whole market for less, so something is missing or mistaken.
  static let leastTotal = 0.97

  var now: Instant
  var start: Instant
  var status: MatchStatus
  /// Set when none of the source's prices can be used.
  var outage: Exclusion?
  var stoppage: Stoppage?
  /// It finished on a live board.
  var isClosed: Bool
  var isAmbiguous: Bool
  var hasDraw: Bool
  var isPolled: Bool
  var isInBacklog: Bool
  /// Nil until it has been in play.
  var play: Play?

  static func isInFuture(_ offer: Offer, at now: Instant) -> Bool {
    offer.flags.contains(.futureTime) || now != .distantPast && offer.time ?? now > now + clockSlack
  }

  /// Lowers `expiry` to the time at which the answer will change by itself.
  @inline(__always) func exclusion(
    of offer: Offer, by book: BookID, kind: KnownBook.Kind, staleAfter: Interval, expiry: inout Instant
  ) -> Exclusion? {
    if let outage { return outage }
    if offer.flags.contains(.offline) { return offer.flags.contains(.cached) ? .cached : .offline }
    if let stoppage { return Exclusion(stoppage) }
    if offer.flags.contains(.outOfOrder) { return .outOfOrder }
    if offer.flags.contains(.suspended) { return .suspended }
    if kind == .noBook { return .noBook }
    let lastFresh = offer.time.map { $0 + staleAfter }
    if let lastFresh, now > lastFresh { return .stale }
    // An order book on a socket is confirmed all the time, and often knows of a score before we do.
    if let play, isPolled || !offer.flags.contains(.orderBook) {
      if play.hasOutdated(offer, of: book) { return .beforeScore }
      if let time = offer.time, play.isLagging(time) { return .lagging }
    }
    if let lastFresh { expiry = min(expiry, lastFresh + Interval(microseconds: 1)) }
    return nil
  }

  /// For a usable quote.
  @inline(__always) func doubt(of offer: Offer, trustsPollsInPlay: Bool, expiry: inout Instant) -> Doubt? {
    if isClosed { return .finished }
    if isAmbiguous { return .ambiguous }
    if isInBacklog || offer.flags.contains(.unconfirmed) { return .backlog }
    if isPolled || offer.flags.contains(.polled), !trustsPollsInPlay {
      if status != .scheduled || now >= start { return .polled }
      expiry = min(expiry, start)
    }
    if Self.isInFuture(offer, at: now) {
      if !offer.flags.contains(.futureTime), let time = offer.time { expiry = min(expiry, time - Self.clockSlack) }
      return .future
    }
    if offer.flags.contains(.lastTraded) { return .traded }
    if !offer.isComplete || hasDraw && offer.market == .moneyline && !offer.isThreeWay { return .partial }
    return offer.prices.implied.sum < Self.leastTotal ? .underround : nil
  }

  /// The offer with what another program would need to judge it as we do.
  func carried(by offer: Offer) -> Offer {
    var offer = offer
    offer.sequence = nil
    if outage != nil { offer.flags.insert(.offline) }
    if outage == .cached { offer.flags.insert(.cached) }
    if isInBacklog { offer.flags.insert(.unconfirmed) }
    // A reader that knows no stoppages must still not use the price.
    if stoppage != nil { offer.flags.insert(.suspended) }
    if isPolled { offer.flags = offer.flags.union(.polled).subtracting(.orderBook) }
    return offer
  }
}

extension Board {
  @inline(__always) func circumstances(at slot: Slot) -> Circumstances {
    let state = states[slot]
    let source = Int(state.source)
    var circumstances = Circumstances(
      now: now, start: state.start, status: state.status,
      outage: sources[source].health.exclusion ?? (state.isUnfollowed ? .unfollowed : nil), stoppage: state.stoppage,
      isClosed: state.isClosed, isAmbiguous: state.isAmbiguous, hasDraw: state.hasDraw,
      isPolled: sources[source].source.kind == .polled || sources[source].health.state == .polling,
      isInBacklog: isInBacklog, play: state.hasBeenInPlay ? plays[slot] : nil)
    if state.standing == .row {
      // Each of its quotes says for itself how its source is.
      circumstances.outage = nil
      circumstances.isPolled = false
      circumstances.start = ties[slot].earliestStart
    }
    return circumstances
  }
}
