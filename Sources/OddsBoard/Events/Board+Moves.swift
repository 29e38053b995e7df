import Pricing

/// What a book's move says against its own quotes and other sources', which can be told only as it arrives.
extension Board {
  /// From this change of chance, a return to an earlier quote may be a ghost.
  private static let smallestJump = 0.04
  /// Quotes that are sent together may have times this far apart.
  private static let sameMoment = Interval.seconds(1)
  private static let mostEarlierQuotes = 16

  /// For a quote that has just come, in the place of `replaced` if there was any. Returns whether its book's main line
  /// has moved.
  mutating func followMove(from replaced: HeldQuote?, to held: inout HeldQuote, at slot: Slot) -> Bool {
    guard held.quote.hasPrices else {
      if let replaced { rows[slot][held.source].noteTakenDown(replaced) }
      return false
    }
    if let replaced, replaced.quote.hasPrices { return followMove(fromOffer: replaced, to: &held, at: slot) }
    // On a socket in play, a price that was taken down has had a break, even if it comes back the same.
    let isTimed = isTimed(held.source, at: slot)
    if !isTimed, let last = takeLastOffer(for: held, at: slot) {
      return followMove(fromOffer: last, to: &held, at: slot)
    }
    // A relay says that it has moved, but not from what.
    guard let time = held.quote.movedAt ?? (isTimed ? now : nil) else { return false }
    held.earlier = [.init(Quote(withdrawing: held.quote.key), until: time)]
    if rows[slot].isLinked { rows[slot].movedAt = max(rows[slot].movedAt, time) }
    return false
  }

  /// Both have prices.
  private mutating func followMove(fromOffer last: HeldQuote, to held: inout HeldQuote, at slot: Slot) -> Bool {
    (held.earlier, held.trail) = (last.earlier, last.trail)
    let old = last.quote
    let isMove = held.quote.isMove(from: old)
    if isMove, rows[slot].isLinked { rows[slot].movedAt = now }
    if isMove && rows[slot].hasSeveralSources || !held.earlier.isEmpty {
      keepEarlier(isMove ? old : nil, in: &held, at: slot)
    }
    guard held.quote.line != old.line || !held.quote.hasPrices(of: old) else {
      if held.quote.jump == 0 { held.quote.jump = old.jump }
      return false
    }
    guard !held.quote.isOrderBook else { return false }
    if held.trail.hasHad(held.quote), let jump = change(from: old, to: held.quote, at: slot),
      jump.magnitude >= Self.smallestJump
    {
      held.quote.jump = Float(jump)
    }
    return held.trail.follow(from: old, to: held.quote, at: held.confirmedAt) && !held.quote.isAlternate
  }

  /// A jump that the others have followed is no ghost, whatever they do later.
  mutating func forgetJumpsBorneOut(in topic: Bet, at slot: Slot) {
    let all = valuations(of: rows[slot].named(topic), at: slot, by: rules).flatMap(\.appraisals)
    let doubted = Set(all.filter { $0.quote.jump != 0 && ($0.exclusion != nil || $0.doubt == .ghost) }.map(\.book))
    if doubted.isEmpty { rows[slot].topicsWithJumps.remove(topic) }
    for source in rows[slot].keys.map(\.source) {
      for var held in rows[slot][source].quotes.all(on: topic)
      where held.quote.jump != 0 && !doubted.contains(held.quote.book) {
        let place = rows[slot][source].quotes.place(of: held.quote)
        held.quote.jump = 0
        rows[slot][source].quotes.set(held, at: place)
      }
    }
  }

  /// The book's alternates that are older than the move of this main line.
  func alternates(leftBehindBy main: HeldQuote, at slot: Slot) -> [HeldQuote] {
    rows[slot][main.source].quotes.alternates(of: main.quote).filter {
      !$0.quote.isWithdrawal && !$0.quote.flags.contains(.leftBehind) && Self.is($0, behind: main)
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

  private mutating func takeLastOffer(for held: HeldQuote, at slot: Slot) -> HeldQuote? {
    rows[slot][held.source].lastOffers.isEmpty
      ? nil : rows[slot][held.source].lastOffers.removeValue(forKey: held.quote.key)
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
    let time = held.quote.movedAt ?? now
    if let old, held.earlier.last?.until != time { held.earlier.append(HeldQuote.Earlier(old, until: time)) }
    guard held.earlier.count > Self.mostEarlierQuotes else { return }
    let spans = zip(held.earlier, held.earlier.dropFirst()).map { $1.until - $0.until }
    // The latest are kept, as those are what a socket's delay reaches back to.
    let older = spans.indices.prefix(Self.mostEarlierQuotes / 2)
    if let briefest = older.min(by: { spans[$0] < spans[$1] }) { held.earlier.remove(at: briefest + 1) }
  }

  /// Of the other sources in its row, or of those behind a relay.
  private func oldestPoll(beside held: HeldQuote, at slot: Slot) -> Instant? {
    guard rows[slot].hasSeveralSources else { return nil }
    // A socket that fails gives way to its list, which may be older than its last hearing.
    let polls = rows[slot].listings.filter { $0.key.source != held.source }.compactMap { listing in
      heardAt(of: listing).map { min($0, sources[listing.key.source].snapshotAsOf ?? $0) }
    }
    guard rows[slot].hasRelayedPolls else { return polls.min() }
    let relayed = rows[slot].listings.flatMap { $0.quotes.all(on: held.quote.bet.topic) }.compactMap(\.quote.heardAt)
    return (polls + relayed).min()
  }
}
