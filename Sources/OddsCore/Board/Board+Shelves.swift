/// Where a match's quotes lie: its main ones in one block, and the others on the rungs of its ladders.
extension Board {
  /// One block of a match.
  struct Shelf {
    let slot: Slot
    /// Nil for the main quotes.
    var rung: Int?
  }

  @inline(__always) func block(_ shelf: Shelf) -> QuotePool.Block {
    guard let rung = shelf.rung else { return states[shelf.slot].quotes }
    return ladders[shelf.slot].rungs[rung].quotes
  }

  func quoteCount(at slot: Slot) -> Int {
    Int(states[slot].quotes.count) + (states[slot].hasLadders ? ladders[slot].quoteCount : 0)
  }

  func bet(of held: HeldQuote, on shelf: Shelf) -> Bet {
    shelf.rung.map { ladders[shelf.slot].rungs[$0].bet } ?? Bet(held.offer.market)
  }

  /// What a change of a quote was about.
  func quoteKey(_ book: BookID, _ market: Market, isAlternate: Bool, rung index: Int?, at slot: Slot) -> QuoteKey {
    let rung = index.map { ladders[slot].rungs[$0] }
    return QuoteKey(
      book: books.names[book], bet: rung?.bet ?? Bet(market), alternateLine: isAlternate ? rung?.line : nil)
  }

  /// The quote that this one would replace.
  @inline(__always) func place(of quote: borrowing Quote, at slot: Slot) -> (shelf: Shelf, index: Int)? {
    guard let book = books.id(of: quote.book) else { return nil }
    guard quote.isMain else { return placeOnLadders(of: quote, by: book, at: slot) }
    let index = quotes.index(of: book, quote.offer.market, isAlternate: false, in: states[slot].quotes)
    return index.map { (Shelf(slot: slot), $0) }
  }

  private func placeOnLadders(of quote: borrowing Quote, by book: BookID, at slot: Slot) -> (Shelf, Int)? {
    let offer = quote.offer
    let rung =
      offer.isAlternate
      ? ladders[slot].rung(of: quote.bet, at: offer.line) : ladders[slot].seat(of: book, in: quote.bet)
    guard let rung else { return nil }
    let shelf = Shelf(slot: slot, rung: rung)
    return quotes.index(of: book, offer.market, isAlternate: offer.isAlternate, in: block(shelf)).map { (shelf, $0) }
  }

  /// Nil where the line has no room for another quote.
  mutating func shelve(_ held: HeldQuote, liquidity: Liquidity?, of bet: Bet, at slot: Slot) -> Shelf? {
    var shelf = Shelf(slot: slot)
    if bet.isSideBet || held.offer.isAlternate {
      let rungs = ladders[slot].rungs.count
      shelf.rung = ladders[slot].claimRung(of: bet, at: held.offer.line)
      rungCount += ladders[slot].rungs.count - rungs
      states[slot].hasLadders = true
    }
    var block = block(shelf)
    guard block.count < Limits.quotesPerLine else { return nil }
    quotes.append(held, liquidity: liquidity, to: &block)
    setBlock(block, of: shelf, after: held, isAdded: true)
    return shelf
  }

  mutating func unshelve(at index: Int, of shelf: Shelf) {
    var block = block(shelf)
    let held = quotes[block, index]
    quotes.remove(at: index, from: &block)
    if block.count == 0, shelf.rung != nil { quotes.release(&block) }
    setBlock(block, of: shelf, after: held, isAdded: false)
  }

  /// Each block's quotes are visited last first, so `body` may remove the one that it is given.
  @inline(__always) mutating func forEachPlace(of slot: Slot, _ body: (inout Board, Shelf, _ index: Int) -> Void) {
    for shelf in shelves(of: slot) {
      for index in (0..<Int(block(shelf).count)).reversed() { body(&self, shelf, index) }
    }
  }

  func forEachQuote(of slot: Slot, _ body: (HeldQuote) -> Void) {
    for shelf in shelves(of: slot) { quotes[block(shelf)].forEach(body) }
  }

  mutating func changeEachQuote(of slot: Slot, _ change: (inout HeldQuote) -> Void) {
    for shelf in shelves(of: slot) {
      let block = block(shelf)
      for index in 0..<Int(block.count) { change(&quotes[block, index]) }
    }
  }

  func quote(at index: Int, of shelf: Shelf) -> Quote {
    let block = block(shelf)
    let held = quotes[block, index]
    return Quote(
      held.offer, by: books.names[held.book], on: bet(of: held, on: shelf),
      liquidity: quotes.liquidity(at: index, in: block))
  }

  package func heldQuotes(at slot: Slot) -> [Quote] {
    shelves(of: slot).flatMap { shelf in (0..<Int(block(shelf).count)).map { quote(at: $0, of: shelf) } }
      .filter { !$0.offer.isWithdrawal }
  }

  /// Frees all that a match's quotes held, with no word of it to anyone.
  mutating func releaseQuotes(of slot: Slot) {
    for shelf in shelves(of: slot) {
      var block = block(shelf)
      for held in quotes[block] { books.removeQuote(of: held.book) }
      quotes.release(&block)
    }
    guard states[slot].hasLadders else { return }
    rungCount -= ladders[slot].rungs.count
    ladders[slot] = Ladders()
  }

  @inline(__always) private func shelves(of slot: Slot) -> LazyMapSequence<Range<Int>, Shelf> {
    let rungs = states[slot].hasLadders ? ladders[slot].rungs.count : 0
    return (-1..<rungs).lazy.map { Shelf(slot: slot, rung: $0 < 0 ? nil : $0) }
  }

  private mutating func setBlock(_ block: QuotePool.Block, of shelf: Shelf, after held: HeldQuote, isAdded: Bool) {
    guard let rung = shelf.rung else {
      states[shelf.slot].quotes = block
      return
    }
    ladders[shelf.slot].rungs[rung].quotes = block
    ladders[shelf.slot].quoteCount += isAdded ? 1 : -1
    if !held.offer.isAlternate { ladders[shelf.slot].setSeat(of: held.book, at: rung, isTaken: isAdded) }
    ladders[shelf.slot].touch(rung)
  }
}
