import OddsModel

/// A future or a race, priced: each runner's own bet, and what can be said only of them all together.
package struct FieldValuation: Sendable {
  package struct Entry: Equatable, Sendable {
    package let runner: Field.Runner
    /// With the chance that the whole field gives it.
    package let valuation: Valuation

    package var pricing: LinePricing? { valuation.lines.first }
    package var fair: Double? { pricing?.marketFair?.chances[.yes] }

    /// The usable price that pays most after fees at the user's books.
    package func best(on selection: Selection) -> Appraisal? { pricing?.bestQuote(on: selection) }
  }

  /// In the order of the field, and then any that are quoted and not listed.
  package let entries: [Entry]
  /// Every winner that is still to come is among the runners that are listed.
  package let isWhole: Bool
  /// What backing every runner at its best price costs after fees, above what it pays. Nil unless the field is whole.
  package let margin: Double?
  package let arbitrage: Dutch?
  /// The sources that an arbitrage waits to hear from.
  package var awaited: Set<SourceID> { arbitrage?.unheard ?? [] }

  private let places: [Bet: Int]

  /// `valuations` has one for each runner of the field, and then those of the runners that it does not list.
  package init(of field: Field, among valuations: [Valuation], rules: PricingRules) {
    let strangers = valuations.dropFirst(field.runners.count)
    let runners = field.runners + strangers.map { Field.Runner(unlisted: $0.bet.subject ?? "") }
    let open = runners.indices.filter { runners[$0].status == .active && !runners[$0].isUnmatched }
    let winners = field.winners.map { $0 - runners.count { $0.status == .won } } ?? 0
    let contenders = (1..<max(1, open.count)).contains(winners) ? open.map { valuations[$0] } : []
    // A price on a runner that the list lacks shows that it is not all.
    let hasOutsider = zip(runners, valuations).contains { runner, valuation in
      runner.isUnmatched && valuation.lines.contains { $0.usableBooks > 0 } && !Field.Runner.isCatchAll(runner.name)
    }
    isWhole = field.isComplete && !contenders.isEmpty && !hasOutsider

    var priced = valuations
    if isWhole {
      for (place, fair) in zip(open, FieldChances.all(of: contenders, winners: winners, rules: rules)) {
        priced[place] = valuations[place].judged(by: fair)
      }
    }
    entries = zip(runners, priced).map(Entry.init)
    places = Dictionary(valuations.enumerated().map { ($1.bet, $0) }) { first, _ in first }

    let nets = contenders.compactMap { $0.lines.first?.bestQuote(on: .yes)?.net(.yes) }
    margin = isWhole && nets.count == contenders.count ? nets.reduce(0) { $0 + 1 / $1 } / Double(winners) - 1 : nil
    let all = [
      isWhole ? Dutch(backing: contenders, winners: winners, rules: rules) : nil,
      contenders.isEmpty ? nil : Dutch(opposing: contenders, winners: winners, isWhole: isWhole, rules: rules),
    ]
    arbitrage = all.compactMap(\.self).max { $0.rank < $1.rank }
  }

  package subscript(bet: Bet) -> Entry? { places[bet].map { entries[$0] } }

  /// Those that are still in it by their best prices, the favourite first, and then those that are out.
  package var ranked: [Entry] {
    let ranks = entries.map { entry in
      let standing = [.won, .active, .lost, .removed].firstIndex(of: entry.runner.status) ?? 0
      let odds = entry.runner.startingPrice?.decimal ?? entry.best(on: .yes)?.net(.yes)
      return (standing, odds ?? entry.pricing?.quotes.compactMap { $0.net(.yes) }.max() ?? .infinity)
    }
    return entries.indices.sorted { ranks[$0] < ranks[$1] }.map { entries[$0] }
  }
}

extension Field.Runner {
  fileprivate init(unlisted name: String) {
    self.init(name)
    isUnmatched = true
  }
}

extension LinePricing {
  /// A runner's best price, unless that is from an order book too empty to tell a move from.
  package var tellingPrice: Price? {
    bestQuote(on: .yes).flatMap { $0.quote.runnerChance == nil ? nil : $0.quote.price(of: .yes) }
  }
}
