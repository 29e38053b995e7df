import Analysis

/// Cuts pages from one board, by the rules that the screen has asked for. Nothing else reads its cache, so no key can
/// change an alert or the ledger.
final class BoardView {
  /// A longer slate fills any screen.
  private static let longestSlate = 100

  private(set) var survey: Survey
  private(set) var valuations: Valuations
  var order: RowOrder
  var bets = BetOrder()
  var props = PropOrder()
  var fields = FieldOrder()
  private var typing = Typing()
  private var tab = Tab.all
  /// The matches on the last page, in the table or beside it.
  private var shown = Set<Slot>()

  init(_ board: Board, rules: PricingRules, survey: Survey? = nil) {
    self.survey = survey ?? Survey(of: board)
    valuations = Valuations(rules: rules)
    order = RowOrder(board)
  }

  /// When the order on show wants rebuilding, if it does.
  var dueAt: Instant? {
    switch tab {
    case .all, .inPlay, .starred: order.dueAt
    case .value: bets.dueAt
    case .props: props.age.dueAt
    case .futures: fields.age.dueAt
    case .ledger: nil
    }
  }

  func priced(_ board: Board) -> PricedBoard { PricedBoard(board, cache: valuations, survey: survey) }

  func counts(on board: Board) -> Page.Counts {
    Page.Counts(
      matches: board.matchCount, inPlay: board.inPlayCount, fields: board.fieldCount, races: board.raceCount,
      arbitrages: survey.arbitrages.count,
      values: survey.values.count)
  }

  func use(_ rules: PricingRules, on board: Board) {
    guard rules != valuations.rules else { return }
    valuations = valuations.fresh(by: rules)
    survey.startAgain(on: board)
    order = RowOrder(board)
    bets = BetOrder()
    props.age.noteChange()
    fields.age.noteChange()
  }

  /// For the changes that one event made. Returns the turns of the rows that have gone.
  func follow(_ made: [Change], at now: Instant) -> (turns: [Survey.Turn], touchesPage: Bool) {
    var (turns, touchesPage) = ([Survey.Turn](), false)
    for change in valuations.follow(made, at: now) {
      order.follow(change)
      bets.noteChange(at: change.slot)
      props.age.noteChange()
      fields.age.noteChange()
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
    if tab != .props { props = PropOrder() }
    if tab != .futures { fields = FieldOrder() }
    switch tab {
    case .value:
      bets.fill(&page, from: priced, for: request, stars: stars, at: now)
      page.selectedFocus = page.selectedBet?.bet.focus
    case .props:
      props.fill(&page, from: priced, games: order.inOrderOfStart(on: board), for: request, stars: stars, at: now)
      page.selectedFocus = page.cursor.prop.map { Focus($0.market.bet, at: $0.market.line) }
    case .futures:
      fields.fill(&page, from: priced, slots: order.inOrderOfStart(on: board), for: request, stars: stars, at: now)
      page.selectedFocus = page.field == nil ? nil : page.cursor.prop.map { Focus($0.market.bet) }
      let slot = page.cursor.match.flatMap(board.slot(of:))
      page.field?.targets = slot.map { board.targets(at: $0, among: targets).map(\.inRow.pick.bet) } ?? []
    case .ledger:
      page.cursor = request.cursor
      for entry in request.openBets { page.standings[entry.id] = priced.standing(of: entry) }
    case .all, .inPlay, .starred:
      fillRows(of: &page, from: priced, for: request, stars: stars, targets: targets, at: now)
    }
    page.answer = request.question.map { typing.answer(to: $0, on: priced, for: request, at: now) }
    page.slip = request.slip.map { SlipPage($0, on: priced, for: request) }
    page.model = request.modelRows.map { ModelPage(rows: $0, on: priced) }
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
    page.stars = Set(stars.compactMap(board.slot(of:))).sorted(by: board.startsEarlier).map { board[$0].keys }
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
    let (slots, query) = (order.rows, request.query)
    let screen =
      request.wantsSlate
      ? priced.slate(of: slots, lines: request.height, daysIn: query.sort == .start ? request.zone : nil)
      : Screenful(lines: request.height)
    page.cursor = request.cursor
    page.cursor.settle(in: slots, on: board, screen: screen, moves: request.moves)
    let visible = screen.rows(from: page.cursor.top, of: slots.count)
    page.rows = visible.compactMap { index in
      let slot = slots[index]
      var slate = request.wantsSlate ? board[slot].fixture.map { SlateRow(priced, at: slot, fixture: $0) } : nil
      slate?.opensDay = index > visible.lowerBound && screen.hasHeading(index)
      let market = query.shownMarket ?? slate?.notableMarket ?? market
      var row = priced.row(at: slot, market: market)
      row?.slate = slate
      row?.isStarred = board[slot].isStarred(among: stars)
      row?.hasTarget = !board.targets(at: slot, among: targets).isEmpty
      if request.wantsGrid { row?.grid = GridRow(priced, at: slot, market: market) }
      return row
    }
    page.rowCount = slots.count
    if request.wantsSlate, slots.count <= Self.longestSlate { page.slateLines = screen.lines(ofAll: slots.count) }
    // A player whose props have not been bought names no game, and may be in any.
    page.gamesInView = board.namesOfComingGames(among: visible.isEmpty ? board.slots : Array(slots[visible]))
    let playersProps = slots[visible].map { query.playersProp(at: $0, on: priced, stars: stars) }
    page.findsPlayers = !visible.isEmpty && !playersProps.contains(nil)
    if let row = page.selectedRow {
      page.selectedPlayersProp = playersProps[page.cursor.index - visible.lowerBound]
      // With no market lit, the game's signal may be in a prop or an alternate.
      let lit = query.shownMarket.map { Focus(Bet($0)) }
      page.selectedFocus =
        request.wantsSlate ? priced.focus(lit, in: row.summary.bet.market, at: slots[page.cursor.index]) : nil
    }
    guard board.hasOtherMarkets, page.rows.allSatisfy(\.summary.prices.isEmpty) else { return }
    page.quotedMarket = Market.gameLines.first { market in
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
}

extension Board {
  /// The earliest first, and no more than a budget could buy the props of.
  func namesOfComingGames(among slots: [Slot]) -> [MatchKey] {
    slots.lazy.filter { self[$0].status == .scheduled && self[$0].lineup == nil }.prefix(500).sorted(by: startsEarlier)
      .flatMap { self[$0].keys }
  }
}
