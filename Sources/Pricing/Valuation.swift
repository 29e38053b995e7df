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

  /// With no quotes.
  package init(of bet: Bet) { self.bet = bet }

  /// It depends on nothing but its arguments. None of `quotes` is a withdrawal, and their order decides only whose name is on equal prices.
  package init(of bet: Bet, among quotes: [HeldQuote], in circumstances: Circumstances, rules: PricingRules) {
    self.bet = bet
    // With no time yet, nothing can be called old or early.
    if circumstances.now == .distantPast { expiry = .distantPast + Interval(microseconds: 1) }
    var places = Array(quotes.indices)
    let lineOf = places.map { quotes[$0].quote.line }
    if lineOf.contains(where: { $0 != lineOf[0] }) { places.sort { lineOf[$0] < lineOf[$1] } }
    var rest = places[...]
    while let first = rest.first {
      let atLine = rest.prefix { lineOf[$0] == lineOf[first] }
      rest = rest.dropFirst(atLine.count)
      let market = MarketKey(bet, at: lineOf[first])
      lines.append(LinePricing(of: market, at: atLine, among: quotes, in: circumstances, rules: rules, expiry: &expiry))
    }
    if lines.count > 1 { putMainLinesFirst() }
    findSteam(among: quotes, at: circumstances.now)
  }

  /// In the order that the books first quoted.
  package var appraisals: [Appraisal] { lines.flatMap(\.quotes).sorted { $0.standing.place < $1.standing.place } }

  /// The line with the largest edge.
  package var bestLine: LinePricing? { lines.filter { $0.edge != nil }.min { $0.edge?.size ?? 0 > $1.edge?.size ?? 0 } }

  package func pricing(at line: Line) -> LinePricing? { lines.first { $0.line == line } }

  /// Only one line, or with nil only the books' main ones.
  package func narrowed(to line: Line?) -> Valuation {
    var narrow = self
    narrow.lines = lines.filter { line == nil ? $0.isMain : $0.line == line }
    return narrow
  }

  /// The expected profit of a unit stake at one of its quotes, after the fee.
  package func edge(of quote: Appraisal, on selection: Selection) -> Double? {
    pricing(at: quote.quote.line)?.edge(of: quote, on: selection)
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
