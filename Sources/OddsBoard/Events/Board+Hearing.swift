import Pricing

/// When each source of a row was last heard. In play one exchange learns of a goal before another, so a socket's word
/// counts as older by its delay.
extension Board {
  /// Two order books whose chances differ by this much have parted, and have met again at half of it.
  private static let parting = 0.04
  /// With a wider margin, the middle of a book says little.
  private static let widestTimedMargin = 0.1
  /// Those that meet after longer than this disagreed, and neither was late.
  private static let longestParting = Interval.minutes(1)

  /// Some source of the row may not have been heard since a price moved.
  package func awaitsHearing(at slot: Slot) -> Bool {
    rows[slot].isLinked && rows[slot].listings.contains { heardAt(of: $0) ?? .distantFuture < rows[slot].movedAt }
  }

  /// How long after a move a source must be heard, for it to have known what made that move.
  package func delay(of source: SourceID, at slot: Slot) -> Interval {
    isInPlay(slot) && !sources[source].isPolled ? sources[source].delay?.length ?? .zero : .zero
  }

  /// Nil for a source that is heard all the time.
  func heardAt(of listing: Listing) -> Instant? { sources[listing.key.source].heardAt ?? listing.heardAt }

  /// In play, a price that is seen for the first time may have moved a moment ago.
  func isTimed(_ source: SourceID, at slot: Slot) -> Bool {
    rows[slot][source].heardAt != nil && isInPlay(slot)
  }

  /// Its moves were not seen until its socket was live, nor kept until it shared a row. So in play any of its prices may
  /// have just moved.
  mutating func startDelay(of source: SourceID, at slot: Slot) {
    guard isTimed(source, at: slot) else { return }
    let now = now
    rows[slot][source].quotes.changeEach { $0.earlier = [.init(Quote(withdrawing: $0.quote.key), until: now)] }
    rows[slot].movedAt = now
  }

  mutating func hear(_ key: MatchKey, asOf time: Instant) {
    guard let slot = rows.slot(of: key) else { return }
    sources[key.source].delay = sources[key.source].delay ?? Delay()
    let delay = isInPlay(slot) ? sources[key.source].delay?.length ?? .zero : .zero
    let before = rows[slot][key.source].heardAt ?? .distantPast
    rows[slot][key.source].heardAt = max(before, time - delay)
    if rows[slot].isLinked, rows[slot].movedAt > before { announce(.trusted, at: slot) }
  }

  /// For a socket's moneyline that has just moved. It has parted from another's, or caught up with one that had.
  mutating func timeMove(of source: SourceID, at slot: Slot) {
    guard let own = chance(of: source, at: slot) else { return }
    for other in rows[slot].keys.map(\.source) where other != source {
      guard let theirs = chance(of: other, at: slot), theirs.bet == own.bet else { continue }
      let gap = (own.value - theirs.value).magnitude
      let behindSince = rows[slot][source].behind[other]
      if gap >= Self.parting, behindSince == nil, rows[slot][other].behind[source] == nil {
        rows[slot][other].behind[source] = now
      } else if gap <= Self.parting / 2 {
        (rows[slot][source].behind[other], rows[slot][other].behind[source]) = (nil, nil)
        // A book that comes back by itself had no news.
        guard let lag = behindSince.map({ now - $0 }), lag <= Self.longestParting else { continue }
        sources[source].delay?.note(lag: lag)
        sources[other].delay?.note(lag: .zero)
      }
    }
  }

  private func isInPlay(_ slot: Slot) -> Bool { rows[slot].status != .scheduled || now >= rows[slot].earliestStart }

  /// Of the row's first side, by a socket that is live.
  private func chance(of source: SourceID, at slot: Slot) -> (bet: Bet, value: Double)? {
    guard sources[source].health.state == .live, isTimed(source, at: slot),
      let own = rows[slot][source].quotes.all(on: Bet(.moneyline)).first?.quote, !own.flags.contains(.suspended),
      own.margin ?? 1 <= Self.widestTimedMargin
    else { return nil }
    return (rows[slot][source].isSwapped ? own.swapped : own).firstShare.map { (own.bet, $0) }
  }
}
