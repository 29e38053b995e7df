import Analysis

/// A replay of the past that a page needs. It holds copies, so it runs off the store and stalls no feed.
struct Lookback: Sendable {
  /// One bet of one match, up to a moment or to the present.
  struct Chart: Equatable {
    /// Those of the row, with its leader first.
    let keys: [MatchKey]
    let focus: Focus
    let playhead: Instant?
  }

  struct Result {
    let rules: PricingRules
    var past: (time: Instant, board: Board, survey: Survey)?
    var tape: (chart: Chart, tape: Tape?)?
  }

  let present: Board
  let rules: PricingRules
  let timeline: Timeline?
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
    if let chart {
      let end = max(chart.playhead ?? present.clock, timeline?.earliest ?? .distantPast)
      result.tape = (chart, timeline?.tape(of: chart.keys, focus: chart.focus, rules: rules, until: end))
    }
    return result
  }

  private func board(at time: Instant) -> Board {
    // The present is at hand, and needs no replaying.
    let kept = time < present.clock ? timeline?.board(at: max(time, timeline?.earliest ?? time)) : nil
    var board = kept ?? present
    board.apply(.arrival(time, from: 0))
    return board
  }
}
