/// Applies the rules to one market of one match. Its arrays are reused, so pricing an update allocates nothing.
struct Pricer {
  /// How far a book may lie from the others before it is taken for a fault, such as exchanged sides.
  static let plausibleDistance = 0.2 + 1e-12

  let rules: PricingRules
  private(set) var appraisals: [Appraisal] = []
  /// The main line comes first: the one that most of the user's books offer.
  private(set) var lines: [LinePricing] = []
  /// When a quote's standing next changes by itself.
  private(set) var expiry = Instant.distantFuture

  /// Also works out what only a report shows.
  private let showsWorking: Bool
  private let method: Devig
  private var fairPrice: FairPrice
  private var consensus = Consensus()

  init(rules: PricingRules, showsWorking: Bool = false) {
    self.rules = rules
    self.showsWorking = showsWorking
    method = rules.method
    fairPrice = FairPrice(rules: rules)
  }

  /// Prices the books' main lines, together with any alternates at those same lines.
  mutating func priceMainLines(
    of market: Market, in block: QuotePool.Block, ladders: Ladders?, pool: borrowing QuotePool,
    books: borrowing BookTable, circumstances: Circumstances
  ) {
    start()
    // A lone quote is compared with nothing.
    let isAlone = !showsWorking && block.count == 1 && ladders == nil
    add(block, market: market, at: nil, isAlone: isAlone, pool: pool, books: books, circumstances: circumstances)
    if let ladders {
      for index in appraisals.indices {
        let line = appraisals[index].offer.line
        guard appraisals.firstIndex(where: { $0.offer.line == line }) == index,
          let alternates = ladders.quotes(of: Bet(market), at: line)
        else { continue }
        add(alternates, market: market, at: line, pool: pool, books: books, circumstances: circumstances)
      }
    }
    finish(market)
  }

  /// Prices one line from the quotes that two blocks have at it.
  mutating func price(
    _ line: Line, of market: Market, in blocks: (QuotePool.Block, QuotePool.Block), pool: borrowing QuotePool,
    books: borrowing BookTable, circumstances: Circumstances
  ) {
    start()
    add(blocks.0, market: market, at: line, pool: pool, books: books, circumstances: circumstances)
    add(blocks.1, market: market, at: line, pool: pool, books: books, circumstances: circumstances)
    finish(market)
  }

  @inline(__always) private mutating func start() {
    appraisals.removeAll(keepingCapacity: true)
    lines.removeAll(keepingCapacity: true)
    expiry = .distantFuture
  }

  @inline(__always) private mutating func add(
    _ block: QuotePool.Block, market: Market, at line: Line?, isAlone: Bool = false, pool: borrowing QuotePool,
    books: borrowing BookTable, circumstances: Circumstances
  ) {
    var index = -1
    for held in pool[block] {
      index += 1
      guard held.offer.market == market, held.offer.line == line ?? held.offer.line, !held.offer.isWithdrawal else {
        continue
      }
      let terms = books[held.book]
      var appraisal = appraise(held, terms: terms, in: circumstances)
      if !isAlone, held.offer.isComplete {
        appraisal.probabilities =
          method == .auto ? held.chances.probabilities(of: held.offer) : method.probabilities(held.offer.prices)
      }
      if held.hasLiquidity, let liquidity = pool.liquidity(at: index, in: block) {
        appraisal.add(liquidity, usualCurrency: terms.currency)
      }
      appraisals.append(appraisal)
    }
  }

  @inline(__always) private mutating func finish(_ market: Market) {
    for index in appraisals.indices {
      let line = appraisals[index].offer.line
      if !lines.contains(where: { $0.line == line }) { lines.append(price(line, market: market)) }
    }
    if lines.count > 1 { lines.sort { $0.isMoreUsual(than: $1) } }
  }

  @inline(__always) private mutating func appraise(_ held: HeldQuote, terms: BookTerms, in circumstances: Circumstances)
    -> Appraisal
  {
    let offer = held.offer
    let fee = offer.fee ?? terms.usualFee
    let exclusion = circumstances.exclusion(of: offer, by: held.book, kind: terms.kind, rules: rules, expiry: &expiry)
    return Appraisal(
      offer: offer, source: held.source, book: held.book, changedAt: held.changedAt, fee: terms.chosenFee ?? fee,
      isContract: fee.isPerContract || terms.usualFee.isPerContract, exclusion: exclusion,
      doubt: exclusion == nil ? circumstances.doubt(of: offer, rules: rules, expiry: &expiry) : nil,
      isBettable: terms.isBettable, kind: terms.kind, isChosenSharp: terms.isChosenSharp, drift: held.drift)
  }

  private mutating func price(_ line: Line, market: Market) -> LinePricing {
    var pricing = LinePricing(line: line)
    pricing.isThreeWay = settleOutcomes(at: line)
    if appraisals.count > 1 {
      markRepeats(at: line)
      judgeAgainstEachOther(at: line)
    }
    for index in appraisals.indices where appraisals[index].offer.line == line && appraisals[index].exclusion == nil {
      guard !appraisals[index].offer.prices.isEmpty else { continue }
      let isMain = !appraisals[index].offer.isAlternate
      if appraisals[index].doubt != .repeated { pricing.usableBooks += 1 }
      if isMain { pricing.mainBooks += 1 }
      guard appraisals[index].isBettable else { continue }
      if isMain { pricing.bettableMainBooks += 1 }
      pricing.consider(appraisals[index])
    }
    guard pricing.usableBooks > 1 || showsWorking else { return pricing }

    fairPrice.gather(&appraisals, at: line)
    if showsWorking { (pricing.fair, pricing.fairBooks) = fairPrice.estimate(from: appraisals, at: line) }
    pricing.edge = measureEdges(at: line)
    pricing.hasValue = pricing.edge?.size ?? -.infinity >= rules.valueEdge
    // Fees only lower prices, so best prices that leave a margin rule an arbitrage out.
    guard pricing.margin ?? 0 < 0,
      let arbitrage = Arbitrage(among: appraisals, market: market, line: line, isThreeWay: pricing.isThreeWay)
    else {
      return pricing
    }
    pricing.arbitrage = arbitrage
    pricing.announcesArbitrage = arbitrage.profit >= rules.smallestArbitrage
    return pricing
  }

  /// A book whose ladder repeats its main line must not be its own witness.
  private mutating func markRepeats(at line: Line) {
    for index in appraisals.indices where appraisals[index].offer.isAlternate && appraisals[index].offer.line == line {
      let book = appraisals[index].book
      let hasMain = appraisals.contains {
        $0.book == book && !$0.offer.isAlternate && $0.offer.line == line && $0.exclusion == nil
      }
      if hasMain, appraisals[index].exclusion == nil { appraisals[index].doubt = .repeated }
    }
  }

  /// Returns whether the line is three-way, and excludes the quotes of the other bet. Usable quotes decide, and a tie
  /// goes to three-way.
  private mutating func settleOutcomes(at line: Line) -> Bool {
    var usable = (twoWay: 0, threeWay: 0)
    var leadOfThreeWay = 0
    for index in appraisals.indices where appraisals[index].offer.line == line {
      let isThreeWay = appraisals[index].offer.isThreeWay
      leadOfThreeWay += isThreeWay ? 1 : -1
      guard appraisals[index].exclusion == nil, !appraisals[index].offer.prices.isEmpty else { continue }
      if isThreeWay { usable.threeWay += 1 } else { usable.twoWay += 1 }
    }
    guard usable != (0, 0) else { return leadOfThreeWay >= 0 }
    let isThreeWay = usable.threeWay >= usable.twoWay
    if usable.twoWay > 0, usable.threeWay > 0 { exclude(.otherBet, at: line) { $0.offer.isThreeWay != isThreeWay } }
    return isThreeWay
  }

  /// Among three books or more, one far from the median is wrong. Where they fall into two equal camps far apart,
  /// as two books may, nobody can tell which is.
  private mutating func judgeAgainstEachOther(at line: Line) {
    guard spread(at: line) > Self.plausibleDistance else { return }
    gatherUsable(at: line)
    if consensus.count >= 3, let median = consensus.median() {
      exclude(.implausible, at: line) { appraisal in
        let own = appraisal.comparableChances
        let distances = PerOutcome<Double> { appraisal.offer.prices[$0] == nil ? 0 : (own[$0] - median[$0]).magnitude }
        return distances.largest > Self.plausibleDistance
      }
      gatherUsable(at: line)
    }
    guard consensus.middleGap > Self.plausibleDistance else { return }
    for index in appraisals.indices where appraisals[index].informs(line) {
      if appraisals[index].doubt ?? .thin == .thin { appraisals[index].doubt = .disputed }
    }
  }

  /// How far apart the usable books are at most. It spares an ordinary market a sort.
  private func spread(at line: Line) -> Double {
    var low = PerOutcome(all: 1.0)
    var high = PerOutcome(all: 0.0)
    for index in appraisals.indices where appraisals[index].offer.line == line && appraisals[index].exclusion == nil {
      let own = appraisals[index].comparableChances
      low = PerOutcome { min(low[$0], own[$0]) }
      high = PerOutcome { max(high[$0], own[$0]) }
    }
    return PerOutcome { high[$0] - low[$0] }.largest
  }

  private mutating func gatherUsable(at line: Line) {
    consensus.removeAll()
    for appraisal in appraisals where appraisal.informs(line) { consensus.add(appraisal.probabilities) }
  }

  private mutating func exclude(_ reason: Exclusion, at line: Line, where isAtFault: (Appraisal) -> Bool) {
    for index in appraisals.indices {
      let appraisal = appraisals[index]
      guard appraisal.offer.line == line, appraisal.exclusion == nil, isAtFault(appraisal) else { continue }
      appraisals[index].exclusion = reason
      appraisals[index].doubt = nil
    }
  }

  private mutating func measureEdges(at line: Line) -> LinePricing.Edge? {
    var largest: LinePricing.Edge?
    let ceiling = showsWorking ? nil : fairPrice.ceiling
    for index in appraisals.indices where appraisals[index].offer.line == line {
      let prices = appraisals[index].firmPrices
      // Most books are too short on every side to have the largest edge.
      if let ceiling, let largest, PerOutcome({ (prices[$0]?.decimal ?? 0) * ceiling[$0] }).largest - 1 < largest.size {
        continue
      }
      guard !prices.isEmpty, let reference = fairPrice.reference(for: appraisals[index]) else { continue }
      if showsWorking { appraisals[index].reference = reference }
      let fee = appraisals[index].fee
      let liquidity = appraisals[index].liquidity
      let book = appraisals[index].book
      Outcome.each { outcome in
        guard let price = prices[outcome] else { return }
        let size = reference.edge(outcome, net: price.net(of: fee))
        guard size > largest?.size ?? -.infinity else { return }
        largest = LinePricing.Edge(
          size: size, outcome: outcome, book: book, price: price, chance: reference.chance(outcome),
          books: reference.books, available: liquidity?.available(on: outcome))
      }
    }
    return largest
  }
}

extension Appraisal {
  func informs(_ line: Line) -> Bool {
    offer.line == line && exclusion == nil && offer.isComplete && doubt != .repeated
  }

  fileprivate mutating func add(_ known: Liquidity, usualCurrency: Currency?) {
    liquidity = known
    liquidity?.currency = known.currency ?? usualCurrency
    let isThin = PerOutcome { offer.prices[$0] != nil && known.sizes.isThin($0) } != PerOutcome(all: false)
    if isThin, exclusion == nil { doubt = doubt ?? .thin }
  }

  /// A one-sided book has no margin to remove, so the prices that it has are compared as they are.
  fileprivate var comparableChances: PerOutcome<Double> { offer.isComplete ? probabilities : offer.prices.implied }
}
