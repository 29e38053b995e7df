/// Applies the rules to one market of one match. Its arrays are reused, so pricing an update allocates nothing.
struct Pricer {
  /// What is true of the match as a whole.
  struct Context {
    var now: Instant
    /// Set when the source's prices cannot be used at all.
    var exclusion: Exclusion?
    /// A finished match on a live board: nothing can be bet on it.
    var isClosed = false
  }

  /// How far a book may lie from the median before it is taken for a fault.
  private static let plausibleDistance = 0.2

  let rules: PricingRules
  private(set) var appraisals: [Appraisal] = []
  /// The line that most books offer comes first.
  private(set) var lines: [LinePricing] = []
  /// When the next usable quote goes stale.
  private(set) var expiry = Instant.distantFuture
  private var terms: [BookTerms?] = []
  private var consensus = Consensus()

  init(rules: PricingRules) { self.rules = rules }

  mutating func price(_ quotes: ArraySlice<HeldQuote>, market: Market, context: Context) {
    appraisals.removeAll(keepingCapacity: true)
    lines.removeAll(keepingCapacity: true)
    expiry = .distantFuture
    for held in quotes where held.quote.market == market { appraisals.append(appraise(held, context: context)) }
    for index in appraisals.indices {
      let line = appraisals[index].quote.line
      guard !lines.contains(where: { $0.line == line }) else { continue }
      lines.append(price(line, market: market, isClosed: context.isClosed))
    }
    if lines.count > 1 { lines.sort { (-$0.usableBooks, $0.line) < (-$1.usableBooks, $1.line) } }
  }

  private mutating func terms(of book: Book) -> BookTerms {
    let index = Int(book.handle)
    if index < terms.count, let known = terms[index] { return known }
    terms += repeatElement(nil, count: max(0, index + 1 - terms.count))
    terms[index] = rules.terms(of: book)
    return rules.terms(of: book)
  }

  /// Judges what can be told from the quote alone.
  private mutating func appraise(_ held: HeldQuote, context: Context) -> Appraisal {
    let quote = held.quote
    let terms = terms(of: held.quote.book)
    var appraisal = Appraisal(
      quote: quote, changedAt: held.changedAt,
      commission: terms.chosenCommission ?? quote.commission ?? terms.usualCommission, exclusion: context.exclusion,
      isBettable: terms.isBettable, isSharp: terms.isSharp, drift: held.drift)
    if quote.isComplete { appraisal.probabilities = rules.devig.probabilities(quote.prices) }
    guard context.exclusion == nil else { return appraisal }
    if quote.flags.contains(.offline) {
      appraisal.exclusion = .offline
    } else if quote.flags.contains(.suspended) {
      appraisal.exclusion = .suspended
    } else if let time = quote.time {
      let lastFresh = time + rules.staleAfter
      if context.now > lastFresh {
        appraisal.exclusion = .stale
      } else {
        expiry = min(expiry, lastFresh + Interval(microseconds: 1))
      }
    }
    return appraisal
  }

  private mutating func price(_ line: Line, market: Market, isClosed: Bool) -> LinePricing {
    var pricing = LinePricing(line: line)
    var twoWay = 0
    var threeWay = 0
    for appraisal in appraisals where appraisal.quote.line == line {
      if appraisal.quote.isThreeWay { threeWay += 1 } else { twoWay += 1 }
    }
    pricing.isThreeWay = threeWay >= twoWay
    if twoWay > 0, threeWay > 0 { exclude(.otherBet, at: line) { $0.quote.isThreeWay != pricing.isThreeWay } }

    // One book has nothing to be compared with.
    let isAlone = twoWay + threeWay == 1
    if !isAlone { gatherPlausible(at: line) }
    var sharp: PerOutcome<Double>?
    for appraisal in appraisals where appraisal.quote.line == line && appraisal.exclusion == nil {
      pricing.usableBooks += 1
      if appraisal.quote.isComplete, isAlone { pricing.fair = appraisal.probabilities }
      if appraisal.quote.isComplete, appraisal.isSharp { sharp = appraisal.probabilities }
      if appraisal.isBettable { pricing.offer(appraisal.quote) }
    }
    if rules.sharp != nil { pricing.fair = sharp } else if !isAlone { pricing.fair = consensus.median()?.scaled }
    guard pricing.usableBooks > 1, !isClosed else { return pricing }

    pricing.edge = measureEdges(at: line, sharp: sharp)
    // Commission only lowers prices, so best prices that leave a margin rule an arbitrage out.
    if pricing.margin ?? 0 < 0 { pricing.arbitrage = Arbitrage(among: appraisals, market: market, line: line) }
    return pricing
  }

  @discardableResult
  private mutating func exclude(_ reason: Exclusion, at line: Line, where isAtFault: (Appraisal) -> Bool) -> Bool {
    var found = false
    for index in appraisals.indices {
      let appraisal = appraisals[index]
      guard appraisal.quote.line == line, appraisal.exclusion == nil, isAtFault(appraisal) else { continue }
      appraisals[index].exclusion = reason
      found = true
    }
    return found
  }

  /// Leaves the consensus holding the usable books, once those far from the median are excluded.
  private mutating func gatherPlausible(at line: Line) {
    consensus.gather(appraisals) { $0.informs(line) }
    guard consensus.count >= 3, let median = consensus.median() else { return }
    let found = exclude(.implausible, at: line) { appraisal in
      // A one-sided book has no margin to remove, so the prices that it has are compared as they are.
      let own = appraisal.quote.isComplete ? appraisal.probabilities : appraisal.quote.prices.implied
      let distance = PerOutcome<Double> { appraisal.quote.prices[$0] == nil ? 0 : (own[$0] - median[$0]).magnitude }
      return max(distance.teamA, distance.draw, distance.teamB) > Self.plausibleDistance + 1e-12
    }
    if found { consensus.gather(appraisals) { $0.informs(line) } }
  }

  private mutating func measureEdges(at line: Line, sharp: PerOutcome<Double>?) -> LinePricing.Edge? {
    func isReference(_ appraisal: Appraisal) -> Bool {
      appraisal.informs(line) && appraisal.quote.prices.implied.sum <= 1 + PricingRules.widestMargin
    }
    let hasWideBook = appraisals.contains { $0.informs(line) && !isReference($0) }
    if hasWideBook { consensus.gather(appraisals, where: isReference) }
    var largest: LinePricing.Edge?
    for index in appraisals.indices {
      var appraisal = appraisals[index]
      guard appraisal.quote.line == line, appraisal.isFirm else { continue }
      if rules.sharp == nil {
        let isGathered = !hasWideBook || isReference(appraisal)
        appraisal.reference = consensus.median(without: isGathered ? appraisal.probabilities : nil)?.scaled
      } else if !appraisal.isSharp {
        appraisal.reference = sharp
      }
      appraisals[index].reference = appraisal.reference
      Outcome.each { outcome in
        guard let size = appraisal.edge(outcome), size > largest?.size ?? -.infinity else { return }
        largest = LinePricing.Edge(size: size, outcome: outcome, book: appraisal.quote.book)
      }
    }
    return largest
  }
}

extension Appraisal {
  fileprivate func informs(_ line: Line) -> Bool { quote.line == line && exclusion == nil && quote.isComplete }
}

extension PerOutcome<Double> {
  /// Medians taken outcome by outcome can all be zero.
  fileprivate var scaled: Self? { sum > 0 ? normalized : nil }
}

extension LinePricing {
  /// Keeps whichever of the quote's prices beat the best so far.
  mutating func offer(_ quote: Quote) {
    Outcome.each { outcome in
      guard let price = quote.prices[outcome], price.steps > best[outcome]?.steps ?? 0 else { return }
      best[outcome] = price
      bestBooks[outcome] = quote.book
    }
  }
}
