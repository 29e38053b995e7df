import OddsModel

/// The chance of each result of one count, such as the home side's lead, for each centre that it may have. The chance
/// above any line rises with the centre, so a quote is one centre, and that gives a price at every other line.
package final class ScoreModel: Sendable {
  /// What its prices at other lines are good for.
  enum Use {
    case signals
    /// The same, and from one side's -1.5 to the other's, which is a long way but is how baseball is quoted.
    case runLines
    /// The same, but for handicaps under one goal, which may be on regulation time.
    case puckLines
    case estimates
  }

  /// A place among the model's centres, counted in steps from the lowest.
  typealias Centre = Double

  /// How the first side of a line is settled. Any result above the nearest wins it, and any below loses it.
  struct Cut {
    fileprivate let nearest: Int
    /// The shares of the stake that are won and lost on that result.
    fileprivate let won, lost: Double

    /// Of the stake, given the chances of less than its nearest result and of exactly that.
    fileprivate func shares(of chances: (less: Double, exactly: Double)) -> (won: Double, lost: Double) {
      (max(0, 1 - chances.less - chances.exactly) + chances.exactly * won, chances.less + chances.exactly * lost)
    }
  }

  /// Beyond this change of chance, its error is as large as an edge.
  private static let longestShift = 0.2

  let use: Use
  private let market: Market
  private let results: ClosedRange<Int>
  private let steps: Int
  /// The chance of less than each result, at each centre. The centres of one result lie together.
  private let below: [Double]

  /// `chances` takes a centre from 0 for the lowest to 1 for the highest.
  init(of market: Market, for use: Use, results: ClosedRange<Int>, steps: Int, chances: (Double) -> [Double]) {
    var below = [Double](repeating: 0, count: (results.count + 1) * (steps + 1))
    for step in 0...steps {
      var sum = 0.0
      for (place, chance) in chances(Double(step) / Double(steps)).enumerated() {
        sum += chance
        below[(place + 1) * (steps + 1) + step] = sum
      }
    }
    (self.market, self.use, self.results, self.steps, self.below) = (market, use, results, steps, below)
  }

  convenience init(_ name: Substring, for use: Use = .signals) {
    let shape = Shape(named: name)
    self.init(of: shape.results.lowerBound < 0 ? .spread : .total, for: use, results: shape.results, steps: 256) {
      shape.chances(around: shape.centre(at: $0))
    }
  }

  var middleCentre: Centre { Double(steps) / 2 }

  /// The chance of the first side at one line, given its chance at another.
  package func move(_ chance: Double, from quoted: Line, to wanted: Line) -> Double? {
    guard let from = cut(at: quoted), let to = cut(at: wanted) else { return nil }
    return centre(giving: chance, at: from).map { self.chance(at: to, around: $0) }
  }

  /// Whether books' prices at this line can be moved, and others' to it.
  func covers(_ line: Line) -> Bool { use != .puckLines || line.value.magnitude >= 1 }

  /// Whether a price may give a signal once it has been moved so far.
  func reaches(from quoted: Line, to wanted: Line, shift: Double) -> Bool {
    if use == .runLines, quoted == wanted.opposite, quoted.value.magnitude == 1.5 { return true }
    return use != .estimates && shift.magnitude <= Self.longestShift
  }

  /// Nil for a line beyond all its results.
  func cut(at line: Line) -> Cut? {
    let nearest = Int(line.threshold(in: market).rounded())
    guard results.contains(nearest) else { return nil }
    let wager = Wager(Pick(market.sides.first, in: Bet(market), at: line))
    let profit = wager.payout(of: Ticket(cost: 1, prize: 2), for: Score(counting: nearest)) - 1
    return Cut(nearest: nearest, won: max(profit, 0), lost: max(-profit, 0))
  }

  /// Of the first side, among the stakes that are not returned.
  func chance(at cut: Cut, around centre: Centre) -> Double {
    let (won, lost) = cut.shares(of: chances(beside: cut.nearest, around: centre))
    return won / (won + lost)
  }

  /// The share of a stake that is expected to be returned.
  func push(at cut: Cut, around centre: Centre) -> Double {
    chance(of: cut.nearest, around: centre) * (1 - cut.won - cut.lost)
  }

  func chance(of result: Int, around centre: Centre) -> Double {
    results.contains(result) ? chances(beside: result, around: centre).exactly : 0
  }

  /// Nil where no centre gives the first side that chance.
  func centre(giving chance: Double, at cut: Cut) -> Centre? {
    centre { step in
      let (won, lost) = cut.shares(of: chances(beside: cut.nearest, atStep: step))
      return won - chance * (won + lost)
    }
  }

  /// At which a line, such as a total of 44.3, is an even bet.
  func centre(evenAt line: Double) -> Centre? {
    let below = (line * 2).rounded(.down) / 2
    let centres = [below, below + 0.5].compactMap { Line($0).flatMap(cut).flatMap { centre(giving: 0.5, at: $0) } }
    return centres.count == 2 ? centres[0] + (centres[1] - centres[0]) * (line - below) * 2 : nil
  }

  /// Nil where no centre has that mean result.
  func centre(withMean wanted: Double) -> Centre? {
    centre { step in results.reduce(-wanted) { $0 + Double($1) * chances(beside: $1, atStep: step).exactly } }
  }

  /// Where something that rises with the centre passes zero.
  private func centre(byExcess excess: (_ step: Int) -> Double) -> Centre? {
    let high = (0..<steps + 1).partitionPoint { excess($0) > 0 }
    guard high > 0, high <= steps else { return nil }
    let (over, under) = (excess(high), excess(high - 1))
    return Double(high) - over / (over - under)
  }

  private func chances(beside result: Int, around centre: Centre) -> (less: Double, exactly: Double) {
    let step = min(Int(centre), steps - 1)
    let (low, high) = (chances(beside: result, atStep: step), chances(beside: result, atStep: step + 1))
    let along = centre - Double(step)
    return (low.less + (high.less - low.less) * along, low.exactly + (high.exactly - low.exactly) * along)
  }

  @inline(__always)
  private func chances(beside result: Int, atStep step: Int) -> (less: Double, exactly: Double) {
    let place = (result - results.lowerBound) * (steps + 1) + step
    return (below[place], below[place + steps + 1] - below[place])
  }
}
