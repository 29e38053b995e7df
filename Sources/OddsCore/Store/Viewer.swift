/// What the screen is looking at: the present or a past board, and the chart of its open match.
struct Viewer: Sendable {
  private struct Past {
    let time: Instant
    let board: Board
    var view: BoardView
  }

  private enum Taping {
    case off
    /// A `Lookback` is making the tape, which must then catch up on these events.
    case awaited(Lookback.Chart, missed: [[Event]])
    case ready(Lookback.Chart, Tape?)
  }

  private var view: BoardView
  private var past: Past?
  private var taping = Taping.off
  /// Indexed by slot.
  private var isShown: [Bool] = []

  init(_ board: Board) { view = BoardView(board) }

  /// A paused view does not follow the board.
  var followsBoard: Bool { past == nil }
  var orderDueAt: Instant? { view.order.dueAt }

  /// Returns whether the last event changed a match on the last page.
  @inline(__always) mutating func note(_ changes: [Board.Change]) -> Bool {
    var touchesPage = false
    for change in changes {
      view.order.note(change)
      if change.slot < isShown.count, isShown[change.slot] { touchesPage = true }
    }
    return touchesPage
  }

  mutating func noteNewStars() {
    view.order.noteNewStars()
    past?.view.order.noteNewStars()
  }

  /// Keeps the chart of the present up to date.
  mutating func follow(_ events: [Event]) {
    switch exchange(&taping, with: .off) {
    case .awaited(let chart, var missed) where chart.playhead == nil:
      missed.append(events)
      taping = .awaited(chart, missed: missed)
    case .ready(let chart, var tape) where chart.playhead == nil:
      for event in events { tape?.follow(event) }
      taping = .ready(chart, tape)
    case let unchanged: taping = unchanged
    }
  }

  /// The replay that must be done before the page can be cut, if any.
  mutating func lookback(for request: PageRequest, present: Board, timeline: Timeline?) -> Lookback? {
    if request.playhead == nil { past = nil }
    let moment = request.playhead == past?.time ? nil : request.playhead
    var chart = (request.wantsChart ? request.openMatch : nil).map { key in
      let board = past?.board ?? present
      return Lookback.Chart(
        keys: board.slot(of: key).map(board.keys(at:)) ?? [key], focus: Self.focus(of: request, on: board),
        playhead: request.playhead)
    }
    if case .ready(let taped, _) = taping, taped == chart {
      chart = nil
    } else {
      taping = chart.map { .awaited($0, missed: []) } ?? .off
    }
    guard moment != nil || chart != nil else { return nil }
    return Lookback(present: present, timeline: timeline, moment: moment, chart: chart)
  }

  mutating func accept(_ result: Lookback.Result) {
    if let (time, board) = result.past { past = Past(time: time, board: board, view: BoardView(board)) }
    guard let (chart, tape) = result.tape, case .awaited(chart, let missed) = taping else { return }
    taping = .ready(chart, tape)
    for events in missed { follow(events) }
  }

  mutating func page(
    of present: Board, for request: PageRequest, stars: Set<MatchKey>, targets: [MatchKey: [PriceTarget]],
    at now: Instant
  ) -> Page {
    let board = past?.board ?? present
    for slot in view.shown where slot < isShown.count { isShown[slot] = false }
    var page =
      past?.view.page(of: board, for: request, stars: stars, targets: targets, at: now)
      ?? view.page(of: board, for: request, stars: stars, targets: targets, at: now)
    isShown += repeatElement(false, count: max(0, present.slotCount - isShown.count))
    for slot in view.shown where slot < isShown.count { isShown[slot] = true }

    let subject = (request.openMatch ?? page.cursor.match).flatMap(board.slot(of:))
    page.targets = subject.map { board.targets(at: $0, among: targets).map(\.inRow) } ?? []
    guard let key = request.openMatch, let slot = board.slot(of: key) else { return page }
    page.detail = OpenMatch(board, at: slot, focus: Self.focus(of: request, on: board))
    page.detail?.chart = tape?.points ?? []
    page.detail?.leads = tape?.leads() ?? [:]
    page.detail?.isStarred = board.isStarred(slot, among: stars)
    return page
  }

  private static func focus(of request: PageRequest, on board: Board) -> BetLine {
    let market = request.query.market
    return request.openMatch.flatMap(board.slot(of:)).map { board.focus(request.focus, in: market, at: $0) }
      ?? BetLine(Bet(market))
  }

  private var tape: Tape? { if case .ready(_, let tape) = taping { tape } else { nil } }
}
