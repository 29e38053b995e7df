import OddsModel

/// The quotes of one bet at one line, weighed against each other.
package final class LinePricing: Sendable {
  package struct Edge: Equatable, Sendable {
    package let size: Double
    package let selection: Selection
    /// The fair chance that it is measured against, and how many books stand behind that.
    package let chance: Double
    package let books: Int
    fileprivate let row: Int
  }

  /// How far a book may lie from the others before it is taken for a fault, such as exchanged sides.
  static let plausibleDistance = 0.2 + 1e-12

  package let market: MarketKey
  package let selections: [Selection]
  /// At the user's books.
  package let best: BestPrices
  /// The largest edge of any book on any selection.
  package let edge: Edge?
  package let arbitrage: Cover?
  /// Whether each is large enough to be marked.
  package let hasValue, announcesArbitrage: Bool
  let standings: [Standing]
  /// Those of the whole bet.
  private let held: [HeldQuote]
  private let chances: Chances
  private let fairPrice: FairPrice

  /// For the quotes at these places of `held`. It lowers `expiry` to the time at which a standing changes by itself.
  init(
    of market: MarketKey, at places: ArraySlice<Int>, among held: [HeldQuote], in circumstances: Circumstances,
    rules: PricingRules, expiry: inout Instant
  ) {
    let whole = places.first { held[$0].quote.bet.hasDraw == market.bet.hasDraw }
    let selections = whole.map { held[$0].quote.runners.map(\.selection) } ?? market.bet.selections
    var chances = Chances(columns: selections.indices, rows: places.count)
    var standings: [Standing] = []
    standings.reserveCapacity(places.count)
    for place in places {
      let quote = held[place].quote
      let standing = Standing(of: quote, at: place, on: market.bet, in: circumstances, rules: rules, expiry: &expiry)
      chances.addRow(for: quote, on: selections, fee: standing.fee)
      standings.append(standing)
    }
    chances.removeMargins(of: standings, by: rules.method)
    standings.excludeOtherBets(than: market.bet)
    standings.markRepeats(among: held)
    standings.judgeAgainstEachOther(by: chances)
    let fairPrice = FairPrice(of: &standings, chances: chances, rules: rules)

    best = BestPrices(on: selections, among: standings, chances: chances, held: held) {
      $0.exclusion == nil && $0.isBettable
    }
    edge = selections.indices.compactMap { Edge(largestOn: selections[$0], column: $0, standings, chances, fairPrice) }
      .min { $0.size > $1.size }
    hasValue = edge?.size ?? -.infinity >= rules.valueEdge
    // Best prices that leave a margin rule an arbitrage out.
    arbitrage =
      best.margin ?? 0 < 0
      ? Cover(on: selections, of: market.bet, among: standings.appraisals(of: held), rates: rules.rates) : nil
    announcesArbitrage = arbitrage?.attainableReturn ?? -1 >= rules.smallestArbitrage
    (self.market, self.selections, self.standings) = (market, selections, standings)
    (self.held, self.chances, self.fairPrice) = (held, chances, fairPrice)
  }

  package var line: Line { market.line }
  package var quotes: [Appraisal] { standings.appraisals(of: held) }

  /// Some book has it as its main line of the full game.
  package var isMain: Bool { !market.bet.isSideBet && standings.contains { !$0.isAlternate } }

  package var usableBooks: Int { standings.count { $0.exclusion == nil && $0.doubt != .repeated && $0.hasPrices } }

  /// The best guess at the true chances, with no caution in it, and how many books it rests on.
  package var fair: (chances: BySelection<Double>, books: Int)? {
    fairPrice.estimate(from: standings, chances: chances).map { (bySelection($0.chances), $0.books) }
  }

  /// Among other quotes than those that the user can take.
  package func best(where counts: (Standing, Book) -> Bool) -> BestPrices {
    BestPrices(on: selections, among: standings, chances: chances, held: held) { counts($0, held[$0.place].quote.book) }
  }

  package func quote(with edge: Edge) -> Appraisal { standings.appraisal(at: edge.row, of: held) }

  /// One of its quotes, with the margin taken out. Empty where that lacks a price.
  package func chances(of quote: Appraisal) -> BySelection<Double> {
    quote.standing.margin == nil ? BySelection() : bySelection(selections.indices.map { chances[quote.row, $0] })
  }

  /// What the edge of one of its quotes is measured against. Nil unless that price is firm.
  package func reference(for quote: Appraisal, on selection: Selection) -> Reference? {
    guard quote.firmPrice(of: selection) != nil, let column = selections.firstIndex(of: selection) else { return nil }
    return fairPrice.reference(for: quote.standing, row: quote.row, column: column, chances: chances)
  }

  /// The expected profit of a unit stake, after the fee.
  package func edge(of quote: Appraisal, on selection: Selection) -> Double? {
    quote.net(selection).flatMap { reference(for: quote, on: selection)?.edge(net: $0) }
  }

  package func largestEdge(on selection: Selection) -> Edge? {
    selections.firstIndex(of: selection).flatMap {
      Edge(largestOn: selection, column: $0, standings, chances, fairPrice)
    }
  }

  /// The line that most of the user's books have as their main one comes first.
  func isMoreUsual(than other: LinePricing) -> Bool {
    (-mainBooks.bettable, -mainBooks.all, line) < (-other.mainBooks.bettable, -other.mainBooks.all, other.line)
  }

  /// For a bet with no main line of the full game.
  func isNearerEven(than other: LinePricing) -> Bool {
    (-mainBooks.all, best.prices.distanceFromEven(in: market.bet.market))
      < (-other.mainBooks.all, other.best.prices.distanceFromEven(in: market.bet.market))
  }

  private var mainBooks: (all: Int, bettable: Int) {
    let main = standings.lazy.filter { $0.exclusion == nil && $0.hasPrices && !$0.isAlternate }
    return (main.count, main.count(where: \.isBettable))
  }

  private func bySelection(_ values: [Double]) -> BySelection<Double> {
    BySelection(selections) { selections.firstIndex(of: $0).map { values[$0] } }
  }
}

extension LinePricing: Equatable {
  package static func == (a: LinePricing, b: LinePricing) -> Bool {
    (a.market, a.quotes, a.best, a.edge, a.arbitrage) == (b.market, b.quotes, b.best, b.edge, b.arbitrage)
  }
}

extension LinePricing.Edge {
  /// Of equal edges, the one with most on offer. A size that is not known is no limit.
  fileprivate init?(
    largestOn selection: Selection, column: Int, _ standings: [Standing], _ chances: Chances, _ fairPrice: FairPrice
  ) {
    var largest: (size: Double, available: Double, row: Int, reference: Reference)?
    for row in standings.indices {
      guard let offer = chances.offer(row, column), standings[row].isFirm(at: offer.level),
        let reference = fairPrice.reference(for: standings[row], row: row, column: column, chances: chances)
      else { continue }
      let (size, available) = (reference.edge(net: offer.net), offer.level.size ?? .infinity)
      if largest.map({ (size, available) > ($0.size, $0.available) }) ?? true {
        largest = (size, available, row, reference)
      }
    }
    guard let largest else { return nil }
    self.init(
      size: largest.size, selection: selection, chance: largest.reference.chance, books: largest.reference.books,
      row: largest.row)
  }
}
