import OddsModel

/// Whole stakes on legs that cover every result, none of them more than is on offer.
struct StakePlan: Equatable, Sendable {
  enum Aim {
    /// Whichever leg wins, as of an arbitrage.
    case profit
    /// To come near what exact stakes return, as of a hold or a middle, and to return no less than this.
    case cover(least: Double)
  }

  /// What rounding may cost: this share of an arbitrage's return, or this much of the total of any other cover.
  static let toleratedShare = 0.15
  private static let toleratedLoss = 0.002
  /// Beyond this, a cover needs a larger total.
  private static let greatestLoss = 0.01
  private static let totalsTried = 200
  private static let largestTotal = 1e13

  let tickets: [Ticket]

  var total: Double { tickets.reduce(0) { $0 + $1.cost } }
  /// The least that it makes when one leg wins outright.
  var profit: Double { (tickets.map(\.prize).min() ?? 0) - total }
  var `return`: Double { profit / total }

  func keepsMost(of exactReturn: Double) -> Bool { self.return >= exactReturn * (1 - Self.toleratedShare) }

  /// The budget is doubled for as long as rounding spoils the bet. Nil where the aim cannot be met.
  init?(_ legs: [Leg], budget: Double, aim: Aim) {
    let limit = legs.largestWholeTotal ?? Self.largestTotal
    var budget = min(max(budget, 1), limit)
    while true {
      if let plan = Self.best(legs, upTo: budget, aim: aim) {
        assert(zip(plan.tickets, legs).allSatisfy { $0.cost > 0 && $0.cost <= $1.limit })
        if case .cover(let least) = aim, plan.return < least { return nil }
        self = plan
        return
      }
      guard budget < limit else { return nil }
      budget = min(2 * budget, limit)
    }
  }

  /// The whole budget, unless a smaller total divides much better.
  private static func best(_ legs: [Leg], upTo budget: Double, aim: Aim) -> StakePlan? {
    let exact = legs.filled(withTotal: budget).exactReturn
    let plans = stride(from: budget, to: 1, by: -1).prefix(totalsTried).lazy.map { StakePlan(legs, sharing: $0) }
    guard let whole = plans.first(where: { _ in true }) else { return nil }
    if case .cover(let least) = aim {
      let near = plans.first { $0.return >= max(exact - toleratedLoss, least) }
      let best = near ?? plans.reduce(whole) { $1.return > $0.return ? $1 : $0 }
      return best.return >= exact - greatestLoss ? best : nil
    }
    let best = whole.keepsMost(of: exact) ? whole : plans.reduce(whole) { $1.profit > $0.profit ? $1 : $0 }
    return best.profit >= Money.halfCent ? best : nil
  }

  /// What is left after rounding down goes, a unit at a time, to the leg that pays least.
  private init(_ legs: [Leg], sharing total: Double) {
    let filled = legs.filled(withTotal: total)
    let cost = filled.cost
    let sizes = legs.map(\.limit)
    var stakes = zip(filled, sizes).map { min(total / $0.net / cost, $1).rounded(.down) }
    func ticket(_ index: Int) -> Ticket { legs[index].ticket(for: stakes[index]) }
    for _ in legs where stakes.reduce(0, +) < total {
      guard let weakest = legs.indices.min(by: { ticket($0).prize < ticket($1).prize }),
        stakes[weakest] + 1 <= sizes[weakest]
      else { break }
      stakes[weakest] += 1
    }
    tickets = legs.indices.map(ticket)
  }
}

extension [Leg] {
  /// With the leg that runs out first staked in whole units.
  fileprivate var largestWholeTotal: Double? {
    guard let total = largestTotal, let prize = map(\.largestPrize).min() else { return nil }
    let prizes = filter(\.limit.isFinite).map { $0.limit.rounded(.down) * $0.filled(with: $0.limit).net }
    return prize > 0 ? (total * (prizes.min() ?? prize) / prize - 1e-9).rounded(.up) : 0
  }
}
