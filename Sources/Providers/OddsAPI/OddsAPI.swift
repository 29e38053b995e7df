import OddsFormats

extension Provider {
  static let oddsAPI = Provider(
    name: "oddsapi", title: "The Odds API", summary: "many bookmakers: moneyline, spreads, totals and props",
    terms: "official: its terms limit use and sharing",
    kind: .polled, base: "https://api.the-odds-api.com",
    otherLeagues: "any of its sport keys, or upcoming",
    secret: Secret(variable: "ODDS_API_KEY", fileFlag: "key-file"),
    settings: [.regions, .bookmakers, .markets, .moreMarkets, .reserve],
    futures: Futures(names: OddsAPIField.keys, connect: OddsAPIUpstream.init),
    decoder: { SavedPolls($0) }, recognises: OddsAPIDecoder.recognises, connect: OddsAPIUpstream.init)
}

extension Provider.Setting {
  static let regions = Self(name: "regions", kind: .list, help: "the books of these regions", usual: "us")
  static let bookmakers = Self(name: "bookmakers", kind: .list, help: "these books, in place of regions")
  static let markets = Self(name: "markets", kind: .list, help: "the markets", usual: "moneyline,spread,total")
  static let moreMarkets = Self(name: "more-markets", kind: .list, help: "its market keys that x fetches for a match")
  static let reserve = Self(
    name: "reserve", kind: .whole(0...1_000_000_000), help: "stop with this many credits left", usual: "20")
}
