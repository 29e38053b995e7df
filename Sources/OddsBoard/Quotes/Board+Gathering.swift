import Pricing

/// What pricing needs of a row: its quotes, gathered from its members when they are asked for, and their circumstances.
extension Board {
  /// What each bet of a topic is worth by these rules, in the order of the bets.
  package func valuations(
    of topic: Bet, at slot: Slot, by rules: PricingRules, asOf time: Instant? = nil, forecast: Forecast? = nil
  )
    -> [Valuation]
  {
    let quotes = quotes(on: topic, at: slot)
    guard !quotes.isEmpty else { return [] }
    var circumstances = circumstances(at: slot)
    circumstances.now = time ?? now
    circumstances.forecast = forecast
    if rows[slot].lineup?.runner(of: topic)?.status ?? .active != .active { circumstances.outage = .outOfField }
    let unsure = booksUnsure(of: topic, at: slot)
    let isModelledSpread = topic == Bet(.spread) && circumstances.gameBeforePlay != nil
    let others = isModelledSpread ? otherMarkets(at: slot, by: rules, asOf: time) : OtherMarkets()
    return rows[slot].filing.bets(among: quotes, threeWayBooks: unsure).map { bet, quotes in
      var circumstances = circumstances
      // Hockey's model counts overtime, and these books may not.
      if !unsure.isEmpty, quotes.contains(where: { unsure.contains($0.quote.book) }) { circumstances.game = nil }
      return Valuation(of: bet, among: quotes, in: circumstances, beside: others, rules: rules)
    }
  }

  /// The quotes of one bet, unpriced. Where a sport has two moneylines, one never stands in for the other.
  package func quotes(filedUnder bet: Bet, at slot: Slot) -> [HeldQuote] {
    let unsure = booksUnsure(of: bet.topic, at: slot)
    let all = rows[slot].filing.bets(among: quotes(on: bet.topic, at: slot), threeWayBooks: unsure)
    let hasTwin = bet.market == .moneyline && rows[slot].sport?.hasTwoMoneylines == true
    let own = all.first { $0.bet == bet }
    return (own ?? all.first { hasTwin ? bet.hasDraw && $0.bet.hasDraw : !bet.isSideBet && !$0.bet.isSideBet })?.quotes
      ?? []
  }

  /// Those that bear on its spread.
  package func otherMarkets(at slot: Slot, by rules: PricingRules, asOf time: Instant? = nil) -> OtherMarkets {
    func main(_ market: Market) -> Valuation? { valuations(of: Bet(market), at: slot, by: rules, asOf: time).main }
    let moneyline = main(.moneyline)
    guard rows[slot].game == .soccer else {
      return OtherMarkets(moneyline: moneyline?.bet.hasDraw == true ? nil : moneyline)
    }
    return OtherMarkets(moneyline: moneyline, total: main(.total))
  }

  package func circumstances(at slot: Slot) -> Circumstances {
    var circumstances = rows[slot].circumstances
    circumstances.now = now
    circumstances.isInBacklog = isInBacklog
    circumstances.isMidUpdate = rows[slot].awaitsCommit
    circumstances.play = rows[slot].play
    circumstances.booksBehind = rows[slot].booksBehind
    // In a linked row, each quote says for itself how its source is.
    if !rows[slot].isLinked { takeHealth(of: rows[slot].key.source, at: slot, into: &circumstances) }
    return circumstances
  }

  /// With the row's sides and names, and with withdrawals. One book has one price, by whichever sources it comes.
  package func quotes(on topic: Bet, at slot: Slot) -> [HeldQuote] {
    guard rows[slot].renamesQuotes, rows[slot].isLinked || rows[slot].isRenamed(topic) else {
      return rows[slot].listings[0].quotes(on: topic)
    }
    let row = rows[slot]
    var all: [HeldQuote] = []
    var taken: [QuoteKey: (place: Int, rank: (Int, Instant, Instant))] = [:]
    for listing in row.listings {
      let circumstances = circumstances(of: listing, at: slot)
      for var held in row.spellings(of: topic, from: listing.key.source).flatMap(listing.quotes(on:)) {
        let rank = rank(of: held, in: circumstances)
        held.quote = circumstances.carried(by: held.quote)
        if circumstances.outage != nil { held.quote = held.quote.withoutDepth }
        if row.isLinked {
          held.quote.heardAt = held.quote.heardAt ?? heardAt(of: listing)
          held.quote.movedAt = held.earlier.last?.until
        }
        held.quote.bet = row.named(held.quote.bet, by: listing.key.source)
        if listing.isSwapped { held.swapSides() }
        let key = row.identity(of: held.quote.key)
        if let rival = taken[key], rival.rank >= rank { continue }
        if let rival = taken[key] { all[rival.place] = held } else { all.append(held) }
        taken[key] = (taken[key]?.place ?? all.count - 1, rank)
      }
    }
    return all
  }

  /// How a book offers a bet of the full game, as those of its own moneylines tell that are `heeded`.
  package func offering(
    of bet: Bet, by book: Book, at slot: Slot, in sport: Sport?, heeded: (Quote) -> Bool = { _ in true }
  ) -> Offering? {
    guard !bet.isSideBet, bet.market == .moneyline || sport == .iceHockey else { return nil }
    if bet.market != .moneyline, booksWithOnlyThreeWay(at: slot).contains(book) { return .inDoubt }
    let moneylines = quotes(on: Bet(.moneyline), at: slot).map(\.quote)
    let own = moneylines.filter {
      $0.book == book && ($0.bet.hasDraw || $0.isComplete) && heeded($0)
        && (rows[slot].filing.isOfGame($0.bet) || $0.bet.hasDraw && bet.market != .moneyline)
    }
    let knowsDraw = sport == .soccer || rows[slot].filing.hasDraw || moneylines.contains(where: \.bet.hasDraw)
    let isThreeWay = own.map { $0.bet.hasDraw || $0.leavesRoomForDraw && knowsDraw }
    guard bet.market == .moneyline else { return own.isEmpty ? nil : isThreeWay.contains(false) ? .twoWay : .inDoubt }
    return (isThreeWay.first { $0 == bet.hasDraw } ?? isThreeWay.first).map { $0 ? .threeWay : .twoWay }
  }

  /// Even if it has since withdrawn it.
  package func hasHadThreeWay(_ book: Book, at slot: Slot) -> Bool {
    rows[slot].listings.contains { $0.threeWayBooks.contains(book) }
  }

  func circumstances(of listing: Listing, at slot: Slot) -> Circumstances {
    var circumstances = circumstances(at: slot)
    circumstances.stoppage = listing.fixture?.stoppage
    takeHealth(of: listing.key.source, at: slot, into: &circumstances)
    return circumstances
  }

  private func booksUnsure(of topic: Bet, at slot: Slot) -> Set<Book> {
    rows[slot].sport == .iceHockey && topic.market.hasLine ? booksWithOnlyThreeWay(at: slot) : []
  }

  private func booksWithOnlyThreeWay(at slot: Slot) -> Set<Book> {
    let moneylines = quotes(on: Bet(.moneyline), at: slot).map(\.quote)
    let twoWay = moneylines.filter { $0.bet == Bet(.moneyline) && !$0.isWithdrawal && !$0.leavesRoomForDraw }
    let threeWay = moneylines.filter { $0.bet.hasDraw || $0.leavesRoomForDraw }.map(\.book)
    return Set(threeWay + rows[slot].listings.flatMap(\.threeWayBooks)).subtracting(twoWay.map(\.book))
  }

  private func takeHealth(of source: SourceID, at slot: Slot, into circumstances: inout Circumstances) {
    circumstances.outage = sources[source].health.exclusion ?? (rows[slot][source].isUnfollowed ? .unfollowed : nil)
    circumstances.isPolled = sources[source].isPolled
  }

  /// The usable quote is preferred, and then the newest. A suspension, a withdrawal or an alternate that was left behind
  /// competes too if it has a time: the price that another source had before it is gone. Age has no say, since the newest
  /// is the last to go stale.
  private func rank(of held: HeldQuote, in circumstances: Circumstances) -> (Int, Instant, Instant) {
    var expiry = Instant.distantFuture
    let quote = held.quote
    let exclusion = circumstances.exclusion(of: quote, staleAfter: .seconds(.infinity), expiry: &expiry)
    let isRefusal = exclusion == .suspended || exclusion == .leftBehind || exclusion == nil && quote.isWithdrawal
    let isCurrent = isRefusal ? quote.time != nil : exclusion == nil || exclusion == .noBook
    // A live source that gives no time vouches for its price as of now.
    let time = quote.time ?? (sources[held.source].isLive ? .distantFuture : held.changedAt)
    return (isCurrent ? 1 : 0, quote.isInFuture(at: now) ? .distantPast : time, held.changedAt)
  }
}

extension Row {
  /// All that have quotes, in order.
  package var topics: [Bet] {
    guard renamesQuotes else { return listings[0].quotes.topics }
    return Set(listings.flatMap { listing in listing.quotes.topics.map { named($0, by: listing.key.source) } }).sorted()
  }

  /// A bet on a team's or a player's count goes by the row's name for them, whatever each book calls them.
  package func named(_ bet: Bet, by source: SourceID? = nil) -> Bet {
    if let lineup { return lineup.named(bet, inList: source.map(place(of:))) }
    let name = side(of: bet).flatMap { fixture?.participants[$0] } ?? roster.spellings(of: bet)?.first
    return name.map(bet.with(subject:)) ?? bet
  }

  func identity(of key: QuoteKey) -> QuoteKey {
    var key = key
    key.bet = filing.identity(of: key.bet)
    return key
  }

  /// In a row of one source.
  fileprivate func isRenamed(_ topic: Bet) -> Bool {
    lineup.map { $0.spelling(of: topic, inList: 0) != topic } ?? (roster.spellings(of: topic) != nil)
  }

  fileprivate func spellings(of topic: Bet, from source: SourceID) -> [Bet] {
    if let lineup { return lineup.spelling(of: topic, inList: place(of: source)).map { [$0] } ?? [] }
    let names = side(of: topic).map(names(ofSide:)) ?? roster.spellings(of: topic)
    return names.map { Set($0.map(topic.with(subject:))).sorted() } ?? [topic]
  }

  /// Nil for a name that fits neither side, or both.
  private func side(of bet: Bet) -> Int? {
    guard isLinked, let subject = bet.subject?.letters else { return nil }
    let sides = [0, 1].filter { names(ofSide: $0).contains { $0.letters == subject } }
    return sides.count == 1 ? sides[0] : nil
  }

  private func names(ofSide side: Int) -> [String] {
    listings.flatMap { listing in
      [listing.fixture?.teams ?? listing.givenTeams, listing.givenTeams].map { teams in
        (side == 0) != listing.isSwapped ? teams.teamA : teams.teamB
      }
    }
  }
}
