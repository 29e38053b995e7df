import OddsModel

/// What a provider is said to give for a league.
package struct Coverage: Sendable {
  package var markets: [Market]
  /// Its prices go on once a game has begun.
  package var lastsInPlay: Bool

  package init(_ markets: [Market] = [], lastsInPlay: Bool = true) {
    self.markets = markets
    self.lastsInPlay = lastsInPlay
  }
}

/// What some replies came to, to be held against a `Coverage`. A reply can be well formed and still have lost its prices.
package struct Yield: Sendable {
  private struct Game {
    var isListed = false
    /// Nil once nothing can be bet on it.
    var status: MatchStatus?
    var prices = 0
    /// Those with a price. Nil stands for the side bets.
    var markets = Set<Market?>()
  }

  private var all: [MatchID: Game] = [:]

  package init(of events: [Event] = []) { for event in events { add(event) } }

  package mutating func add(_ event: Event) {
    switch event {
    case .fixture(let id, let fixture):
      all[id, default: Game()].isListed = true
      all[id]?.status = fixture.status == .finished || fixture.stoppage != nil ? nil : fixture.status
    case .quote(let id, let quote) where !quote.flags.contains(.suspended) && quote.hasPrices:
      all[id, default: Game()].prices += quote.runners.count { $0.back.price != nil }
      all[id]?.markets.insert(quote.bet.isSideBet ? nil : quote.bet.market)
    default: break
    }
  }

  package var games: Int { all.values.count(where: \.isListed) }

  /// Those that can be bet on.
  package var prices: Int { open.reduce(0) { $0 + $1.prices } }

  /// With nil, those that have side bets.
  package func games(pricing market: Market?) -> Int { open.count { $0.markets.contains(market) } }

  /// Nil where all came that should have.
  package func shortfall(of coverage: Coverage) -> String? {
    let missing = coverage.markets.filter { games(pricing: $0) == 0 }.map(\.rawValue)
    guard due(under: coverage) > 0, !missing.isEmpty else { return nil }
    return lackOfPrices(under: coverage) ?? "no \(missing.joined(separator: " or ")) prices"
  }

  /// The worst shortfall, and the only one of a saved reply, which may rightly hold one market alone.
  package func lackOfPrices(under coverage: Coverage) -> String? {
    let due = due(under: coverage)
    return due > 0 && prices == 0 ? "\(due.counting("game")) but no usable price" : nil
  }

  /// How many games should have prices.
  private func due(under coverage: Coverage) -> Int {
    coverage.markets.isEmpty ? 0 : open.count { $0.status == .scheduled || coverage.lastsInPlay }
  }

  private var open: [Game] { all.values.filter { $0.status != nil } }
}
