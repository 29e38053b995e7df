import OddsFormats

extension Provider {
  static let polymarketUS = Provider(
    name: "polymarket-us", title: PolymarketUSDecoder.title,
    summary: "a US exchange apart from Polymarket: winner, spread and total ladders",
    terms: "official: its terms limit use to your own trading, and forbid sharing",
    kind: .polled, base: "https://gateway.polymarket.us",
    otherLeagues: "any of its league tags",
    // It allows 20 requests a second.
    pace: Pace(gap: .milliseconds(100), penalty: .seconds(30)),
    futures: Futures(
      names: PolymarketTitle.names.filter { PolymarketUSFuturesUpstream.tags[$0.key] != nil },
      connect: PolymarketUSFuturesUpstream.init),
    decoder: { _ in PolymarketUSDecoder(slate: Slate()) }, recognises: PolymarketUSDecoder.recognises,
    connect: VenueUpstream<PolymarketUSDecoder>.init)
}

extension VenueUpstream<PolymarketUSDecoder> {
  /// Replies are cached for 30 seconds. A list has only each game's winner unless a type is named, and of several types
  /// only the first counts.
  @Sendable init(_ request: Provider.Request) throws(Mistake) {
    let league = VenueLeague(request.league.lowercased(), at: "polymarket-us")
    let pageSize = 50
    let filters = [("tagSlug", league.name), ("closed", "false"), ("limit", String(pageSize))]
    let root = request.root(usually: "v1")
    let polling = Polling(
      address: root.appending("events"),
      queries: PolymarketUSMarket.types(of: league.sport).map { filters + [("sportsMarketTypes", $0)] },
      paging: .offset(pageSize: pageSize), interval: .seconds(30), cacheTime: .seconds(30))
    try self.init(request, league: league, polling: polling)
  }
}
