/// One quote, judged among the others of its market.
package struct Appraisal: Equatable, Sendable {
  /// What it does for the default fair price.
  package enum Role: Sendable {
    case none, soft, sharp
    /// It has the same prices as a book that counts already.
    case copy
  }

  package var offer: Offer
  /// Where it came from, in a linked row.
  package var source: UInt8
  package var book: BookID
  package var changedAt: Instant
  package var fee: Fee
  package var liquidity: Liquidity?
  /// Its venue trades contracts, whatever fee the user has set for it.
  var isContract: Bool
  /// Margin-free, and all zero for a quote that lacks a price.
  package var probabilities = PerOutcome(all: 0.0)
  /// What its edges are measured against. Only a report has it.
  package var reference: Reference?
  package var exclusion: Exclusion?
  package var doubt: Doubt?
  package var role = Role.none
  package var isBettable: Bool
  var kind: KnownBook.Kind
  var isChosenSharp: Bool
  var drift: Float

  /// The prices that the user could take now, and that may give a signal. One thin side leaves the others firm.
  @inline(__always) package var firmPrices: Prices {
    guard exclusion == nil, isBettable else { return Prices() }
    return doubt == nil ? offer.prices : Prices { doubt(on: $0) == nil ? offer.prices[$0] : nil }
  }

  @inline(__always) func doubt(on outcome: Outcome) -> Doubt? {
    doubt == .thin && liquidity?.sizes.isThin(outcome) == false ? nil : doubt
  }

  /// Why it gives no signal.
  package var reason: String? {
    guard doubt == .partial, !offer.isThreeWay, !offer.isComplete else { return exclusion?.reason ?? doubt?.reason }
    return offer.prices.isEmpty ? "it has prices only to lay" : "one side only, so no signal"
  }

  /// The expected profit of a unit stake, after the fee.
  package func edge(_ outcome: Outcome) -> Double? {
    firmPrices[outcome].flatMap { reference?.edge(outcome, net: $0.net(of: fee)) }
  }
}

/// The quotes of one market at one line, taken together.
package struct LinePricing: Equatable, Sendable {
  package struct Edge: Equatable, Sendable {
    package var size: Double
    package var outcome: Outcome
    package var book: BookID
    package var price: Price
    /// The fair chance that it is measured against, and how many books stand behind that.
    package var chance: Double
    package var books: Int
    /// The most that can be staked at it, where its book says.
    package var available: Money?
  }

  package var line: Line
  package var isThreeWay = false
  package var usableBooks = 0
  /// Those whose main line this is, and those of them at which the user can bet.
  var mainBooks = 0
  var bettableMainBooks = 0
  package var best = Prices()
  package var bestBooks = PerOutcome(all: BookID.unnamed)
  var doubts = PerOutcome<Doubt?>(all: nil)
  /// Only a report has these.
  package var fair: PerOutcome<Double>?
  package var fairBooks = 0
  /// The largest edge of any book on any outcome.
  package var edge: Edge?
  package var arbitrage: Arbitrage?
  /// Whether each is large enough to be marked.
  package var hasValue = false
  package var announcesArbitrage = false

  package var margin: Double? { best.margin(threeWay: isThreeWay) }

  /// The line that most of the user's books have as their main one comes first.
  func isMoreUsual(than other: LinePricing) -> Bool {
    (-bettableMainBooks, -mainBooks, line) < (-other.bettableMainBooks, -other.mainBooks, other.line)
  }

  /// Keeps whichever of the quote's prices beat the best so far.
  @inline(__always) mutating func consider(_ appraisal: borrowing Appraisal) {
    let prices = appraisal.offer.prices
    let book = appraisal.book
    let doubts = PerOutcome(appraisal.doubt(on: .teamA), appraisal.doubt(on: .draw), appraisal.doubt(on: .teamB))
    Outcome.each { outcome in
      guard let price = prices[outcome], price.steps > best[outcome]?.steps ?? 0 else { return }
      best[outcome] = price
      bestBooks[outcome] = book
      self.doubts[outcome] = doubts[outcome]
    }
  }
}
