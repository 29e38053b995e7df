import OddsFormats

extension Provider {
  static let matchbook = Provider(
    name: "matchbook", title: MatchbookDecoder.title, summary: "a betting exchange: back and lay prices, with sizes",
    terms: "official, but meant for its customers: its terms limit use and sharing",
    kind: .polled, base: "https://api.matchbook.com",
    otherLeagues: "the url-name of any of its competitions, as in nba-preseason",
    // Going over its 700 requests a minute blocks an address for ten minutes.
    pace: Pace(gap: .milliseconds(100), penalty: .minutes(10)),
    decoder: { _ in MatchbookDecoder(slate: Slate()) }, recognises: MatchbookDecoder.recognises,
    connect: VenueUpstream<MatchbookDecoder>.init)
}

extension VenueUpstream<MatchbookDecoder> {
  @Sendable init(_ request: Provider.Request) throws(Mistake) {
    let league = VenueLeague(request.league.lowercased(), at: "matchbook")
    let pageSize = 20
    let sport = MatchbookDecoder.sports.filter { $0.value == league.sport }.map { ("sport-ids", String($0.key)) }
    // The kind of exchange and the currency are named, since their defaults vary by country.
    let query = [
      ("tag-url-names", league.name), ("states", "open,suspended"), ("per-page", String(pageSize)),
      ("exchange-type", "back-lay"), ("odds-type", "DECIMAL"), ("include-prices", "true"), ("price-depth", "1"),
      ("currency", "USD"),
    ]
    let root = request.root(usually: "edge", "rest")
    let polling = Polling(
      address: root.appending("events"), queries: [sport + query], paging: .offset(pageSize: pageSize),
      interval: .seconds(30))
    try self.init(request, league: league, polling: polling)
  }
}
