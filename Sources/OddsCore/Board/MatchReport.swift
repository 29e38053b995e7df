/// One match with all its working, for the match view, alerts and `print`.
package struct MatchReport: Equatable, Sendable {
  package struct MarketReport: Equatable, Sendable {
    package let market: Market
    package let summary: Summary
    package let appraisals: [Appraisal]
    /// The line that most books offer comes first.
    package let lines: [LinePricing]

    package var arbitrages: [Arbitrage] { lines.compactMap(\.arbitrage) }

    /// The quote with the largest edge on an outcome: at the line of the market's value if that is on this outcome,
    /// and otherwise at the main line.
    package func bestEdge(on outcome: Outcome) -> Appraisal? {
      let line = summary.value == outcome ? summary.edgeLine : summary.line
      return appraisals.filter { $0.offer.line == line && $0.edge(outcome) != nil }
        .max { $0.edge(outcome) ?? 0 < $1.edge(outcome) ?? 0 }
    }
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
    guard let fixture = standingFixture(at: slot) else { return nil }
    let markets = Market.allCases.map { market in
      let pricer = pricedAfresh(slot, market)
      let appraisals = pricer.appraisals.map { appraisal in
        var appraisal = appraisal
        appraisal.offer = circumstances(at: slot).carried(by: appraisal.offer)
        return appraisal
      }
      return MatchReport.MarketReport(
        market: market, summary: summary(at: slot, market), appraisals: appraisals, lines: pricer.lines)
    }
    return MatchReport(key: key(at: slot), fixture: fixture, depth: depths[slot], books: books.names, markets: markets)
  }

  /// The market's quotes as each method of removing margins sees them.
  func appraisalsByMethod(_ slot: Slot, _ market: Market) -> [(method: Devig, appraisals: [Appraisal])] {
    rules.methods.map { ($0, pricedAfresh(slot, market, devig: $0).appraisals) }
  }

  func pricedAfresh(_ slot: Slot, _ market: Market, devig: Devig? = nil) -> Pricer {
    var rules = rules
    rules.devig = devig ?? rules.devig
    var pricer = Pricer(rules: rules, showsWorking: true)
    pricer.price(quotes[states[slot].quotes], market: market, books: books, in: circumstances(at: slot))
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
    var fixture = standingFixture(at: slot)
    let opening = summary(at: slot, .moneyline).opening
    if !opening.isEmpty { fixture?.opening = opening }
    return fixture
  }

  package func heldQuotes(at slot: Slot) -> [Quote] {
    quotes[states[slot].quotes].filter { !$0.offer.isWithdrawal }.map { Quote($0.offer, by: books.names[$0.book]) }
  }

  /// With what the board has learnt of the match, which its quotes no longer tell.
  private func standingFixture(at slot: Slot) -> Fixture? {
    var fixture = listings[slot].fixture
    fixture?.isClosed = states[slot].isClosed
    fixture?.hasDraw = states[slot].hasDraw
    return fixture
  }
}
