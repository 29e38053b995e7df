/// A bet on every outcome, at two books or more, that profits whichever wins. A push may leave less.
package struct Arbitrage: Equatable, Sendable {
  package struct Leg: Equatable, Sendable {
    package var book: BookID
    package var price: Price
    package var fee: Fee
    package var isContract: Bool
    package var available: Money?

    package var net: Double { price.net(of: fee) }
  }

  package var market: Market
  package var line: Line
  package var legs: PerOutcome<Leg?>

  /// Anything less could come from rounding a price such as -110 to five decimals.
  static let smallestReturn = 1e-5

  init(market: Market, line: Line, legs: PerOutcome<Leg?>) {
    self.market = market
    self.line = line
    self.legs = legs
  }

  /// What it costs to be paid one unit whatever happens.
  package var cost: Double { legs.map { $0.map { 1 / $0.net } ?? 0 }.sum }
  package var profit: Double { 1 / cost - 1 }
  package var outcomes: [Outcome] { Outcome.allCases.filter { legs[$0] != nil } }

  /// The best arbitrage among the quotes at `line`, which must all be two-way or all three-way.
  /// With a `least` below zero it may be a low hold.
  init?(
    among appraisals: [Appraisal], market: Market, line: Line, isThreeWay: Bool, above least: Double = smallestReturn
  ) {
    func bestLegs(without book: BookID?) -> PerOutcome<Leg?> {
      var legs = PerOutcome<Leg?>(all: nil)
      for appraisal in appraisals where appraisal.offer.line == line && appraisal.book != book {
        let prices = appraisal.firmPrices
        legs = PerOutcome { outcome in
          guard let price = prices[outcome] else { return legs[outcome] }
          let leg = Leg(
            book: appraisal.book, price: price, fee: appraisal.fee, isContract: appraisal.isContract,
            available: appraisal.liquidity?.available(on: outcome))
          return leg.net > legs[outcome]?.net ?? 0 ? leg : legs[outcome]
        }
      }
      return legs
    }
    self.market = market
    self.line = line
    legs = bestLegs(without: nil)
    guard let book = legs.teamA?.book, legs.teamB != nil, (legs.draw != nil) == isThreeWay,
      profit > least
    else { return nil }
    guard outcomes.allSatisfy({ legs[$0]?.book == book }) else { return }

    // One book has every best price. It is an arbitrage only if it survives moving a leg elsewhere.
    let elsewhere = bestLegs(without: book)
    let mixtures = outcomes.filter { elsewhere[$0] != nil }.map { [self] outcome in
      var mixture = self
      mixture.legs[outcome] = elsewhere[outcome]
      return mixture
    }
    guard let best = mixtures.min(by: { $0.cost < $1.cost }), best.profit > least else { return nil }
    self = best
  }

  /// The largest total that the legs' sizes allow, in the currency of the leg that runs out first.
  package var goodFor: Money? {
    outcomes.compactMap { legs[$0] }
      .compactMap { leg in leg.available.map { Money($0.amount * leg.net * cost, in: $0.currency) } }
      .min { $0.amount < $1.amount }
  }

  /// The least that exact stakes return, over every result.
  package func worstReturn(canEndLevel: Bool) -> Double {
    let tickets = legs.map { leg in leg.map { Ticket(cost: 1 / $0.net / cost, prize: 1 / cost) } }
    return worstProfit(of: tickets, canEndLevel: canEndLevel)
  }

  /// Where the legs may not settle alike, or their sizes cannot be compared.
  package func caveat(on fixture: Fixture, books: BookNames) -> String? {
    let all = outcomes.compactMap { legs[$0] }
    if let contract = all.first(where: \.isContract) {
      return "\(books[contract.book].name) has its own rules for a tie or a game not played, and may not refund."
    }
    if fixture.isTennis { return "Books differ on a retirement: one leg may be void while another loses." }
    let currencies = Set(all.compactMap { $0.available?.currency?.code }).sorted()
    return currencies.count > 1
      ? "The sizes are in \(currencies.joined(separator: " and ")), and are not converted." : nil
  }

  func worstProfit(of tickets: PerOutcome<Ticket?>, canEndLevel: Bool) -> Double {
    let profits = wager(on: .teamA).decisiveScores(canEndLevel: canEndLevel).map { score in
      PerOutcome { outcome in tickets[outcome].map { wager(on: outcome).payout(of: $0, for: score) - $0.cost } ?? 0 }
        .sum
    }
    return profits.min() ?? 0
  }

  private func wager(on outcome: Outcome) -> Wager {
    Wager(outcome, in: market, at: line, isThreeWay: legs.draw != nil, isContract: legs[outcome]?.isContract == true)
  }
}

/// The share of a bankroll that full Kelly stakes on a bet with this edge and these odds after fees.
package func kellyShare(edge: Double, netOdds: Double) -> Double { edge > 0 && netOdds > 1 ? edge / (netOdds - 1) : 0 }
