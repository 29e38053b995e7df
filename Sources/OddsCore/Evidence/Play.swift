/// What the quotes of a match in play are held against: its last event, and its newest quote.
struct Play: Sendable {
  private static let longestLag = Interval(microseconds: 120_000_000)

  /// The start, or the last change of score.
  private(set) var eventAt = Instant.distantPast
  private(set) var newest = Instant.distantPast
  /// No quote that is not yet lagging is older than this.
  fileprivate var oldest = Instant.distantFuture
  private var firstBookSince: BookID?
  private var hasSecondBookSince = false

  /// Whether the offer is from before an event, and another book has quoted since.
  func hasOutdated(_ offer: Offer, of book: BookID) -> Bool {
    guard offer.flags.contains(.predates) else { return false }
    return offer.flags.contains(.outdated) || hasSecondBookSince || firstBookSince ?? book != book
  }

  func isLagging(_ time: Instant) -> Bool { newest - time >= Self.longestLag }

  fileprivate mutating func noteEvent(at time: Instant) {
    eventAt = time
    firstBookSince = nil
    hasSecondBookSince = false
  }

  /// Returns whether that may have outdated other quotes.
  fileprivate mutating func note(_ held: HeldQuote, at now: Instant) -> Bool {
    guard !held.offer.prices.isEmpty, !Circumstances.isInFuture(held.offer, at: now) else { return false }
    let isFurtherBook = !held.offer.flags.contains(.predates) && !hasSecondBookSince && firstBookSince != held.book
    if isFurtherBook {
      hasSecondBookSince = firstBookSince != nil
      firstBookSince = held.book
    }
    if let time = held.offer.time {
      newest = max(newest, time)
      if !isLagging(time) { oldest = min(oldest, time) }
    }
    return isFurtherBook || isLagging(oldest)
  }
}

extension Board {
  /// Returns whether the match's quotes must be judged again.
  mutating func followPlay(from old: Fixture?, to new: Fixture, at slot: Slot) -> Bool {
    let isLive = sources[currentSource].isLive
    if new.status == .scheduled { return exchange(&states[slot].hasBeenInPlay, with: false) }
    if new.status == .live, !states[slot].hasBeenInPlay {
      states[slot].hasBeenInPlay = true
      plays[slot] = Play()
      let start = isLive ? min(new.start, now) : new.start
      // Quotes that were waiting for their match are not known to be from before its start.
      noteEvent(at: start, on: slot) { $0.time.map { $0 < start } ?? (old != nil) }
      return true
    }
    // A first score of nil-nil is no news.
    guard states[slot].hasBeenInPlay, let score = new.score, score != old?.score,
      old?.score != nil || score.contains(where: { $0.isNumber && $0 != "0" })
    else { return false }
    noteEvent(at: isLive ? now : plays[slot].newest, on: slot) { _ in true }
    return true
  }

  /// Marks a quote that has just come if it is from before the last event. `old` is the one that it replaces.
  func markIfEarly(_ offer: inout Offer, replacing old: Offer?, at slot: Slot) {
    if let time = offer.time, time < plays[slot].eventAt { offer.flags.insert(.predates) }
    guard let old, old.flags.contains(.predates) else { return }
    // The same quote over again, in a snapshot or a doubled message, is not the book's word on the new score.
    let isSame = old.prices == offer.prices && old.time == offer.time && !old.flags.contains(.suspended)
    let isRepeat = group == .snapshot || offer.time != nil || offer.sequence != nil && offer.sequence == old.sequence
    if isSame, isRepeat { offer.flags.insert(.predates) }
    if offer.flags.contains(.predates) { offer.flags.formUnion(old.flags.intersection(.outdated)) }
  }

  /// The same for a linked row's copy, whose own source may not have heard of the event.
  func markIfEarly(copy: inout HeldQuote, replacing old: HeldQuote?, at row: Slot) {
    let isLive = sources[Int(copy.source)].isLive
    if let time = copy.offer.time ?? (isLive ? copy.changedAt : nil), time < plays[row].eventAt {
      copy.offer.flags.insert(.predates)
    }
    guard let old, old.offer.prices == copy.offer.prices, old.offer.time == copy.offer.time else { return }
    copy.offer.flags.formUnion(old.offer.flags.intersection([.predates, .outdated]))
  }

  /// Returns whether the quote may have outdated others.
  mutating func noteInPlay(_ held: HeldQuote, at slot: Slot) -> Bool {
    guard plays[slot].note(held, at: now) else { return false }
    var play = plays[slot]
    play.oldest = .distantFuture
    forEachQuote(of: slot) {
      if let time = $0.offer.time, !play.isLagging(time) { play.oldest = min(play.oldest, time) }
    }
    plays[slot] = play
    return true
  }

  /// After the clock has been set, other quotes may lie in its future, and so have no say in what is lagging.
  mutating func restartPlay(at slot: Slot) {
    let eventAt = min(plays[slot].eventAt, now)
    plays[slot] = Play()
    noteEvent(at: eventAt, on: slot) { _ in false }
  }

  private mutating func noteEvent(at time: Instant, on slot: Slot, predates: (Offer) -> Bool) {
    let before = plays[slot]
    var play = before
    play.noteEvent(at: time)
    changeEachQuote(of: slot) { [now] held in
      if before.hasOutdated(held.offer, of: held.book) { held.offer.flags.insert(.outdated) }
      if predates(held.offer) { held.offer.flags.insert(.predates) }
      _ = play.note(held, at: now)
    }
    plays[slot] = play
  }
}
