import OddsModel

/// A middle is both sides of a spread or total at two books, at lines so far apart that a result can fall between.
extension Finder {
  private static let narrowestGap = 1.0
  /// A ladder has a middle at every width, but few would pay more than this share of the stake for a miss.
  private static let dearestMiss = 0.1
  /// Bounds the work on a very long ladder.
  private static let mostLinesApart = 40
  /// Two books that each give their main underdog this many points disagree on which team is which.
  private static let suspectHandicap = 3.0

  func middles(in valuation: Valuation) -> [Opportunity] {
    let market = valuation.bet.market
    guard market.hasLine, !valuation.bet.hasDraw, valuation.lines.count > 1 else { return [] }
    let lines = valuation.lines.sorted { $0.line.threshold(in: market) < $1.line.threshold(in: market) }
    let thresholds = lines.map { $0.line.threshold(in: market) }
    let firsts = lines.map { bestTwo(market.sides.first, at: $0) }
    let seconds = lines.map { bestTwo(market.sides.second, at: $0) }

    var found: [Opportunity] = []
    for low in lines.indices {
      for high in lines.indices.dropFirst(low + 1).prefix(Self.mostLinesApart) {
        guard thresholds[high] - thresholds[low] >= Self.narrowestGap,
          min(-thresholds[low], thresholds[high]) < Self.suspectHandicap,
          var middle = middle(of: firsts[low], and: seconds[high])
        else { continue }
        weigh(&middle, between: lines[low], and: lines[high])
        middle.books = Set((lines[low].quotes + lines[high].quotes).filter { $0.exclusion == nil }.map(\.book)).count
        found.append(middle)
      }
    }
    return found
  }

  /// The second is needed where one book has the best of both sides.
  private func bestTwo(_ selection: Selection, at pricing: LinePricing) -> [Leg] {
    let legs = pricing.quotes.compactMap { Leg(selection, of: $0, on: pricing.market.bet) }
    return Array(legs.sorted { $0.isBetter(than: $1) }.prefix(2))
  }

  private func middle(of firsts: [Leg], and seconds: [Leg]) -> Opportunity? {
    let pairs = firsts.flatMap { first in
      seconds.filter { $0.book != first.book }.map { (legs: [first, $0], cost: 1 / first.net + 1 / $0.net) }
    }
    let affordable = pairs.filter { 1 - 1 / $0.cost <= Self.dearestMiss }.sorted { $0.cost < $1.cost }
    for pair in affordable {
      let position = position(pair.legs)
      guard let stakes = position.cover(budget: budget(for: position), aim: .cover(least: -Self.dearestMiss)) else {
        continue
      }
      var middle = opportunity(.middle, position, stakes: stakes, books: 0)
      middle.hits = results(hitting: middle).map {
        middle.position.profit(of: middle.plan.tickets, for: Score(counting: $0)) / middle.plan.total
      }
      return middle.hits.contains { $0 > max(middle.figure, 0) + 1e-9 } ? middle : nil
    }
    return nil
  }

  /// A tie counts where it is common, or is all that the window holds and can happen.
  private func results(hitting middle: Opportunity) -> [Int] {
    guard let window = middle.window else { return [] }
    let isTotal = middle.bet.market == .total
    let countsTie =
      isTotal || middle.bet.isSideBet || fixture.hasDraw || window.count == 1 && middle.position.canEndLevel
    return window.prefix(1000).filter { $0 != 0 || countsTie }
  }

  /// With no model, each result of the window is taken to be as likely.
  private func weigh(_ middle: inout Opportunity, between low: LinePricing, and high: LinePricing) {
    let modelled = middle.bet.isSideBet ? nil : low.chances(ofResults: results(hitting: middle))
    guard let modelled, case let chance = modelled.reduce(0, +), chance > 0 else {
      middle.chance = chance(between: low, and: high)
      middle.meanHit = middle.hits.reduce(0, +) / Double(middle.hits.count)
      return
    }
    middle.chance = chance
    middle.meanHit = zip(middle.hits, modelled).reduce(0) { $0 + $1.0 * $1.1 } / chance
    middle.isModelled = true
  }

  /// From the books that price both lines, since two books that differ say nothing of what lies between them. A price
  /// at any but a half line leaves out the chance of a push.
  private func chance(between low: LinePricing, and high: LinePricing) -> Double? {
    func chances(at pricing: LinePricing) -> [(book: Book, chance: Double)] {
      guard pricing.line.isHalf else { return [] }
      let side = pricing.market.bet.market.sides.first
      return pricing.quotes.filter { $0.role != .none }.map { ($0.book, pricing.chances(of: $0)[side] ?? 0) }
    }
    let highs = chances(at: high)
    let differences = chances(at: low).compactMap { low in
      highs.first { $0.book == low.book }.map { low.chance - $0.chance }
    }
    return differences.isEmpty || differences.median <= 0 ? nil : differences.median
  }
}
