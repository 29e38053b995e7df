import Analysis

/// The match that the user has opened, with the working of the bet and line in focus.
package struct OpenMatch: Sendable {
  /// One entry in the list of a match's bets.
  package struct Entry: Equatable, Sendable {
    package let bet: Bet
    package let lines: Int
    package let hasValue, hasArbitrage: Bool
  }

  package let key: MatchKey
  package let fixture: Fixture
  package let members: [Member]
  /// The quotes on show that have one, at the line in focus.
  package let orderBooks: [Appraisal]
  /// Those that have quotes, the full game's first.
  package let bets: [Entry]
  package let hasAlternatesOrSideBets: Bool
  package let focus: Focus
  package let shown: BetReport
  package let bestOffers: BySelection<BestOffer>
  /// The same bet at every line.
  package let ladder: Valuation
  /// The value and the best arbitrage among the quotes on show.
  package let signals: [Opportunity]
  /// The quotes on show, under each method. Empty unless its working is on show.
  package let methods: [(method: Devig, valuation: Valuation)]
  package internal(set) var history = LineHistory()
  package internal(set) var isStarred = false
  package internal(set) var isChartComing = false
  /// The row that it was opened from, while that lasts.
  package internal(set) var opportunity: Opportunity?

  init?(_ priced: PricedBoard, at slot: Slot, focus: Focus, staking: Staking, hasWorking: Bool) {
    let board = priced.board
    guard let fixture = board.namedFixture(at: slot) else { return nil }
    self.fixture = fixture
    self.focus = focus
    key = board[slot].key
    members = board.members(at: slot)
    bets = priced.valuations(at: slot).sorted { $0.bet < $1.bet }.map {
      Entry(bet: $0.bet, lines: $0.lines.count, hasValue: $0.hasValue, hasArbitrage: $0.announcesArbitrage)
    }
    hasAlternatesOrSideBets = priced.hasMoreThanMainLines(at: slot)
    shown = priced.report(of: focus, at: slot)
    ladder = priced.valuation(of: focus.bet, at: slot)
    let quotes = ladder.pricing(at: focus.line ?? shown.summary.line)?.quotes ?? []
    orderBooks = quotes.filter(\.quote.hasDepth).sorted { $0.book.key < $1.book.key }
    bestOffers = shown.valuation.bestOffers(at: focus.line, rules: priced.rules)
    var search = Search()
    search.takesUnconfirmed = true
    signals = priced.opportunities(search, among: [shown.valuation], at: slot, staking: staking)
    methods = (hasWorking && !fixture.isField ? priced.rules.methods : []).map { method in
      var rules = priced.rules
      rules.devig = method
      return (method, priced.by(rules).valuation(of: focus.bet, at: slot).narrowed(to: focus.line))
    }
  }

  /// The row of the list of bets for one side of a quote on show, if that is value.
  package func value(on selection: Selection, of quote: Appraisal) -> Opportunity? {
    signals.first { row in
      row.kind == .value
        && (row.pick.selection, row.pick.line, row.legs[0].book) == (selection, quote.quote.line, quote.book)
    }
  }
}

extension PricedBoard {
  func hasMoreThanMainLines(at slot: Slot) -> Bool {
    board[slot].hasAlternatesOrSideBets
      || Market.gameLines.contains { market in
        valuations(of: Bet(market), at: slot).enumerated().contains { $0 > 0 || $1.bet.isSideBet }
      }
  }

  /// With no wish of the user's, it is where the market's signal is, or else a bet that has quotes.
  /// A bet that has no main quotes is given a line.
  func focus(_ wanted: Focus?, in market: Market, at slot: Slot) -> Focus {
    if let field = field(at: slot) {
      let runner = wanted.flatMap { field[board[slot].named($0.bet)] } ?? field.ranked.first
      return Focus(runner?.valuation.bet ?? Bet(.outright), at: .zero)
    }
    let focus = wanted ?? usualFocus(in: market, at: slot)
    let valuation = valuation(of: focus.bet, at: slot)
    return Focus(valuation.bet, at: focus.line ?? valuation.lines.first.flatMap { $0.isMain ? nil : $0.line })
  }

  private func usualFocus(in market: Market, at slot: Slot) -> Focus {
    let summary = summary(at: slot, market)
    let shown = valuation(of: Bet(market), at: slot)
    if let signal = summary.announcesArbitrage ? summary.arbitrage : summary.value == nil ? nil : summary.edge,
      signal.isAside || shown.pricing(at: signal.market.line)?.isMain == false
    {
      return Focus(signal.market.bet, at: signal.market.line)
    }
    guard shown.lines.isEmpty, hasMoreThanMainLines(at: slot) else { return Focus(Bet(market)) }
    let bets = valuations(at: slot).map(\.bet)
    return Focus(bets.first { $0.market == market } ?? bets.first ?? Bet(market))
  }
}
