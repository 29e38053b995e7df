import Pricing

/// One source's match and its quotes, with the sides as that source has them.
struct Listing: Sendable {
  /// An order book that came apart from its exchange's quote.
  struct Depth {
    var runners: [Runner]
    let generation: UInt16
    /// Nil until a quote has had its best prices.
    var owner: Book?

    func placeOfOwner(among all: [HeldQuote]) -> Int? {
      all.firstIndex { held in
        let mayOwn = owner.map { $0 == held.quote.book } ?? (held.quote.isOfExchange || all.count == 1)
        return mayOwn && held.quote.isTop(of: runners)
      }
    }

    /// For the moneylines.
    func deepen(_ all: inout [HeldQuote]) {
      if let place = placeOfOwner(among: all) { all[place].quote.deepen(by: runners) }
    }
  }

  private static let mostLastOffers = 500

  let key: MatchKey
  /// Nil while quotes wait for their match.
  var fixture: Fixture?
  /// As its source wrote them.
  var givenTeams = Teams("", "")
  var quotes = Quotes()
  var depth: Depth?
  /// The snapshot that last listed it.
  var generation: UInt16 = 0
  var dropsAt = Instant.distantFuture
  var isUnfollowed = false
  /// When an exchange's socket last vouched for it, less that socket's delay in play.
  var heardAt: Instant?
  /// Since when each other socket's chance has been away from its own.
  var behind: [SourceID: Instant] = [:]
  /// Some book has priced a draw in its moneyline.
  var hasQuotedDraw = false
  /// Those that have had a moneyline with a draw. Their rules stay the same when they withdraw it.
  var threeWayBooks = Set<Book>()
  /// The quotes that have been taken down. A book often moves by doing that, and then posting another price.
  var lastOffers: [QuoteKey: HeldQuote] = [:]
  var players = Players()
  /// Its sides are the other way round from its row's.
  var isSwapped = false
  /// It still has a score that another source has taken back.
  var isScoreOverruled = false

  init(_ key: MatchKey) { self.key = key }

  /// With its order book, and without its withdrawals.
  var standingQuotes: [Quote] { quotes.topics.flatMap(quotes(on:)).map(\.quote).filter { !$0.isWithdrawal } }

  func quotes(on topic: Bet) -> [HeldQuote] {
    var all = quotes.all(on: topic)
    if topic.isGameMoneyline { depth?.deepen(&all) }
    return all
  }

  mutating func noteTakenDown(_ held: HeldQuote) {
    guard held.quote.hasPrices, fixture != nil else { return }
    if lastOffers.count >= Self.mostLastOffers { lastOffers = lastOffers.filter(\.key.isMain) }
    if lastOffers.count < Self.mostLastOffers { lastOffers[held.quote.key] = held }
  }

  /// Returns whether the order book has one.
  @discardableResult
  mutating func findOwnerOfDepth() -> Bool {
    let all = quotes.all(on: Bet(.moneyline))
    guard let place = depth?.placeOfOwner(among: all) else { return false }
    depth?.owner = all[place].quote.book
    return true
  }

  /// For a quote that has just come or gone. An order book that has once been left behind is never believed again.
  mutating func dropDepth(ifOutdatedBy quote: Quote) {
    guard quote.bet.topic.isGameMoneyline, depth?.owner ?? quote.book == quote.book else { return }
    if !findOwnerOfDepth() { depth = nil }
  }

  /// Quotes belong to teams, not to places.
  mutating func swapSides() {
    quotes.changeEach { $0.swapSides() }
    lastOffers = [:]
    if let old = depth { depth?.runners = old.runners.map(\.swapped) }
  }
}
