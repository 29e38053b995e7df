import OddsModel

/// The ticker of a game's event, as in `KXMLBSPREAD-30MAY041910OWLFOX`: league, market, US Eastern date, in some
/// leagues a time, and both sides' codes run together.
package struct KalshiTicker {
  private static let markets: [(String, Market)] = [
    ("GAME", .moneyline), ("MATCH", .moneyline), ("SPREAD", .spread), ("TOTAL", .total),
  ]

  package let league: String
  package let market: Market
  /// The same for a game's winner, spread and total.
  let game: MatchID
  /// Noon, where the ticker has no time.
  package let start: Instant
  package let hasTime: Bool
  /// The visitor's first, in North America.
  package let codes: Substring

  package init?(_ text: String) {
    let parts = text.split(separator: "-")
    guard parts.count == 2, parts[0].hasPrefix("KX"), case let series = parts[0].dropFirst(2),
      let (kind, market) = Self.markets.first(where: { series.hasSuffix($0.0) }),
      let year = Int(parts[1].prefix(2)), let day = Int(parts[1].dropFirst(5).prefix(2)),
      let month = CivilTime.monthNames.firstIndex(where: { $0.uppercased() == parts[1].dropFirst(2).prefix(3) })
    else { return nil }
    let rest = parts[1].dropFirst(7)
    let clock = rest.count > 4 ? UInt(rest.prefix(4)).map { Int($0) } : nil
    let time = clock ?? 1200
    let date = CivilTime(year: 2000 + year, month: month + 1, day: day, hour: time / 100, minute: time % 100)
    guard date.isValid else { return nil }

    league = String(series.dropLast(kind.count))
    self.market = market
    game = MatchID("\(league)-\(parts[1])")
    start = date.instant(in: .newYork)
    hasTime = clock != nil
    let isDoubleheader = rest.hasSuffix("G1") || rest.hasSuffix("G2")
    codes = rest.dropFirst(hasTime ? 4 : 0).dropLast(isDoubleheader ? 2 : 0)
  }

  /// Whether a market's own ticker names the first side or the second. Nil where it could be both or neither.
  package func isFirstSide(marketTicker: String) -> Bool? {
    let code = marketTicker.split(separator: "-").last?.prefix { !$0.isNumber } ?? ""
    return codes.hasPrefix(code) == codes.hasSuffix(code) ? nil : codes.hasPrefix(code)
  }
}
