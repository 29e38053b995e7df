import Analysis

/// One prop at one line.
package struct PropRow: Equatable, Sendable {
  package struct ID: Hashable, Sendable {
    package let match: MatchKey
    package let market: MarketKey
  }

  package let id: ID
  package let fixture: Fixture
  package let offers: BySelection<BestOffer>
  package let hasArbitrage: Bool
  package let books: Int

  init?(_ id: ID, on priced: PricedBoard) {
    guard let slot = priced.board.slot(of: id.match), let fixture = priced.board.namedFixture(at: slot) else {
      return nil
    }
    let valuation = priced.valuation(of: id.market.bet, at: slot)
    let pricing = valuation.pricing(at: id.market.line)
    (self.id, self.fixture) = (id, fixture)
    offers = valuation.bestOffers(at: id.market.line, rules: priced.rules)
    hasArbitrage = pricing?.announcesArbitrage == true
    books = pricing?.usableBooks ?? 0
  }

  /// The one with the better edge.
  package var bestOffer: BestOffer? {
    offers.values.filter { $0.edge != nil }.min { $0.edge?.isBetter(than: $1.edge) == true } ?? offers.values.first
  }
}

/// The rows of the Props tab. Which they are, and their order, may be a second old; their prices never are.
struct PropOrder {
  private var rows: [PropRow.ID] = []
  private var gamesInView: [MatchKey] = []
  var age = OrderAge()

  /// Fills in the page's props and cursor. `games` are in order of start.
  mutating func fill(
    _ page: inout Page, from priced: PricedBoard, games: @autoclosure () -> [Slot], for request: PageRequest,
    stars: Set<MatchKey>, at now: Instant
  ) {
    let isNewQuery = age.take(request.query)
    if isNewQuery || (!request.holdsOrder || rows.isEmpty) && age.isDue(at: now) {
      rebuild(from: games(), on: priced, query: request.query, stars: stars)
      age.noteRebuild(at: now)
    }
    page.cursor = isNewQuery ? Cursor() : request.cursor
    page.cursor.settle(in: rows, height: request.height, moves: request.moves)
    page.props = rows.dropFirst(page.cursor.top).prefix(max(request.height, 1)).compactMap { PropRow($0, on: priced) }
    page.rowCount = rows.count
    page.gamesInView = gamesInView
  }

  private mutating func rebuild(from slots: [Slot], on priced: PricedBoard, query: Query, stars: Set<MatchKey>) {
    let (board, filter) = (priced.board, query.filter)
    let found = slots.filter { board[$0].lineup == nil }.flatMap { slot in
      priced.props(at: slot).filter { filter.matches($0, at: slot, on: priced, stars: stars) }.map { prop in
        let rank =
          query.sort == .edge ? prop.soundEdge.map { -$0.size } : query.sort == .margin ? prop.best.margin : nil
        return (id: PropRow.ID(match: board[slot].key, market: prop.market), rank: rank ?? .infinity)
      }
    }
    rows = found.sorted { $0.rank < $1.rank }.map(\.id)
    if query.isReversed { rows.reverse() }

    let named = slots.filter { filter.matches($0, on: priced, market: nil, stars: stars) }
    gamesInView = board.namesOfComingGames(among: named.isEmpty ? slots : named)
  }
}
