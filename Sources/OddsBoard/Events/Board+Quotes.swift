import Pricing

/// Quotes coming, changing and going.
extension Board {
  /// On a live board, quotes wait this long after the last of them for their match to be listed.
  private static let orphansStay = Interval.minutes(10)

  mutating func put(_ quote: consuming Quote, on key: MatchKey) {
    guard let slot = claimSlot(for: key, isListing: false) else { return }
    tally.quotes += 1
    admit(&quote)
    // A moneyline that is withdrawn or suspended in so many words is so with a draw and without.
    let isOfBoth = quote.isBare
    if isOfBoth, rows[slot].hasSideBets {
      put(quote, onRunnersOf: key, except: [])
      if rows[slot].lineup != nil { return }
    }
    file(&quote, at: slot)
    if isOfBoth, rows[slot].filing.mayHaveTwoMoneylines {
      quote.bet.hasDraw = true
      if held(replacedBy: quote, at: slot).held?.quote.bet == quote.bet { file(&quote, at: slot) }
    }
    guard rows[slot].isListed else {
      if quote.isWithdrawal { withdrawNeighbours(of: quote, at: slot) }
      return keepOrphan(key, at: slot)
    }
    // A feed that names no books ends a suspension by quoting again.
    if quote.book == .unnamed, quote.hasPrices, !quote.flags.contains(.suspended),
      rows[slot][key.source].fixture?.stoppage == .suspended
    {
      update(key, with: Progress(stoppage: .some(nil)))
    }
  }

  mutating func put(depth runners: [Runner], on key: MatchKey) {
    guard let slot = rows.slot(of: key) else { return }
    willChange(Bet(.moneyline), at: slot)
    rows[slot][key.source].depth =
      runners.isEmpty ? nil : Listing.Depth(runners: runners, generation: sources[key.source].generation)
    rows[slot][key.source].findOwnerOfDepth()
    announce(.trusted, at: slot)
  }

  mutating func removeQuotes(of source: SourceID, at slot: Slot, where isGone: (HeldQuote) -> Bool) {
    var quotes = rows[slot][source].quotes
    let gone = quotes.removeAll(where: isGone)
    guard !gone.isEmpty else { return }
    willChange(at: slot)
    rows[slot][source].quotes = quotes
    for held in gone {
      rows[slot][source].noteTakenDown(held)
      books.removeQuote(of: held.quote.book)
      announce(held.quote, of: source, at: slot)
    }
  }

  /// Once the sport is known, a quote may turn out to be on the game's moneyline, or on one bet with another.
  mutating func refile(at slot: Slot) {
    for source in rows[slot].keys.map(\.source) {
      for held in rows[slot][source].quotes.all(on: Bet(.moneyline)) where rows[slot].filing.isThreeWay(held.quote) {
        noteDraw(in: held.quote, of: source, at: slot)
      }
      let gone = rows[slot][source].quotes.neighbourhoods.flatMap { rows[slot].filing.superseded(among: $0, at: now) }
      if !gone.isEmpty { removeQuotes(of: source, at: slot) { gone.contains($0.quote) } }
    }
  }

  /// Notes what can be told only as it arrives.
  private mutating func admit(_ quote: inout Quote) {
    if quote.isInFuture(at: now) {
      tally.futureTimes += 1
      // It must not turn firm, hours old, when the clock gets there. A file's time is known only at its end.
      if sources[currentSource].isLive { quote.flags.insert(.futureTime) }
    } else if let time = quote.time {
      newestQuoteTime = max(newestQuoteTime, time)
    }
  }

  mutating func file(_ quote: inout Quote, at slot: Slot) {
    let (place, old, crowd) = held(replacedBy: quote, at: slot)
    // With too few prices to be a bet of its own, it stays on the book's last.
    if old?.quote.bet.hasDraw == true, quote.leavesRoomForDraw || !quote.isComplete { quote.bet.hasDraw = true }
    if let place, let old {
      quote.book = old.quote.book
      let place = rows[slot].isListed ? place : rows[slot][currentSource].quotes.makeLatest(at: place, beside: quote)
      replace(old, at: place, with: quote, at: slot)
    } else if !quote.isWithdrawal || rows[slot].isListed && quote.hasOrder {
      add(quote, beside: crowd, at: slot)
    }
  }

  /// Also tells how many quotes are kept where this one belongs.
  private func held(replacedBy quote: Quote, at slot: Slot) -> (place: Int?, held: HeldQuote?, crowd: Int) {
    let neighbours = rows[slot][currentSource].quotes.neighbours(of: quote)
    let place = rows[slot].filing.place(replacedBy: quote, among: neighbours)
    return (place, place.map { neighbours[$0] }, neighbours.count)
  }

  /// With no match there is no telling which of its book's quotes a withdrawal means, so it takes them all.
  private mutating func withdrawNeighbours(of withdrawal: Quote, at slot: Slot) {
    let gone = rows[slot][currentSource].quotes.neighbours(of: withdrawal).map(\.quote).filter {
      $0.book == withdrawal.book && Order(of: withdrawal, after: $0, at: now) == .current
    }
    if !gone.isEmpty { removeQuotes(of: currentSource, at: slot) { gone.contains($0.quote) } }
  }

  private mutating func keepOrphan(_ key: MatchKey, at slot: Slot) {
    if rows[slot].quoteCount == 0 {
      remove(key)
    } else if timekeeping == .wall {
      drop(key, at: slot, after: Self.orphansStay)
    }
  }

  /// `crowd` is how many are kept beside it already.
  private mutating func add(_ quote: Quote, beside crowd: Int, at slot: Slot) {
    let count = rows[slot][currentSource].quotes.count
    guard count < Limits.quotesPerMatch, crowd < Limits.quotesPerLine else {
      tally.crowded += 1
      return
    }
    guard let book = books.addQuote(of: quote.book) else {
      tally.refused += 1
      return
    }
    if !rows[slot].isListed, count == 0 { tally.strangers += 1 }
    var held = HeldQuote(quote, by: arrival)
    held.quote.book = book
    if rows[slot].hasBeenInPlay { rows[slot].markIfEarly(&held, replacing: nil, by: arrival) }
    if followMove(from: nil, to: &held, at: slot) { leaveAlternates(behind: held, at: slot) }
    markIfLeftBehind(&held, at: slot)
    if !quote.isWithdrawal {
      notePlayer(of: held, at: slot)
      hasOtherMarkets = hasOtherMarkets || ![.moneyline, .outright].contains(quote.bet.market)
      countMove(at: slot)
    }
    store(held, at: nil, in: slot)
  }

  private mutating func replace(_ old: HeldQuote, at place: Int, with quote: Quote, at slot: Slot) {
    let arrival = arrival
    let order = old.order(of: quote, by: arrival)
    var held = order == .current ? old.replaced(by: quote, arrival) : old.ignoring(quote, as: order, by: arrival)
    if order == .current, rows[slot].hasBeenInPlay { rows[slot].markIfEarly(&held, replacing: old.quote, by: arrival) }
    // What moved during a sleep or an outage may have taken any time, and so is no steam.
    if isInBacklog || arrival.isLive && !sources[arrival.source].health.isUp { held.drift = 0 }
    // A saved poll may repeat an older price, as its provider did.
    if order == .lateByTime, !arrival.isLive, !quote.flags.contains(.polled) { tally.late += 1 }
    let hasMainLineMoved = followMove(from: old, to: &held, at: slot)
    markIfLeftBehind(&held, at: slot)
    // A repeat may be its book's first word since the start.
    let isNews =
      held.quote != old.quote
      || old.confirmedAt < rows[slot].earliestStart && held.confirmedAt >= rows[slot].earliestStart
    guard isNews else { return rows[slot][arrival.source].quotes.set(held, at: place) }

    if order != .current, !old.quote.isWithdrawal { tally.disordered += 1 }
    if held.quote.isMove(from: old.quote) { countMove(at: slot) }
    guard held.quote.isWithdrawal, !held.quote.hasOrder || !rows[slot].isListed else {
      if hasMainLineMoved { leaveAlternates(behind: held, at: slot) }
      store(held, at: place, in: slot)
      if held.quote.bet.isGameMoneyline, rows[slot].isLinked { timeMove(of: held.source, at: slot) }
      // Whoever follows the row may know the old quote by another name.
      if held.quote.bet != old.quote.bet { announce(old.quote, of: arrival.source, at: slot) }
      return
    }
    willChange(quote.bet.topic, at: slot)
    rows[slot][arrival.source].quotes.remove(at: place, beside: old.quote.key)
    books.removeQuote(of: old.quote.book)
    announce(old.quote, of: arrival.source, at: slot)
  }

  private mutating func leaveAlternates(behind main: HeldQuote, at slot: Slot) {
    for var held in alternates(leftBehindBy: main, at: slot) {
      let place = rows[slot][held.source].quotes.place(of: held.quote)
      held.quote.flags.insert(.leftBehind)
      store(held, at: place, in: slot)
    }
  }

  private mutating func notePlayer(of held: HeldQuote, at slot: Slot) {
    guard held.quote.bet.market != .outright, let name = held.quote.bet.subject.flatMap(PlayerName.init),
      rows[slot].notePlayer(name, at: held.quote.book, of: held.source)
    else {
      return
    }
    willChange(at: slot)
    announce(.replaced, at: slot)
  }

  private mutating func store(_ held: HeldQuote, at place: Int?, in slot: Slot) {
    willChange(held.quote.bet.topic, at: slot)
    rows[slot][held.source].quotes.set(held, at: place)
    if held.quote.heardAt != nil { rows[slot].hasRelayedPolls = true }
    if held.quote.jump != 0 { rows[slot].topicsWithJumps.insert(held.quote.bet.topic) }
    let isThreeWay = rows[slot].filing.isThreeWay(held.quote)
    if isThreeWay, rows[slot].sport != .soccer { rows[slot][held.source].threeWayBooks.insert(held.quote.book) }
    announce(held.quote, of: held.source, at: slot)
    if rows[slot].noteInPlay(held.quote, at: now) { announce(.repriced(nil), at: slot) }
    if isThreeWay { noteDraw(in: held.quote, of: held.source, at: slot) }
  }

  private mutating func noteDraw(in threeWay: Quote, of source: SourceID, at slot: Slot) {
    guard rows[slot].filing.isOfGame(threeWay.bet), threeWay.book.takesBets, !rows[slot][source].hasQuotedDraw
    else { return }
    rows[slot][source].hasQuotedDraw = true
    describe(slot)
  }

  private mutating func announce(_ quote: Quote, of source: SourceID, at slot: Slot) {
    if rows[slot][source].depth != nil { rows[slot][source].dropDepth(ifOutdatedBy: quote) }
    if quote.bet.topic.isGameMoneyline { followShownMoneyline(at: slot) }
    let key = rows[slot].renamesQuotes ? rows[slot].key(of: quote, from: source) : quote.key
    announce(.quoted(key), at: slot)
    if rows[slot].lineup?.runner(of: key.bet)?.status ?? .active != .active { findBooksBehind(at: slot) }
    for market in markets(dependingOn: quote.bet.topic, at: slot) { announce(.repriced(Bet(market)), at: slot) }
  }

  private mutating func countMove(at slot: Slot) {
    if !rows[slot][currentSource].isUnfollowed { tally.moved += 1 }
  }

  /// A hockey book's moneyline tells what its other bets are on. A spread that has a model is held against the
  /// moneyline, and in soccer takes its shape from that and the total.
  private func markets(dependingOn topic: Bet, at slot: Slot) -> [Market] {
    if topic.isGameMoneyline, rows[slot].sport == .iceHockey { return Market.gameLines.filter { $0 != .moneyline } }
    guard let game = rows[slot].game else { return [] }
    return topic.isGameMoneyline || game == .soccer && topic == Bet(.total) ? [.spread] : []
  }
}

extension Row {
  /// With the row's sides and names.
  fileprivate func key(of quote: Quote, from source: SourceID) -> QuoteKey {
    var key = self[source].isSwapped ? quote.swapped.key : quote.key
    key.bet = named(key.bet, by: source)
    return key
  }
}
