import OddsModel

/// All that pricing needs to know of a quote but its prices. It holds no reference, so a line of many books is quick to
/// go through.
package struct Standing: Equatable, Sendable {
  /// What it does for the fair price.
  package enum Role: Sendable {
    case none, soft, sharp
    /// It has the same prices as a book that counts already.
    case copy

    var counts: Bool { self == .soft || self == .sharp }
  }

  /// Between an order book's bid and its ask, with room for prices that are rounded to five decimals.
  static let widestGap = 0.04 + 1e-5
  /// In play, makers pull their orders when something happens. Across a gap this wide lie only those that were forgotten.
  private static let emptiedGap = 0.1 + 1e-5
  /// With less than this on offer on some side, an exchange is not sharp.
  private static let sharpSize = 100.0

  /// Nil unless it prices every selection of its bet.
  package let margin: Double?
  package let fee: Fee
  package let isBettable: Bool
  package internal(set) var exclusion: Exclusion?
  package internal(set) var doubt: Doubt?
  package private(set) var abstention: Abstention?
  package internal(set) var role = Role.none
  /// It is one-sided, and pays much more than any other book.
  var isFarAbove = false
  /// Some other book that is sharp has its very prices.
  var hasSharpTwin = false
  let isSharp, isChosenSharp: Bool
  let hasPrices, hasDraw: Bool
  package let isAlternate: Bool
  let book: Book.ID
  /// Among the quotes of its bet.
  let place: Int

  /// Judges it by itself, and lowers `expiry` to the time at which the judgement changes.
  init(
    of held: borrowing HeldQuote, at place: Int, on bet: Bet, in circumstances: Circumstances, rules: PricingRules,
    expiry: inout Instant
  ) {
    let quote = held.quote
    let top = quote.runners.top
    (self.place, book) = (place, quote.book.id)
    (hasPrices, hasDraw, isAlternate) = (top.priceCount > 0, quote.bet.hasDraw, quote.isAlternate)
    fee = rules.fee(at: quote.book, stated: quote.fee)
    margin = hasDraw == bet.hasDraw ? top.margin : nil
    isBettable = rules.allows(quote.book)
    let isLiquid = margin ?? 1 <= Self.widestGap && top.leastSize >= Self.sharpSize
    isSharp = quote.book.kind == .sharp || quote.book.kind == .exchange && isLiquid
    isChosenSharp = rules.sharp == nil ? false : rules.sharp == quote.book.key
    exclusion = circumstances.exclusion(of: quote, staleAfter: rules.staleAfter, expiry: &expiry)
    if exclusion == nil, circumstances.isFromBeforeStart(quote, confirmedAt: held.confirmedAt) {
      exclusion = .beforeScore
    }
    guard exclusion == nil else { return }
    abstention = abstention(of: quote, top: top, on: bet)
    doubt =
      circumstances.doubt(of: quote, rules: rules, expiry: &expiry)
      ?? (isEmptied(quote, top: top) && circumstances.hasBegun(expiry: &expiry) ? .emptied : doubt(of: top))
  }

  /// It is usable, whole and tight, and so says something of the true chances.
  package var isInformative: Bool { exclusion == nil && margin != nil && abstention == nil && doubt != .repeated }

  /// One thin side leaves the others firm.
  func doubt(at level: PriceLadder.Level) -> Doubt? { doubt == .thin && !level.isThin ? nil : doubt }

  /// The user could take this price of it now, and it may give a signal.
  func isFirm(at level: PriceLadder.Level) -> Bool { exclusion == nil && isBettable && doubt(at: level) == nil }

  /// Unless it is in doubt already for a graver reason.
  mutating func castDoubt(_ reason: Doubt) { if exclusion == nil, doubt ?? .thin == .thin { doubt = reason } }

  mutating func exclude(as reason: Exclusion) { (exclusion, doubt, abstention) = (reason, nil, nil) }

  private func abstention(of quote: Quote, top: Runners.Top, on bet: Bet) -> Abstention? {
    // Each price lies half a gap from the middle.
    if let margin { return 2 * margin > Self.widestGap * Double(top.priceCount) && quote.isOrderBook ? .wideGap : nil }
    // One price of a bookmaker's moneyline does not show whether that has a draw.
    let hasTwoSides = quote.runners.count == 2 && !bet.hasDraw && (bet.market != .moneyline || quote.isOrderBook)
    return hasTwoSides && top.priceCount == 1 ? .oneSided : nil
  }

  /// Only beside other sources, where it could give a signal.
  private func isEmptied(_ quote: Quote, top: Runners.Top) -> Bool {
    guard quote.flags.contains(.orderBook), quote.heardAt != nil else { return false }
    return top.margin.map { 2 * $0 > Self.emptiedGap * Double(top.priceCount) } ?? true
  }

  private func doubt(of top: Runners.Top) -> Doubt? {
    if margin == nil, abstention == nil { return .partial }
    if top.isUnderround { return .underround }
    return top.hasThinPrice ? .thin : nil
  }
}
