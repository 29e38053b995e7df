import Pricing

/// What a row shows of one market: the prices of the full game's main line, and the best signals of any bet of its kind.
package struct Summary: Equatable, Sendable {
  /// The largest edge or arbitrage, and where it is.
  package struct Signal: Equatable, Sendable {
    package let size: Double
    package let market: MarketKey
    /// It is in some other bet than the one that the row shows.
    package let isAside: Bool
  }

  package private(set) var bet: Bet
  package private(set) var line = Line.zero
  /// The best usable prices, by what they pay after fees. With `exclusion` set there are none, and these are the
  /// best of the unusable ones.
  package private(set) var prices = Prices()
  package private(set) var books = BySelection<Book>()
  package private(set) var links = BySelection<SlipLink>()
  package private(set) var exclusion: Exclusion?
  /// Why one of the best prices is not firm.
  package private(set) var doubt: Doubt?
  /// After fees.
  package private(set) var margin: Double?
  /// The best at any main line, or any value elsewhere that is larger.
  package private(set) var edge: Signal?
  /// It has value or an arbitrage that waits for a source to be heard.
  package private(set) var isUnconfirmed = false
  /// The selection whose edge is large enough to be value.
  package private(set) var value: Selection?
  package private(set) var arbitrage: Signal?
  /// Its arbitrage is large enough to be worth the user's eye.
  package private(set) var announcesArbitrage = false
  /// The selection that several books have just shortened.
  package private(set) var steam: Selection?
  package internal(set) var opening: Opening?
  /// The best prices that are like those of the opening.
  package internal(set) var latest = Prices()
  /// Their line, which the user's own books may not have.
  package internal(set) var latestLine = Line.zero
  fileprivate var bestEdge: Edge?
  private var hasLargeEdge = false

  /// Of one bet by itself. `line` stands even where that has no quotes.
  package init(of valuation: Valuation, at line: Line? = nil) {
    bet = valuation.bet
    self.line = line ?? .zero
    show(valuation)
    takeSignals(of: valuation)
  }

  init(of market: Market, among valuations: [Valuation]) {
    bet = Bet(market)
    if let main = valuations.main { show(main) }
    for valuation in valuations { takeSignals(of: valuation) }
  }

  /// The side to look at first: that of its value, or of an edge as large that lacks the evidence.
  package var notableSide: Selection? { hasLargeEdge ? bestEdge?.selection : nil }

  package var best: Prices { exclusion == nil ? prices : Prices() }

  /// The line that it opened at, if it has since moved to another.
  package var formerLine: Line? { opening?.line == latestLine || latest.isEmpty ? nil : opening?.line }

  /// The change in the first side's probability since the opening, where the bet is still the same one.
  package var move: Double? {
    guard let opening, opening.line == latestLine, opening.prices.selections == latest.selections,
      latest.margin(over: bet.selections) != nil
    else { return nil }
    return latest.share(of: bet.market.sides.first) - opening.prices.share(of: bet.market.sides.first)
  }

  package var headline: Headline { Headline(self) }

  /// What holds of its runners together.
  mutating func take(_ field: FieldValuation, rules: PricingRules) {
    margin = field.margin
    guard let dutch = field.arbitrage else { return }
    let isLarge = dutch.attainableReturn >= rules.smallestArbitrage
    guard dutch.unheard.isEmpty else {
      isUnconfirmed = isUnconfirmed || isLarge
      return
    }
    if dutch.attainableReturn > arbitrage?.size ?? 0 {
      arbitrage = Signal(size: dutch.attainableReturn, market: MarketKey(bet), isAside: false)
      announcesArbitrage = isLarge
    }
  }

  private mutating func show(_ valuation: Valuation) {
    bet = valuation.bet
    steam = valuation.steam
    guard let main = valuation.lines.first else { return }
    var shown = main.best
    if shown.isEmpty {
      exclusion = main.quotes.first { $0.isBettable && $0.exclusion ?? .otherBet != .otherBet }?.exclusion
      shown = main.best { standing, _ in standing.isBettable && standing.exclusion != .otherBet }
    }
    line = main.line
    prices = shown.prices
    books = shown.books
    links = shown.links
    doubt = shown.doubt
    margin = main.best.margin
    (latest, latestLine) = (best, line)
  }

  private mutating func takeSignals(of valuation: Valuation) {
    let isAside = valuation.bet != bet
    for (rank, line) in valuation.lines.enumerated() {
      isUnconfirmed = isUnconfirmed || line.hasUnconfirmedValue || line.unconfirmedArbitrage != nil
      if let found = line.edge, found.isBetter(than: bestEdge), line.hasValue || !isAside && (rank == 0 || line.isMain)
      {
        (bestEdge, hasLargeEdge) = (found, line.hasLargeEdge)
        edge = Signal(size: found.size, market: line.market, isAside: isAside)
        value = line.hasValue ? found.selection : nil
      }
      if let size = line.arbitrage?.attainableReturn, size > arbitrage?.size ?? 0 {
        arbitrage = Signal(size: size, market: line.market, isAside: isAside)
        announcesArbitrage = line.announcesArbitrage
      }
    }
  }
}

/// The figures of a summary that filters, orders and counts go by. It is small, as a survey keeps one for every row.
package struct Headline: Equatable, Sendable {
  package private(set) var margin, edge, arbitrage, move: Double?
  /// The best prices of the market's first side, its draw and its second side.
  private(set) var home, draw, away: Price?
  private(set) var line = Line.zero
  private(set) var value, steam: Selection?
  private(set) var announcesArbitrage = false, isUnconfirmed = false
  /// False for an edge above nothing that lacks the evidence of a signal.
  package private(set) var isEdgeSound = true
  /// Usable or not.
  package private(set) var isQuoted = false

  init() {}

  fileprivate init(_ summary: Summary) {
    let (best, sides) = (summary.best, summary.bet.market.sides)
    (margin, edge, arbitrage, move) = (summary.margin, summary.edge?.size, summary.arbitrage?.size, summary.move)
    (home, draw, away) = (best[sides.first], best[.draw], best[sides.second])
    line = summary.line
    value = summary.value
    steam = summary.steam
    (announcesArbitrage, isUnconfirmed) = (summary.announcesArbitrage, summary.isUnconfirmed)
    isEdgeSound = summary.bestEdge?.isSound ?? true
    isQuoted = !summary.prices.isEmpty
  }

  var hasPrices: Bool { home != nil || draw != nil || away != nil }
}
