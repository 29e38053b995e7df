import Analysis

package enum Tab: String, CaseIterable, Sendable {
  case all = "All"
  case inPlay = "In play"
  case starred = "Starred"
  case value = "Value"
  case ledger = "Ledger"
  case props = "Props"
  case futures = "Futures"

  /// Its rows are matches.
  package var listsGames: Bool { [.all, .inPlay, .starred].contains(self) }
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
  /// Every market is on show, so an edge or a signal may be in any.
  package var spansMarkets = false

  /// What the Value tab lists.
  package var chosenSearch = Search()

  package init() {}

  package var search: Search { filter.asksForMiddle ? Search([.middle]) : chosenSearch }

  /// A screen also has the rows that wait to be confirmed, and dims them.
  var shownSearch: Search {
    var search = search
    search.takesUnconfirmed = true
    return search
  }

  package var market: Market { filter.market ?? chosenMarket }

  /// Nil unless the filter names a market or the user has chosen one.
  package func namedMarket(isChosen: Bool) -> Market? { isChosen ? market : filter.market }

  /// Nil where it is all of them.
  var shownMarket: Market? { spansMarkets ? filter.market : market }

  var dependsOnPrices: Bool { sort != .start || filter.dependsOnPrices }
  var selectsAll: Bool { tab == .all && filter.isEmpty }

  func ranks(like other: Query) -> Bool {
    (sort, isReversed, market, spansMarkets) == (other.sort, other.isReversed, other.market, other.spansMarkets)
  }

  func selects(_ slot: Slot, on priced: PricedBoard, stars: Set<MatchKey>) -> Bool {
    let isInTab =
      switch tab {
      case .all, .value, .ledger, .props, .futures: true
      case .inPlay: priced.board[slot].status == .live
      case .starred: priced.board[slot].isStarred(among: stars)
      }
    return isInTab && filter.matches(slot, on: priced, market: shownMarket, stars: stars)
  }

  /// The prop by which alone the filter finds a game.
  func playersProp(at slot: Slot, on priced: PricedBoard, stars: Set<MatchKey>) -> Focus? {
    guard let prop = filter.prop(at: slot, on: priced, stars: stars),
      !filter.matchesGame(slot, on: priced, market: shownMarket, stars: stars)
    else { return nil }
    return Focus(prop.market.bet, at: prop.line)
  }

  /// Takes rows in order of start. Those without the figure come last in either direction.
  func ranking(of slots: [Slot], on priced: PricedBoard) -> [Slot] {
    guard sort != .start else { return isReversed ? slots.reversed() : slots }
    let ranks = slots.map { slot in
      let figure = (shownMarket.map { [$0] } ?? Market.gameLines).compactMap { rank(of: priced.headline(at: slot, $0)) }
        .min()
      // Rounding error must not part equal figures.
      return (rank: figure.map { Float(isReversed ? -$0 : $0) } ?? .infinity, slot: slot)
    }
    return ranks.sorted { $0.rank < $1.rank }.map(\.slot)
  }

  private func rank(of headline: Headline) -> Double? {
    switch sort {
    case .start: nil
    case .margin: headline.margin
    // The slate shows no edge that lacks evidence.
    case .edge: spansMarkets && !headline.isEdgeSound ? nil : headline.edge.map(-)
    case .move: headline.move.map { -$0.magnitude }
    }
  }
}

extension PricedBoard {
  /// The matches that `query` selects, in its order.
  package func slots(matching query: Query = Query(), stars: Set<MatchKey> = []) -> [Slot] {
    query.ranking(
      of: board.slots.filter { query.selects($0, on: self, stars: stars) }.sorted(by: board.startsEarlier), on: self)
  }
}
