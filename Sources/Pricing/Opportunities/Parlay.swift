import OddsModel
import Platform

/// Legs that must all win, at each book that takes them.
package struct Parlay: Equatable, Sendable {
  /// The whole at one book, or at typed prices.
  package struct Offer: Equatable, Sendable {
    package let book: Book?
    package let legs: [Worth]
    /// Before any boost. It may be too long for a `Price`.
    package let odds: Double
    package let reward: Reward?
    /// The product of the legs' fair chances. Nil where one has none.
    package let chance: Double?
    /// The expected profit of a stake of 1, with pushes and any reward.
    package let edge: Double?
    package let stake: Double
    package let why: String?

    /// The odds that pay as these do with the boost.
    package var boosted: Double? { reward?.boosted(odds) }
  }

  /// Each leg that can be pushed doubles the work.
  package static let mostLegs = 12
  /// The fewest that most parlay boosts ask for.
  package static let usualLegs = 3

  package let promotion: Promotion
  /// Those of the best offer; or else each at its best price, or at the one that was typed.
  package private(set) var legs: [Worth]
  /// The best first.
  package private(set) var offers: [Offer] = []
  /// The fair chance of those legs. Nil where they are not independent.
  package private(set) var chance: Double?
  /// The worst odds that are worth taking, before any boost. Any are, for a free bet.
  package private(set) var valueAt: Double?
  /// Why there is no offer, or the best gets no stake whatever its edge.
  package private(set) var why: String?

  /// `books` has the same legs at each book that may take them, and `obstacle` says why none can. `typed` is the price
  /// of the whole.
  package init(
    of own: [Worth], at books: [(book: Book?, legs: [Worth])], obstacle: String?, typed: Price?,
    with promotion: Promotion, staking: Staking, rules: PricingRules
  ) {
    (legs, self.promotion) = (own, promotion)
    if let shared = own.indices.first(where: { place in own[..<place].contains(where: own[place].isOfGame) }) {
      why = "legs of one game are not independent, so there is no figure: two are on \(own[shared].fixture.title)"
      return
    }
    offers = books.compactMap {
      Offer(of: $0.legs, at: $0.book, typed: typed, with: promotion, staking: staking, rules: rules)
    }
    .sorted { ($0.edge ?? -2, $0.odds) > ($1.edge ?? -2, $1.odds) }
    legs = offers.first?.legs ?? own
    chance = legs.chance
    if legs.doubt == nil, promotion.reward != .freeBet {
      valueAt = legs.odds(forEdge: rules.valueEdge, reward: promotion.reward).map {
        max($0, promotion.leastOdds?.decimal ?? 1)
      }
    }
    let unpriced = books.count == 1 ? own.first { $0.leg == nil }?.trouble : nil
    let whose = rules.onlyBooks == nil ? "the" : "your"
    let lack = "none of \(whose) bookmakers has a firm price for every leg; give that of the whole"
    let unjudged = chance == nil ? legs.doubt : nil
    why = offers.isEmpty ? obstacle ?? unpriced ?? unjudged ?? lack : offers[0].why
  }

  /// Those behind its least judged leg.
  package var books: Int { legs.map { $0.reference?.books ?? 0 }.min() ?? 0 }
  package var isModelled: Bool { legs.contains { $0.reference?.isModelled == true } }

  /// Of the best offer.
  package var caveats: [Caveat] {
    guard let offer = offers.first else { return [] }
    let ofLegs = legs.compactMap { leg in
      leg.row?.caveats.first(where: \.isLoss).map {
        Caveat(tag: $0.tag, sentence: "\(leg.fixture.name(of: leg.pick)): \($0.sentence)", isLoss: true)
      }
    }
    let unknown = legs.contains { $0.pick.mayPush && $0.pushChance == nil }
    let push = Caveat(tag: "push", sentence: "A leg can be pushed, and no model says how often; that is left out.")
    let refund: Caveat? = if case .refund(let worth) = offer.reward { .refund(worth: worth) } else { nil }
    return ofLegs + [unknown ? push : nil, refund].compactMap(\.self)
  }
}

extension Parlay.Offer {
  /// Nil where a leg has no price, and the whole has none either.
  fileprivate init?(
    of legs: [Worth], at book: Book?, typed: Price?, with promotion: Promotion, staking: Staking, rules: PricingRules
  ) {
    guard let odds = typed?.decimal ?? legs.map(\.leg?.net).product else { return nil }
    let qualifies = promotion.admits(parlayAt: odds)
    (self.book, self.legs, self.odds, reward) = (book, legs, odds, qualifies ? promotion.reward : nil)
    chance = legs.chance
    edge = chance == nil ? nil : legs.edge(paying: odds, reward: reward)
    let isTooGood = typed != nil && Worth.isTooGood(odds, at: chance ?? 0)
    why = legs.doubt ?? (isTooGood ? Worth.tooGood : qualifies ? nil : Promotion.tooShort)
    stake = why == nil && edge ?? -1 >= rules.valueEdge ? staking.stake(edge: edge ?? 0, net: odds, with: promotion) : 0
  }
}

/// As the legs of one parlay.
extension [Worth] {
  fileprivate var chance: Double? { map(\.reference?.chance).product }

  /// Why some leg gives no signal.
  fileprivate var doubt: String? {
    first { $0.reference == nil || $0.leg != nil && $0.why != nil || $0.reference?.shortfall != nil }?.trouble
  }

  /// Over every way in which no leg is lost. Where the whole pays other than its legs, each takes its share of that.
  fileprivate func edge(paying odds: Double, reward: Reward?) -> Double {
    let own = map { $0.leg?.net ?? 1 / Swift.max($0.reference?.chance ?? 0, 1e-9) }
    let power = log(odds) / own.reduce(1e-12) { $0 + log($1) }
    var ways = [(chance: 1.0, payout: 1.0)]
    for (leg, net) in zip(self, own) {
      let ends = leg.paidEnds(at: pow(net, power))
      ways = ends.flatMap { end in ways.map { ($0.chance * end.chance, $0.payout * end.payout) } }
    }
    let ticket = Ticket(cost: 1, prize: odds)
    let lost = (chance: 1 - ways.reduce(0) { $0 + $1.chance }, payout: 0.0)
    return (ways + [lost]).reduce(0) { $0 + $1.chance * ticket.profit(paying: $1.payout, reward: reward) }
  }

  fileprivate func odds(forEdge wanted: Double, reward: Reward?) -> Double? {
    guard let chance, chance > 0 else { return nil }
    // Pushes move it only a little from where it would be with none, so a few of Newton's steps do.
    return (0..<4).reduce(Payoff.net(forEdge: wanted, at: chance, reward: reward)) { odds, _ in
      let (here, above) = (edge(paying: odds, reward: reward), edge(paying: odds * 1.001, reward: reward))
      return Swift.max(1.00001, odds + (wanted - here) * odds * 0.001 / (above - here))
    }
  }
}

extension Worth {
  fileprivate var trouble: String {
    "\(fixture.name(of: pick)): \((leg == nil ? nil : why) ?? reference?.shortfall?.reason ?? why ?? "")"
  }

  /// Unlinked sources may each list it.
  fileprivate func isOfGame(of other: Worth) -> Bool { match == other.match || fixture.isSameGame(as: other.fixture) }

  /// What a stake of 1 at these odds brings back, on each result that does not lose all of it.
  fileprivate func paidEnds(at net: Double) -> [(chance: Double, payout: Double)] {
    let (fair, returned) = (reference?.chance ?? 0, pushChance ?? 0)
    guard returned > 0 else { return [(fair, net)] }
    let wager = Wager(pick)
    let level = Score(counting: Int(pick.line.threshold(in: pick.bet.market).rounded()))
    // At even money, this is the share of the stake that the line itself wins, or with a minus loses.
    let share = wager.payout(of: Ticket(cost: 1, prize: 2), for: level) - 1
    let onLine = returned / (1 - share.magnitude)
    return [
      (max(0, fair * (1 - returned) - onLine * max(share, 0)), net),
      (onLine, wager.payout(of: Ticket(cost: 1, prize: net), for: level)),
    ]
  }
}

extension Pick {
  var mayPush: Bool { bet.market.hasLine && !bet.hasDraw && !line.isHalf }
}

extension Fixture {
  func isSameGame(as other: Fixture) -> Bool {
    (start - other.start).seconds.magnitude < 2 * 3600
      && participants.contains { own in other.participants.contains { $0.letters == own.letters } }
  }
}

extension [Double?] {
  fileprivate var product: Double? { reduce(1) { product, next in next.flatMap { next in product.map { $0 * next } } } }
}
