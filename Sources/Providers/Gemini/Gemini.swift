import OddsFormats

extension Provider {
  static let gemini = Provider(
    name: "gemini", title: GeminiDecoder.title, summary: "a US prediction market's order books, pushed as they change",
    terms: "official: its terms limit use and sharing",
    kind: .pushed, base: "https://api.gemini.com",
    otherLeagues: "the first word of its games' tickers",
    // With this query, the first frame of each stream is its whole book.
    socket: Socket(address: "wss://ws.gemini.com/?snapshot=-1", speech: GeminiProtocol.self),
    // It allows 120 requests a minute.
    pace: Pace(gap: .milliseconds(600), penalty: .minutes(1)),
    decoder: { _ in GeminiDecoder(slate: Slate()) }, recognises: GeminiDecoder.recognises,
    connect: VenueUpstream<GeminiDecoder>.init)
}

extension VenueUpstream<GeminiDecoder> {
  /// It has no filter for a league, and its search looks only at titles. So a whole sport is asked for.
  @Sendable init(_ request: Provider.Request) throws(Mistake) {
    let league = VenueLeague(request.league.uppercased(), at: "gemini")
    let pageSize = 200
    let sport = league.sport.map { [("sport", $0 == "ice hockey" ? "hockey" : $0.replacing(" ", with: "_"))] } ?? []
    let types = Market.gameLines.map { ("sports_market_type", $0.rawValue) }
    let root = request.root(usually: "v1", "prediction-markets")
    let polling = Polling(
      address: root.appending("events"),
      queries: [[("status", "active"), ("limit", String(pageSize))] + sport + types],
      paging: .offset(pageSize: pageSize), interval: .seconds(20), flagsPlay: false)
    try self.init(request, league: league, polling: polling)
  }
}
