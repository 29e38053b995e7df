import OddsModel

/// The user's choices about which prices count and what they are worth. Books are named by their `key`.
package struct PricingRules: Equatable, Sendable {
  /// A book wider than this, such as a nearly empty exchange, says too little to measure an edge or a move against.
  package static let widestMargin = 0.3

  package var devig = Devig.auto
  package var sharp: String?
  package var commissions: [String: Double] = [:]
  /// The books that the user can bet at, or nil for all.
  package var onlyBooks: Set<String>?
  package var staleAfter = Interval.seconds(600)
  /// The edge from which a price is marked as value.
  package var valueEdge = 0.02
  /// The return from which an arbitrage is announced.
  package var smallestArbitrage = 0.005
  /// The margin after fees up to which two books make a low hold.
  package var largestHold = 0.03
  package var rates = ExchangeRates()
  package var model: Model?
  /// Its share in the fair price.
  package var modelWeight = 0.5
  package var trustsPollsInPlay = false
  /// The same game from several sources is one row.
  package var linksSources = false

  package init() {}

  /// `auto` chooses its own books, so it gives way where the user has chosen one.
  package var method: Devig { devig == .auto && sharp != nil ? .multiplicative : devig }
  package var methods: [Devig] { Devig.allCases.filter { $0 != .auto || sharp == nil } }

  package func allows(_ book: Book) -> Bool { onlyBooks?.contains(book.key) ?? true }

  /// One for each book that is named here and is not known.
  package func warnings(ofBooksNotAmong known: [Book]) -> [String] {
    let named = Set([sharp].compactMap { $0 } + (onlyBooks ?? []) + commissions.keys)
    return named.subtracting(known.map(\.key)).sorted().map { key in
      let book = Book(key)
      return book.isKnown
        ? "no quote is from \(book.title)" : "no quote is from \(key.quoted)" + book.query(among: known)
    }
  }

  /// The user's word goes before the feed's, and that before what the book is known for.
  package func fee(at book: Book, stated: Fee?) -> Fee {
    (commissions.isEmpty ? nil : commissions[book.key].map(Fee.onWinnings)) ?? stated ?? book.usualFee
  }
}
