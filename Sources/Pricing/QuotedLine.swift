import OddsModel

/// The quotes of one bet at one line, each with its standing and its chances.
struct QuotedLine: Sendable {
  let market: MarketKey
  let selections: [Selection]
  var standings: [Standing] = []
  private(set) var chances: Chances

  /// For the quotes at these places of `held`. It lowers `expiry` to the time at which a standing changes by itself.
  init(
    _ market: MarketKey, at places: ArraySlice<Int>, among held: [HeldQuote], in circumstances: Circumstances,
    rules: PricingRules, expiry: inout Instant
  ) {
    self.market = market
    selections = market.bet.selections
    chances = Chances(columns: selections.indices, rows: places.count)
    standings.reserveCapacity(places.count)
    for place in places {
      var standing = Standing(
        of: held[place], at: place, on: market.bet, in: circumstances, rules: rules, expiry: &expiry)
      if circumstances.isFrozen(held[place], among: held, rules: rules) { standing.castDoubt(.frozen) }
      chances.addRow(for: held[place].quote, on: selections, fee: standing.fee)
      standings.append(standing)
    }
    chances.removeMargins(of: standings, by: rules.method)
    compareQuotes()
  }

  /// With no quotes.
  init(_ market: MarketKey) {
    self.market = market
    selections = market.bet.selections
    chances = Chances(columns: selections.indices, rows: 0)
  }

  var line: Line { market.line }

  /// Of one quote, with its margin taken out.
  func chances(at row: Int) -> BySelection<Double> { bySelection { chances[row, $0] } }

  func bySelection(_ value: (_ column: Int) -> Double) -> BySelection<Double> {
    BySelection(selections) { selections.firstIndex(of: $0).map(value) }
  }

  /// Says what each quote does for the fair price, once all have been judged.
  mutating func giveRoles(by rules: PricingRules) {
    // A runner is judged only with its whole field.
    guard market.bet.market != .outright else { return }
    let isCautious = rules.method == .auto
    for row in standings.indices { standings[row].role = Self.role(of: standings[row], isCautious: isCautious) }
    if isCautious { markCopies() }
  }

  private static func role(of quote: Standing, isCautious: Bool) -> Standing.Role {
    let isBelieved = quote.doubt == nil || !isCautious && (quote.doubt == .traded || quote.doubt == .thin)
    guard quote.isInformative, isBelieved, quote.margin ?? 1 <= PricingRules.widestMargin || quote.isChosenSharp
    else { return .none }
    return isCautious && quote.isSharp ? .sharp : .soft
  }

  /// Sharp books go first, so that it is the soft one of a pair that counts as the copy.
  private mutating func markCopies() {
    var originals: [(row: Int, chance: Double)] = []
    originals.reserveCapacity(standings.count)
    for role in [Standing.Role.sharp, .soft] {
      for row in standings.indices where standings[row].role == role {
        let chance = chances[row, 0]
        guard let original = originals.first(where: { $0.chance == chance && chances.haveSamePrices($0.row, row) })?.row
        else {
          originals.append((row, chance))
          continue
        }
        standings[row].role = .copy
        standings[row].hasSharpTwin = standings[original].role == .sharp
        if role == .sharp { standings[original].hasSharpTwin = true }
      }
    }
  }
}
