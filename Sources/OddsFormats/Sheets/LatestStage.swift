import OddsModel

/// Keeps a market's closing prices from standing beside the earlier ones of books that have no close, and plain ones
/// beside opening ones. Prices from days apart would show arbitrages that never existed.
struct LatestStage {
  private struct Key: Hashable {
    let match: MatchID
    let market: Market
  }

  private var standing: [Key: (stage: Heading.Stage, quotes: Set<QuoteKey>)] = [:]

  /// What the board should have of one row, whose latest stage comes first.
  mutating func admit(_ row: [StagedQuote], of id: MatchID) -> [Quote] {
    var admitted: [Quote] = []
    for (stage, quote) in row {
      let key = Key(match: id, market: quote.bet.market)
      if let earlier = standing[key], earlier.stage != stage {
        guard earlier.stage < stage else { continue }
        admitted += earlier.quotes.sorted { $0.book.key < $1.book.key }.map(Quote.init(withdrawing:))
        standing[key] = nil
      }
      standing[key, default: (stage, [])].quotes.insert(quote.key)
      admitted.append(quote)
    }
    return admitted
  }
}

typealias StagedQuote = (stage: Heading.Stage, quote: Quote)
