import Pricing

extension LedgerEntry {
  /// After fees. Nil while it is open.
  package var profit: Double? {
    guard result != .open else { return nil }
    return (score.map(profit(for:)) ?? profit(if: result)) + rebate
  }

  /// The most that it can lose: a lay's liability, and nothing for a free bet.
  package var risked: Double { 0 - profit(if: .lost) }

  /// Of its profit, were its price fair. Results cannot tell this: ten wins in ten do not vary at all.
  package var variance: Double {
    let swing = profit(if: .won) - profit(if: .lost)
    return swing * swing * price.impliedProbability * (1 - price.impliedProbability)
  }

  var reward: Reward? { isFreeBet ? .freeBet : nil }
  var wager: Wager { Wager(pick, isContract: isContract) }

  func profit(for score: Score) -> Double { profit(paying: wager.payout(of: ticket, for: score)) }

  func profit(if result: Result) -> Double { profit(paying: (isLay ? result.opposite : result).payout(of: ticket)) }

  func result(for score: Score) -> Result {
    // Half of this prize is none of the other payouts.
    let probe = Ticket(cost: 1, prize: 3)
    let paid = wager.payout(of: probe, for: score)
    let backers: Result = [.won, .halfWon, .halfLost, .lost].first { $0.payout(of: probe) == paid } ?? .push
    return isLay ? backers.opposite : backers
  }

  /// As the backer holds it. The stake is what the user says was paid, so it is not cut down to whole contracts.
  private var ticket: Ticket { Ticket(cost: stake, prize: stake * (isLay ? price.decimal : price.net(of: fee))) }

  private func profit(paying payout: Double) -> Double {
    ticket.profit(paying: payout, reward: reward, isLay: isLay, fee: fee)
  }
}

extension LedgerEntry.Result {
  /// Each result is that of a level game at some handicap, so the one payout function serves here too.
  func payout(of ticket: Ticket) -> Double {
    Wager(Pick(.teamA, in: Bet(.spread), at: Line(handicap) ?? .zero)).payout(of: ticket, for: Score(0, 0))
  }

  /// For the other side of the bet.
  fileprivate var opposite: Self { [.won, .halfWon, .halfLost, .lost].first { $0.handicap == -handicap } ?? self }

  private var handicap: Double {
    switch self {
    case .won: 0.5
    case .halfWon: 0.25
    case .open, .push, .void: 0
    case .halfLost: -0.25
    case .lost: -0.5
    }
  }
}
