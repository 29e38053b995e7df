import History
import Linking

/// Makes the `LineHistory` of one bet of one match. It is made only for the open match, by playing that match's events
/// on a board of its own: first those of the history, and then those of this run.
package struct Tape: Sendable {
  /// The fair price of a day ago is worked out no more often than this share of a day.
  private static let grain = 0.01

  private let focus: Focus
  /// Nil for each book's main line.
  private let line: Line?
  private let rules: PricingRules
  /// The present, as the tape was begun.
  private let end: Instant
  private var history = LineHistory()
  private var leads = Leads()
  /// Those of the row, with its leader first.
  private var keys: [MatchKey] = []
  private var board: Board
  private var standing: [Book.ID: LineHistory.Change] = [:]
  /// Those of them that the history had, and that this run has not been sent.
  private var unsent = Set<Book.ID>()
  /// By the board's clock. Until then the history has told what happened, and events only keep the board up.
  private var toldUntil: Instant?
  /// Nil once play has begun. Its model is kept, since soccer's is slow to make.
  private var game: ModelledGame? { didSet { if game != oldValue { model = game?.model(of: focus.bet) } } }
  private var model: ScoreModel?
  /// The row's match at the source whose events are coming, if it has one there.
  private var heard: MatchID?
  /// As the last sample had it. The first that is seen may be from any time before, and so is no change.
  private var score: String?
  /// Those that have been marked, since each is a break in the others' prices.
  private var nonRunners = Set<String>()
  private var isSampleDue = false
  /// When the books last changed, if the fair price has not been worked out since.
  private var unpricedAt: Instant?
  private var pricedAt = Instant.distantPast
  /// When the last sample stops holding, though no quote comes.
  private var expiry = Instant.distantFuture

  package init(of focus: Focus, followsMainLines: Bool = true, rules: PricingRules, end: Instant) {
    (self.focus, self.rules, self.end) = (focus, rules, end)
    line = followsMainLines ? nil : focus.line
    board = Board(sources: [], rules: rules)
  }

  package var lineHistory: LineHistory {
    var whole = history
    (whole.leads, whole.lastLead) = leads.verdict
    return whole
  }

  /// Whether the history's quotes of this kind bear on its bet, under any source's name for a team or a player.
  package func needs(_ key: QuoteKey, in sport: Sport?) -> Bool {
    let (own, other) = (focus.bet.topic, key.bet.topic)
    if own.isSideBet { return other.mayBe(on: own) }
    if own == other { return key.isMain || line != nil }
    guard key.isMain else { return false }
    // A spread is priced beside `OtherMarkets`, and a hockey book's moneyline tells whether its lines count overtime.
    if own.market == .spread { return other.isGameMoneyline || sport == .soccer }
    return own.market == .total && sport == .iceHockey && other.isGameMoneyline
  }

  package mutating func play(_ past: PastGame, until time: Instant) {
    let cast = Cast(of: [past])
    (board, keys) = (Board(past: cast, rules: rules), cast.keys)
    for event in cast.eventsAsSeen(until: time) { follow(event) }
    sampleIfDue()
  }

  /// Goes on from how a board has the row.
  mutating func resume(_ keys: [MatchKey], from start: Board, toldUntil: Instant? = nil) {
    (self.toldUntil, unsent) = (toldUntil, Set(standing.keys))
    (board, self.keys) = (Board(sources: start.sources.map(\.source), rules: rules), keys)
    board.apply(.clockSet(shift: start.shift))
    for key in keys where start.sources.has(key.source) {
      board.apply([.arrival(start.clock, from: key.source), .health(start.sources[key.source].health)])
      guard let slot = start.slot(of: key), let fixture = start.ownFixture(of: key) else { continue }
      board.apply(.fixture(key.id, fixture))
      for quote in start.quotes(of: key) { board.apply(.quote(key.id, standing(quote, isNew: false))) }
      board.apply(.link(key, start[slot].link(of: key.source)))
    }
    sample()
    follow(.arrival(start.clock, from: start.currentSource))
  }

  /// Quotes that arrive together make one point, so the last of them is sampled only by `sampleIfDue`.
  mutating func follow(_ event: Event) {
    var event = event
    if case .quote = event {} else { sampleBooksIfDue() }
    switch event {
    case .quote(let id, let quote):
      if id != heard || !quote.isMain && !bearsOnFocus(quote) { return }
      event = .quote(id, standing(quote, isNew: true))
    case .depth, .recalled, .heardOf: return
    case .arrival(let time, let sender):
      if time > toldUntil ?? time { takeOver() }
      let next = time + board.shift
      if next > board.now, next - pricedAt >= (end - next) * Self.grain { priceIfDue() }
      if expiry < next, !board.isMidGroup {
        board.apply(.arrival(expiry - board.shift, from: board.currentSource))
        sample()
      }
      heard = keys.first { $0.source == sender }?.id
    case .link(let key, _): if !keys.contains(key) { return }
    case .session, .backlog: break
    case .clockSet(let shift): history.move(by: shift - board.shift)
    default: if heard == nil || event.matchID ?? heard != heard { return }
    }
    if case .fixture(_, let new) = event, toldUntil == nil, board.currentSource == keys.first?.source,
      let old = keys.first.flatMap(board.ownFixture), Sides(of: new, after: old) != .same
    {
      (history, leads, standing, score) = (LineHistory(), Leads(), [:], nil)
    }
    let changes = board.apply(event)
    // Quotes of other markets bear only on what is stale in play.
    if case .quote(_, let quote) = event, !bearsOnFocus(quote), !quote.isBare { return }
    if !changes.isEmpty || board.now >= expiry, !board.isMidGroup { isSampleDue = true }
  }

  mutating func sampleIfDue() {
    if toldUntil != nil { takeOver() }
    sampleBooksIfDue()
    priceIfDue()
  }

  private mutating func takeOver() {
    toldUntil = nil
    sample()
  }

  /// A polled price is drawn until the next poll, however far off that is, unless it was stale as it came.
  private func standing(_ quote: Quote, isNew: Bool) -> Quote {
    guard let time = quote.time, quote.flags.contains(.polled) || board.sources[board.currentSource].isPolled else {
      return quote
    }
    var quote = quote
    quote.time = nil
    if isNew, board.now - time > rules.staleAfter, !quote.isWithdrawal { quote.flags.insert(.offline) }
    return quote
  }

  /// A source may have its own name for the subject.
  private func bearsOnFocus(_ quote: Quote) -> Bool {
    (quote.bet.subject == nil ? quote.bet : row.map { board[$0].named(quote.bet) } ?? quote.bet).topic == bet.topic
  }

  private var row: Slot? { keys.first.flatMap(board.slot(of:)) }
  private var bet: Bet { focus.bet.subject == nil ? focus.bet : row.map { board[$0].named(focus.bet) } ?? focus.bet }

  private mutating func sampleBooksIfDue() { if exchange(&isSampleDue, with: false) { sample() } }

  private mutating func sample() {
    guard toldUntil == nil, let slot = row, let time = board.timeOfDay else { return }
    let circumstances = board.circumstances(at: slot)
    game = circumstances.gameBeforePlay
    var shown: [Book.ID] = []
    expiry = .distantFuture
    for held in board.quotes(filedUnder: bet, at: slot) {
      let quote = held.quote
      // An exchange may have a prop only as a ladder.
      let isOnChart = line.map { $0 == quote.line } ?? (!quote.isAlternate || quote.line == focus.line)
      guard isOnChart, quote.book.takesBets, !shown.contains(quote.book.id) else { continue }
      shown.append(quote.book.id)
      let exclusion = circumstances.exclusion(of: quote, staleAfter: rules.staleAfter, expiry: &expiry)
      let own = exclusion.map { $0 == .suspended ? .suspended : .stale } ?? PriceChange.State(of: quote)
      let state = board.isInBacklog ? .stale : own
      if standing[quote.book.id]?.shows(quote, state) != true { note(quote, state, at: time) }
    }
    if !unsent.isEmpty { unsent.subtract(shown) }
    if shown.count < standing.count {
      for last in standing.values.sorted(by: { $0.book.key < $1.book.key }) where !shown.contains(last.book.id) {
        let quote = Quote(book: last.book, bet: bet, line: last.line, prices: last.prices)
        note(quote, unsent.contains(last.book.id) ? .stale : .withdrawn, at: time)
        standing[last.book.id] = nil
      }
    }
    leads.endMoment(at: time)
    for runner in board[slot].lineup?.field.runners ?? [] where runner.status == .removed {
      guard let removedAt = runner.removedAt, nonRunners.insert(runner.name).inserted else { continue }
      history.add(LineHistory.Scoring(time: removedAt, score: "NR"))
    }
    guard board[slot].status == .live, let new = board[slot].fixture?.billedResult else { return }
    if exchange(&score, with: new) ?? new != new { history.add(LineHistory.Scoring(time: time, score: new)) }
  }

  private mutating func note(_ quote: Quote, _ state: PriceChange.State, at time: Instant) {
    let change = LineHistory.Change(time: time, book: quote.book, line: quote.line, prices: quote.prices, state: state)
    standing[quote.book.id] = change
    history.add(change)
    leads.note(quote, state, model: model)
    unpricedAt = time
  }

  private mutating func priceIfDue() {
    guard !board.isMidGroup, let slot = row, let time = unpricedAt.take() else { return }
    pricedAt = time
    let valuation = PricedBoard(board, rules: rules).valuation(keepingTo: bet, at: slot)
    var fair = LineHistory.Fair(time: time)
    if let line = line ?? valuation.marketLine, let chances = valuation.pricing(at: line)?.marketFair?.chances {
      let even = chances[focus.bet.market.sides.first].flatMap {
        model?.evenLine(of: focus.bet.market, giving: $0, at: line)
      }
      fair = LineHistory.Fair(time: time, line: line, chances: chances, evenLine: even ?? line.value)
    }
    history.add(fair)
  }
}

extension ScoreModel {
  /// Between the two half points where the first side's chance passes a half.
  fileprivate func evenLine(of market: Market, giving chance: Double, at line: Line) -> Double? {
    // More points help the first side of a spread, and harm the over.
    let step = (chance < 0.5) == (market == .spread) ? 0.5 : -0.5
    var (value, last) = (line.value, chance)
    for _ in 0..<8 {
      guard let next = Line(value + step).flatMap({ move(chance, from: line, to: $0) }) else { return nil }
      if (next < 0.5) != (chance < 0.5) { return value + step * (0.5 - last) / (next - last) }
      (value, last) = (value + step, next)
    }
    return nil
  }
}
