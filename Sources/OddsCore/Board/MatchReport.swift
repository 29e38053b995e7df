/// One match with all its working, for the match view, alerts and `print`.
package struct MatchReport: Equatable, Sendable {
  package struct MarketReport: Equatable, Sendable {
    package let market: Market
    package let summary: Summary
    package let appraisals: [Appraisal]
    /// The line that most books offer comes first.
    package let lines: [LinePricing]

    package var arbitrages: [Arbitrage] { lines.compactMap(\.arbitrage) }
  }

  package let key: MatchKey
  package let fixture: Fixture
  package let depth: Depth?
  package let books: BookNames
  /// In the order of `Market.allCases`.
  package let markets: [MarketReport]

  package subscript(market: Market) -> MarketReport { markets[market.index] }

  package func bestBooks(in market: Market) -> PerOutcome<Book> { self[market].summary.books.map { books[$0] } }

  package var arbitrages: [Arbitrage] { markets.flatMap(\.arbitrages) }
}

extension Board {
  package func report(at slot: Slot) -> MatchReport? {
    guard var fixture = listings[slot].fixture else { return nil }
    fixture.isClosed = states[slot].isClosed
    let markets = Market.allCases.map { market in
      let pricer = pricedAfresh(slot, market)
      return MatchReport.MarketReport(
        market: market, summary: summary(at: slot, market), appraisals: pricer.appraisals, lines: pricer.lines)
    }
    return MatchReport(key: key(at: slot), fixture: fixture, depth: depths[slot], books: books.names, markets: markets)
  }

  func pricedAfresh(_ slot: Slot, _ market: Market) -> Pricer {
    var pricer = Pricer(rules: rules)
    pricer.price(quotes[states[slot].quotes], market: market, books: books, context: context(at: slot))
    return pricer
  }

  /// The slots of the matches that `query` selects, in its order.
  package func slots(matching query: Query = Query(), stars: Set<MatchKey> = []) -> [Slot] {
    var order = RowOrder(self)
    order.refresh(self, query: query, stars: stars, keeping: nil, isHeld: false, at: clock)
    return order.rows.map(Int.init)
  }

  /// An id that is unique on the board: the source's own, behind the source's number where there are several.
  package func publicID(of key: MatchKey) -> MatchID {
    sources.count == 1 ? key.id : MatchID("\(key.source + 1):\(key.id)")
  }

  package func key(forPublicID id: MatchID) -> MatchKey? {
    guard sources.count > 1 else { return MatchKey(id) }
    let parts = id.description.split(separator: ":", maxSplits: 1)
    guard parts.count == 2, let number = Int(parts[0]), (1...sources.count).contains(number) else { return nil }
    return MatchKey(MatchID(String(parts[1])), source: number - 1)
  }

  /// The fixture with the opening prices that the board has seen, so that they outlive a restart or a relay.
  package func fixture(at slot: Slot) -> Fixture? {
    var fixture = listings[slot].fixture
    let opening = summary(at: slot, .moneyline).opening
    if !opening.isEmpty { fixture?.opening = opening }
    fixture?.isClosed = states[slot].isClosed
    return fixture
  }

  package func heldQuotes(at slot: Slot) -> [Quote] {
    quotes[states[slot].quotes].map { Quote($0.offer, by: books.names[$0.book]) }
  }
}
