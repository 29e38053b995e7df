import OddsModel

/// All that pricing needs to know of a quote but its prices. It holds no reference, so a line of many books is quick to
/// go through.
package struct Standing: Equatable, Sendable {
  /// What it does for the fair price.
  package enum Role: Sendable {
    case none, soft, sharp
    /// It has the same prices as a book that counts already.
    case copy
  }

  /// Nil unless it prices every selection of its bet.
  package let margin: Double?
  package let fee: Fee
  package let isBettable: Bool
  package internal(set) var exclusion: Exclusion?
  package internal(set) var doubt: Doubt?
  package internal(set) var role = Role.none
  /// Some sharp book has its very prices, if only itself.
  var hasSharpPrices = false
  let isChosenSharp: Bool
  let kind: KnownBook.Kind
  let hasPrices, hasDraw, isAlternate: Bool
  /// Among the quotes of its bet.
  let place: Int

  /// Judges it by itself, and lowers `expiry` to the time at which the judgement changes.
  init(
    of quote: Quote, at place: Int, on bet: Bet, in circumstances: Circumstances, rules: PricingRules,
    expiry: inout Instant
  ) {
    self.place = place
    kind = quote.book.kind
    let top = quote.runners.top
    (hasPrices, hasDraw, isAlternate) = (top.hasPrices, quote.bet.hasDraw, quote.isAlternate)
    fee = rules.fee(at: quote.book, stated: quote.fee)
    margin = hasDraw == bet.hasDraw ? top.margin : nil
    isBettable = rules.allows(quote.book)
    isChosenSharp = rules.sharp == nil ? false : rules.sharp == quote.book.key
    exclusion = circumstances.exclusion(of: quote, staleAfter: rules.staleAfter, expiry: &expiry)
    guard exclusion == nil else { return }
    doubt =
      circumstances.doubt(of: quote, trustsPollsInPlay: rules.trustsPollsInPlay, expiry: &expiry)
      ?? doubt(of: top)
  }

  /// It is usable and whole, and so says something of the true chances.
  package var isInformative: Bool { exclusion == nil && margin != nil && doubt != .repeated }

  /// One thin side leaves the others firm.
  func doubt(at level: PriceLadder.Level) -> Doubt? { doubt == .thin && !level.isThin ? nil : doubt }

  /// The user could take this price of it now, and it may give a signal.
  func isFirm(at level: PriceLadder.Level) -> Bool { exclusion == nil && isBettable && doubt(at: level) == nil }

  private func doubt(of top: Runners.Top) -> Doubt? {
    if margin == nil { return .partial }
    if top.isUnderround { return .underround }
    return top.hasThinPrice ? .thin : nil
  }
}
