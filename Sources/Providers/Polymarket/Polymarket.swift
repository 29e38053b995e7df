import OddsFormats

extension Provider {
  static let polymarket = Provider(
    name: "polymarket", title: "Polymarket", summary: "a prediction market's best asks, pushed as they change",
    terms: "official: its terms limit use and sharing",
    kind: .pushed, base: "https://gamma-api.polymarket.com",
    otherLeagues: "any of its sports or tags",
    socket: Socket(address: "wss://ws-subscriptions-clob.polymarket.com/ws/market", speech: PolymarketProtocol.self),
    // Its listings and its order books each allow 500 requests in 10 seconds.
    pace: Pace(gap: .milliseconds(25), burst: 5, penalty: .seconds(10)),
    futures: Futures(names: PolymarketTitle.names, connect: PolymarketUpstream.init),
    decoder: { _ in PolymarketDecoder() }, recognises: PolymarketDecoder.recognises, connect: PolymarketUpstream.init)
}
