import OddsModel

/// An arbitrage across the runners of a field: Yes on all of a whole one, or No on some of whom only so many can win.
package struct Dutch: Equatable, Sendable {
  /// So many offers that are too small may give way to the next best, which bounds the work.
  private static let mostAttempts = 12
  private static let largestTotal = 1e7

  /// One for each runner that it is on.
  package let legs: [Leg]
  /// The fewest and the most of its legs that can win.
  let wins: ClosedRange<Int>
  /// What can really be had, in whole stakes within the sizes.
  package private(set) var attainableReturn = 0.0
  /// The sources that have not been heard since the other legs moved.
  package private(set) var unheard = Set<SourceID>()

  package var exactReturn: Double { Double(wins.lowerBound) / legs.cost - 1 }
  var rank: (Int, Double) { (unheard.isEmpty ? 1 : 0, attainableReturn) }

  /// Yes on every runner, at two books or more.
  init?(backing runners: [Valuation], winners: Int, rules: PricingRules) {
    guard Self.leastCost(of: .yes, on: runners).reduce(0, +) < Double(winners) else { return nil }
    let mistaken = Self.underroundBooks(among: runners, winners: winners)
    let offers = runners.map { Self.offers(on: .yes, of: $0).filter { !mistaken.contains($0.book) } }
    self.init(among: offers, of: runners, rules: rules) { best in
      guard best.count == runners.count, best.contains(where: { $0.book != best[0].book }) else { return nil }
      return Dutch(best, wins: winners...winners)
    }
  }

  /// No on the runners that give the best return, which are those with the highest bids.
  init?(opposing runners: [Valuation], winners: Int, isWhole: Bool, rules: PricingRules) {
    guard Self.leastCost(of: .no, on: runners).reduce(0, { $0 + 1 - $1 }) > Double(winners) else { return nil }
    let mistaken = Self.overpayingBookmakers(among: runners, winners: winners)
    let offers = runners.map { Self.offers(on: .no, of: $0).filter { !mistaken.contains($0.book) } }
    self.init(among: offers, of: runners, rules: rules) { best in
      let legs = best.sorted { $0.net > $1.net }
      let all = legs.indices.dropFirst(winners).map { last in
        let outsiders = isWhole ? runners.count - (last + 1) : winners
        let fewest = last + 1 - winners
        return Dutch(Array(legs[...last]), wins: fewest...fewest + min(outsiders, winners))
      }
      return all.max { $0.exactReturn < $1.exactReturn }
    }
  }

  private init(_ legs: [Leg], wins: ClosedRange<Int>) { (self.legs, self.wins) = (legs, wins) }

  /// `choose` is given the best offer of each runner that has any.
  private init?(among offers: [[Leg]], of runners: [Valuation], rules: PricingRules, choose: ([Leg]) -> Dutch?) {
    var offers = offers
    var best: Dutch?
    for _ in 0..<Self.mostAttempts {
      guard
        var dutch = choose(offers.compactMap(\.first)).map({ Dutch($0.legs.converted(by: rules.rates), wins: $0.wins) }
        ),
        dutch.exactReturn > best?.attainableReturn ?? Cover.smallestReturn,
        // So much is a fault in the field or in a price, and no gift.
        Double(dutch.wins.lowerBound) - dutch.legs.cost <= QuotedLine.plausibleDistance * Double(dutch.winners)
      else { break }
      guard let scarcest = dutch.legs.scarcest.map({ dutch.legs[$0] }) else {
        dutch.attainableReturn = dutch.exactReturn
        best = dutch
        break
      }
      dutch.attainableReturn = dutch.stakes(budget: .infinity).map { $0.profit / $0.total } ?? 0
      if dutch.attainableReturn > best?.attainableReturn ?? 0 { best = dutch }
      if dutch.keepsMost(dutch.attainableReturn) { break }
      for place in offers.indices { offers[place].removeAll { ($0.pick, $0.book) == (scarcest.pick, scarcest.book) } }
    }
    guard let best else { return nil }
    self = best
    unheard = unheard(among: runners, announcedFrom: rules.smallestArbitrage)
  }

  /// Whole stakes that each pay about the same. The budget is doubled for as long as rounding spoils them, which with
  /// long shots is long. Nil where no stakes within the sizes profit.
  func stakes(budget: Double) -> Stakes? {
    let largestPrize = legs.reduce(Self.largestTotal / legs.cost) { min($0, $1.limit.rounded(.down) * $1.net) }
    // Over many legs the rounding evens out, so that no other prize is luckier.
    let attempts = legs.count > 40 ? 3 : 20
    var budget = budget
    while true {
      let prize = min(budget / legs.cost, largestPrize)
      let plans = (0..<attempts).lazy.map { stakes(paying: prize * (1 - Double($0) / 50)) }
      let good = plans.first { [budget] in $0.total <= budget && $0.profit > 0 && keepsMost($0.profit / $0.total) }
      if let good { return good }
      if prize == largestPrize { return plans.filter { $0.profit >= Money.halfCent }.max { $0.profit < $1.profit } }
      budget *= 2
    }
  }

  package func caveats(in fixture: Fixture) -> [Caveat] { Caveat.all(on: legs, in: fixture, tieReturn: nil) }

  private var winners: Int { legs[0].selection == .yes ? wins.lowerBound : legs.count - wins.lowerBound }

  private func keepsMost(_ attained: Double) -> Bool { attained >= exactReturn * (1 - StakePlan.toleratedShare) }

  /// Each is rounded up, since a unit too little on a long shot would cost hundreds.
  private func stakes(paying prize: Double) -> Stakes {
    let tickets = legs.map { $0.ticket(for: min((prize / $0.net - 1e-9).rounded(.up), $0.limit.rounded(.down))) }
    let prizes = tickets.map(\.prize).sorted()
    let total = tickets.reduce(0) { $0 + $1.cost }
    let worst = prizes.prefix(wins.lowerBound).reduce(-total, +)
    return Stakes(
      tickets: tickets, profit: worst, worstProfit: worst, bestProfit: prizes.suffix(wins.upperBound).reduce(-total, +))
  }

  /// One that is large enough to be announced must have been so when each source was last heard.
  private func unheard(among runners: [Valuation], announcedFrom smallest: Double) -> Set<SourceID> {
    let hindsights = Dictionary(uniqueKeysWithValues: runners.map { ($0.bet, $0.lines.first?.all.hindsight) })
    let slack = Double(wins.lowerBound) / (1 + (exactReturn >= smallest ? smallest : 0)) - legs.cost
    let late = Set(legs.compactMap(\.poll)).filter { poll in
      let gain = legs.reduce(0) { $0 + (hindsights[$1.pick.bet]??.largestGain(of: $1, beside: poll) ?? 0) }
      return gain > poll.allowance(slack)
    }
    return Set(late.map(\.source))
  }

  /// Of a unit prize on each runner, by which most fields are ruled out at a glance.
  private static func leastCost(of selection: Selection, on runners: [Valuation]) -> [Double] {
    runners.map { 1 / ($0.lines.first?.bestQuote(on: selection)?.net(selection) ?? 1) }
  }

  /// The best first.
  private static func offers(on selection: Selection, of runner: Valuation) -> [Leg] {
    let quotes = runner.lines.first?.quotes ?? []
    let chances = quotes.filter { $0.exclusion == nil }.compactMap(\.quote.runnerChance)
    let usual = chances.count < 3 ? 0 : selection == .yes ? chances.median : 1 - chances.median
    return quotes.compactMap { Leg(covering: selection, of: $0, on: runner.bet) }
      .filter { usual - $0.price.impliedProbability <= QuotedLine.plausibleDistance }.sorted { $0.isBetter(than: $1) }
  }

  /// A bookmaker that offers the whole field for less than it pays has more runners in mind, or a wrong price.
  private static func underroundBooks(among runners: [Valuation], winners: Int) -> Set<Book> {
    var totals: [Book: (count: Int, cost: Double)] = [:]
    for quote in runners.flatMap({ $0.lines.first?.quotes ?? [] }) {
      guard let price = quote.quote.price(of: .yes) else { continue }
      let total = totals[quote.book] ?? (0, 0)
      totals[quote.book] = (total.count + 1, total.cost + price.impliedProbability)
    }
    return Set(totals.filter { $1.count == runners.count && $1.cost < Quote.leastTotal * Double(winners) }.keys)
  }

  /// So has one whose own Nos are an arbitrage. On an order book they are several people's.
  private static func overpayingBookmakers(among runners: [Valuation], winners: Int) -> Set<Book> {
    var bids: [Book: Double] = [:]
    for quote in runners.flatMap({ $0.lines.first?.quotes ?? [] }) where !quote.quote.isOrderBook {
      bids[quote.book, default: 0] += 1 - (quote.quote.price(of: .no)?.impliedProbability ?? 1)
    }
    return Set(bids.filter { $1 > Double(winners) }.keys)
  }
}

extension Finder {
  /// The arbitrage across a field, where the search is for one.
  package func find(_ search: Search, in field: FieldValuation) -> Opportunity? {
    guard search.kinds.contains(.arbitrage), let dutch = field.arbitrage,
      search.takesSmallest || dutch.attainableReturn >= rules.smallestArbitrage,
      search.takesUnconfirmed || dutch.unheard.isEmpty,
      search.promotion.admits(oneOf: dutch.legs)
    else { return nil }
    let position = Position(
      legs: dutch.legs, canEndLevel: false, promotion: Promotion(), sureWins: dutch.wins.lowerBound)
    guard let stakes = dutch.stakes(budget: Double(budget(for: position))) else { return nil }
    var row = opportunity(.arbitrage, position, stakes: stakes, books: Set(dutch.legs.map(\.book)).count)
    row.isUnconfirmed = !dutch.unheard.isEmpty
    return row
  }
}
