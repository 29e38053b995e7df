import Analysis

/// One runner of a future or a race.
package struct RunnerRow: Equatable, Sendable {
  package let id: PropRow.ID
  package let runner: Field.Runner
  package let offers: BySelection<BestOffer>
  /// What its best price to back pays after fees.
  package let net: Price?
  package let fair: Price?
  /// Nil unless it has moved since.
  package let opening: Price?
  package let quotes: [Appraisal]
  /// It has a Yes at one book and a No at another that make one.
  package let hasArbitrage: Bool

  fileprivate init(_ entry: FieldValuation.Entry, at slot: Slot, on priced: PricedBoard) {
    let bet = entry.valuation.bet
    (id, runner) = (PropRow.ID(match: priced.board[slot].key, market: MarketKey(bet)), entry.runner)
    offers = entry.valuation.bestOffers(at: .zero, rules: priced.rules)
    net = entry.best(on: .yes)?.net(.yes).flatMap { Price($0) }
    fair = entry.fair.flatMap { Price(1 / $0) }
    // The opening was noted at the books that the board began with.
    let latest = entry.pricing?.best { $0.exclusion == nil && priced.board.rules.allows($1) }.prices[.yes]
    opening = latest.flatMap { latest in
      priced.board.opening(ofRunner: bet, at: slot).flatMap { $0 == latest ? nil : $0 }
    }
    quotes = entry.pricing?.quotes ?? []
    hasArbitrage = entry.valuation.announcesArbitrage
  }

  /// The exchange's quote, with its prices to lay and what has been traded.
  package var orderBook: Appraisal? { quotes.first { $0.quote.hasLay || $0.quote[.yes].traded != nil } }
}

/// One future or race, with the runners that are on screen.
package struct FieldPage: Sendable {
  /// What the whole field needs of a table, so that no column comes or goes with a scroll.
  package struct Contents: Equatable, Sendable {
    package fileprivate(set) var books: [Book] = []
    package fileprivate(set) var names: [String] = []
    package fileprivate(set) var hasNo = false, hasLay = false, hasTraded = false, hasFee = false
    package fileprivate(set) var hasStartingPrices = false

    init() {}

    /// The user's books come first, and then those with most runners.
    init(of field: FieldValuation) {
      var counts: [Book: Int] = [:]
      for quote in field.entries.flatMap({ $0.pricing?.quotes ?? [] }) where quote.book.takesBets {
        counts[quote.book, default: quote.isBettable ? Limits.runners * 4 : 0] += 1
        hasNo = hasNo || quote.quote.price(of: .no) != nil
        hasLay = hasLay || quote.quote.hasLay
        hasTraded = hasTraded || quote.quote[.yes].traded != nil
        hasFee = hasFee || quote.fee.rate > 0
      }
      books = counts.sorted { ($1.value, $0.key.key) < ($0.value, $1.key.key) }.map(\.key)
      names = field.entries.map(\.runner.name)
      hasStartingPrices = field.entries.contains { $0.runner.startingPrice != nil }
    }
  }

  package let key: MatchKey
  package let fixture: Fixture
  package let members: [Member]
  package let contents: Contents
  package let rows: [RunnerRow]
  package let isWhole: Bool
  package let margin: Double?
  package let traded: Money?
  /// The one across its runners, confirmed or not.
  package let arbitrage: Opportunity?
  package internal(set) var isStarred = false
  /// The runners that an alert waits on.
  package internal(set) var targets: [Bet] = []
  /// Its place among those that the filter selects, and how many they are.
  package internal(set) var place = (index: 0, count: 1)

  /// With all its runners, the favourite first.
  package init?(at slot: Slot, on priced: PricedBoard, staking: Staking) {
    guard let field = priced.field(at: slot) else { return nil }
    self.init(at: slot, on: priced, showing: field.ranked.map(\.valuation.bet), Contents(of: field), staking: staking)
  }

  init?(at slot: Slot, on priced: PricedBoard, showing bets: [Bet], _ contents: Contents, staking: Staking) {
    guard let field = priced.field(at: slot), let fixture = priced.board[slot].fixture else { return nil }
    (key, self.fixture, members) = (priced.board[slot].key, fixture, priced.board.members(at: slot))
    self.contents = contents
    rows = bets.compactMap { field[$0] }.map { RunnerRow($0, at: slot, on: priced) }
    (isWhole, margin) = (field.isWhole, field.margin)
    let books = contents.hasTraded ? field.entries.flatMap { $0.pricing?.quotes ?? [] } : []
    let amounts = books.compactMap { $0.quote[.yes].traded }
    traded = amounts.isEmpty ? nil : Money(amounts.reduce(0, +), in: books.first { $0.quote.hasDepth }?.currency)
    var search = Search([.arbitrage])
    search.takesUnconfirmed = true
    arbitrage = priced.dutch(for: search, at: slot, staking: staking)
  }
}
