@_exported import OddsModel

/// One bet at all of its lines, priced. Making one is the only way in which anything is priced.
package struct Valuation: Equatable, Sendable {
  package let bet: Bet
  /// The main line comes first, then the other books' main lines, and then the rest in order.
  package private(set) var lines: [LinePricing] = []
  /// The selection that several books have just shortened.
  package private(set) var steam: Selection?
  /// When it changes with no new quote, as one goes stale or a move grows old.
  package private(set) var expiry = Instant.distantFuture
  /// The sources that a signal waits to hear from.
  package private(set) var awaited = Set<SourceID>()

  /// With no quotes.
  package init(of bet: Bet) { self.bet = bet }

  /// It depends on nothing but its arguments. None of `quotes` is a withdrawal, and their order decides only whose name
  /// is on equal prices.
  package init(
    of bet: Bet, among quotes: [HeldQuote], in circumstances: Circumstances,
    beside others: OtherMarkets = OtherMarkets(),
    rules: PricingRules
  ) {
    func judge(_ quotes: [HeldQuote]) -> JudgedQuotes {
      JudgedQuotes(quotes, of: bet, in: circumstances, beside: others, rules: rules)
    }
    let all = judge(quotes)
    self.init(of: bet, trusting: all)
    confirm(all) { Valuation(of: bet, trusting: judge($0)) }
    if lines.count > 1 { putMainLinesFirst() }
    findSteam(among: quotes, at: circumstances.now)
  }

  private init(of bet: Bet, trusting all: JudgedQuotes) {
    self.bet = bet
    lines = all.lines.map { LinePricing($0, among: all) }
    expiry = all.expiry
  }

  /// In the order that the books first quoted.
  package var appraisals: [Appraisal] { lines.flatMap(\.quotes).sorted { $0.standing.place < $1.standing.place } }

  /// The line with the best edge.
  package var bestLine: LinePricing? {
    lines.filter { $0.edge != nil }.min { $0.edge?.isBetter(than: $1.edge) == true }
  }

  /// The line that most books have as their main one, whether or not they are the user's.
  package var marketLine: Line? { lines.min { $0.isNearerEven(than: $1) }?.line }

  /// Its books' prices can be moved to other lines.
  package var hasModel: Bool { lines.first?.all.ladder != nil }

  /// Nil where no book quotes that line.
  package func pricing(at line: Line) -> LinePricing? { lines.first { $0.line == line } }

  /// The same, but with a model a line needs no quote to have a fair price.
  package func pricing(atAny line: Line) -> LinePricing? {
    pricing(at: line) ?? lines.first.map { LinePricing(QuotedLine(MarketKey(bet, at: line)), among: $0.all) }
  }

  /// Only one line, or with nil only the books' main ones.
  package func narrowed(to line: Line?) -> Valuation {
    var narrow = self
    narrow.lines = lines.filter { line == nil ? $0.isMain : $0.line == line }
    return narrow
  }

  /// A runner, with the chance that its field gives it.
  func judged(by fair: FairChances?) -> Valuation {
    var valuation = self
    valuation.lines = lines.map { LinePricing($0, judgedBy: fair) }
    return valuation
  }

  package func edge(of quote: Appraisal, on selection: Selection) -> Edge? {
    pricing(at: quote.quote.line)?.edge(of: quote, on: selection)
  }

  private mutating func confirm(_ all: JudgedQuotes, price: @escaping ([HeldQuote]) -> Valuation) {
    guard let hindsight = all.hindsight else { return }
    let confirmation = Confirmation(
      of: lines, among: all.held, hindsight: hindsight, valueEdge: all.rules.valueEdge, price: price)
    if !confirmation.unconfirmed.isEmpty {
      lines = all.lines.map { LinePricing($0, among: all, unconfirmed: confirmation.unconfirmed) }
    }
    awaited = confirmation.awaited
    for legs in lines.compactMap(\.unconfirmedArbitrage?.legs) {
      let unheard = hindsight.unheard(inArbitrage: legs, announcedFrom: all.rules.smallestArbitrage)
      awaited.formUnion(unheard.compactMap { legs[$0].poll?.source })
    }
  }

  private mutating func putMainLinesFirst() {
    var others = lines.filter { !$0.isMain }
    lines = lines.filter(\.isMain).sorted { $0.isMoreUsual(than: $1) }
    if lines.isEmpty, let usual = others.indices.min(by: { others[$0].isNearerEven(than: others[$1]) }) {
      lines = [others.remove(at: usual)]
    }
    lines += others
  }

  private mutating func findSteam(among quotes: [HeldQuote], at now: Instant) {
    var moves = Steam()
    for line in lines where line.isMain {
      for standing in line.standings {
        moves.count(quotes[standing.place].drift, at: quotes[standing.place].changedAt, of: standing, now: now)
      }
    }
    steam = moves.side(in: bet.market)
    expiry = min(expiry, moves.expiry)
  }
}

extension [Valuation] {
  /// Of the bets of one topic, in their order, the one that a row shows.
  package var main: Valuation? { first.flatMap { $0.bet.isSideBet ? nil : $0 } }
}
