import Analysis

/// One game in all three markets.
package struct SlateRow: Equatable, Sendable {
  package struct Column: Equatable, Sendable {
    package let summary: Summary
    /// Among the books' main lines.
    package let offers: BySelection<BestOffer>
  }

  private let columns: [Column]
  /// Each has a line of the screen.
  package let sides: [Selection]
  package let trend: Trend
  /// A heading stands above it, since the game before it is on another day.
  package internal(set) var opensDay = false

  init(_ priced: PricedBoard, at slot: Slot, fixture: Fixture) {
    columns = Market.allCases.map { market in
      Column(
        summary: priced.summary(at: slot, market),
        offers: priced.valuation(of: Bet(market), at: slot).bestOffers(at: nil, rules: priced.rules))
    }
    trend = Trend(priced.board.history(at: slot), summary: columns[Market.moneyline.index].summary)
    sides = fixture.billedSides + (priced.hasDraw(at: slot) ? [.draw] : [])
  }

  package subscript(market: Market) -> Column { columns[market.index] }

  /// The market with the best arbitrage, or else with the most value, or else that of the best offer.
  var notableMarket: Market? {
    let summaries = columns.map(\.summary)
    let arbitrage = summaries.filter(\.announcesArbitrage).max { $0.arbitrage?.size ?? 0 < $1.arbitrage?.size ?? 0 }
    let value = summaries.filter { $0.value != nil }.max { $0.edge?.size ?? 0 < $1.edge?.size ?? 0 }
    return (arbitrage ?? value)?.bet.market ?? columns.flatMap(\.offers.values).withLargestEdge?.pick.bet.market
      ?? summaries.first { !$0.prices.isEmpty }?.bet.market
  }

  /// The side of a market to look at first.
  package func notableSide(in market: Market) -> Selection? {
    self[market].summary.value ?? self[market].offers.values.withLargestEdge?.pick.selection
  }
}

extension PricedBoard {
  fileprivate func hasDraw(at slot: Slot) -> Bool { valuation(of: Bet(.moneyline), at: slot).bet.hasDraw }

  /// How the slate's games fill its lines. With a zone, each of its days has a heading.
  func slate(of slots: [Slot], lines: Int, daysIn zone: Zone?) -> Screenful {
    func day(_ index: Int) -> Int? { zone.map { CivilTime(board[slots[index]].start, in: $0).dayNumber } }
    return Screenful(
      lines: lines, height: { hasDraw(at: slots[$0]) ? 3 : 2 }, hasHeading: { day($0) != day($0 - 1) })
  }
}
