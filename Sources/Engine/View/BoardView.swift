import Analysis

/// Cuts pages from one board, by the rules that the screen has asked for. Nothing else reads its cache, so no key can
/// change an alert or the ledger.
final class BoardView {
  /// A board with more rows than this is not searched for the nearest thing to value.
  private static let mostRowsForNearest = 20_000

  private(set) var survey: Survey
  private(set) var valuations: Valuations
  var order: RowOrder
  var bets = BetOrder()
  private var tab = Tab.all
  /// The matches on the last page, in the table or beside it.
  private var shown = Set<Slot>()

  init(_ board: Board, rules: PricingRules, survey: Survey? = nil) {
    self.survey = survey ?? Survey(of: board)
    valuations = Valuations(rules: rules)
    order = RowOrder(board)
  }

  /// When the order on show wants rebuilding, if it does.
  var dueAt: Instant? { tab == .value ? bets.dueAt : tab == .ledger ? nil : order.dueAt }

  func priced(_ board: Board) -> PricedBoard { PricedBoard(board, cache: valuations, survey: survey) }

  func counts(on board: Board) -> Page.Counts {
    Page.Counts(
      matches: board.matchCount, inPlay: board.inPlayCount, arbitrages: survey.arbitrages.count,
      values: survey.values.count)
  }

  func use(_ rules: PricingRules, on board: Board) {
    guard rules != valuations.rules else { return }
    valuations = Valuations(rules: rules)
    survey.startAgain(on: board)
    order = RowOrder(board)
    bets = BetOrder()
  }

  /// For the changes that one event made. Returns the turns of the rows that have gone.
  func follow(_ made: [Change], at now: Instant) -> (turns: [Survey.Turn], touchesPage: Bool) {
    var (turns, touchesPage) = ([Survey.Turn](), false)
    for change in valuations.follow(made, at: now) {
      order.follow(change)
      bets.noteChange(at: change.slot)
      if let turn = survey.follow(change) { turns.append(turn) }
      touchesPage = touchesPage || shown.contains(change.slot)
    }
    return (turns, touchesPage)
  }

  func catchUp(with board: Board, quotes budget: Int) -> [Survey.Turn] {
    let turns = survey.catchUp(with: PricedBoard(board, cache: valuations), quotes: budget)
    if !turns.isEmpty { order.noteNewPrices() }
    return turns
  }

  func page(
    of board: Board, for request: PageRequest, stars: Set<MatchKey>, targets: [MatchKey: [PriceTarget]], at now: Instant
  ) -> Page {
    let priced = priced(board)
    var page = Page()
    tab = request.query.tab
    if tab != .value, bets.isShown { bets = BetOrder() }
    switch tab {
    case .value:
      bets.fill(&page, from: priced, for: request, stars: stars, at: now)
      if page.bets.isEmpty, request.query.search == Search(), !page.isSearching {
        page.nearest = Self.nearest(on: priced)
      }
    case .ledger:
      page.cursor = request.cursor
      for entry in request.openBets { page.standings[entry.id] = priced.standing(of: entry) }
    case .all, .inPlay, .starred:
      fillRows(of: &page, from: priced, for: request, stars: stars, targets: targets, at: now)
    }
    page.arbitrages = arbitrages(on: priced, count: request.arbitrageCount, staking: request.staking)
    let keys = page.keys + page.arbitrages.map(\.match) + page.standings.values.compactMap(\.match)
    shown = Set((keys + [request.openMatch].compactMap(\.self)).compactMap(board.slot(of:)))
    if request.wantsBooks { page.books = board.quotedBooks }
    page.counts = counts(on: board)
    page.sources = board.sources
    page.boardTime = board.now
    page.clock = board.clock
    page.rules = priced.rules
    page.refreshAt = dueAt
    page.clockShift = board.shift
    page.hasOtherMarkets = board.hasOtherMarkets
    page.stars = Set(stars.compactMap(board.slot(of:))).sorted().map { board[$0].keys }
    page.canLink = board.wantsLinks
    return page
  }

  private func fillRows(
    of page: inout Page, from priced: PricedBoard, for request: PageRequest, stars: Set<MatchKey>,
    targets: [MatchKey: [PriceTarget]], at now: Instant
  ) {
    let board = priced.board
    let market = request.query.market
    order.refresh(
      priced, query: request.query, stars: stars, keeping: request.cursor.match.flatMap(board.slot(of:)),
      isHeld: request.holdsOrder, at: now)
    page.cursor = request.cursor
    page.cursor.settle(in: order.rows, on: board, height: request.height, moves: request.moves)
    page.rows = order.rows.dropFirst(page.cursor.top).prefix(max(request.height, 1)).compactMap { slot in
      var row = priced.row(at: slot, market: market)
      row?.isStarred = board[slot].isStarred(among: stars)
      row?.hasTarget = !board.targets(at: slot, among: targets).isEmpty
      if request.wantsGrid { row?.grid = GridRow(priced, at: slot, market: market) }
      return row
    }
    page.rowCount = order.rows.count
    guard board.hasOtherMarkets, page.rows.allSatisfy(\.summary.prices.isEmpty) else { return }
    page.quotedMarket = Market.allCases.first { market in
      order.rows.prefix(1000).contains { priced.headline(at: $0, market).isQuoted }
    }
  }

  /// The best arbitrages. Their ranking is the survey's, but their prices are those of the present.
  private func arbitrages(on priced: PricedBoard, count: Int, staking: Staking) -> [Opportunity] {
    guard count > 0 else { return [] }
    let ranked = survey.arbitrages.map { (size: priced.headline(at: $0.slot, $0.market).arbitrage ?? 0, place: $0) }
      .sorted { ($0.size, $0.place.slot, $0.place.market) > ($1.size, $1.place.slot, $1.place.market) }
    return ranked.prefix(count).compactMap { _, place in
      priced.opportunities(Search([.arbitrage]), at: [place.slot], in: place.market, staking: staking).first
    }
  }

  /// The largest edge, however small, so long as it is above nothing.
  private static func nearest(on priced: PricedBoard) -> Opportunity? {
    guard priced.board.matchCount < mostRowsForNearest else { return nil }
    let edges = priced.board.slots.lazy.flatMap { slot in
      Market.allCases.lazy.map { priced.headline(at: slot, $0) }.filter(\.isEdgeSound).map {
        (size: $0.edge ?? 0, slot: slot)
      }
    }
    return edges.max { $0.size < $1.size }.flatMap {
      priced.opportunities(Search([.value], takesSmallest: true), at: [$0.slot]).first
    }
  }
}
