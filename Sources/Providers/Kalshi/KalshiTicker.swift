import OddsModel

/// The ticker of a game's event, as in `KXMLBSPREAD-30MAY041910OWLFOX`: league, market, US Eastern date, in some
/// leagues a time, and both sides' codes run together.
package struct KalshiTicker {
  private static let markets: [(String, Market)] = [
    ("GAME", .moneyline), ("MATCH", .moneyline), ("SPREAD", .spread), ("TOTAL", .total),
  ]

  package let league: String
  package let market: Market
  /// What it is on, but for the subject, where that is not the full game.
  let sideBet: Bet?
  /// The same for a game's winner, spread and total.
  let game: MatchID
  /// Noon, where the ticker has no time.
  package let start: Instant
  package let hasTime: Bool
  /// The visitor's first, in North America.
  package let codes: Substring

  /// Nil unless its series is named as that of a winner, a spread or a total.
  package init?(_ text: String) {
    guard let series = Self.series(of: text),
      let (kind, market) = Self.markets.first(where: { series.hasSuffix($0.0) })
    else { return nil }
    self.init(text, league: String(series.dropLast(kind.count)), market: market, sideBet: nil)
  }

  /// Nil unless it is a side bet that is known, in a league that is.
  static func ofSideBet(_ text: String) -> KalshiTicker? {
    guard let series = Self.series(of: text),
      let league = Provider.kalshi.leagues.map(\.value).first(where: series.hasPrefix),
      let bet = KalshiSeries.bet(String(series.dropFirst(league.count)), in: league)
    else { return nil }
    return KalshiTicker(text, league: league, market: bet.market, sideBet: bet)
  }

  private init?(_ text: String, league: String, market: Market, sideBet: Bet?) {
    let parts = text.split(separator: "-")
    guard parts.count == 2, let (year, month, day) = Self.day(in: parts[1]) else { return nil }
    let rest = parts[1].dropFirst(7)
    let clock = rest.count > 4 ? UInt(rest.prefix(4)).map { Int($0) } : nil
    let time = clock ?? 1200
    let date = CivilTime(year: year, month: month, day: day, hour: time / 100, minute: time % 100)
    guard date.isValid else { return nil }

    (self.league, self.market, self.sideBet) = (league, market, sideBet)
    game = MatchID("\(league)-\(parts[1])")
    start = date.instant(in: .newYork)
    hasTime = clock != nil
    let isDoubleheader = rest.hasSuffix("G1") || rest.hasSuffix("G2")
    codes = rest.dropFirst(hasTime ? 4 : 0).dropLast(isDoubleheader ? 2 : 0)
  }

  static func namesDay(_ text: String) -> Bool {
    text.split(separator: "-").dropFirst().first.flatMap(day(in:)) != nil
  }

  private static func series(of text: String) -> Substring? {
    text.hasPrefix("KX") ? text.dropFirst(2).prefix { $0 != "-" } : nil
  }

  private static func day(in text: Substring) -> (year: Int, month: Int, day: Int)? {
    guard let year = Int(text.prefix(2)), let day = Int(text.dropFirst(5).prefix(2)),
      let month = CivilTime.monthNames.firstIndex(where: { $0.uppercased() == text.dropFirst(2).prefix(3) })
    else { return nil }
    return (2000 + year, month + 1, day)
  }

  /// Whether a market's own ticker names the first side or the second. Nil where it could be both or neither.
  package func isFirstSide(marketTicker: String) -> Bool? {
    let code = marketTicker.split(separator: "-").last?.prefix { !$0.isNumber } ?? ""
    return codes.hasPrefix(code) == codes.hasSuffix(code) ? nil : codes.hasPrefix(code)
  }
}
