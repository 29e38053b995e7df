import History

/// What the screen is looking at: the present or a past board, and the chart of its open match.
final class Viewer {
  private struct Past {
    let time: Instant
    let board: Board
    let view: BoardView
  }

  private enum Taping {
    case off
    /// A `Lookback` is making the tape, which must then catch up on these events.
    case awaited(Lookback.Chart, missed: [[Event]])
    case ready(Lookback.Chart, Tape)
  }

  let view: BoardView
  /// Where charts begin, before the timeline does.
  var history: HistoryFile? { didSet { taping = .off } }
  private var past: Past?
  private var taping = Taping.off
  /// It would take too long to make while a key waits.
  private var laterChart: Lookback.Chart?
  private var previewed: (key: MatchKey, focus: Focus)?

  init(_ board: Board, rules: PricingRules, history: HistoryFile?) {
    view = BoardView(board, rules: rules)
    self.history = history
  }

  /// A paused view does not follow the board.
  var followsBoard: Bool { past == nil }
  var rules: PricingRules { view.valuations.rules }

  func use(_ rules: PricingRules, on board: Board) {
    guard rules != self.rules else { return }
    view.use(rules, on: board)
    past = nil
    taping = .off
  }

  /// Another oddstop may have kept what this one slept through.
  func noteWaking() { if history != nil { taping = .off } }

  func noteNewStars() {
    view.order.noteNewStars()
    past?.view.order.noteNewStars()
    view.bets.noteChange()
    view.props.age.noteChange()
    view.fields.age.noteChange()
  }

  /// Keeps the chart of the present up to date.
  func follow(_ events: [Event]) {
    switch exchange(&taping, with: .off) {
    case .awaited(let chart, var missed) where chart.playhead == nil:
      missed.append(events)
      taping = .awaited(chart, missed: missed)
    case .ready(let chart, var tape) where chart.playhead == nil:
      for event in events { tape.follow(event) }
      tape.sampleIfDue()
      taping = .ready(chart, tape)
    case let unchanged: taping = unchanged
    }
  }

  /// The replay that must be done before the page can be cut, if any.
  func lookback(for request: PageRequest, present: Board, timeline: Timeline?) -> Lookback? {
    if request.playhead == nil { past = nil }
    let moment = request.playhead == past?.time ? nil : request.playhead
    var chart = wantedChart(for: request, on: shown(present))
    laterChart = nil
    let isSlow = timeline?.isLong == true || history != nil
    switch taping {
    case .ready(chart, _): chart = nil
    case .awaited(chart, _) where isSlow: chart = nil
    default:
      if isSlow { laterChart = chart.take() }
      taping = chart.map { .awaited($0, missed: []) } ?? .off
    }
    guard moment != nil || chart != nil else { return nil }
    return Lookback(present: present, rules: rules, timeline: timeline, history: history, moment: moment, chart: chart)
  }

  /// The chart that the last page went without.
  func takeChartJob(present: Board, timeline: Timeline?) -> Lookback? {
    guard let chart = laterChart.take() else { return nil }
    taping = .awaited(chart, missed: [])
    return Lookback(present: present, rules: rules, timeline: timeline, history: history, moment: nil, chart: chart)
  }

  func takeSearchJob(present: Board, stars: Set<MatchKey>) -> BetOrder.Job? {
    let priced = shown(present)
    return shownView.bets.takeJob(on: priced, stars: stars)
  }

  func accept(_ findings: BetOrder.Findings, at now: Instant) {
    view.bets.accept(findings, at: now)
    past?.view.bets.accept(findings, at: now)
  }

  func accept(_ result: Lookback.Result) {
    guard result.rules == rules else { return }
    if let (time, board, survey) = result.past {
      past = Past(time: time, board: board, view: BoardView(board, rules: rules, survey: survey))
    }
    guard let (chart, tape) = result.tape, case .awaited(chart, let missed) = taping else { return }
    taping = .ready(chart, tape)
    for events in missed { follow(events) }
  }

  func page(
    of present: Board, for request: PageRequest, stars: Set<MatchKey>, targets: [MatchKey: [PriceTarget]],
    at now: Instant
  ) -> Page {
    let priced = shown(present)
    let board = priced.board
    var page = shownView.page(of: board, for: request, stars: stars, targets: targets, at: now)

    // The cursor keeps its match while no row is on show.
    let subject = (request.openMatch ?? (page.rowCount > 0 ? page.cursor.match : nil)).flatMap(board.slot(of:))
    page.targets = subject.map { board.targets(at: $0, among: targets).map(\.inRow) } ?? []
    page.tag = subject.map(board.tag) ?? ""
    let bet = page.selectedBet?.bet
    guard let slot = subject, request.openMatch != nil || request.wantsPreview else { return page }
    let focus = Self.focus(of: request, selected: page.selectedFocus, at: slot, on: priced)
    page.detail = OpenMatch(priced, at: slot, focus: focus, staking: request.staking, hasWorking: request.wantsWorking)
    page.detail?.isStarred = board[slot].isStarred(among: stars)
    let opened = request.openMatch == nil ? bet?.id : request.openBet
    page.detail?.opportunity = opened.flatMap {
      priced.opportunity($0, with: request.query.search.promotion, staking: request.staking)
    }
    previewed = request.openMatch == nil ? (board[slot].key, focus) : nil
    if case .ready(let chart, let tape) = taping, chart.keys.first == board[slot].key, chart.focus == focus {
      page.detail?.history = tape.lineHistory
    } else {
      page.detail?.isChartComing = true
    }
    return page
  }

  private var shownView: BoardView { past?.view ?? view }
  private func shown(_ present: Board) -> PricedBoard { shownView.priced(past?.board ?? present) }

  /// A preview's chart is that of the last page's selection, since only a page can tell what is selected.
  private func wantedChart(for request: PageRequest, on priced: PricedBoard) -> Lookback.Chart? {
    let previewed = request.wantsPreview ? previewed : nil
    guard request.wantsChart, let key = request.openMatch ?? previewed?.key, let slot = priced.board.slot(of: key)
    else {
      return nil
    }
    let focus = previewed?.focus ?? Self.focus(of: request, selected: nil, at: slot, on: priced)
    let keys = priced.board[slot].keys
    let teams = keys.first.flatMap(priced.board.ownFixture)?.teams
    return Lookback.Chart(keys: keys, teams: teams, focus: focus, playhead: request.playhead)
  }

  private static func focus(of request: PageRequest, selected: Focus?, at slot: Slot, on priced: PricedBoard)
    -> Focus
  {
    let market = request.query.market
    return priced.focus(
      request.openMatch != nil ? request.focus : selected ?? Focus(Bet(market)), in: market, at: slot)
  }
}
