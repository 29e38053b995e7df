import OddsFormats

extension Provider {
  static let espn = Provider(
    name: "espn", title: "ESPN", summary: "schedule, live scores and one book's prices before the game",
    terms: "unofficial: ESPN may change or block it, and its terms may not allow your use or sharing",
    kind: .polled, base: "https://site.api.espn.com",
    otherLeagues: "SPORT/LEAGUE, as in soccer/fra.1",
    // It publishes no limit.
    pace: Pace(gap: .milliseconds(200)),
    decoder: { _ in ESPNDecoder() }, recognises: ESPNDecoder.recognises, connect: ESPNUpstream.init)
}
