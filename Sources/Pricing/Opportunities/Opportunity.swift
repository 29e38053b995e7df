import OddsModel

/// Something to bet on: a row of the Value tab and of `scan`, and what an alert names.
package struct Opportunity: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case value, arbitrage, middle, lay, hold
    /// The best offer of a side that has no value. It is to be watched, and not bet.
    case near
    /// A bet at one book, with its other sides at others.
    case hedge

    /// It is one bet, whose figure is its edge.
    package var isSingle: Bool { self == .value || self == .near }
    /// It is one bet, and others that even it out.
    package var isHedged: Bool { self == .lay || self == .hedge }
  }

  /// It stays the same row while its prices and books change. Value has a row for each selection and line, and
  /// a near bet for each selection.
  package struct ID: Hashable, Sendable {
    package let match: MatchKey
    package let bet: Bet
    package let kind: Kind
    package let selection: Selection?
    package let line: Line?
  }

  package let match: MatchKey
  package let fixture: Fixture
  package let kind: Kind
  let position: Position
  var plan: Stakes
  /// The user's.
  let currency: Currency?
  /// The edge of a single bet. For any other kind, the least that its stakes make when a leg wins outright: for each unit
  /// of a bet that is hedged or laid, and otherwise for each unit staked.
  package internal(set) var figure: Double
  var standingCaveats: [Caveat]
  /// The fair chance of a value bet, or that a middle hits where a model or a ladder tells.
  package internal(set) var chance: Double?
  /// What the user's model has made of a single bet's chance.
  package internal(set) var opinion: Opinion?
  /// That chance comes from the score model.
  package internal(set) var isModelled = false
  /// The share of a value bet's stake that is expected to be returned, where a model tells.
  package internal(set) var pushChance: Double?
  /// It waits for a source to be heard, and is only to be shown.
  package internal(set) var isUnconfirmed = false
  /// The evidence that a near bet lacks, so that no price would make it value.
  package internal(set) var shortfall: Shortfall?
  /// The price from which a near bet would be value.
  package internal(set) var valueAt: Price?
  /// How many books stand behind value, and how many quote the line of any other kind.
  package internal(set) var books = 0
  /// A middle's return on each result of its window that can be hoped for.
  package internal(set) var hits: [Double] = []
  /// The mean of those, each weighed by its chance where a model tells.
  var meanHit: Double?
  /// How much of the stake that was wanted could be hedged.
  var shareOfStake: Double?

  package var bet: Bet { position.bet }

  /// At the prices that their stakes get.
  package var legs: [Leg] { zip(position.legs, plan.tickets).map { $0.filled(with: $1.cost) } }

  /// Nil where a size is in a currency that has no rate.
  package var stakes: Stakes? { position.legs.hasRates ? plan : nil }

  package var legsWithTickets: [(leg: Leg, ticket: Ticket?)] { legs.enumerated().map { ($1, stakes?.tickets[$0]) } }

  package var caveats: [Caveat] {
    (isUnconfirmed ? [.unconfirmed] : []) + standingCaveats + zip(plan.amounts, legs).flatMap(Caveat.all(onStaking:on:))
  }

  /// What its first leg is on, which for value is all of it.
  package var pick: Pick { position.legs[0].pick }

  package var wager: Wager { position.legs[0].wager }
  /// What it was sought with, and what its first leg gets.
  package var promotion: Promotion { position.promotion }
  package var reward: Reward? { promotion.reward }

  /// What a single bet's stake is expected to make. Its edge is of the part that is not returned.
  package var expectedProfit: Double? { stakes.map { $0.total * figure * (1 - (pushChance ?? 0)) } }

  /// The share of middles that must hit for them to break even.
  package var breakEven: Double? { meanHit.map { max(0, -figure / ($0 - figure)) } }

  package var id: ID {
    ID(
      match: match, bet: bet, kind: kind, selection: kind.isSingle ? pick.selection : nil,
      line: kind == .value ? pick.line : nil)
  }

  package var links: [SlipLink] { position.legs.compactMap(\.link) }

  /// That of its oldest price.
  package var quotedAt: Instant? { position.legs.compactMap(\.quotedAt).min() }

  /// The totals, or team A's leads, at which a middle wins one leg and does not lose the other.
  package var window: ClosedRange<Int>? {
    guard kind == .middle else { return nil }
    let ends = legs.map { $0.line.threshold(in: bet.market) }
    return Int(ends[0].rounded(.up))...max(Int(ends[0].rounded(.up)), Int(ends[1].rounded(.down)))
  }

  /// It rests on these being one player's names.
  package func assuming(spellings: [String]) -> Opportunity {
    var row = self
    row.standingCaveats.append(.player(spelt: spellings))
    return row
  }

  package func name(of leg: Leg) -> String { fixture.name(of: leg.pick) }

  /// Best first. Value and arbitrage share a scale; each other kind follows in a block of its own.
  package func isBetter(than other: Opportunity) -> Bool {
    guard (kind == .near) == (other.kind == .near) else { return other.kind == .near }
    guard isUnconfirmed == other.isUnconfirmed else { return other.isUnconfirmed }
    guard rank == other.rank else { return rank < other.rank }
    guard match == other.match else { return match < other.match }
    return (bet, pick.line, pick.selection.storedName) < (other.bet, other.pick.line, other.pick.selection.storedName)
  }

  private var rank: (Int, Double) {
    switch kind {
    case .value, .arbitrage, .near: return (0, -figure)
    case .lay, .hedge:
      guard let shareOfStake else { return (4, -figure) }
      // A push is common, and wastes the offer. A tie is rare enough for its caveat.
      let locked = bet.market.hasLine ? plan.worstProfit / plan.amounts[0] : figure
      return (4, -min(locked, locked * shareOfStake))
    case .hold: return (5, -figure)
    case .middle:
      let needed = breakEven ?? 1
      if let chance { return (chance >= needed ? 1 : 3, needed - chance) }
      return (2, needed > 0 ? needed / Double(hits.count) : -figure)
    }
  }
}

extension Line {
  /// No result falls on it.
  var isHalf: Bool { hundredths.magnitude % 100 == 50 }

  /// Team A, or the over, wins when its lead or the total is above this.
  package func threshold(in market: Market) -> Double {
    switch market {
    case .moneyline, .spread, .yesNo, .outright: -value
    case .total: value
    }
  }
}
