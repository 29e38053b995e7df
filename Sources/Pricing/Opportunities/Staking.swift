import OddsModel

/// How much the user bets.
package struct Staking: Equatable, Sendable {
  /// The total of an arbitrage, a middle or a hold, the first stake of a hedge, and the most that an offer takes.
  package var stake = 100
  package var bankroll = 1000.0
  /// The share of the full Kelly stake to suggest.
  package var kelly = 0.25
  /// What the user's open bets have at risk.
  package var holdings: [Holding] = []

  package init() {}

  /// For a bet by itself: whole units, and no more than is on offer.
  func kellyStake(edge: Double, on leg: Leg) -> Double {
    min(stake(edge: edge, net: leg.net, with: Promotion()), leg.limit.rounded(.down))
  }

  /// In whole units. An offer has a greatest stake, and all of a free bet is used, as there is nothing to lose.
  func stake(edge: Double, net: Double, with promotion: Promotion) -> Double {
    let payoff = Payoff(net: net, reward: promotion.reward)
    let greatest = promotion.reward == nil ? .infinity : Double(promotion.stake ?? stake)
    guard payoff.loss > 0 else { return greatest }
    let fullKelly = edge > 0 && payoff.win > 0 ? edge / payoff.win / payoff.loss : 0
    return min(fullKelly * kelly * bankroll, greatest).rounded(.down)
  }

  /// Nil where the price is not firm, or its size is in a currency that has no rate.
  package func kellyStake(edge: Double, on selection: Selection, at quote: Appraisal, rates: ExchangeRates) -> Double? {
    let leg = Leg(selection, of: quote, on: quote.quote.bet).map { [$0].converted(by: rates)[0] }
    return leg.flatMap { $0.rate == nil ? nil : kellyStake(edge: edge, on: $0) }
  }

  /// Bets that win and lose together share the largest of their stakes, each in proportion to its own. What is
  /// `held` on their side has been staked already.
  static func share(_ alone: [Double], less held: Double = 0) -> [Double] {
    guard let most = alone.max(), most > 0 else { return alone }
    let largest = max(0, most - held).rounded(.down)
    let sum = alone.reduce(0, +)
    let exact = alone.map { $0 * largest / sum }
    var shares = exact.map { $0.rounded(.down) }
    let byRemainder = alone.indices.sorted { (shares[$0] - exact[$0], $0) < (shares[$1] - exact[$1], $1) }
    for index in byRemainder.prefix(max(0, Int(largest - shares.reduce(0, +)))) { shares[index] += 1 }
    return shares
  }
}

/// A team's moneyline and spreads are one side, and the overs of one count another, in whichever period.
package struct Side: Hashable, Sendable {
  package let count: Bet
  let selection: Selection

  package init(_ selection: Selection, in bet: Bet) { (count, self.selection) = (bet.count, selection) }

  init(of row: Opportunity) { self.init(row.pick.selection, in: row.bet) }
}

/// What is at risk on each side of one game.
package struct Holding: Equatable, Sendable {
  package let fixture: Fixture
  package let amounts: [Side: Double]

  package init(_ amounts: [Side: Double], on fixture: Fixture) { (self.amounts, self.fixture) = (amounts, fixture) }

  package func amounts(swapped isSwapped: Bool) -> [Side: Double] {
    Dictionary(
      uniqueKeysWithValues: amounts.map { (Side(isSwapped ? $0.selection.swapped : $0.selection, in: $0.count), $1) })
  }
}

/// The value bets of one match, each with its share of its side's stake.
package struct SharedStakes: Sendable {
  private let sides: [Side: [Opportunity]]
  private let staking: Staking
  private let held: [Side: Double]
  private var rows: [Opportunity.ID: Opportunity] = [:]

  package init(_ values: [Opportunity], staking: Staking, held: [Side: Double] = [:]) {
    self.held = held
    sides = Dictionary(grouping: values, by: Side.init)
    self.staking = staking
    for row in sides.values.flatMap(shared) { rows[row.id] = row }
  }

  /// An edge too slight to be listed, or at a lesser book, gets what it would as one more bet on its side.
  package func applied(to row: Opportunity) -> Opportunity {
    guard row.kind == .value else { return row }
    if let listed = rows[row.id], listed.position.legs == row.position.legs { return listed }
    let others = sides[Side(of: row)]?.filter { $0.id != row.id } ?? []
    return shared(others + [row]).first { $0.id == row.id } ?? row
  }

  private func shared(_ side: [Opportunity]) -> [Opportunity] {
    let side = side.sorted { $0.isBetter(than: $1) }
    let alone = side.map { staking.kellyStake(edge: $0.figure, on: $0.position.legs[0]) }
    let held = side.first.flatMap { self.held[Side(of: $0)] } ?? 0
    return zip(side, zip(alone, Staking.share(alone, less: held))).map { row, stakes in
      let (alone, share) = stakes
      guard share < alone, row.stakes != nil else { return row }
      var row = row
      let reasons = [
        held > 0 ? "You have \(held.trimmed(2)) at risk on this side" : nil,
        side.count > 1 ? "\(side.count) bets on this side share one stake" : nil,
      ]
      let sentence = reasons.compactMap(\.self).joined(separator: ", and ") + "; alone it would be \(alone.fixed(0))."
      row.plan = row.position.single(share)
      row.standingCaveats.append(Caveat(tag: held > 0 ? "held" : "shared", sentence: sentence))
      return row
    }
  }
}

extension Bet {
  /// The bet that stands for all on the same count: the lead, the total, or one player's points.
  fileprivate var count: Bet {
    switch market {
    case .moneyline, .spread: subject == nil ? Bet(.spread) : Bet(.total, subject: subject, stat: stat)
    case .total, .yesNo, .outright: Bet(market, subject: subject, stat: stat)
    }
  }
}
