import OddsCore
import OddsFormats

/// One of Polymarket's markets: a question with two answers.
struct PolymarketMarket {
  let type: String
  let outcomes: [String]
  /// The side that a question of yes or no asks about.
  let subject: String?

  private let slug, question: String
  private let tokens: [String]
  private let line: Line?
  private let bestAsk, bestBid, fee: Double?
  private let isOpen: Bool

  init(_ json: JSON) {
    // Most lists are JSON inside a string.
    func list(_ json: JSON) -> [String] {
      guard json.isString, let text = json.string else { return json.elements.compactMap(\.name) }
      return (try? JSONParser().parse(Array(text.utf8)) { $0.elements.compactMap(\.name) }) ?? []
    }
    outcomes = list(json["outcomes"])
    tokens = list(json["version"] == "v2" ? json["positionIds"] : json["clobTokenIds"])
    slug = json["slug"].name ?? ""
    question = json["question"].name ?? ""
    // Older markets have no type, and ask "A vs. B".
    let asksWhoWins = outcomes.count == 2 && question == outcomes.joined(separator: " vs. ")
    type = json["sportsMarketType"].name ?? (asksWhoWins ? "moneyline" : "untyped")
    subject = json["groupItemTitle"].name
    line = json["line"].number.flatMap(Line.init)
    bestAsk = json["bestAsk"].number
    bestBid = json["bestBid"].number
    fee = json["feesEnabled"].bool == false ? 0 : json["feeSchedule"]["rate"].number
    isOpen = json["closed"].bool != true && json["acceptingOrders"].bool != false && json["active"].bool != false
  }

  var isWinner: Bool { type == "moneyline" }
  var isYesOrNo: Bool { outcomes.contains("Yes") }

  /// A spread's slug says which side its first answer is, as in "-spread-home-5pt5".
  var homeTeam: String? {
    guard outcomes.count == 2 else { return nil }
    return slug.contains("-spread-home-") ? outcomes[0] : slug.contains("-spread-away-") ? outcomes[1] : nil
  }

  func add(_ index: Int, as outcome: Outcome, to rung: inout PolymarketGame.Rung) {
    rung.tokens[outcome] = tokens.indices.contains(index) ? tokens[index] : nil
    // Buying the second answer is selling the first.
    rung.asks[outcome] = index == 0 ? bestAsk : bestBid.map { 1 - $0 }
    rung.fee = fee ?? rung.fee
    if !isOpen { rung.isOpen = false }
  }

  func rung(between teams: PolymarketSides) -> PolymarketGame.Rung? {
    guard let bet else { return nil }
    let totalSides: [String: Outcome] = ["Over": .teamA, "Yes": .teamA, "Under": .teamB, "No": .teamB]
    let sides = outcomes.map { bet.market == .total ? totalSides[$0] : teams.outcome(named: $0) }
    guard sides == [.teamA, .teamB] || sides == [.teamB, .teamA] else { return nil }
    var rung = PolymarketGame.Rung(bet: bet)
    if bet.market != .moneyline {
      guard let line else { return nil }
      // A spread's line is that of its first answer.
      rung.line = bet.market == .spread && sides[0] == .teamB ? line.opposite : line
    }
    for (index, outcome) in sides.enumerated() { if let outcome { add(index, as: outcome, to: &rung) } }
    return rung
  }

  /// A type reads `spreads`, `first_half_totals` or `q1_spreads`. A prop is told by its question, "Ann Ray: Points O/U 7.5".
  private var bet: Bet? {
    let words = type.split(separator: "_")
    let period = words.dropLast().joined()
    if let market: Market = ["moneyline": .moneyline, "spreads": .spread, "totals": .total][words.last ?? ""] {
      return period.isEmpty ? Bet(market) : Period.numbered(period).map { Bet(market, period: $0) }
    }
    let parts = question.split(separator: ": ")
    guard parts.count == 2, !parts[0].contains(" vs"), case let counted = parts[1].split(separator: " O/U "),
      counted.count == 2
    else { return nil }
    return Bet(.total, subject: parts[0].trimmed, stat: counted[0].trimmed.lowercased())
  }
}
