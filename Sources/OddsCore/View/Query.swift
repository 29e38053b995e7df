package enum Tab: String, CaseIterable, Sendable {
  case all = "All"
  case inPlay = "In play"
  case starred = "Starred"
  case value = "Value"
  case ledger = "Ledger"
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

  /// What the Value tab lists.
  package var chosenSearch = Search()

  package init() {}

  package var search: Search { filter.asksForMiddle ? Search([.middle]) : chosenSearch }

  package var market: Market { filter.market ?? chosenMarket }

  var dependsOnPrices: Bool { sort != .start || filter.dependsOnPrices }
  var selectsAll: Bool { tab == .all && filter.isEmpty }

  func ranks(like other: Query) -> Bool { (sort, isReversed, market) == (other.sort, other.isReversed, other.market) }

  func select(from slots: [Int32], on board: Board, stars: Set<MatchKey>) -> [Int32] {
    let market = market
    let inTab =
      switch tab {
      case .all, .value, .ledger: slots
      case .inPlay: slots.filter { board.states[Int($0)].status == .live }
      case .starred: slots.filter { board.isStarred(Int($0), among: stars) }

      }
    return filter.select(from: inTab, on: board, market: market, stars: stars)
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
