import History

/// A replay of the past that a page needs. It holds copies, so it runs off the store and stalls no feed.
struct Lookback: Sendable {
  /// One bet of one match, up to a moment or to the present.
  struct Chart: Equatable {
    /// Those of the row, with its leader first.
    let keys: [MatchKey]
    /// The leader's. A chart is made again when they change.
    let teams: Teams?
    let focus: Focus
    let playhead: Instant?
  }

  struct Result {
    let rules: PricingRules
    var past: (time: Instant, board: Board, survey: Survey)?
    var tape: (chart: Chart, tape: Tape)?
  }

  let present: Board
  let rules: PricingRules
  let timeline: Timeline?
  let history: HistoryFile?
  /// The moment whose board is wanted.
  let moment: Instant?
  let chart: Chart?

  func run() -> Result {
    var result = Result(rules: rules)
    if let moment {
      let board = board(at: moment)
      var survey = Survey(of: board)
      _ = survey.catchUp(with: PricedBoard(board, rules: rules), quotes: .max)
      result.past = (moment, board, survey)
    }
    result.tape = chart.map { ($0, tape(of: $0)) }
    return result
  }

  /// A scratch history has all of its files. The user's own has what came before this run's recent past.
  private func tape(of chart: Chart) -> Tape {
    let end = max(chart.playhead ?? present.clock, timeline?.earliest ?? .distantPast)
    // The history is read with the sides of the present.
    let slot = chart.keys.first.flatMap {
      present.ownFixture(of: $0)?.teams == chart.teams ? present.slot(of: $0) : nil
    }
    // A prop opens at its usual line, and its books' lines move like any others.
    let usual = slot.flatMap { PricedBoard(present).valuation(of: chart.focus.bet, at: $0).lines.first?.line }
    let followsMainLines = chart.focus.line == nil || chart.focus.bet.isSideBet && chart.focus.line == usual
    var tape = Tape(of: chart.focus, followsMainLines: followsMainLines, rules: rules, end: end + present.shift)
    let past = slot.flatMap { slot in
      try? history?.past(of: present.membersOrSelf(at: slot), at: present.now) {
        tape.needs($0, in: present[slot].sport)
      }
    }
    guard let past, history?.path == nil else {
      let beginning = past.map { _ in timeline?.beginning(of: chart.keys, until: end) ?? end }
      if let past, let beginning { tape.play(past, until: beginning + present.shift) }
      timeline?.play(chart.keys, onto: &tape, toldUntil: beginning, until: end)
      return tape
    }
    tape.play(past, until: end + present.shift)
    if chart.playhead == nil { tape.resume(chart.keys, from: present) }
    tape.sampleIfDue()
    return tape
  }

  private func board(at time: Instant) -> Board {
    // The present is at hand, and needs no replaying.
    let kept = time < present.clock ? timeline?.board(at: max(time, timeline?.earliest ?? time)) : nil
    var board = kept ?? present
    board.apply(.arrival(time, from: 0))
    return board
  }
}
