import OddsCore
import OddsFormats

extension Provider {
  static let polymarketUS = Provider(
    name: "polymarket-us", title: PolymarketUSDecoder.title,
    summary: "a US exchange apart from Polymarket: winner, spread and total ladders",
    terms: "official: its terms limit use to your own trading, and forbid sharing",
    kind: .polled, base: "https://gateway.polymarket.us",
    otherLeagues: "any of its league tags",
    decoder: { _ in PolymarketUSDecoder(slate: Slate()) }, recognises: PolymarketUSDecoder.recognises,
    connect: VenueUpstream<PolymarketUSDecoder>.init)
}

extension VenueUpstream<PolymarketUSDecoder> {
  /// Replies are cached for 30 seconds. Without the types, each game would come with hundreds of markets.
  @Sendable init(_ request: Provider.Request) throws(Mistake) {
    let league = VenueLeague(request.league.lowercased(), at: "polymarket-us")
    let pageSize = 50
    let types = PolymarketUSMarket.types(of: league.sport).map { ("sportsMarketTypes", $0) }
    let root = request.root(usually: "v1")
    let polling = Polling(
      address: root.appending("events"),
      queries: [[("tagSlug", league.name), ("closed", "false"), ("limit", String(pageSize))] + types],
      paging: .offset(pageSize: pageSize), interval: .seconds(30), pause: .milliseconds(100))
    try self.init(request, league: league, polling: polling)
  }
}
