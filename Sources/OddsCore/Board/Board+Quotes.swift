/// Quotes coming, changing and going.
extension Board {
  /// On a live board, quotes wait this long after the last of them for their match to be listed.
  private static let orphansStay = Interval.minutes(10)
  /// After this many ignored quotes in a row, the one that is held is given up.
  private static let longestIgnoredRun: UInt8 = 3

  @inline(__always) mutating func put(_ quote: borrowing Quote, at slot: Slot) {
    tally.quotes += 1
    if quote.holdsBox { tally.boxed += 1 }
    let state = states[slot]
    tally.effort += Int(state.quotes.count)
    let offer = admitted(quote.offer, to: state)
    if let (shelf, index) = place(of: quote, at: slot) {
      replaceQuote(at: index, of: shelf, with: offer, liquidity: quote.liquidity)
    } else if !offer.isWithdrawal || state.isListed && offer.hasOrder {
      addQuote(Quote(offer, by: quote.book, on: quote.bet, liquidity: quote.liquidity), to: slot)
    }
    if !state.isListed { keepOrphan(slot) }
    // A feed that names no books ends a suspension by quoting again.
    if state.stoppage == .suspended, quote.book == .unnamed, !offer.prices.isEmpty, !offer.flags.contains(.suspended) {
      update(listings[slot].key.id, with: Progress(stoppage: .some(nil)))
    }
  }

  mutating func removeQuote(at index: Int, of shelf: Shelf) {
    let held = quotes[block(shelf), index]
    unshelve(at: index, of: shelf)
    books.removeQuote(of: held.book)
    noteChange(of: HeldQuote(offer: Offer(withdrawing: held.offer), book: held.book), on: shelf)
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
    if state.hasDraw { offer.makeRoomForDraw() }
    return offer
  }

  private mutating func keepOrphan(_ slot: Slot) {
    if quoteCount(at: slot) == 0 {
      remove(slot)
    } else if timekeeping == .wall {
      drop(slot, after: Self.orphansStay)
    }
  }

  private mutating func addQuote(_ quote: Quote, to slot: Slot) {
    let state = states[slot]
    let count = quoteCount(at: slot)
    guard count < Limits.quotesPerMatch else {
      tally.crowded += 1
      return
    }
    guard let book = books.addQuote(of: quote.book) else {
      tally.refused += 1
      return
    }
    if !state.isListed, count == 0 { tally.strangers += 1 }
    var held = HeldQuote(offer: quote.offer, book: book, changedAt: now, generation: sources[currentSource].generation)
    if state.hasBeenInPlay { markIfEarly(&held.offer, replacing: nil, at: slot) }
    if count > 0 { held.chances = workings.chances.chances(of: held.offer) }
    guard let shelf = shelve(held, liquidity: quote.liquidity, of: quote.bet, at: slot) else { return refuse(held) }
    guard !held.offer.isWithdrawal else { return }
    if held.offer.market != .moneyline { hasOtherMarkets = true }
    countMove(at: slot)
    noteChange(of: held, on: shelf)
  }

  mutating func refuse(_ held: HeldQuote) {
    books.removeQuote(of: held.book)
    tally.crowded += 1
  }

  @inline(__always) private mutating func replaceQuote(
    at index: Int, of shelf: Shelf, with offer: Offer, liquidity: Liquidity?
  ) {
    let slot = shelf.slot
    let state = states[slot]
    let block = block(shelf)
    let old = quotes[block, index]
    var held = HeldQuote(offer: offer, book: old.book, generation: sources[currentSource].generation)
    let order = Order(of: offer, after: old.offer, comparesSequence: old.generation == held.generation, at: now)
    // The snapshot that was fetched to settle a run of ignored quotes has the last word.
    guard order == .current || group == .snapshot && old.offer.flags.contains(.outOfOrder) else {
      return ignore(offer, as: order, at: index, of: shelf)
    }
    if offer.prices.isEmpty, !offer.flags.contains(.hasLay) { held.offer.inherit(from: old.offer) }
    if offer.isWithdrawal, !held.offer.hasOrder || !state.isListed {
      countMove(at: slot)
      return removeQuote(at: index, of: shelf)
    }
    if state.hasBeenInPlay { markIfEarly(&held.offer, replacing: old.offer, at: slot) }
    let isNewPrice = held.offer.prices != old.offer.prices || held.offer.line != old.offer.line
    held.changedAt = isNewPrice ? now : old.changedAt
    if !isNewPrice {
      held.drift = old.drift
      held.chances = old.chances
    } else if state.quotes.count > 1 || state.hasLadders || state.standing == .member {
      held.drift = Steam.drift(from: old, to: offer, at: now)
      held.chances = workings.chances.chances(of: offer)
    }
    let isNew = held.offer != old.offer || liquidity != quotes.liquidity(at: index, in: block)
    quotes.set(held, liquidity: liquidity, at: index, in: block)
    guard isNew else { return }
    if isNewPrice || held.offer.flags.contains(.suspended) != old.offer.flags.contains(.suspended) {
      countMove(at: slot)
    }
    if state.hasLadders, held.offer.line != old.offer.line { return moveQuote(at: index, of: shelf, from: old) }
    noteChange(of: held, on: shelf, replacedAt: index)
  }

  /// The quote has a new line, and on a ladder belongs on another rung.
  private mutating func moveQuote(at index: Int, of shelf: Shelf, from old: HeldQuote) {
    let held = quotes[block(shelf), index]
    touchRung(of: old, on: shelf)
    guard shelf.rung != nil else { return noteChange(of: held, on: shelf) }
    let quote = quote(at: index, of: shelf)
    unshelve(at: index, of: shelf)
    if let new = shelve(held, liquidity: quote.liquidity, of: quote.bet, at: shelf.slot) {
      return noteChange(of: held, on: new)
    }
    refuse(held)
    noteChange(of: HeldQuote(offer: Offer(withdrawing: old.offer), book: old.book), on: shelf)
  }

  private mutating func ignore(_ offer: Offer, as order: Order, at index: Int, of shelf: Shelf) {
    let block = block(shelf)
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
    noteChange(of: held, on: shelf)
  }

  @inline(__always) private mutating func countMove(at slot: Slot) {
    if !states[slot].isUnfollowed { tally.moved += 1 }
  }

  /// `index` is its place on the shelf, where it has taken that of its book's last quote.
  @inline(__always) mutating func noteChange(of held: HeldQuote, on shelf: Shelf, replacedAt index: Int? = nil) {
    let slot = shelf.slot
    let market = held.offer.market
    changes.append(
      Change(slot: slot, kind: .quoted(held.book, market, isAlternate: held.offer.isAlternate, rung: shelf.rung)))
    if states[slot].hasLadders { touchRung(of: held, on: shelf) }
    if states[slot].hasBeenInPlay, noteInPlay(held, at: slot) { return reprice(slot) }
    guard group == nil else { return priceWhatChanged(at: slot) }
    let hasNewSignals = states[slot].hasLadders && priceTouchedRungs(at: slot)
    if let index, shelf.rung == nil {
      if !revise(market, withQuoteAt: index, of: slot) { reprice(slot, market, keepsPanels: true) }
    } else if hasNewSignals || shelf.rung == nil || !bet(of: held, on: shelf).isSideBet {
      reprice(slot, market)
    }
  }

  /// A main quote bears on the rung of the alternates at its line.
  private mutating func touchRung(of held: HeldQuote, on shelf: Shelf) {
    guard let rung = shelf.rung ?? ladders[shelf.slot].rung(of: Bet(held.offer.market), at: held.offer.line) else {
      return
    }
    ladders[shelf.slot].touch(rung)
  }
}

extension Offer {
  /// Two prices that leave room for the match's draw are its three-way bet, and not another one.
  @inline(__always) mutating func makeRoomForDraw() {
    if market == .moneyline, margin ?? 0 < Circumstances.leastTotal - 1 { flags.insert(.threeWay) }
  }

  fileprivate var hasOrder: Bool { time != nil || sequence != nil }

  /// An offer with no prices keeps the last one's line and place in the order. A bare suspension keeps its prices too.
  fileprivate mutating func inherit(from old: Offer) {
    time = time ?? (old.flags.contains(.futureTime) ? nil : old.time)
    sequence = sequence ?? old.sequence
    line = old.line
    guard !isWithdrawal else { return }
    prices = old.prices
    flags.formUnion(old.flags.intersection([.threeWay, .lastTraded]))
  }
}
