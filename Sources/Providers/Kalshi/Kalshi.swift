import OddsFormats
import Upstreams
import Wire

extension Provider {
  static let kalshi = Provider(
    name: "kalshi", title: KalshiDecoder.title,
    summary: "a US exchange: winner, spread and total ladders, props and scores",
    terms: "official: its terms limit use to your own trading, and forbid sharing",
    kind: .pushed, base: "https://external-api.kalshi.com",
    otherLeagues: "the LEAGUE of any series KXLEAGUEGAME, as in CFL",
    socket: Socket(
      address: "wss://external-api-ws.kalshi.com/trade-api/ws/v2", speech: KalshiProtocol.self,
      key: SocketKey(idVariable: "KALSHI_KEY_ID", fileVariable: "KALSHI_KEY_FILE", sign: sign)),
    settings: [.props],
    // It publishes no limit for callers with no key. Four requests a second are known to pass.
    pace: Pace(gap: .milliseconds(250), penalty: .seconds(15)),
    futures: Futures(names: KalshiFuture.tickers, connect: VenueUpstream<KalshiDecoder>.init(futures:)),
    decoder: { _ in KalshiDecoder(slate: Slate()) }, recognises: KalshiDecoder.recognises,
    connect: VenueUpstream<KalshiDecoder>.init(_:))
}

extension Provider.Setting {
  static let props = Self(
    name: "props", kind: .whole(0...1000), help: "side bets for this many of the next games, beside those in view",
    usual: "0")
}

/// The signature is good only for the socket's path, and no request is ever signed.
@Sendable private func sign(with pair: KeyPair, for address: Address, at time: Instant) throws(WireError) -> [String:
  String]
{
  let milliseconds = String(time.microseconds / 1000)
  return [
    "KALSHI-ACCESS-KEY": pair.id, "KALSHI-ACCESS-TIMESTAMP": milliseconds,
    "KALSHI-ACCESS-SIGNATURE": try pair.key.signature(of: milliseconds + "GET" + address.path).base64,
  ]
}

extension VenueUpstream<KalshiDecoder> {
  /// Each market has a series of its own. Lists are cached for 15 seconds.
  @Sendable init(_ request: Provider.Request) throws(Mistake) {
    let league = VenueLeague(request.league.uppercased(), at: "kalshi")
    let kinds = league.sport == "tennis" ? ["MATCH"] : ["GAME", "SPREAD", "TOTAL"]
    let filters = [("limit", "200"), ("with_nested_markets", "true"), ("with_milestones", "true")]
    let root = request.root(usually: "trade-api", "v2")
    let series = kinds.map { ("series_ticker", "KX\(league.name)\($0)") }
    var polling = Polling(
      address: root.appending("events"), queries: series.map { [$0, ("status", "open")] + filters },
      paging: .cursor, interval: .seconds(15), cacheTime: .seconds(15), flagsPlay: false)
    polling.settled = {
      [series[0], ("status", "settled"), ("min_close_ts", "\($0.microseconds / 1_000_000)")] + filters
    }
    polling.scores = root.appending("live_data", "batch")
    let sideSeries = KalshiSeries.usual(in: league.name).map { "KX" + league.name + $0.code }
    polling.sideBets = (sideSeries.map(Self.openEvents), request[.props].flatMap { Int($0) } ?? 0)
    try self.init(request, league: league, polling: polling)
  }

  /// The golf majors share one series.
  @Sendable init(futures request: Provider.Request) throws(Mistake) {
    let series = Set(request.futures.map { KalshiFuture.series(of: $0.name) }).sorted()
    let polling = Polling(
      address: request.root(usually: "trade-api", "v2").appending("events"), queries: series.map(Self.openEvents),
      paging: .cursor, interval: .minutes(1), cacheTime: .seconds(15))
    try self.init(request, league: VenueLeague(request.league, at: "kalshi"), polling: polling)
  }

  private static func openEvents(of series: String) -> Polling.Query {
    [("series_ticker", series), ("status", "open"), ("limit", "200"), ("with_nested_markets", "true")]
  }
}
