@_exported import OddsBoard

/// A board beside the cache that follows it. It is made for a question and then let go, since the board would have to
/// be copied to change while it is held.
package struct PricedBoard {
  package let board: Board
  private let cache: Valuations
  private let survey: Survey?

  /// With a survey, filters and orders go by that, and so price nothing.
  package init(_ board: Board, cache: Valuations, survey: Survey? = nil) {
    self.board = board
    self.cache = cache
    self.survey = survey
  }

  /// For a board that will not change.
  package init(_ board: Board, rules: PricingRules? = nil) {
    self.init(board, cache: Valuations(rules: rules ?? board.rules))
  }

  package var rules: PricingRules { cache.rules }
  var modelLinks: ModelLinks? { cache.modelLinks(on: board) }

  package func by(_ rules: PricingRules) -> PricedBoard { PricedBoard(board, cache: cache.fresh(by: rules)) }

  /// The bets of one topic, in order.
  package func valuations(of topic: Bet, at slot: Slot) -> [Valuation] {
    guard topic.market == .outright else { return cache.of(topic, at: slot, on: board) }
    return field(at: slot)?[topic].flatMap { $0.pricing == nil ? nil : [$0.valuation] } ?? []
  }

  /// Nil for a game.
  package func field(at slot: Slot) -> FieldValuation? { cache.field(at: slot, on: board) }

  /// Every bet of a row, or those in one kind of market, in order.
  package func valuations(at slot: Slot, in market: Market? = nil) -> [Valuation] {
    if let field = field(at: slot) {
      return market ?? .outright == .outright ? field.entries.map(\.valuation).filter { !$0.lines.isEmpty } : []
    }
    if let market, !board[slot].hasSideBets { return valuations(of: Bet(market), at: slot) }
    return board[slot].topics.filter { market ?? $0.market == $0.market }.flatMap { valuations(of: $0, at: slot) }
  }

  /// It has no lines where the bet has no quotes. A market of the full game is the one that the row shows.
  package func valuation(of bet: Bet, at slot: Slot) -> Valuation {
    let all = valuations(of: bet.topic, at: slot)
    let isMain = !bet.isSideBet && (!bet.hasDraw || bet.market == .moneyline)
    return all.first { $0.bet == bet } ?? (isMain ? all.main : nil) ?? Valuation(of: bet)
  }

  /// The same, but where a sport has two moneylines, one never stands in for the other.
  package func valuation(keepingTo bet: Bet, at slot: Slot) -> Valuation {
    guard bet.isGameMoneyline, board[slot].sport?.hasTwoMoneylines == true else { return valuation(of: bet, at: slot) }
    return valuations(of: bet.topic, at: slot).first { $0.bet == bet || bet.hasDraw && $0.bet.hasDraw }
      ?? Valuation(of: bet)
  }

  package func summary(at slot: Slot, _ market: Market) -> Summary {
    var summary = Summary(of: market, among: valuations(at: slot, in: market))
    if market == .outright, let field = field(at: slot) { summary.take(field, rules: rules) }
    summary.opening = board.opening(of: market, at: slot)
    // A source's own opening may be that of the game's other moneyline.
    if !summary.bet.hasDraw, !summary.prices.isEmpty, summary.opening?.prices[.draw] != nil { summary.opening = nil }
    guard rules.onlyBooks != board.rules.onlyBooks, let main = valuations(of: Bet(market), at: slot).main else {
      return summary
    }
    // The opening was noted at the books that the board began with, and only their prices show a move from it.
    let usual = main.lines.filter(\.isMain).min { $0.isMoreUsual(than: $1, by: board.rules) }
    summary.latest = usual?.best { $0.exclusion == nil && board.rules.allows($1) }.prices ?? Prices()
    summary.latestLine = usual?.line ?? summary.line
    return summary
  }

  /// All of them, unless the survey knows where such opportunities are.
  package func slots(thatMayHave search: Search) -> [Slot] {
    guard let survey, survey.backlog == 0, search.kinds.isSubset(of: [.value, .arbitrage]),
      search.promotion.reward == nil
    else { return board.slots }
    return Set(survey.values.union(survey.arbitrages).union(survey.unconfirmed).map(\.slot)).sorted()
  }

  package func headline(at slot: Slot, _ market: Market) -> Headline {
    survey?.headline(at: slot, market) ?? summary(at: slot, market).headline
  }
}

extension Board {
  /// The rules with the books that the user has picked. On a board that has none of them, all books count.
  package func rules(forMyBooks mine: Set<String>) -> PricingRules {
    var rules = rules
    rules.onlyBooks = mine.contains(where: isQuoted(byBookWithKey:)) ? mine : nil
    return rules
  }
}
