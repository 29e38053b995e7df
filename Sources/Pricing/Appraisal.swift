import OddsModel

/// One quote, with its standing among the others of its line.
package struct Appraisal: Equatable, Sendable {
  package let quote: Quote
  package let source: SourceID
  package let changedAt: Instant
  /// Nil for a source that is heard all the time.
  let poll: Poll?
  let standing: Standing
  /// Its place among the quotes of its line.
  let row: Int

  init(_ held: HeldQuote, _ standing: Standing, row: Int) {
    (quote, source, changedAt, poll) = (held.quote, held.source, held.changedAt, held.poll)
    (self.standing, self.row) = (standing, row)
  }

  package var fee: Fee { standing.fee }
  package var isBettable: Bool { standing.isBettable }
  package var exclusion: Exclusion? { standing.exclusion }
  package var doubt: Doubt? { standing.doubt }
  /// No quote judges a runner by itself, so there it says nothing.
  package var abstention: Abstention? { isOnRunner ? nil : standing.abstention }
  package var isFarAbove: Bool { standing.isFarAbove && exclusion == nil && !isOnRunner }
  private var isOnRunner: Bool { quote.bet.market == .outright }
  package var role: Standing.Role { standing.role }

  package var book: Book { quote.book }
  package var currency: Currency? { quote.currency ?? book.usualCurrency }

  /// Its venue trades contracts, whatever fee the user has set for it.
  package var isContract: Bool { quote.fee?.isPerContract == true || book.usualFee.isPerContract }

  /// When its source last confirmed it, or else when it last changed.
  package var quotedAt: Instant? { quote.time ?? (changedAt == .distantPast ? nil : changedAt) }

  /// Why it gives no signal, or judges no other.
  package var reason: String? {
    if exclusion == nil, doubt == nil {
      return isFarAbove ? "one side only, and far above the other books" : abstention?.reason
    }
    guard doubt == .partial, !quote.bet.hasDraw, !quote.isComplete else { return exclusion?.reason ?? doubt?.reason }
    return quote.hasPrices ? "one side only, so no signal" : "it has prices only to lay"
  }

  package func doubt(on selection: Selection) -> Doubt? { quote.best(on: selection).flatMap(standing.doubt(at:)) }

  package func net(_ selection: Selection) -> Double? { quote.price(of: selection)?.net(of: fee) }

  package func available(on selection: Selection) -> Money? {
    quote[selection].back.size.map { Money($0, in: currency) }
  }

  /// The price that the user could take now, and that may give a signal.
  package func firmPrice(of selection: Selection) -> Price? {
    quote[selection].back.best.flatMap { standing.isFirm(at: $0) ? $0.price : nil }
  }
}
