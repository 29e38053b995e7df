import Analysis

/// Every book's main quote in one market of one match.
package struct GridRow: Equatable, Sendable {
  package struct Cell: Equatable, Sendable {
    package let line: Line
    package let prices: Prices
    package let links: SlipLinks
    package let fee: Fee
    package let isUsable: Bool
    /// It has not been confirmed, or has not changed, for a while.
    package let isOld: Bool
    package let isBettable: Bool
    /// The selections on which it is value, and on which it is the best bet.
    package let value, best: [Selection]
  }

  package struct Best: Equatable, Sendable {
    package let line: Line
    package let price: Price
  }

  private static let ageOfOld = Interval.minutes(2)

  package let cells: [Book: Cell]
  package let best: BySelection<Best>
  /// At the row's line.
  package let fair: Prices

  init(_ priced: PricedBoard, at slot: Slot, market: Market) {
    let valuation = priced.valuation(of: Bet(market), at: slot).narrowed(to: nil)
    let selections = valuation.bet.selections
    let quotes = valuation.appraisals.filter { $0.quote.isMain && $0.quote.hasPrices && $0.book.takesBets }
    let leaders = BySelection(selections) { valuation.bestBet(on: $0, among: quotes) }
    var cells: [Book: Cell] = [:]
    for quote in quotes {
      cells[quote.book] = Cell(
        line: quote.quote.line, prices: quote.quote.prices, links: quote.quote.links, fee: quote.fee,
        isUsable: quote.exclusion == nil,
        isOld: quote.quotedAt.map { $0 + Self.ageOfOld <= priced.board.now } ?? false, isBettable: quote.isBettable,
        value: selections.filter { valuation.edge(of: quote, on: $0)?.isValue(by: priced.rules) == true },
        best: selections.filter { quote.matches(leaders[$0], on: $0) })
    }
    self.cells = cells
    best = BySelection(selections) { selection in
      leaders[selection].flatMap { leader in
        leader.quote.price(of: selection).map { Best(line: leader.quote.line, price: $0) }
      }
    }
    let main = valuation.lines.first.flatMap { $0.best.margin ?? 0 > PricingRules.widestMargin ? nil : $0 }
    fair = main?.fair?.chances.map { Price(1 / $0) } ?? Prices()
  }
}
