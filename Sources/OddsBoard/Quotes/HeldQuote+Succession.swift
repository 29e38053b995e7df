import Pricing

/// How and when an event came.
struct Arrival {
  let source: SourceID
  let time: Instant
  let isLive: Bool
  let isSnapshot: Bool
  let generation: UInt16
}

/// What a book's next quote does to the one that is held.
extension HeldQuote {
  /// After this many ignored quotes in a row, the one that is held is given up.
  private static let longestIgnoredRun: UInt8 = 3

  init(_ quote: Quote, by arrival: Arrival) {
    self.init(quote, from: arrival.source, at: arrival.time, generation: arrival.generation)
  }

  func order(of new: Quote, by arrival: Arrival) -> Order {
    // The snapshot that was fetched to settle a run of ignored quotes has the last word.
    if arrival.isSnapshot, quote.flags.contains(.outOfOrder) { return .current }
    return Order(of: new, after: quote, comparesSequence: generation == arrival.generation, at: arrival.time)
  }

  func replaced(by new: Quote, _ arrival: Arrival) -> HeldQuote {
    var held = HeldQuote(new, by: arrival)
    if !new.hasPrices, !new.hasLay { held.quote.inherit(from: quote) }
    let isSamePrice = held.quote.line == quote.line && held.quote.hasPrices(of: quote)
    held.changedAt = isSamePrice ? changedAt : arrival.time
    held.drift = isSamePrice ? drift : drift(to: held.quote, at: arrival.time)
    held.trail = trail
    return held
  }

  func ignoring(_ new: Quote, as order: Order, by arrival: Arrival) -> HeldQuote {
    var held = self
    held.generation = arrival.generation
    // A file may list its history in any order, and a snapshot may overtake any number of pushes.
    let isExpected = order == .lateByTime ? !arrival.isLive : arrival.isSnapshot
    if !isExpected, !new.hasPrices(of: quote), ignoredRun < Self.longestIgnoredRun {
      held.ignoredRun = order == .restarted ? Self.longestIgnoredRun : ignoredRun + 1
    }
    if held.ignoredRun == Self.longestIgnoredRun { held.quote.flags.insert(.outOfOrder) }
    return held
  }
}

extension Quote {
  /// A late quote could precede it.
  var hasOrder: Bool { time != nil || sequence != nil }

  func isMove(from old: Quote) -> Bool {
    line != old.line || !hasPrices(of: old) || flags.contains(.suspended) != old.flags.contains(.suspended)
  }

  /// A quote with no prices keeps the last one's bet, line and place in the order. A bare suspension keeps its prices.
  fileprivate mutating func inherit(from old: Quote) {
    time = time ?? (old.flags.contains(.futureTime) ? nil : old.time)
    sequence = sequence ?? old.sequence
    bet = old.bet
    line = old.line
    guard !isWithdrawal else { return }
    prices = old.prices
    flags.formUnion(old.flags.intersection(.lastTraded))
  }
}
