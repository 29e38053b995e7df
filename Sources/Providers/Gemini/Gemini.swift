import OddsCore
import OddsFormats

extension Provider {
  static let gemini = Provider(
    name: "gemini", title: GeminiDecoder.title, summary: "a US prediction market: winner, spread and total ladders",
    terms: "official: its terms limit use and sharing",
    kind: .polled, base: "https://api.gemini.com",
    otherLeagues: "the first word of its games' tickers",
    decoder: { _ in GeminiDecoder(slate: Slate()) }, recognises: GeminiDecoder.recognises,
    connect: VenueUpstream<GeminiDecoder>.init)
}

extension VenueUpstream<GeminiDecoder> {
  /// It allows 120 requests a minute.
  @Sendable init(_ request: Provider.Request) throws(Mistake) {
    let league = VenueLeague(request.league.uppercased(), at: "gemini")
    let pageSize = 100
    let root = request.root(usually: "v1", "prediction-markets")
    let polling = Polling(
      address: root.appending("events"),
      queries: [[("status", "active"), ("search", league.name), ("limit", String(pageSize))]],
      paging: .offset(pageSize: pageSize), interval: .seconds(20), pause: .milliseconds(500), penalty: .minutes(1),
      flagsPlay: false)
    try self.init(request, league: league, polling: polling)
  }
}
