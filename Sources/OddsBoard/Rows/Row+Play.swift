import Pricing

/// Marks the quotes that were made before a game's start or its latest score.
extension Row {
  /// For the fixture that it has just taken on. Returns whether its quotes must be judged again.
  mutating func followPlay(from old: Fixture?, isLive: Bool, at now: Instant) -> Bool {
    guard let new = fixture else { return false }
    if new.status == .scheduled { return play.take() != nil }
    if new.status == .live, play == nil {
      let start = isLive ? min(new.start, now) : new.start
      // Quotes that were waiting for their match are not known to be from before its start.
      noteEvent(at: start, now: now) { $0.time.map { $0 < start } ?? (old != nil) }
      return true
    }
    // A first score of nil-nil is no news.
    guard let play, let score = new.score, score != old?.score,
      old?.score != nil || score.contains(where: { $0.isNumber && $0 != "0" })
    else { return false }
    noteEvent(at: isLive ? now : play.newest, now: now) { _ in true }
    return true
  }

  /// For a quote that has just come. `old` is the one that it replaces.
  func markIfEarly(_ held: inout HeldQuote, replacing old: Quote?, by arrival: Arrival) {
    guard let play else { return }
    let quote = held.quote
    if isEarly(held, in: play, isLive: arrival.isLive) { held.quote.flags.insert(.predates) }
    guard let old, old.flags.contains(.predates) else { return }
    // The same quote over again, in a snapshot or a doubled message, is not the book's word on the new score. Nor is
    // it from a source that may not have heard of that.
    let isSame = old.hasPrices(of: quote) && old.time == quote.time && !old.flags.contains(.suspended)
    let isRepeat = arrival.isSnapshot || quote.time != nil || quote.sequence != nil && quote.sequence == old.sequence
    if isSame, isRepeat || isLinked { held.quote.flags.insert(.predates) }
    if held.quote.flags.contains(.predates) { held.quote.flags.formUnion(old.flags.intersection(.outdated)) }
  }

  /// For all the quotes of a match that has just joined it.
  mutating func markEarlyQuotes(of source: SourceID, isLive: Bool, at now: Instant) {
    guard var play else { return }
    var quotes = self[source].quotes
    quotes.changeEach { held in
      if isEarly(held, in: play, isLive: isLive) { held.quote.flags.insert(.predates) }
      _ = play.note(held.quote, at: now)
    }
    self[source].quotes = quotes
    self.play = play
  }

  /// Returns whether the quote may have outdated others.
  mutating func noteInPlay(_ quote: Quote, at now: Instant) -> Bool {
    guard play?.note(quote, at: now) == true else { return false }
    let times = listings.flatMap(\.quotes.all).compactMap(\.quote.time)
    play?.watch(times)
    return true
  }

  /// After the clock has been set, other quotes may lie in its future, and so have no say in what is lagging.
  mutating func restartPlay(from old: Play?, at now: Instant) {
    play = nil
    if let old { noteEvent(at: min(old.eventAt, now), now: now) { _ in false } }
  }

  private func isEarly(_ held: HeldQuote, in play: Play, isLive: Bool) -> Bool {
    held.quote.time ?? (isLinked && isLive ? held.changedAt : .distantFuture) < play.eventAt
  }

  private mutating func noteEvent(at time: Instant, now: Instant, predates: (Quote) -> Bool) {
    let before = play ?? Play()
    var after = before
    after.noteEvent(at: time)
    changeEachQuote { held in
      if before.hasOutdated(held.quote) { held.quote.flags.insert(.outdated) }
      if predates(held.quote) { held.quote.flags.insert(.predates) }
      _ = after.note(held.quote, at: now)
    }
    play = after
  }
}
