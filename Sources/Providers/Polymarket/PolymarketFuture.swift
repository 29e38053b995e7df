import OddsFormats

/// One future of Polymarket's Gamma API: an event with a market of yes or no for each runner.
struct PolymarketFuture {
  let id: MatchID
  let title: String
  let known: (future: Future, year: Int)?

  private let slug: String?
  private let markets: [PolymarketMarket]
  private let ends: Instant
  private let league: League?
  private let sport: String?
  private let isExclusive, mayGrow, isClosed: Bool

  /// Nil for anything else, and for a future that is not known to be of a sport.
  init?(event: JSON, markets: [PolymarketMarket], leagues: PolymarketLeagues) {
    guard let id = event["id"].matchID, let title = event["title"].name, !title.contains(" vs"),
      let ends = event["endDate"].instant ?? markets.compactMap(\.ends).max(),
      markets.contains(where: { $0.runner != nil }), markets.allSatisfy({ $0.type == PolymarketMarket.untyped })
    else { return nil }
    let tags = PolymarketLeagues.tags(of: event)
    known = PolymarketTitle.future(titled: title, tags: tags, ends: ends)
    // A slug may begin as a league's does by chance.
    let bySlug = tags.isEmpty ? leagues.league(of: event) : nil
    league = tags.lazy.compactMap { League.named($0, at: "polymarket") }.first ?? bySlug
    sport = league?.sport ?? (League.all.map(\.sport) + ["golf"]).first(where: tags.contains)
    guard known != nil || sport != nil || tags.contains("sports") || markets.contains(where: \.hasSportsFee) else {
      return nil
    }
    (self.id, self.title, self.ends, self.markets) = (id, title, ends, markets)
    slug = event["slug"].name
    isExclusive = event["negRisk"].bool == true
    mayGrow = event["negRiskAugmented"].bool == true || markets.contains { $0.runner == nil }
    isClosed = event["closed"].bool == true
  }

  func row() throws(Mistake) -> PolymarketRow {
    var fixture = try fixture(of: markets.compactMap(\.runner))
    if isClosed { fixture.status = .finished }
    return PolymarketRow(id: id, slug: slug, fixture: fixture, rungs: markets.compactMap(\.rungOfRunner))
  }

  private func fixture(of runners: [Field.Runner]) throws(Mistake) -> Fixture {
    if let known { return try known.future.fixture(in: known.year, runners: runners, settles: ends, mayGrow: mayGrow) }
    var fixture = try Fixture(future: title, runners: runners, isExclusive: isExclusive, settles: ends, league: league)
    fixture.sport = sport
    return fixture
  }
}
