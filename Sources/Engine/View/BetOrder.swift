import Analysis

/// The rows of the Value tab. Which bets they are, and their order, may be a second old; their prices never are.
struct BetOrder {
  /// A search of a copy of the board, which can run off the store.
  struct Job: Sendable {
    let board: Board
    let rules: PricingRules
    let slots: [Slot]
    let search: Search
    let staking: Staking

    func run() -> Findings {
      Findings(
        search: search, bets: PricedBoard(board, rules: rules).opportunities(search, at: slots, staking: staking))
    }
  }

  struct Findings: Sendable {
    let search: Search
    let bets: [Opportunity]
  }

  private static let searchInterval = Interval.seconds(1)
  /// A bet that has gone stays this long, struck through.
  private static let lingers = Interval.seconds(3)
  /// A board with no more quotes than this is searched in a few milliseconds, and so on the spot.
  private static let fewQuotes = 3000

  private(set) var rows: [Opportunity] = []
  private var ranking: [Opportunity]?
  private var waiting: [Opportunity]?
  private var query: Query?
  private var staking = Staking()
  private var goneAt: [Opportunity.ID: Instant] = [:]
  private var leavesAt: Instant?
  /// The bets of the last page whose rows have not changed since.
  private var unchanged: [Slot: [Opportunity]] = [:]
  private var searchedAt = Instant.distantPast
  private var isStale = true
  private var wantsJob = false
  private var isAwaitingJob = false

  var isShown: Bool { query != nil }

  /// When asking again would give other rows.
  var dueAt: Instant? {
    guard waiting == nil else { return .distantPast }
    return [isStale && !isAwaitingJob && !wantsJob ? searchedAt + Self.searchInterval : nil, leavesAt].compactMap { $0 }
      .min()
  }

  mutating func noteChange(at slot: Slot? = nil) {
    isStale = true
    if let slot, !unchanged.isEmpty { unchanged[slot] = nil }
  }

  mutating func takeJob(on priced: PricedBoard) -> Job? {
    guard exchange(&wantsJob, with: false), let query else { return nil }
    isAwaitingJob = true
    isStale = false
    return Job(
      board: priced.board, rules: priced.rules, slots: priced.slots(thatMayHave: query.shownSearch),
      search: query.shownSearch,
      staking: staking)
  }

  mutating func accept(_ findings: Findings, at now: Instant) {
    guard exchange(&isAwaitingJob, with: false), findings.search == query?.shownSearch else { return }
    waiting = findings.bets
    searchedAt = now
  }

  /// Fills in the page's bets and cursor.
  mutating func fill(
    _ page: inout Page, from priced: PricedBoard, for request: PageRequest, stars: Set<MatchKey>, at now: Instant
  ) {
    if query?.shownSearch != request.query.shownSearch { self = BetOrder() }
    if exchange(&staking, with: request.staking) != staking { (isStale, unchanged) = (true, [:]) }
    let isNewQuery = exchange(&query, with: request.query)?.filter != request.query.filter
    let isHeld = request.holdsOrder && !rows.isEmpty
    if isStale, !isAwaitingJob, !isHeld, searchedAt + Self.searchInterval <= now { search(priced, at: now) }
    var place = min(request.cursor.index, max(0, rows.count - 1))
    if isNewQuery || !isHeld && (waiting != nil || leavesAt ?? .distantFuture <= now) {
      ranking = waiting.take() ?? ranking
      var new = (ranking ?? []).filter { request.query.filter.matches($0, on: priced, stars: stars) }
      place = isNewQuery ? 0 : keepVisibleRows(in: &new, for: request, at: now)
      rows = new
    }
    page.cursor = isNewQuery ? Cursor() : request.cursor
    page.cursor.settle(in: rows, at: place, height: request.height, moves: request.moves)
    page.bets = refresh(rows.indices.dropFirst(page.cursor.top).prefix(max(request.height, 1)), on: priced, at: now)
    let selected = request.pinsSelection ? page.cursor.bet : nil
    leavesAt = goneAt.filter { $0.key != selected }.values.min().map { $0 + Self.lingers }
    page.rowCount = rows.count
    page.isSearching = ranking == nil
  }

  private mutating func search(_ priced: PricedBoard, at now: Instant) {
    wantsJob = priced.board.quoteCount > Self.fewQuotes
    guard !wantsJob, let query else { return }
    waiting = priced.opportunities(query.shownSearch, staking: staking)
    isStale = false
    searchedAt = now
  }

  /// Puts back the rows on screen that have only just gone, and the selection on its line. Returns the selection's place.
  private mutating func keepVisibleRows(in new: inout [Opportunity], for request: PageRequest, at now: Instant) -> Int {
    let cursor = request.cursor
    let visible = rows.indices.dropFirst(cursor.top).prefix(max(request.height, 1))
    let selected = request.pinsSelection && visible.contains(cursor.index) ? rows[cursor.index] : nil
    let matches = Set(visible.map { rows[$0].match })
    let present = Set(new.lazy.filter { matches.contains($0.match) }.map(\.id))
    var expired: [Int] = []
    for index in visible where !present.contains(rows[index].id) {
      if (goneAt[rows[index].id] ?? now) + Self.lingers > now || rows[index].id == selected?.id {
        new.insert(rows[index], at: min(index, new.count))
      } else {
        expired.append(index)
      }
    }
    guard let selected, let found = new.firstIndex(where: { $0.match == selected.match && $0.id == selected.id }) else {
      return 0
    }
    new.remove(at: found)
    // Struck rows stay for as long as the selection needs them to keep its line.
    let line = cursor.index - cursor.top
    for index in expired where new.count < line {
      new.insert(rows[index], at: min(index, new.count))
      goneAt[rows[index].id] = now
    }
    // At the top of the list, better bets must not push each other out of sight.
    let place = min(cursor.top == 0 ? line : max(found, line), new.count)
    new.insert(selected, at: place)
    return place
  }

  private mutating func refresh(_ visible: some Sequence<Int>, on priced: PricedBoard, at now: Instant) -> [Page.BetRow]
  {
    let (before, known) = (exchange(&goneAt, with: [:]), exchange(&unchanged, with: [:]))
    return visible.map { index in
      let id = rows[index].id
      guard let slot = priced.board.slot(of: id.match),
        let fresh = known[slot]?.first(where: { $0.id == id })
          ?? priced.opportunity(id, isFreeBet: rows[index].isFreeBet, staking: staking)
      else {
        goneAt[id] = before[id] ?? now
        return Page.BetRow(bet: rows[index], isGone: true)
      }
      rows[index] = fresh
      unchanged[slot, default: []].append(fresh)
      return Page.BetRow(bet: fresh, isGone: false)
    }
  }
}
