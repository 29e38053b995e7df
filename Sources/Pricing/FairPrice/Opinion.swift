import OddsModel

/// One selection's chance by the user's model, beside the market's.
package struct Opinion: Equatable, Sendable {
  /// A good model seldom differs by this much, and a wrong sign or side often does.
  private static let far = 0.15

  package let model, market: Double
  package let weight: Double

  package init(model: Double, market: Double, weight: Double) {
    (self.model, self.market, self.weight) = (model, market, weight)
  }

  package var blend: Double { market + (model - market) * weight }
  package var isFar: Bool { (model - market).magnitude > Self.far }
}

extension Forecast {
  /// A draw that is likelier than this is no part of a game that plays on until somebody wins.
  private static let rareDraw = 0.05

  /// Each figure speaks only in its own market, as prices from one have not held in another.
  func chances(on market: MarketKey, in game: ModelledGame?, scores: ScoreModel?) -> BySelection<Double>? {
    let bet = market.bet
    guard bet.market.hasLine else {
      return bet.isGameMoneyline || bet.isOnRegulation && bet.hasDraw ? winning(hasDraw: bet.hasDraw, in: game) : nil
    }
    guard !bet.isSideBet, let scores, scores.covers(market.line), let cut = scores.cut(at: market.line),
      let centre = centre(in: bet.market, of: scores)
    else { return nil }
    let chance = scores.chance(at: cut, around: centre)
    return [bet.market.sides.first: chance, bet.market.sides.second: 1 - chance]
  }

  private func winning(hasDraw: Bool, in game: ModelledGame?) -> BySelection<Double>? {
    guard !hasDraw else { return chances.values.count == 3 ? chances : nil }
    let draw = chances[.draw] ?? 0
    guard let home = chances[.teamA] ?? chances[.teamB].map({ 1 - $0 }), draw <= Self.rareDraw || game == .nhl
    else { return nil }
    // Overtime shares out the draw.
    return [.teamA: home + draw / 2, .teamB: 1 - home - draw / 2]
  }

  private func centre(in market: Market, of scores: ScoreModel) -> ScoreModel.Centre? {
    guard let projection = market == .spread ? lead : total else { return nil }
    // A run line or a puck line is not set to be even, so there a spread can only be a mean.
    guard case .line(let value) = projection, scores.use == .signals else {
      return scores.centre(withMean: projection.value)
    }
    return scores.centre(evenAt: market == .spread ? -value : value)
  }
}
