/// Quotes coming, changing and going.
extension Board {
  /// On a live board, quotes wait this long after the last of them for their match to be listed.
  private static let orphansStay = Interval.minutes(10)
  /// After this many ignored quotes in a row, the one that is held is given up.
  private static let longestIgnoredRun: UInt8 = 3

  @inline(__always) mutating func put(_ offer: Offer, by book: Book, at slot: Slot) {
    tally.quotes += 1
    let state = states[slot]
    let offer = admitted(offer, to: state)
    if let id = books.id(of: book), let index = quotes.index(of: id, offer.market, in: state.quotes) {
      replaceQuote(at: index, of: slot, with: offer)
    } else if !offer.isWithdrawal || state.isListed && offer.hasOrder {
      addQuote(offer, by: book, to: slot)
    }
    if !state.isListed { keepOrphan(slot) }
    // A feed that names no books ends a suspension by quoting again.
    if state.stoppage == .suspended, book == .unnamed, !offer.prices.isEmpty, !offer.flags.contains(.suspended) {
      update(listings[slot].key.id, with: Progress(stoppage: .some(nil)))
    }
  }

  mutating func removeQuote(at index: Int, of slot: Slot) {
    let held = quotes[states[slot].quotes, index]
    quotes.remove(at: index, from: &states[slot].quotes)
    books.removeQuote(of: held.book)
    noteChange(of: HeldQuote(offer: Offer(withdrawing: held.offer), book: held.book), at: slot)
  }

  func forEachQuote(of slot: Slot, _ body: (HeldQuote) -> Void) { quotes[states[slot].quotes].forEach(body) }

  mutating func changeEachQuote(of slot: Slot, _ change: (inout HeldQuote) -> Void) {
    let block = states[slot].quotes
    for index in 0..<Int(block.count) { change(&quotes[block, index]) }
  }

  /// Notes what can be told only as it arrives.
  @inline(__always) private mutating func admitted(_ offer: Offer, to state: MatchState) -> Offer {
    var offer = offer
    if Circumstances.isInFuture(offer, at: now) {
      tally.futureTimes += 1
      // It must not turn firm, hours old, when the clock gets there. A file's time is known only at its end.
      if sources[currentSource].isLive { offer.flags.insert(.futureTime) }
    } else if let time = offer.time, time > newestQuoteTime {
      newestQuoteTime = time
    }
    // Two prices that leave room for the match's draw are its three-way bet, and not another one.
    if state.hasDraw, offer.market == .moneyline, offer.margin ?? 0 < Circumstances.leastTotal - 1 {
      offer.flags.insert(.threeWay)
    }
    return offer
  }

  private mutating func keepOrphan(_ slot: Slot) {
    if states[slot].quotes.count == 0 {
      remove(slot)
    } else if timekeeping == .wall {
      drop(slot, after: Self.orphansStay)
    }
  }

  private mutating func addQuote(_ offer: Offer, by book: Book, to slot: Slot) {
    let state = states[slot]
    guard state.quotes.count < Limits.quotesPerMatch, let id = books.addQuote(of: book) else {
      tally.refused += 1
      return
    }
    if !state.isListed, state.quotes.count == 0 { tally.strangers += 1 }
    var held = HeldQuote(offer: offer, book: id, changedAt: now, generation: sources[currentSource].generation)
    if state.hasBeenInPlay { markIfEarly(&held.offer, replacing: nil, at: slot) }
    if state.quotes.count > 0 { held.chances = Chances(of: offer) }
    quotes.append(held, to: &states[slot].quotes)
    guard !offer.isWithdrawal else { return }
    if offer.market != .moneyline { hasOtherMarkets = true }
    countMove(at: slot)
    noteChange(of: held, at: slot)
  }

  @inline(__always) private mutating func replaceQuote(at index: Int, of slot: Slot, with offer: Offer) {
    let state = states[slot]
    let old = quotes[state.quotes, index]
    var held = HeldQuote(offer: offer, book: old.book, generation: sources[currentSource].generation)
    let order = Order(of: offer, after: old.offer, comparesSequence: old.generation == held.generation, at: now)
    // The snapshot that was fetched to settle a run of ignored quotes has the last word.
    guard order == .current || group == .snapshot && old.offer.flags.contains(.outOfOrder) else {
      return ignore(offer, as: order, at: index, of: slot)
    }
    if offer.prices.isEmpty { held.offer.inherit(from: old.offer) }
    if offer.isWithdrawal, !held.offer.hasOrder || !state.isListed {
      countMove(at: slot)
      return removeQuote(at: index, of: slot)
    }
    if state.hasBeenInPlay { markIfEarly(&held.offer, replacing: old.offer, at: slot) }
    let isNewPrice = held.offer.prices != old.offer.prices || held.offer.line != old.offer.line
    held.changedAt = isNewPrice ? now : old.changedAt
    if !isNewPrice {
      held.drift = old.drift
      held.chances = old.chances
    } else if state.quotes.count > 1 {
      held.drift = Steam.drift(from: old, to: offer, at: now)
      held.chances = Chances(of: offer)
    }
    quotes[state.quotes, index] = held
    guard held.offer != old.offer else { return }
    if isNewPrice || held.offer.flags.contains(.suspended) != old.offer.flags.contains(.suspended) {
      countMove(at: slot)
    }
    noteChange(of: held, at: slot)
  }

  private mutating func ignore(_ offer: Offer, as order: Order, at index: Int, of slot: Slot) {
    let block = states[slot].quotes
    var held = quotes[block, index]
    held.generation = sources[currentSource].generation
    // A file may list its history in any order, and a snapshot may overtake any number of pushes.
    let isExpected = order == .lateByTime ? !sources[currentSource].isLive : group == .snapshot
    let isSign = !isExpected && offer.prices != held.offer.prices
    if isSign, held.ignoredRun < Self.longestIgnoredRun {
      held.ignoredRun = order == .restarted ? Self.longestIgnoredRun : held.ignoredRun + 1
    }
    let isGivenUp = held.ignoredRun == Self.longestIgnoredRun && held.offer.flags.insert(.outOfOrder).inserted
    quotes[block, index] = held
    guard isGivenUp, !held.offer.isWithdrawal else { return }
    tally.disordered += 1
    noteChange(of: held, at: slot)
  }

  @inline(__always) private mutating func countMove(at slot: Slot) {
    if !states[slot].isUnfollowed { tally.moved += 1 }
  }

  @inline(__always) private mutating func noteChange(of held: HeldQuote, at slot: Slot) {
    changes.append(Change(slot: slot, kind: .quoted(held.book, held.offer.market)))
    let touchesOthers = states[slot].hasBeenInPlay && noteInPlay(held, at: slot)
    if group == nil, !touchesOthers { reprice(slot, held.offer.market) } else { reprice(slot) }
  }
}

extension Offer {
  fileprivate var hasOrder: Bool { time != nil || sequence != nil }

  /// An offer with no prices keeps the last one's place in the order. A bare suspension keeps its prices on show too.
  fileprivate mutating func inherit(from old: Offer) {
    time = time ?? (old.flags.contains(.futureTime) ? nil : old.time)
    sequence = sequence ?? old.sequence
    guard !isWithdrawal else { return }
    prices = old.prices
    line = old.line
    flags.formUnion(old.flags.intersection([.threeWay, .lastTraded]))
  }
}
