import Pricing

/// What a book's move says against its own quotes and other sources', which can be told only as it arrives.
extension Board {
  /// From this change of chance, a return to an earlier quote may be a ghost.
  private static let smallestJump = 0.04
  /// Quotes that are sent together may have times this far apart.
  private static let sameMoment = Interval.seconds(1)
  private static let mostEarlierQuotes = 16

  /// For a quote that replaces `old`. Returns whether its book's main line has moved.
  mutating func followMove(from old: Quote, to held: inout HeldQuote, at slot: Slot) -> Bool {
    let isMove = held.quote.isMove(from: old) && old.hasPrices
    if isMove, rows[slot].isLinked { rows[slot].movedAt = now }
    if isMove || !held.earlier.isEmpty { keepEarlier(isMove ? old : nil, in: &held, at: slot) }
    guard isMove, !held.quote.isOrderBook, held.quote.line != old.line || !held.quote.hasPrices(of: old) else {
      return false
    }
    if held.trail.hasHad(held.quote), let jump = change(from: old, to: held.quote, at: slot),
      jump.magnitude >= Self.smallestJump
    {
      held.quote.jump = Float(jump)
    }
    return held.trail.follow(from: old, to: held.quote, at: held.confirmedAt) && !held.quote.isAlternate
  }

  /// The book's alternates that are older than the move of this main line. In a file with no times, that is all.
  func alternates(leftBehindBy main: HeldQuote, at slot: Slot) -> [HeldQuote] {
    let goesByOrder = main.confirmedAt == .distantPast && group != .snapshot
    return rows[slot][main.source].quotes.alternates(of: main.quote).filter {
      !$0.quote.isWithdrawal && !$0.quote.flags.contains(.leftBehind) && (goesByOrder || Self.is($0, behind: main))
    }
  }

  /// An alternate that was bought once comes again with every poll, under its old time.
  func markIfLeftBehind(_ held: inout HeldQuote, at slot: Slot) {
    guard held.quote.isAlternate, held.quote.time != nil, held.quote.hasPrices,
      let main = rows[slot][held.source].quotes.main(of: held.quote), Self.is(held, behind: main)
    else { return }
    held.quote.flags.insert(.leftBehind)
  }

  private static func `is`(_ alternate: HeldQuote, behind main: HeldQuote) -> Bool {
    alternate.quote.time.map { $0 + sameMoment } ?? alternate.arrivedAt < main.trail.movedAt
  }

  /// In the first side's chance, at the new quote's line.
  private func change(from old: Quote, to new: Quote, at slot: Slot) -> Double? {
    guard let before = old.firstShare, let after = new.firstShare else { return nil }
    guard old.line != new.line else { return after - before }
    let model = circumstances(at: slot).gameBeforePlay?.model(of: new.bet)
    return model?.move(before, from: old.line, to: new.line).map { after - $0 }
  }

  private func keepEarlier(_ old: Quote?, in held: inout HeldQuote, at slot: Slot) {
    guard let oldest = oldestPoll(beside: held, at: slot) else {
      held.earlier = []
      return
    }
    held.earlier.removeAll { $0.until <= oldest }
    // Of several moves that came at once, only the price before them all was ever on show.
    if let old, held.earlier.last?.until != now { held.earlier.append(HeldQuote.Earlier(old, until: now)) }
    guard held.earlier.count > Self.mostEarlierQuotes else { return }
    let spans = zip(held.earlier, held.earlier.dropFirst()).map { $1.until - $0.until }
    if let briefest = spans.indices.min(by: { spans[$0] < spans[$1] }) { held.earlier.remove(at: briefest + 1) }
  }

  /// Of the other sources in its row, or of those behind a relay.
  private func oldestPoll(beside held: HeldQuote, at slot: Slot) -> Instant? {
    guard rows[slot].isLinked || rows[slot].hasRelayedPolls else { return nil }
    let polls = rows[slot].keys.filter { $0.source != held.source }.compactMap { sources[$0.source].heardAt }
    guard rows[slot].hasRelayedPolls else { return polls.min() }
    let relayed = rows[slot].listings.flatMap { $0.quotes.all(on: held.quote.bet.topic) }.compactMap(\.quote.heardAt)
    return (polls + relayed).min()
  }
}
