/// Cuts pages from one board, and remembers what makes the next page cheap.
struct BoardView: Sendable {
  /// Up to this many, arbitrages are ranked afresh for every page.
  private static let fewArbitrages = 100

  var order: RowOrder
  private var ranked: [(slot: Slot, market: Market)] = []
  private var rankedAt = Instant.distantPast
  /// The matches on the last page, in the table or beside it.
  private(set) var shown: [Slot] = []

  init(_ board: Board) { order = RowOrder(board) }

  mutating func page(
    of board: Board, for request: PageRequest, stars: Set<MatchKey>, targets: [MatchKey: [PriceTarget]], at now: Instant
  ) -> Page {
    var page = Page()
    let market = request.query.market
    order.refresh(
      board, query: request.query, stars: stars, keeping: request.cursor.match.flatMap(board.slot(of:)),
      isHeld: request.holdsOrder, at: now)
    page.cursor = request.cursor
    page.cursor.settle(in: order.rows, on: board, height: request.height, moves: request.moves)
    shown = order.rows.dropFirst(page.cursor.top).prefix(max(request.height, 1)).map(Int.init)
    page.rows = shown.compactMap { board.row(at: $0, market: market) }
    for (index, slot) in zip(page.rows.indices, shown) {
      page.rows[index].isStarred = board.isStarred(slot, among: stars)
      page.rows[index].hasTarget = !board.targets(at: slot, among: targets).isEmpty
    }
    page.arbitrages = arbitrages(on: board, count: request.arbitrageCount, at: now)
    if let slot = request.openMatch.flatMap(board.slot(of:)) { shown.append(slot) }
    page.rowCount = order.rows.count
    page.counts = board.counts
    page.sources = board.sources
    page.boardTime = board.now
    page.rules = board.rules
    page.refreshAt = order.dueAt
    page.clockShift = board.shift
    page.hasOtherMarkets = board.hasOtherMarkets
    page.stars = Set(stars.compactMap(board.slot(of:))).sorted().map(board.keys(at:))
    page.canLink = board.wantsLinks
    return page
  }

  /// The best arbitrages. Their ranking may be a second old on a large board, but their prices never are.
  private mutating func arbitrages(on board: Board, count: Int, at now: Instant) -> [Page.Opportunity] {
    guard count > 0, !board.arbitrages.isEmpty else { return [] }
    ranked.removeAll { !board.arbitrages.contains(Board.MarketSlot(slot: $0.slot, market: $0.market)) }
    if board.arbitrages.count <= Self.fewArbitrages || now - rankedAt > .seconds(1) || ranked.count < count {
      rankedAt = now
      var best: [(profit: Float, slot: Slot, market: Market)] = []
      for entry in board.arbitrages {
        let profit = board.summary(at: entry.slot, entry.market).storedArbitrage
        guard best.count < count + Self.fewArbitrages || profit > best[best.count - 1].profit else { continue }
        let place = best.firstIndex { ($0.profit, $0.slot, $0.market.index) < (profit, entry.slot, entry.market.index) }
        best.insert((profit, entry.slot, entry.market), at: place ?? best.count)
        if best.count > count + Self.fewArbitrages { best.removeLast() }
      }
      ranked = best.map { ($0.slot, $0.market) }
    }
    return ranked.prefix(count).compactMap { slot, market in
      shown.append(slot)
      let place = board.placeOfArbitrage(in: market, at: slot)
      guard let fixture = board.standingFixture(at: slot), let best = board.report(of: place, at: slot).arbitrages.first
      else { return nil }
      return Page.Opportunity(
        key: board.key(at: slot), fixture: fixture, bet: place.bet, arbitrage: best, books: board.books.names)
    }
  }
}
