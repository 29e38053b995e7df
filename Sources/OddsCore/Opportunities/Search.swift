/// Which opportunities are wanted.
package struct Search: Equatable, Sendable {
  package var kinds: Set<Opportunity.Kind>
  package var isFreeBet = false
  /// Any edge or arbitrage above nothing, for an alert whose filter has a threshold of its own.
  var takesSmallest = false

  package init(_ kinds: Set<Opportunity.Kind> = [.value, .arbitrage], isFreeBet: Bool = false) {
    self.kinds = kinds
    self.isFreeBet = isFreeBet
  }

  /// The board's summaries know where these two are, so only those markets need be looked at.
  fileprivate var followsSignals: Bool { kinds.allSatisfy { $0 == .value || $0 == .arbitrage } }
}

extension Board {
  /// All of the board's, best first.
  package func opportunities(_ search: Search) -> [Opportunity] {
    let all = (0..<slotCount).filter { states[$0].isShown }.flatMap { slot in
      Market.allCases.flatMap { opportunities(search, in: $0, at: slot) }
    }
    return all.indices.sorted { all[$0].isBetter(than: all[$1]) }.map { all[$0] }
  }

  /// Those of the full game and of the side bets of one kind of market, in no order.
  func opportunities(_ search: Search, in market: Market, at slot: Slot) -> [Opportunity] {
    let summary = summary(at: slot, market)
    let isWorthLooking =
      search.followsSignals && !search.takesSmallest
      ? summary.isOpportunity : !summary.best.isEmpty || states[slot].hasLadders
    guard isWorthLooking else { return [] }
    return reports(in: market, at: slot, sideBets: search.followsSignals ? .withSignals : .all)
      .flatMap { finder(for: $0, at: slot)?.find(search) ?? [] }
  }

  /// However small, so long as it is above nothing.
  var largestEdge: Opportunity? {
    var best: (edge: Float, slot: Slot, market: Market)?
    for slot in 0..<slotCount where states[slot].isShown {
      for market in Market.allCases where summary(at: slot, market).storedEdge > best?.edge ?? 0 {
        best = (summary(at: slot, market).storedEdge, slot, market)
      }
    }
    var search = Search([.value])
    search.takesSmallest = true
    return best.flatMap { opportunities(search, in: $0.market, at: $0.slot).min { $0.isBetter(than: $1) } }
  }

  /// The row as it stands now, or nil if it has gone.
  func opportunity(_ id: Opportunity.ID, isFreeBet: Bool) -> Opportunity? {
    guard let slot = slot(of: id.match) else { return nil }
    let report = id.line.map { self.report(of: BetLine(id.bet, at: $0), at: slot) } ?? ladder(of: id.bet, at: slot)
    return finder(for: report, at: slot)?.find(Search([id.kind], isFreeBet: isFreeBet)).first { $0.id == id }
  }

  private func finder(for report: BetReport, at slot: Slot) -> Finder? {
    standingFixture(at: slot).map {
      Finder(
        match: key(at: slot), fixture: $0.withFullestNames(among: members(at: slot)), report: report,
        books: books.names, rules: rules)
    }
  }
}
