import Analysis

/// The rows of the Value tab. Which bets they are, and their order, may be a second old; their prices never are.
struct BetOrder {
  /// A search of a copy of the board, which can run off the store.
  struct Job: Sendable {
    let board: Board
    let rules: PricingRules
    fileprivate let plan: Plan

    func run() -> Findings { Findings(search: plan.search, bets: plan.bets(on: PricedBoard(board, rules: rules))) }
  }

  /// What to look for, and where.
  fileprivate struct Plan: Sendable {
    let search: Search
    let staking: Staking
    let slots: [Slot]
    /// The rows with the largest edges, and first those that the filter selects.
    let nearSlots: [Slot]

    init(_ query: Query, staking: Staking, on priced: PricedBoard, stars: Set<MatchKey>) {
      (search, self.staking) = (query.shownSearch, staking)
      slots = priced.slots(thatMayHave: search)
      let candidates = search.kinds.contains(.value) ? priced.board.slots.prefix(mostRowsForNear) : []
      let ranks = candidates.map { slot in
        let edge = Market.gameLines.reduce(-1.0) { max($0, priced.headline(at: slot, $1).edge ?? -1) }
        return (rank: (query.filter.matches(slot, on: priced, market: nil, stars: stars) ? 1 : 0, edge), slot: slot)
      }
      nearSlots = ranks.sorted { $0.rank > $1.rank }.prefix(mostNear).map(\.slot)
    }

    func bets(on priced: PricedBoard) -> [Opportunity] {
      var near = search
      near.kinds = [.near]
      return priced.opportunities(search, at: slots, staking: staking)
        + priced.opportunities(near, at: nearSlots, staking: staking)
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
  /// So many near bets are listed, and sought among so many rows.
  private static let mostNear = 50, mostRowsForNear = 20_000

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

  mutating func takeJob(on priced: PricedBoard, stars: Set<MatchKey>) -> Job? {
    guard exchange(&wantsJob, with: false), let query else { return nil }
    isAwaitingJob = true
    isStale = false
    return Job(board: priced.board, rules: priced.rules, plan: Plan(query, staking: staking, on: priced, stars: stars))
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
    isStale = isStale || isNewQuery
    let isHeld = request.holdsOrder && !rows.isEmpty
    if isStale, !isAwaitingJob, !isHeld, searchedAt + Self.searchInterval <= now {
      search(priced, stars: stars, at: now)
    }
    var place = min(request.cursor.index, max(0, rows.count - 1))
    if isNewQuery || !isHeld && (waiting != nil || leavesAt ?? .distantFuture <= now) {
      ranking = waiting.take() ?? ranking
      var new = (ranking ?? []).filter { request.query.filter.matches($0, on: priced, stars: stars) }
      new = Array(new.prefix(new.count { $0.kind != .near } + Self.mostNear))
      place = isNewQuery ? 0 : keepVisibleRows(in: &new, for: request, at: now)
      rows = new
    }
    page.cursor = isNewQuery ? Cursor() : request.cursor
    page.cursor.settle(in: rows, at: place, height: request.height, moves: request.moves)
    page.bets = refresh(rows.indices.dropFirst(page.cursor.top).prefix(max(request.height, 1)), on: priced, at: now)
    // A near bet may have just become value.
    page.cursor.bet = rows.isEmpty ? nil : rows[page.cursor.index].id
    let selected = request.pinsSelection ? page.cursor.bet : nil
    leavesAt = goneAt.filter { $0.key != selected }.values.min().map { $0 + Self.lingers }
    page.rowCount = rows.count
    page.nearCount = rows.count { $0.kind == .near }
    page.isSearching = ranking == nil
  }

  private mutating func search(_ priced: PricedBoard, stars: Set<MatchKey>, at now: Instant) {
    wantsJob = priced.board.quoteCount > Self.fewQuotes
    guard !wantsJob, let query else { return }
    waiting = Plan(query, staking: staking, on: priced, stars: stars).bets(on: priced)
    isStale = false
    searchedAt = now
  }

  /// Puts back the rows on screen that have only just gone, and the selection on its line. Returns the selection's place.
  private mutating func keepVisibleRows(in new: inout [Opportunity], for request: PageRequest, at now: Instant) -> Int {
    let cursor = request.cursor
    let visible = rows.indices.dropFirst(cursor.top).prefix(max(request.height, 1))
    let selected = request.pinsSelection && visible.contains(cursor.index) ? rows[cursor.index] : nil
    let matches = Set(visible.map { rows[$0].match })
    let present = new.filter { matches.contains($0.match) }
    var expired: [Int] = []
    for index in visible where !present.contains(where: { $0.follows(rows[index].id) }) {
      // Nobody was about to bet a near one, so it goes with no notice.
      guard rows[index].kind != .near || rows[index].id == selected?.id else { continue }
      if (goneAt[rows[index].id] ?? now) + Self.lingers > now || rows[index].id == selected?.id {
        new.insert(rows[index], at: min(index, new.count))
      } else {
        expired.append(index)
      }
    }
    guard let selected, let found = new.firstIndex(where: { $0.follows(selected.id) }) else {
      return 0
    }
    let kept = new.remove(at: found)
    // Struck rows stay for as long as the selection needs them to keep its line.
    let line = cursor.index - cursor.top
    for index in expired where new.count < line {
      new.insert(rows[index], at: min(index, new.count))
      goneAt[rows[index].id] = now
    }
    // At the top of the list, better bets must not push each other out of sight.
    let place = min(cursor.top == 0 ? line : max(found, line), new.count)
    new.insert(kept, at: place)
    return place
  }

  private mutating func refresh(_ visible: some Sequence<Int>, on priced: PricedBoard, at now: Instant) -> [Page.BetRow]
  {
    let (before, known) = (exchange(&goneAt, with: [:]), exchange(&unchanged, with: [:]))
    return visible.map { index in
      let id = rows[index].id
      guard let slot = priced.board.slot(of: id.match),
        let fresh = known[slot]?.first(where: { $0.id == id })
          ?? priced.opportunity(id, with: rows[index].promotion, staking: staking)
      else {
        goneAt[id] = before[id] ?? now
        return Page.BetRow(bet: rows[index], isGone: true)
      }
      // The value that a near bet has become may have a row already.
      guard fresh.id == id || !rows.contains(where: { $0.follows(fresh.id) }) else {
        return Page.BetRow(bet: rows[index], isGone: true)
      }
      rows[index] = fresh
      unchanged[slot, default: []].append(fresh)
      return Page.BetRow(bet: fresh, isGone: false)
    }
  }
}
