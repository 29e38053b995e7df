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
  private var consensus = Consensus()

  init(rules: PricingRules) { self.rules = rules }

  mutating func price(_ quotes: ArraySlice<HeldQuote>, market: Market, books: borrowing BookTable, context: Context) {
    appraisals.removeAll(keepingCapacity: true)
    lines.removeAll(keepingCapacity: true)
    expiry = .distantFuture
    for held in quotes where held.offer.market == market {
      appraisals.append(appraise(held, terms: books[held.book], context: context))
    }
    for index in appraisals.indices {
      let line = appraisals[index].offer.line
      guard !lines.contains(where: { $0.line == line }) else { continue }
      lines.append(price(line, market: market, isClosed: context.isClosed))
    }
    if lines.count > 1 { lines.sort { (-$0.usableBooks, $0.line) < (-$1.usableBooks, $1.line) } }
  }

  /// Judges what can be told from the quote alone.
  private mutating func appraise(_ held: HeldQuote, terms: BookTerms, context: Context) -> Appraisal {
    let offer = held.offer
    var appraisal = Appraisal(
      offer: offer, book: held.book, changedAt: held.changedAt,
      commission: terms.chosenCommission ?? offer.commission ?? terms.usualCommission, exclusion: context.exclusion,
      isBettable: terms.isBettable, isSharp: terms.isSharp, drift: held.drift)
    if offer.isComplete { appraisal.probabilities = rules.devig.probabilities(offer.prices) }
    guard context.exclusion == nil else { return appraisal }
    if offer.flags.contains(.offline) {
      appraisal.exclusion = .offline
    } else if offer.flags.contains(.suspended) {
      appraisal.exclusion = .suspended
    } else if let time = offer.time {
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
    for appraisal in appraisals where appraisal.offer.line == line {
      if appraisal.offer.isThreeWay { threeWay += 1 } else { twoWay += 1 }
    }
    pricing.isThreeWay = threeWay >= twoWay
    if twoWay > 0, threeWay > 0 { exclude(.otherBet, at: line) { $0.offer.isThreeWay != pricing.isThreeWay } }

    // One book has nothing to be compared with.
    let isAlone = twoWay + threeWay == 1
    if !isAlone { gatherPlausible(at: line) }
    var sharp: PerOutcome<Double>?
    for appraisal in appraisals where appraisal.offer.line == line && appraisal.exclusion == nil {
      pricing.usableBooks += 1
      if appraisal.offer.isComplete, isAlone { pricing.fair = appraisal.probabilities }
      if appraisal.offer.isComplete, appraisal.isSharp { sharp = appraisal.probabilities }
      if appraisal.isBettable { pricing.consider(appraisal) }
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
      guard appraisal.offer.line == line, appraisal.exclusion == nil, isAtFault(appraisal) else { continue }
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
      let own = appraisal.offer.isComplete ? appraisal.probabilities : appraisal.offer.prices.implied
      let distance = PerOutcome<Double> { appraisal.offer.prices[$0] == nil ? 0 : (own[$0] - median[$0]).magnitude }
      return max(distance.teamA, distance.draw, distance.teamB) > Self.plausibleDistance + 1e-12
    }
    if found { consensus.gather(appraisals) { $0.informs(line) } }
  }

  private mutating func measureEdges(at line: Line, sharp: PerOutcome<Double>?) -> LinePricing.Edge? {
    func isReference(_ appraisal: Appraisal) -> Bool {
      appraisal.informs(line) && appraisal.offer.prices.implied.sum <= 1 + PricingRules.widestMargin
    }
    let hasWideBook = appraisals.contains { $0.informs(line) && !isReference($0) }
    if hasWideBook { consensus.gather(appraisals, where: isReference) }
    var largest: LinePricing.Edge?
    for index in appraisals.indices {
      var appraisal = appraisals[index]
      guard appraisal.offer.line == line, appraisal.isFirm else { continue }
      if rules.sharp == nil {
        let isGathered = !hasWideBook || isReference(appraisal)
        appraisal.reference = consensus.median(without: isGathered ? appraisal.probabilities : nil)?.scaled
      } else if !appraisal.isSharp {
        appraisal.reference = sharp
      }
      appraisals[index].reference = appraisal.reference
      Outcome.each { outcome in
        guard let size = appraisal.edge(outcome), size > largest?.size ?? -.infinity else { return }
        largest = LinePricing.Edge(size: size, outcome: outcome, book: appraisal.book)
      }
    }
    return largest
  }
}

extension Appraisal {
  fileprivate func informs(_ line: Line) -> Bool { offer.line == line && exclusion == nil && offer.isComplete }
}

extension PerOutcome<Double> {
  /// Medians taken outcome by outcome can all be zero.
  fileprivate var scaled: Self? { sum > 0 ? normalized : nil }
}

extension LinePricing {
  /// Keeps whichever of the quote's prices beat the best so far.
  mutating func consider(_ appraisal: Appraisal) {
    Outcome.each { outcome in
      guard let price = appraisal.offer.prices[outcome], price.steps > best[outcome]?.steps ?? 0 else { return }
      best[outcome] = price
      bestBooks[outcome] = appraisal.book
    }
  }
}
