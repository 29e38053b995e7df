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

  let key: MatchKey
  let focus: BetLine
  private(set) var points: [Point] = []
  private(set) var opinions: [Opinions] = []
  private var board: Board
  private var source: SourceID

  init(_ key: MatchKey, focus: BetLine, from start: Board) {
    self.key = key
    self.focus = focus
    source = key.source
    board = Board(sources: start.sources.map(\.source), rules: start.rules)
    follow(.clockSet(shift: start.shift))
    follow(.arrival(start.clock, from: key.source))
    if start.sources.indices.contains(key.source) { follow(.health(start.sources[key.source].health)) }
    if let slot = start.slot(of: key), let fixture = start.fixture(at: slot) {
      // What came before the checkpoint is known only from the match's coarse history.
      let history = focus.bet == Bet(.moneyline) ? start.history(at: slot) : History()
      points = (0..<history.count).map { Point(time: history[$0].time, line: .zero, best: history[$0].prices) }
      follow(.fixture(key.id, fixture))
      for quote in start.heldQuotes(at: slot) { follow(.quote(key.id, quote)) }
    }
    follow(.arrival(start.clock, from: start.currentSource))
  }

  @inline(__always) mutating func follow(_ event: Event) {
    switch event {
    case .quote(let id, let quote):
      if id != key.id || source != key.source || !quote.isMain && quote.bet != focus.bet { return }
    case .depth: return
    case .arrival(_, let sender): source = sender
    case .session, .backlog: break
    case .clockSet(let shift): for index in points.indices { points[index].time.move(by: shift - board.shift) }
    default: if source != key.source || event.matchID ?? key.id != key.id { return }
    }
    if case .fixture(_, let new) = event, let old = board.slot(of: key).flatMap(board.fixture),
      Sides(of: new, after: old) != .same
    {
      points = []
      opinions = []
    }
    board.apply(event)
    // Quotes of other markets bear only on what is stale in play.
    if case .quote(_, let quote) = event, quote.bet != focus.bet { return }
    if !board.changes.isEmpty, board.group == nil { sample() }
  }

  private mutating func sample() {
    guard let slot = board.slot(of: key), board.clock != .distantPast else { return }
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
