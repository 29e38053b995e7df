import OddsModel

/// One side of a bet at a line.
package struct Wager: Equatable, Sendable {
  package var pick: Pick
  /// A contract is not refunded on a tie, but pays half.
  package var isContract: Bool

  package init(_ pick: Pick, isContract: Bool = false) {
    self.pick = pick
    self.isContract = isContract
  }

  private var market: Market { pick.bet.market }

  /// What comes back for a result. Every worst case is worked out from this.
  package func payout(of ticket: Ticket, for score: Score) -> Double {
    let lead = lead(for: score)
    let (first, second) = market.sides
    guard !pick.bet.hasDraw else {
      return pick.selection == (lead > 0 ? first : lead < 0 ? second : .draw) ? ticket.prize : 0
    }
    // A quarter line puts half of the stake on each of the lines beside it.
    return switch pick.selection == first ? lead : -lead {
    case 0: isContract && market == .moneyline ? ticket.prize / 2 : ticket.cost
    case 25: (ticket.prize + ticket.cost) / 2
    case -25: ticket.cost / 2
    case ..<0: 0
    default: ticket.prize
    }
  }

  /// Scores that between them give every way in which the bet can be settled.
  package func decisiveScores(canEndLevel: Bool) -> [Score] {
    let whole = Int(pick.line.hundredths) / 100
    let steps = -2...2
    switch market {
    case .total: return steps.map { Score(counting: max(0, whole + $0)) }
    case .yesNo, .outright: return [.yes, .no]
    case .moneyline, .spread:
      let leads = steps.map { $0 - whole }.filter { $0 != 0 || market == .spread || pick.bet.hasDraw || canEndLevel }
      return leads.map(Score.init(counting:))
    }
  }

  /// By how much the market's first side beats the line, in hundredths.
  private func lead(for score: Score) -> Int {
    let line = Int(pick.line.hundredths)
    return switch market {
    case .moneyline, .spread, .yesNo, .outright: (score.teamA - score.teamB) * 100 + line
    case .total: (score.teamA + score.teamB) * 100 - line
    }
  }
}

extension Score {
  /// The results of a bet with a Yes and a No.
  package static let yes = Score(1, 0), no = Score(0, 1), void = Score(0, 0)

  /// One with this total, or this lead for team A.
  init(counting result: Int) { self.init(max(result, 0), max(-result, 0)) }
}
