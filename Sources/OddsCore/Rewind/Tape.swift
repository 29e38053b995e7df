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
  let focus: BetLine
  private(set) var points: [Point] = []
  private(set) var opinions: [Opinions] = []
  private var board: Board
  /// The row's match at the source whose events are coming, if it has one there.
  private var heard: MatchID?
  private var isSampleDue = false

  init(_ keys: [MatchKey], focus: BetLine, from start: Board, rules: PricingRules) {
    self.keys = keys
    self.focus = focus
    board = Board(sources: start.sources.map(\.source), rules: rules)
    board.apply(.clockSet(shift: start.shift))
    for key in keys where start.sources.indices.contains(key.source) {
      board.apply([.arrival(start.clock, from: key.source), .health(start.sources[key.source].health)])
      guard let slot = start.ownSlot(of: key), let fixture = start.fixture(at: slot) else { continue }
      board.apply([.fixture(key.id, fixture)] + start.heldQuotes(at: slot).map { .quote(key.id, $0) })
      board.apply(.link(key, start.link(at: slot)))
    }
    // What came before the checkpoint is known only from the row's coarse history.
    if focus.bet == Bet(.moneyline), let row = row(on: start), start.key(at: row) == keys.first {
      let history = start.history(at: row)
      points = (0..<history.count).map { Point(time: history[$0].time, line: .zero, best: history[$0].prices) }
    }
    sample()
    follow(.arrival(start.clock, from: start.currentSource))
  }

  /// Quotes that arrive together make one point, so the last of them is sampled only by `sampleIfDue`.
  @inline(__always) mutating func follow(_ event: Event) {
    if case .quote = event {} else { sampleIfDue() }
    switch event {
    case .quote(let id, let quote):
      if id != heard || !quote.isMain && quote.bet != focus.bet { return }
    case .depth: return
    case .recalled(let all): return recall(heard.flatMap { all[$0] })
    case .arrival(_, let sender): heard = keys.first { $0.source == sender }?.id
    case .link(let key, _): if !keys.contains(key) { return }
    case .session, .backlog: break
    case .clockSet(let shift): for index in points.indices { points[index].time.move(by: shift - board.shift) }
    default: if heard == nil || event.matchID ?? heard != heard { return }
    }
    if case .fixture(_, let new) = event, board.currentSource == keys.first?.source,
      let old = row(on: board).flatMap(board.fixture),
      Sides(of: new, after: old) != .same
    {
      points = []
      opinions = []
    }
    board.apply(event)
    // Quotes of other markets bear only on what is stale in play.
    if case .quote(_, let quote) = event, quote.bet != focus.bet { return }
    if !board.changes.isEmpty, board.group == nil { isSampleDue = true }
  }

  @inline(__always) mutating func sampleIfDue() { if exchange(&isSampleDue, with: false) { sample() } }

  /// An earlier run's history goes before all that this one has seen, with a gap for the time between.
  private mutating func recall(_ past: Recollection?) {
    guard let past, focus.bet == Bet(.moneyline), board.currentSource == keys.first?.source,
      let fixture = row(on: board).flatMap(board.fixture),
      (fixture.teamA, fixture.teamB) == (past.teamA, past.teamB)
    else { return }
    let history = History(past)
    let opening = past.openings[.moneyline].map { [Point(time: past.start, line: .zero, best: $0.prices)] } ?? []
    let earlier =
      opening + (0..<history.count).map { Point(time: history[$0].time, line: .zero, best: history[$0].prices) }
    let gap = Point(time: history.nextClose, line: .zero, best: Prices())
    let first = points.first?.time ?? board.now
    points = (earlier + [gap]).filter { $0.time < first } + points
  }

  private func row(on board: Board) -> Slot? { keys.first.flatMap(board.slot(of:)) }

  private mutating func sample() {
    guard let slot = row(on: board), board.clock != .distantPast else { return }
    let report = board.report(of: focus, at: slot)
    let summary = report.summary
    let time = board.clock + board.shift
    if points.last?.time == time { points.removeLast() }
    if points.last?.best ?? Prices() != summary.best || points.last?.line ?? summary.line != summary.line {
      points.append(Point(time: time, line: summary.line, best: summary.best))
      // Older changes are thinned first.
      if points.count > Self.capacity {
        points = points.indices.filter { $0 % 2 == 0 || $0 > Self.capacity / 2 }.map { points[$0] }
      }
    }
    let books = report.appraisals.filter { $0.informs(summary.line) }
    guard books.count >= 3 else { return }
    let probabilities = books.map(\.probabilities.teamA)
    if opinions.last?.time == board.clock { opinions.removeLast() }
    opinions.append(
      Opinions(
        time: board.clock, consensus: probabilities.median,
        books: books.map { (board.books.names[$0.book], $0.probabilities.teamA) }
      ))
    if opinions.count > Self.capacity { opinions.removeFirst(Self.capacity / 2) }
  }
}

extension [Double] {
  /// Of an array that is not empty.
  var median: Double {
    let sorted = sorted()
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2
  }
}
