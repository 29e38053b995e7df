import Pricing

/// One source's match and its quotes, with the sides as that source has them.
struct Listing: Sendable {
  let key: MatchKey
  /// Nil while quotes wait for their match.
  var fixture: Fixture?
  /// As its source wrote them.
  var givenTeams = Teams("", "")
  var quotes = Quotes()
  /// An order book that came apart from its exchange's quote.
  var depth: (runners: [Runner], generation: UInt16)?
  /// The snapshot that last listed it.
  var generation: UInt16 = 0
  var dropsAt = Instant.distantFuture
  var isUnfollowed = false
  /// Some book has priced a draw in its moneyline.
  var hasQuotedDraw = false
  /// Its sides are the other way round from its row's.
  var isSwapped = false
  /// It still has a score that another source has taken back.
  var isScoreOverruled = false

  init(_ key: MatchKey) { self.key = key }

  /// With its order book, and without its withdrawals.
  var standingQuotes: [Quote] { quotes.topics.flatMap(quotes(on:)).map(\.quote).filter { !$0.isWithdrawal } }

  func quotes(on topic: Bet) -> [HeldQuote] {
    var all = quotes.all(on: topic)
    guard topic.isGameMoneyline, let runners = depth?.runners,
      let owner = all.firstIndex(where: { $0.quote.isTop(of: runners) && ($0.quote.isOfExchange || all.count == 1) })
    else { return all }
    all[owner].quote.deepen(by: runners)
    return all
  }

  /// Quotes belong to teams, not to places.
  mutating func swapSides() {
    quotes.swapSides()
    if let old = depth { depth?.runners = old.runners.map(\.swapped) }
  }
}
