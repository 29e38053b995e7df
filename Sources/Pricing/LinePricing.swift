import OddsModel

/// One bet at one line: its quotes weighed against each other, and against the other books' lines.
package final class LinePricing: Sendable {
  /// At the user's books.
  package let best: BestPrices
  /// The best of any book on any selection, among those that have judges near enough.
  package let edge: Edge?
  package let arbitrage: Cover?
  /// A better one that waits for a source to be heard.
  package let unconfirmedArbitrage: Cover?
  package let hasUnconfirmedValue: Bool
  let quoted: QuotedLine
  let all: JudgedQuotes
  private let judging: Judging
  /// Of a runner, by its whole field.
  private let fieldFair: FairChances?

  init(_ quoted: QuotedLine, among all: JudgedQuotes, unconfirmed: Set<Confirmation.Offer> = []) {
    let judging = Judging(quoted, among: all, unconfirmed: unconfirmed)
    let rules = all.rules
    best = BestPrices(at: quoted, held: all.held) { $0.exclusion == nil && $0.isBettable }
    edge = judging.bestEdge()
    hasUnconfirmedValue =
      !unconfirmed.isEmpty
      && judging.bestEdge { $0.reference.shortfall == .unconfirmed && $0.size >= rules.valueEdge } != nil
    // Best prices that leave a margin rule an arbitrage out.
    (arbitrage, unconfirmedArbitrage) = best.margin ?? 0 < 0 ? Self.arbitrages(at: quoted, among: all) : (nil, nil)
    (self.quoted, self.all, self.judging, fieldFair) = (quoted, all, judging, nil)
  }

  init(_ runner: LinePricing, judgedBy fair: FairChances?) {
    (best, edge, hasUnconfirmedValue) = (runner.best, runner.edge, runner.hasUnconfirmedValue)
    (arbitrage, unconfirmedArbitrage) = (runner.arbitrage, runner.unconfirmedArbitrage)
    (quoted, all, judging, fieldFair) = (runner.quoted, runner.all, runner.judging, fair)
  }

  package var market: MarketKey { quoted.market }
  package var line: Line { market.line }
  package var selections: [Selection] { quoted.selections }
  package var quotes: [Appraisal] { standings.indices.map { all.appraisal(at: $0, of: quoted) } }
  var standings: [Standing] { quoted.standings }

  /// Whether each is large enough to be marked.
  package var hasValue: Bool { edge?.isValue(by: all.rules) == true }
  package var hasLargeEdge: Bool { edge?.size ?? -.infinity >= all.rules.valueEdge }
  package var announcesArbitrage: Bool { arbitrage?.attainableReturn ?? -1 >= all.rules.smallestArbitrage }

  /// Some book has it as its main line of the full game.
  package var isMain: Bool { !market.bet.isSideBet && standings.contains { !$0.isAlternate } }

  package var usableBooks: Int { standings.count { $0.exclusion == nil && $0.doubt != .repeated && $0.hasPrices } }

  /// By the user's model alone.
  package var forecast: BySelection<Double>? { judging.forecast }

  package var fair: FairChances? { marketFair?.blended(with: forecast, weight: all.rules.modelWeight) }

  /// By the books alone, as a close must be.
  package var marketFair: FairChances? {
    guard market.bet.market != .outright else { return fieldFair }
    let own = standings.indices.filter { standings[$0].isInformative }.map { all.judge(at: $0, of: quoted) }
    // A prop's own line says more than any other can.
    let isEnough = all.ladder?.model.use == .estimates && own.contains { $0.quote.role != .none }
    let moved = isEnough ? [] : all.ladder?.moved(to: line) ?? []
    return FairChances(of: selections, among: own + moved.map(all.judge), rules: all.rules)
  }

  /// The share of a stake that is expected to be returned. Nil where none can be, or no model says.
  package var pushChance: Double? {
    modelled { model, cut, centre in model.push(at: cut, around: centre) }.flatMap { $0 > 0 ? $0 : nil }
  }

  /// The chance of each of these totals or leads, by the fair price of this line.
  func chances(ofResults results: [Int]) -> [Double]? {
    modelled { model, _, centre in results.map { model.chance(of: $0, around: centre) } }
  }

  /// Among other quotes than those that the user can take.
  package func best(where counts: (Standing, Book) -> Bool) -> BestPrices {
    BestPrices(at: quoted, held: all.held) { counts($0, all.held[$0.place].quote.book) }
  }

  /// The quotes that have those prices.
  package func bestQuotes(where counts: (Standing) -> Bool) -> [Appraisal] {
    BestPrices(at: quoted, held: all.held, where: counts).rows.map { all.appraisal(at: $0, of: quoted) }
  }

  /// The one with the best usable price at the user's books.
  package func bestQuote(on selection: Selection) -> Appraisal? {
    best.row(of: selection).map { all.appraisal(at: $0, of: quoted) }
  }

  package func quote(with edge: Edge) -> Appraisal { all.appraisal(at: edge.row, of: quoted) }

  /// One of its quotes, with the margin taken out. Empty where that lacks a price.
  package func chances(of quote: Appraisal) -> BySelection<Double> {
    quote.standing.margin == nil ? BySelection() : quoted.chances(at: quote.row)
  }

  /// Nil unless that price is firm, and some other book judges it.
  package func edge(of quote: Appraisal, on selection: Selection) -> Edge? {
    selections.firstIndex(of: selection).flatMap {
      judging.edge(at: quote.row, column: $0) ?? judging.estimatedEdge(at: quote.row, column: $0)
    }
  }

  package func bestEdge(on selection: Selection, where isWanted: (Edge) -> Bool = { _ in true }) -> Edge? {
    quotes.compactMap { edge(of: $0, on: selection) }.filter(isWanted).min { $0.isBetter(than: $1) }
  }

  /// What an edge's price would be measured against, if it alone were to change.
  func referenceOnceMoved(of edge: Edge) -> Reference? {
    selections.firstIndex(of: edge.selection).flatMap { judging.reference(at: edge.row, column: $0, onceMoved: true) }
  }

  /// What a price that is not on the board is measured against. With no book, every book judges it.
  func reference(on selection: Selection, forPriceAt book: Book?) -> Reference? {
    if let fieldFair, let chance = fieldFair.chances[selection] {
      return Reference(median: chance, books: fieldFair.books, shortfall: .field)
    }
    return selections.firstIndex(of: selection).flatMap { judging.reference(forPriceAt: book?.id, column: $0) }
  }

  /// The other books that the edges of one of its quotes are measured against, copies included.
  package func judges(of quote: Appraisal) -> [Judge] {
    let own = standings.indices.filter { standings[$0].role != .none }.map { all.judge(at: $0, of: quoted) }
    return (own + judging.moved(judging: quote.row).map(all.judge)).filter {
      $0.quote.book != quote.book && (all.rules.sharp == nil || $0.quote.standing.isChosenSharp)
    }
  }

  /// The line that most of the user's books have as their main one comes first. `rules` may name other books.
  package func isMoreUsual(than other: LinePricing, by rules: PricingRules? = nil) -> Bool {
    func rank(_ line: LinePricing) -> (Int, Int, Line) {
      let mine = line.leaders.count { rules?.allows(all.held[$0.place].quote.book) ?? $0.isBettable }
      return (-mine, -line.leaders.count, line.line)
    }
    return rank(self) < rank(other)
  }

  /// For a bet with no main line of the full game, and for the line of the market as a whole.
  func isNearerEven(than other: LinePricing) -> Bool {
    let (books, others) = (usualBooks.all, other.usualBooks.all)
    return books == others ? distanceFromEven < other.distanceFromEven : books > others
  }

  private var distanceFromEven: Double { best.prices.distanceFromEven(in: market.bet.market) }

  /// How many books lead with this line.
  package var usualBooks: (all: Int, bettable: Int) { (leaders.count, leaders.count(where: \.isBettable)) }

  private var leaders: some Collection<Standing> {
    standings.lazy.filter { $0.exclusion == nil && $0.hasPrices && !$0.isAlternate }
  }

  private func modelled<Value>(_ ask: (ScoreModel, ScoreModel.Cut, ScoreModel.Centre) -> Value) -> Value? {
    guard let model = all.ladder?.model, model.covers(line), let cut = model.cut(at: line),
      let chance = marketFair?.chances[selections[0]], let centre = model.centre(giving: chance, at: cut)
    else { return nil }
    return ask(model, cut, centre)
  }

  private static func arbitrages(at line: QuotedLine, among all: JudgedQuotes) -> (Cover?, unconfirmed: Cover?) {
    let quotes = line.standings.indices.map { all.appraisal(at: $0, of: line) }
    let smallest = all.rules.smallestArbitrage
    func cover(unheard: ([Leg]) -> Int?) -> Cover? {
      Cover(on: line.selections, of: line.market.bet, among: quotes, rates: all.rules.rates, unheard: unheard)
    }
    let best = cover { _ in nil }
    guard let best, let hindsight = all.hindsight,
      !hindsight.unheard(inArbitrage: best.legs, announcedFrom: smallest).isEmpty
    else { return (best, nil) }
    let confirmed = cover { hindsight.unheard(inArbitrage: $0, announcedFrom: smallest).first }
    return (confirmed, best.attainableReturn >= smallest ? best : nil)
  }
}

extension LinePricing: Equatable {
  package static func == (a: LinePricing, b: LinePricing) -> Bool {
    (a.market, a.quotes, a.best, a.edge, a.arbitrage) == (b.market, b.quotes, b.best, b.edge, b.arbitrage)
      && a.fieldFair?.chances == b.fieldFair?.chances
  }
}
