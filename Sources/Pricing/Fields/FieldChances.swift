import OddsModel
import Platform

/// The fair chances of a whole field. A margin cannot be taken out of part of one, so only a book that has every runner
/// has a say.
enum FieldChances {
  /// One book's chance of each runner, where it gives one.
  private struct Opinion {
    let quotes: [Appraisal]
    let chances: [Double?]

    /// Firm prices go before those in doubt, and a sharp book before the rest.
    var rank: Int {
      (quotes.allSatisfy { $0.doubt ?? .thin == .thin } ? 2 : 0) + (quotes[0].book.kind == .sharp ? 1 : 0)
    }
  }

  /// One for each runner.
  static func all(of runners: [Valuation], winners: Int, rules: PricingRules) -> [FairChances?] {
    var byBook: [Book: [Appraisal?]] = [:]
    for (place, runner) in runners.enumerated() {
      for quote in runner.lines.first?.quotes ?? [] where quote.exclusion == nil {
        guard rules.sharp ?? quote.book.key == quote.book.key else { continue }
        byBook[quote.book, default: Array(repeating: nil, count: runners.count)][place] = quote
      }
    }
    let all = byBook.sorted { $0.key.key < $1.key.key }.compactMap { opinion(of: $0.value, winners: Double(winners)) }
    let best = all.map(\.rank).max()
    let judges = all.filter { $0.rank == best }
    let said = runners.indices.map { place in judges.compactMap { $0.chances[place] } }
    var medians = said.map { $0.isEmpty ? nil : $0.median }
    if case let known = medians.compactMap(\.self), known.count == runners.count {
      medians = raised(known, toAddUpTo: Double(winners))
    }
    return runners.indices.map { place in
      medians[place].map { chance in
        FairChances(
          chances: [.yes: chance, .no: 1 - chance], books: said[place].count, isModelled: false,
          judges: judges.filter { $0.chances[place] != nil }.map { $0.quotes[place] })
      }
    }
  }

  /// A runner whose back and lay are far apart has only bounds, and the others share what those leave.
  private static func opinion(of quotes: [Appraisal?], winners: Double) -> Opinion? {
    let known = quotes.compactMap(\.self)
    let chances = quotes.map { $0?.quote.runnerChance }
    let told = chances.compactMap(\.self)
    guard known.count == quotes.count, !told.isEmpty else { return nil }
    let vague = zip(known, chances).filter { $1 == nil }.map(\.0.quote.runnerBounds)
    let least = winners - vague.reduce(0) { $0 + $1.upperBound }
    let most = winners - vague.reduce(0) { $0 + $1.lowerBound }
    let total = told.reduce(0, +)
    // Prices that come to so little are not those of a whole field.
    guard most > 0, total + winners - least >= Quote.leastTotal * winners else { return nil }
    var fair = raised(told, toAddUpTo: min(max(total, least), most))[...]
    return Opinion(quotes: known, chances: chances.map { $0 == nil ? nil : fair.popFirst() })
  }

  /// The power method, which takes most off the long shots and leaves no chance above one.
  private static func raised(_ chances: [Double], toAddUpTo total: Double) -> [Double] {
    let logs = chances.map { log(min($0, 0.999_999)) }
    var power = 1.0
    for _ in 0..<50 {
      var (sum, slope) = (0.0, 0.0)
      for log in logs {
        let chance = exp(power * log)
        (sum, slope) = (sum + chance, slope + chance * log)
      }
      guard (sum - total).magnitude > 1e-9, slope < 0 else { break }
      power = min(max(power - (sum - total) / slope, power / 2), power * 2)
    }
    return logs.map { exp(power * $0) }
  }
}

extension Quote {
  /// What a runner's order book says of its chance: from what it can be sold at, to what it can be bought at.
  fileprivate var runnerBounds: ClosedRange<Double> {
    let ask = price(of: .yes)?.impliedProbability ?? 1
    let bid = price(of: .no).map { 1 - $0.impliedProbability } ?? self[.yes].lay.price?.impliedProbability ?? 0
    return min(bid, ask)...max(bid, ask)
  }

  /// With its book's margin still in. Nil for an order book with no bid, as a one-cent floor is no chance, or with a
  /// wide gap.
  package var runnerChance: Double? {
    guard isOrderBook, !flags.contains(.lastTraded) else { return price(of: .yes)?.impliedProbability }
    let (bid, ask) = (runnerBounds.lowerBound, runnerBounds.upperBound)
    return bid > 0 && ask < 1 && ask - bid <= Standing.widestGap ? (bid + ask) / 2 : nil
  }
}
