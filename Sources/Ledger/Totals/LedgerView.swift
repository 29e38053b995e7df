import Analysis

/// What the screen shows: the open bets and then the newest others, with the totals of all.
package struct LedgerView: Equatable, Sendable {
  package static let mostEntries = 1000

  package var entries: [LedgerEntry] = []
  package var count = 0
  /// One for each currency that no rate joins to the user's, that of the most bets first.
  package var totals: [LedgerTotals] = []
  /// The latest game first.
  package var risks: [GameRisk] = []
  /// Of all the open bets, whatever the filter.
  package var holdings: [Holding] = []
  package var problem: String?

  package init() {}

  package var openCount: Int { totals.reduce(0) { $0 + $1.all.open } }

  package func explained(at now: Instant) -> LedgerView {
    var view = self
    view.entries = entries.map { $0.explained(at: now) }
    return view
  }
}

extension ExchangeRates {
  /// The currency that an amount is counted in, and what a unit of it is worth there.
  func unit(of currency: Currency?) -> (currency: Currency?, rate: Double) {
    guard let currency, currency != own else { return (own, 1) }
    return rates[currency].map { (own, $0) } ?? (currency, 1)
  }
}
