import OddsBoard

/// One row of the user's model, beside the market.
package struct ModelReport: Equatable, Sendable {
  /// On team A or the over, at the market's line.
  package struct Comparison: Equatable, Sendable {
    package let pick: Pick
    package let opinion: Opinion
  }

  package let row: Model.Row
  package private(set) var match: MatchKey?
  package private(set) var fixture: Fixture?
  package private(set) var comparisons: [Comparison] = []
  /// Why some or all of it is not used, or should be checked.
  package private(set) var troubles: [String] = []

  fileprivate init(ofRow place: Int, by links: ModelLinks, on priced: PricedBoard) {
    row = links.model.rows[place]
    let games = links.games(of: place)
    guard games.count == 1, let slot = games.first, let fixture = priced.board.namedFixture(at: slot) else {
      let lack = row.start == nil ? "date" : "time"
      troubles = [games.isEmpty ? Model.noGame : "fits \(games.count) games, so it is not used; add its \(lack)"]
      return
    }
    (match, self.fixture) = (priced.board[slot].key, fixture)
    guard let own = links.rows(at: slot).first(where: { $0.row == place }) else { return }
    for market in row.forecast.markets {
      if let used = links.speaker(at: slot, in: market),
        !links.forecast(of: used).agrees(with: links.forecast(of: own), in: market)
      {
        troubles.append("gives way in the \(market) to line \(links.model.rows[used.row].line), for the same game")
      } else if priced.board.circumstances(at: slot).isBeforePlay {
        compare(priced.valuation(of: Bet(market), at: slot), on: fixture)
      }
    }
  }

  private mutating func compare(_ valuation: Valuation, on fixture: Fixture) {
    guard let pricing = valuation.marketLine.flatMap(valuation.pricing(at:)), let fair = pricing.marketFair else {
      return
    }
    let market = valuation.bet.market
    guard let forecast = pricing.forecast else { return troubles.append(whyUnused(in: valuation)) }
    let all = pricing.selections.map { selection in
      Comparison(
        pick: Pick(selection, in: valuation.bet, at: pricing.line),
        opinion: Opinion(model: forecast[selection] ?? 0, market: fair.chances[selection] ?? 0, weight: 1))
    }
    comparisons.append(all[0])
    guard let far = all.first(where: \.opinion.isFar) else { return }
    let figures = "\(far.opinion.model.percent(0)) against \(far.opinion.market.percent(0))"
    let advice = market == .spread ? " (a favourite's spread has a minus)" : ""
    troubles.append("is far from the market on \(fixture.name(of: far.pick)): \(figures)\(advice)")
  }

  private func whyUnused(in valuation: Valuation) -> String {
    let market = valuation.bet.market
    guard market.hasLine else {
      return valuation.bet.hasDraw ? "needs a chance for the draw" : "leaves room for a draw, which the game lacks"
    }
    return "has a \(market) that cannot be priced: "
      + (valuation.hasModel ? "it is beyond the sport's scores" : "oddstop has no model of this league's scores")
  }
}

extension PricedBoard {
  /// The places of the model's rows: first those with no game, and then by their games' starts.
  package var modelOrder: [Int] {
    guard let links = modelLinks else { return [] }
    let starts = links.model.rows.indices.map { links.games(of: $0) }.map {
      $0.count == 1 ? board[$0[0]].start : .distantPast
    }
    return starts.indices.sorted { starts[$0] < starts[$1] }
  }

  package func modelReport(ofRow place: Int) -> ModelReport? {
    modelLinks.map { ModelReport(ofRow: place, by: $0, on: self) }
  }

  /// The lines of the sheet that speak of a game.
  package func modelLines(at slot: Slot) -> [Int] {
    modelLinks.map { links in links.rows(at: slot).map { links.model.rows[$0.row].line } } ?? []
  }

  /// Each row that is not used, or should be checked.
  package var modelWarnings: [String] {
    guard let model = rules.model else { return [] }
    return model.warnings(
      of: model.rows.indices.compactMap(modelReport).flatMap { report in report.troubles.map { (report.row, $0) } })
  }
}

extension Model {
  package static let noGame = "found no game"
  private static let mostNamed = 50

  /// A season's sheet has thousands of rows that are not on today's board, so those are the last to be named.
  package func warnings(of troubles: [(row: Row, words: String)]) -> [String] {
    let isLong = troubles.count > Self.mostNamed
    let ordered =
      isLong ? troubles.filter { $0.words != Self.noGame } + troubles.filter { $0.words == Self.noGame } : troubles
    let named = ordered.prefix(Self.mostNamed).map { "line \($0.row.line), \($0.row.title), \($0.words)" }
    let rest = isLong ? ["\(troubles.count - named.count) more rows are like these"] : []
    return (warnings + named + rest).map { "\(name): \($0)" }
  }
}
