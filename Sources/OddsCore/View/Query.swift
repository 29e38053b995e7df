package enum Tab: String, CaseIterable, Sendable {
  case all = "All"
  case inPlay = "In play"
  case starred = "Starred"
  case value = "Value"
}

/// Each puts the most interesting row first: the earliest, the thinnest margin, the largest edge or move.
package enum SortKey: String, CaseIterable, Sendable {
  case start, margin, edge, move
}

/// Which matches to show, and in what order.
package struct Query: Equatable, Sendable {
  package var tab = Tab.all
  package var filter = Filter()
  package var sort = SortKey.start
  package var isReversed = false
  package var chosenMarket = Market.moneyline

  package init() {}

  package var market: Market { filter.market ?? chosenMarket }

  var dependsOnPrices: Bool { sort != .start || tab == .value || filter.dependsOnPrices }
  var selectsAll: Bool { tab == .all && filter.isEmpty }

  @inline(__always) func selects(_ slot: Slot, on board: borrowing Board, stars: Set<MatchKey>) -> Bool {
    let isInTab =
      switch tab {
      case .all: true
      case .inPlay: board.states[slot].status == .live
      case .starred: stars.contains(board.key(at: slot))
      case .value: board.summary(at: slot, market).isOpportunity
      }
    return isInTab && filter.matches(slot, on: board, market: market, stars: stars)
  }

  /// Smaller comes first, and rows without the figure come last in either direction.
  func rank(of summary: Summary) -> UInt32 {
    let figure: Double? =
      switch sort {
      case .start: 0
      case .margin: summary.margin
      case .edge: summary.edge.map { -$0 }
      case .move: summary.move.map { -$0.magnitude }
      }
    guard let figure else { return .max }
    // Flipping these bits makes floats compare as unsigned integers do.
    let bits = (Float(isReversed ? -figure : figure) + 0).bitPattern
    return bits >> 31 == 1 ? ~bits : bits | 1 << 31
  }
}
