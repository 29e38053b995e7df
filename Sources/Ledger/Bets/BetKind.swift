import OddsModel

/// The market that a bet is counted under in the totals.
package enum BetKind: String, CaseIterable, Sendable {
  case moneyline, spread, total, prop, outright, parlay, other

  private static let signs: [String: BetKind] = [
    (BetKind.moneyline, "ml moneyline money h2h 1x2 draw"), (.spread, "spread handicap pk dnb"),
    (.total, "over under"), (.parlay, "parlay sgp accumulator acca"),
    (.prop, "points pts rebounds assists threes yards yds receptions hits strikeouts bases shots saves prop td"),
  ].reduce(into: [:]) { signs, entry in
    for word in entry.1.split(separator: " ") { signs[String(word)] = entry.0 }
  }

  init(_ bet: Bet, in fixture: Fixture) {
    let isTeamsOwn = bet.subject.map { subject in fixture.participants.contains { $0.letters == subject.letters } }
    self =
      isTeamsOwn == false && bet.market != .outright || bet.market == .yesNo
      ? .prop : BetKind(rawValue: bet.market.rawValue) ?? .other
  }

  /// A glance at a bet whose game is not known. Nothing is settled by it.
  package init(words text: String) {
    let words = text.lowercased().utf8.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }
    let kinds = words.compactMap { Self.signs[$0] ?? Self.kind(ofLine: $0) }
    let isOfGame = words.contains("total") && !words.contains("bases")
    self =
      [.parlay, .prop, .total, .spread, .moneyline].first { kinds.contains($0) && ($0 != .prop || !isOfGame) } ?? .other
  }

  package var market: Market? { self == .prop ? .total : Market(rawValue: rawValue) }

  /// "-3.5" or "o44.5".
  private static func kind(ofLine word: String) -> BetKind? {
    guard let first = word.utf8.first, "+-ou".utf8.contains(first), let number = Double(plain: word.dropFirst())
    else { return nil }
    return "ou".utf8.contains(first) ? .total : number < 100 ? .spread : nil
  }
}
