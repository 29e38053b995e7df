import Analysis
import Linking

/// Every change to one bet of one match. It is made only for the open match, by playing that match's events
/// on a board of its own, so fine history costs nothing for the matches that nobody opens.
package struct Tape: Sendable {
  package struct Point: Equatable, Sendable {
    package fileprivate(set) var time: Instant
    package let line: Line
    package let best: Prices
  }

  /// Team A's margin-free probability: the consensus, and each usable book's own.
  struct Opinions: Sendable {
    let time: Instant
    let consensus: Double
    let books: [(book: Book, probability: Double)]
  }

  private static let capacity = 2048

  /// Those of the row, with its leader first.
  private let keys: [MatchKey]
  let focus: Focus
  private(set) var points: [Point] = []
  private(set) var opinions: [Opinions] = []
  private var board: Board
  /// The row's match at the source whose events are coming, if it has one there.
  private var heard: MatchID?
  private var isSampleDue = false
  /// When the last sample stops holding, though no quote comes.
  private var expiry = Instant.distantFuture

  init(_ keys: [MatchKey], focus: Focus, from start: Board, rules: PricingRules) {
    self.keys = keys
    self.focus = focus
    board = Board(sources: start.sources.map(\.source), rules: rules)
    board.apply(.clockSet(shift: start.shift))
    for key in keys where start.sources.has(key.source) {
      board.apply([.arrival(start.clock, from: key.source), .health(start.sources[key.source].health)])
      guard let slot = start.slot(of: key), let fixture = start.ownFixture(of: key) else { continue }
      board.apply([.fixture(key.id, fixture)] + start.quotes(of: key).map { .quote(key.id, $0) })
      board.apply(.link(key, start[slot].link(of: key.source)))
    }
    // What came before the checkpoint is known only from the row's coarse history.
    if focus.bet.isGameMoneyline, let row = row(on: start), start[row].key == keys.first {
      points = Self.points(of: start.history(at: row)).filter(isOnFocus)
    }
    sample()
    follow(.arrival(start.clock, from: start.currentSource))
  }

  /// Quotes that arrive together make one point, so the last of them is sampled only by `sampleIfDue`.
  mutating func follow(_ event: Event) {
    if case .quote = event {} else { sampleIfDue() }
    switch event {
    case .quote(let id, let quote):
      if id != heard || !quote.isMain && !bearsOnFocus(quote) { return }
    case .depth: return
    case .recalled(let all): return recall(heard.flatMap { all[$0] })
    case .arrival(let time, let sender):
      if expiry < time + board.shift, !board.isMidGroup {
        board.apply(.arrival(expiry - board.shift, from: board.currentSource))
        sample()
      }
      heard = keys.first { $0.source == sender }?.id
    case .link(let key, _): if !keys.contains(key) { return }
    case .session, .backlog: break
    case .clockSet(let shift): for index in points.indices { points[index].time.move(by: shift - board.shift) }
    default: if heard == nil || event.matchID ?? heard != heard { return }
    }
    if case .fixture(_, let new) = event, board.currentSource == keys.first?.source,
      let old = keys.first.flatMap(board.ownFixture),
      Sides(of: new, after: old) != .same
    {
      points = []
      opinions = []
    }
    let changes = board.apply(event)
    // Quotes of other markets bear only on what is stale in play.
    if case .quote(_, let quote) = event, !bearsOnFocus(quote) { return }
    if !changes.isEmpty || board.now >= expiry, !board.isMidGroup { isSampleDue = true }
  }

  mutating func sampleIfDue() { if exchange(&isSampleDue, with: false) { sample() } }

  /// An earlier run's history goes before all that this one has seen, with a gap for the time between.
  private mutating func recall(_ past: PriceHistory?) {
    guard let past, focus.bet.isGameMoneyline, board.currentSource == keys.first?.source,
      keys.first.flatMap(board.ownFixture)?.teams == past.teams
    else { return }
    let history = History(past)
    let opening = past.openings[.moneyline].map { [Point(time: past.start, line: .zero, best: $0.prices)] } ?? []
    let earlier = (opening + Self.points(of: history)).filter(isOnFocus)
    let gap = Point(time: history.nextClose, line: .zero, best: Prices())
    let first = points.first?.time ?? board.now
    points = (earlier + [gap]).filter { $0.time < first } + points
  }

  private static func points(of history: History) -> [Point] {
    history.points.map { Point(time: $0.time, line: .zero, best: $0.prices) }
  }

  /// A row's history is that of whichever of its sport's two moneylines it showed.
  private func isOnFocus(_ point: Point) -> Bool {
    let hasTwoMoneylines = row(on: board).flatMap { board[$0].sport }?.hasTwoMoneylines == true
    return !hasTwoMoneylines || point.best.isEmpty || (point.best[.draw] != nil) == focus.bet.hasDraw
  }

  /// A source may have its own name for the subject.
  private func bearsOnFocus(_ quote: Quote) -> Bool {
    (row(on: board).map { board[$0].named(quote.bet) } ?? quote.bet).topic == focus.bet.topic
  }

  private func row(on board: Board) -> Slot? { keys.first.flatMap(board.slot(of:)) }

  private mutating func sample() {
    guard let slot = row(on: board), board.clock != .distantPast else { return }
    let valuation = PricedBoard(board).valuation(keepingTo: focus.bet, at: slot).narrowed(to: focus.line)
    let summary = Summary(of: valuation, at: focus.line)
    expiry = valuation.expiry
    let time = board.clock + board.shift
    if points.last?.time == time { points.removeLast() }
    if points.last?.best ?? Prices() != summary.best || points.last?.line ?? summary.line != summary.line {
      points.append(Point(time: time, line: summary.line, best: summary.best))
      // Older changes are thinned first.
      if points.count > Self.capacity {
        points = points.indices.filter { $0 % 2 == 0 || $0 > Self.capacity / 2 }.map { points[$0] }
      }
    }
    guard let main = valuation.lines.first else { return }
    let side = focus.bet.market.sides.first
    let books = main.quotes.filter(\.isInformative).map {
      (book: $0.book, probability: main.chances(of: $0)[side] ?? 0)
    }
    guard books.count >= 3 else { return }
    if opinions.last?.time == board.clock { opinions.removeLast() }
    opinions.append(Opinions(time: board.clock, consensus: books.map(\.probability).median, books: books))
    if opinions.count > Self.capacity { opinions.removeFirst(Self.capacity / 2) }
  }
}
