import OddsModel

/// A market beside a match's odds, such as a handicap or an over/under, whose runners pair up into lines.
struct BetfairLines {
  struct Listed {
    let id: Int64
    let handicap: Double
  }

  /// A rival must be this much nearer to even money to become the main line, which would otherwise flap.
  private static let mainLineLead = 0.05
  private static let yesRunner: Int64 = 30246

  private let bet: Bet
  /// Where each line is a market of its own.
  private let onlyLine: Line?
  private let mayHaveMainLine: Bool
  private let listed: [Listed]
  private var mainLine: Line?
  private var sent: [QuoteKey: Quote] = [:]

  /// Nil for any other kind of market. The runners are in Betfair's order.
  init?(type: String, definition: JSON, runners: [Listed], after old: BetfairLines?) {
    let tenths = Double(plain: type.drop { !$0.isNumber })
    let isLadder = definition["bettingType"] == "ASIAN_HANDICAP_DOUBLE_LINE"
    let isHalf = type.hasPrefix("FIRST_HALF_GOALS_")
    if let tenths, isHalf || type.hasPrefix("OVER_UNDER_"), runners.count == 2, let line = Line(tenths / 10) {
      bet = Bet(.total, period: isHalf ? Period("1st half") : nil)
      onlyLine = line
      // Each comes in a file of its own, so none can be chosen by the others' prices.
      mayHaveMainLine = type == "OVER_UNDER_25"
    } else if isLadder, ["ASIAN_HANDICAP", "HANDICAP", "COMBINED_TOTAL", "ALT_TOTAL_GOALS"].contains(type) {
      bet = Bet(type.hasSuffix("HANDICAP") ? .spread : .total)
      onlyLine = nil
      mayHaveMainLine = type != "ALT_TOTAL_GOALS"
    } else if type == "DRAW_NO_BET", runners.count == 2 {
      (bet, onlyLine, mayHaveMainLine) = (Bet(.spread), .zero, false)
    } else if type == "BOTH_TEAMS_TO_SCORE", runners.count == 2 {
      (bet, onlyLine, mayHaveMainLine) = (Bet(.yesNo, stat: Bet.bothToScore), .zero, true)
    } else {
      return nil
    }
    listed = runners
    mainLine = old?.mainLine
    sent = old?.sent ?? [:]
  }

  var isSpread: Bool { bet.market == .spread }
  var isDrawNoBet: Bool { isSpread && onlyLine != nil }
  /// It is a handicap with the line 0, which is the same bet as draw no bet.
  var hasLevelLine: Bool { isSpread && onlyLine == nil && listed.contains { $0.handicap == 0 } }
  var firstRunners: [Int64] { listed.prefix(2).map(\.id) }

  mutating func forgetWhatWasSent() { sent = [:] }

  mutating func withdrawals() -> [Quote] { exchange(&sent, with: [:]).keys.map(Quote.init(withdrawing:)) }

  /// Whether it names the match's own teams, as a handicap must.
  func fits(_ teams: BySelection<Int64>) -> Bool {
    !isSpread || listed.allSatisfy { $0.id == teams[.teamA] || $0.id == teams[.teamB] }
  }

  /// The quotes that have changed. `finish` adds what is true of the whole market.
  mutating func changes(
    in runners: RunnerBooks, teams: BySelection<Int64>, names: [Int64: String], finish: (inout Quote) -> Void
  ) -> [Quote] {
    var quotes = pairs(teams: teams, names: names).compactMap { line, first, second -> Quote? in
      let sides = bet.market.sides
      let places: BySelection<Int> = [
        sides.first: runners.place(of: first.id, handicap: first.handicap),
        sides.second: runners.place(of: second.id, handicap: second.handicap),
      ]
      var quote = runners.quote(on: MarketKey(bet, at: line), places: places)
      guard !quote.isWithdrawal else { return nil }
      finish(&quote)
      return quote
    }
    chooseMainLine(among: quotes)
    for index in quotes.indices where quotes[index].line != mainLine {
      quotes[index].flags.insert(.alternate)
    }
    let before = exchange(&sent, with: Dictionary(quotes.map { ($0.key, $0) }) { first, _ in first })
    let gone = before.values.filter { sent[$0.key] == nil }.sorted { $0.line < $1.line }
    return gone.map { Quote(withdrawing: $0.key) } + quotes.filter { before[$0.key] != $0 }
  }

  /// The home side, the over or the yes. In a stream with no names, Betfair's own order is all there is to go by.
  private func firstID(teams: BySelection<Int64>, names: [Int64: String]) -> Int64? {
    switch bet.market {
    case .spread: teams[.teamA]
    case .yesNo:
      (listed.first { names[$0.id] == "Yes" } ?? listed.first { $0.id == Self.yesRunner } ?? listed.first)?.id
    default: (listed.first { names[$0.id]?.hasPrefix("Over") == true } ?? listed.first { $0.id != listed[0].id })?.id
    }
  }

  /// Each line with its first side and its second.
  private func pairs(teams: BySelection<Int64>, names: [Int64: String]) -> [(Line, Listed, Listed)] {
    let firstID = firstID(teams: teams, names: names)
    return listed.filter { $0.id == firstID }.compactMap { first in
      let handicap = isSpread ? -first.handicap : first.handicap
      guard let line = onlyLine ?? Line(first.handicap),
        let second = listed.first(where: { $0.id != firstID && $0.handicap == handicap })
      else { return nil }
      return (line, first, second)
    }
  }

  private mutating func chooseMainLine(among quotes: [Quote]) {
    func distance(_ quote: Quote) -> Double {
      quote.prices.distanceFromEven(in: bet.market) - (quote.line == mainLine ? Self.mainLineLead : 0)
    }
    guard mayHaveMainLine, let nearest = quotes.min(by: { distance($0) < distance($1) }) else { return }
    mainLine = nearest.line
  }
}
