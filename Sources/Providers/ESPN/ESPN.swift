import OddsFormats

extension Provider {
  static let espn = Provider(
    name: "espn", title: "ESPN", summary: "schedule, live scores and one book's prices before the game",
    terms: "unofficial: ESPN may change or block it, and its terms may not allow your use",
    kind: .polled, base: "https://site.api.espn.com",
    leagues: [
      "nba": "basketball/nba", "nfl": "football/nfl", "mlb": "baseball/mlb", "nhl": "hockey/nhl", "epl": "soccer/eng.1",
      "wnba": "basketball/wnba", "ncaaf": "football/college-football", "ncaab": "basketball/mens-college-basketball",
      "mls": "soccer/usa.1", "laliga": "soccer/esp.1", "bundesliga": "soccer/ger.1", "seriea": "soccer/ita.1",
      "ucl": "soccer/uefa.champions",
    ],
    otherLeagues: "SPORT/LEAGUE, as in soccer/fra.1",
    decoder: { _ in ESPNDecoder() }, recognises: ESPNDecoder.recognises, connect: ESPNUpstream.init)
}
