/// Quotes coming, changing and going.
extension Board {
  /// On a live board, quotes wait this long after the last of them for their match to be listed.
  private static let orphansStay = Interval.minutes(10)

  @inline(__always) mutating func put(_ offer: Offer, by book: Book, at slot: Slot) {
    tally.quotes += 1
    if let time = offer.time, time > newestQuoteTime { newestQuoteTime = time }
    let block = states[slot].quotes
    if let id = books.id(of: book), let index = quotes.index(of: id, offer.market, in: block) {
      replaceQuote(at: index, of: slot, with: offer)
    } else if !offer.isWithdrawal {
      addQuote(offer, by: book, to: slot)
    }
    if !states[slot].isListed { keepOrphan(slot) }
  }

  mutating func removeQuote(at index: Int, of slot: Slot) {
    let held = quotes[states[slot].quotes, index]
    quotes.remove(at: index, from: &states[slot].quotes)
    books.removeQuote(of: held.book)
    noteChange(of: held, at: slot)
  }

  private mutating func keepOrphan(_ slot: Slot) {
    if states[slot].quotes.count == 0 {
      remove(slot)
    } else if timekeeping == .wall {
      drop(slot, after: Self.orphansStay)
    }
  }

  private mutating func addQuote(_ offer: Offer, by book: Book, to slot: Slot) {
    guard states[slot].quotes.count < Limits.quotesPerMatch, let id = books.addQuote(of: book) else {
      tally.refused += 1
      return
    }
    if !states[slot].isListed, states[slot].quotes.count == 0 { tally.strangers += 1 }
    if offer.market != .moneyline { hasOtherMarkets = true }
    let held = HeldQuote(offer: offer, book: id, changedAt: now, generation: sources[currentSource].generation)
    quotes.append(held, to: &states[slot].quotes)
    countMove(at: slot)
    noteChange(of: held, at: slot)
  }

  @inline(__always) private mutating func replaceQuote(at index: Int, of slot: Slot, with offer: Offer) {
    let block = states[slot].quotes
    let old = quotes[block, index]
    var held = old
    held.offer = offer
    held.generation = sources[currentSource].generation
    if let sequence = offer.sequence, sequence < old.offer.sequence ?? .min, old.generation == held.generation {
      return
    }
    guard !offer.isWithdrawal else {
      countMove(at: slot)
      return removeQuote(at: index, of: slot)
    }
    // A bare suspension keeps the last prices on show.
    if offer.prices.isEmpty {
      held.offer.prices = old.offer.prices
      held.offer.line = old.offer.line
      held.offer.flags.formUnion(old.offer.flags.intersection([.threeWay, .lastTraded]))
    }
    let isNewPrice = held.offer.prices != old.offer.prices || held.offer.line != old.offer.line
    if isNewPrice {
      held.changedAt = now
      held.drift = block.count >= Steam.books ? Steam.drift(from: old, to: offer, at: now) : 0
    }
    quotes[block, index] = held
    guard held.offer != old.offer else { return }
    if isNewPrice || held.offer.flags != old.offer.flags { countMove(at: slot) }
    noteChange(of: held, at: slot)
  }

  @inline(__always) private mutating func countMove(at slot: Slot) {
    if !states[slot].isUnfollowed { tally.moved += 1 }
  }

  @inline(__always) private mutating func noteChange(of held: HeldQuote, at slot: Slot) {
    changes.append(Change(slot: slot, kind: .quoted(held.book, held.offer.market)))
    if group == nil { reprice(slot, held.offer.market) } else { reprice(slot) }
  }
}
