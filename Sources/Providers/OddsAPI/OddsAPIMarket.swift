import OddsModel

/// What the key of one of The Odds API's markets says, as in `alternate_spreads_h1` or `player_points_alternate`.
struct OddsAPIMarket {
  /// The stats of its yes/no bets. Hockey and soccer each have a key for the first goal.
  private static let yesNoStats = [
    "btts": Bet.bothToScore, "anytime td": Bet.anytimeTouchdown, "1st td": Bet.firstTouchdown,
    "goal scorer anytime": Bet.anytimeGoal,
    "goal scorer first": "first goal", "first goal scorer": "first goal",
  ]

  private static let counts = ["team totals": Bet.teamTotal, "tds over": Bet.touchdowns]

  private(set) var market: Market
  private(set) var period: String?
  /// What is counted, for any total but the score.
  private(set) var stat: String?
  private(set) var isAlternate = false
  private(set) var isLay = false
  private(set) var namesThreeWay = false
  /// It is the spread at 0, and an alternate so that it does not replace its book's main line.
  private(set) var isDrawNoBet = false

  /// An unknown key may be a prop, which only its outcomes can tell.
  init(key: String, isYesNo: Bool = false) {
    var words = key.split(separator: "_").map(String.init)
    isAlternate = words.first == "alternate" || words.last == "alternate"
    words.removeAll { $0 == "alternate" }
    if let last = words.last, let numbered = Period.numbered(last) {
      period = numbered
      words.removeLast()
    } else if words.count > 3, words.last == "innings" {
      period = words.suffix(3).joined(separator: " ")
      words.removeLast(3)
    }
    let name = words.drop { $0 == "player" }.joined(separator: " ")
    isLay = name == "h2h lay"
    namesThreeWay = name == "h2h 3 way"
    market = name == "h2h" || isLay || namesThreeWay ? .moneyline : name == "spreads" ? .spread : .total
    if market == .total, name != "totals" { stat = Self.counts[name] ?? name }
    if isYesNo, let known = Self.yesNoStats[name] { (market, stat) = (.yesNo, known) }
    if !market.hasLine { isAlternate = false }
    if name == "draw no bet" { (market, stat, isAlternate, isDrawNoBet) = (.spread, nil, true, true) }
  }

  /// Only such counts as `totals_corners` are of the whole game.
  var needsSubject: Bool { stat?.hasPrefix("totals") == false && stat != Bet.bothToScore }

  var isOfPlayer: Bool { needsSubject && stat != Bet.teamTotal }

  /// Beside a two-way moneyline, which counts overtime, a three-way one is another bet.
  func bet(subject: String?, isThreeWayAside: Bool) -> Bet {
    guard namesThreeWay, isThreeWayAside || period != nil else {
      return Bet(
        market, period: Period(period), subject: stat == nil || stat == Bet.bothToScore ? nil : subject, stat: stat)
    }
    return Bet(market, period: Period(period) ?? .regulation, hasDraw: true)
  }
}
