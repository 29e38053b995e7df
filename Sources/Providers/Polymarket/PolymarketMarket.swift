import OddsFormats

/// One of Polymarket's markets: a question with two answers.
struct PolymarketMarket {
  let type: String
  let outcomes: [String]

  /// Its short title, which for a question of yes or no is the side that it asks about.
  private let label: String?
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
    label = json["groupItemTitle"].name
    line = json["line"].number.flatMap(Line.init)
    bestAsk = json["bestAsk"].number
    bestBid = json["bestBid"].number
    fee = json["feesEnabled"].bool == false ? 0 : json["feeSchedule"]["rate"].number
    isOpen = json["closed"].bool != true && json["acceptingOrders"].bool != false && json["active"].bool != false
  }

  var name: String { question.isEmpty ? label ?? type : question }
  var isWinner: Bool { type == "moneyline" }
  var isYesOrNo: Bool { outcomes.contains("Yes") }

  /// A spread's slug says which side its first answer is, as in "-spread-home-5pt5".
  var homeTeam: String? {
    guard outcomes.count == 2 else { return nil }
    return slug.contains("-spread-home-") ? outcomes[0] : slug.contains("-spread-away-") ? outcomes[1] : nil
  }

  func add(_ index: Int, as outcome: Selection, to rung: inout PolymarketLine) {
    rung.tokens[outcome] = tokens.indices.contains(index) ? tokens[index] : nil
    // Buying the second answer is selling the first.
    rung.asks[outcome] = index == 0 ? bestAsk : bestBid.map { 1 - $0 }
    rung.fee = fee ?? rung.fee
    if !isOpen { rung.isOpen = false }
  }

  /// The result that a question such as "Will the Owls win?" is about.
  func result(between teams: PolymarketSides) throws(Mistake) -> Selection {
    try checkPeriod(of: Bet(.moneyline), in: Wording(question).numberedPeriod)
    let asked = question.trimmingPrefix("Will ").split(separator: " win").first.map(String.init)
    guard let outcome = try agreed("side", label.flatMap(teams.outcome), asked.flatMap(teams.outcome)) else {
      throw Mistake("it names neither side")
    }
    return outcome
  }

  /// Nil for a kind of market that is not read.
  func rung(between teams: PolymarketSides) throws(Mistake) -> PolymarketLine? {
    guard let bet else { return nil }
    let wording = Wording(name)
    let isYesOver = wording.bound?.isOver ?? true
    let overs = ["Over": true, "Under": false, "Yes": isYesOver, "No": !isYesOver]
    let sides = outcomes.map { answer -> Selection? in
      bet.market == .total ? overs[answer].map { $0 ? .over : .under } : teams.outcome(named: answer)
    }
    guard sides.count == 2, let first = sides[0], first != .draw, sides[1] == first.opposite else { return nil }
    if bet.subject == nil { try checkPeriod(of: bet, in: wording.numberedPeriod ?? wording.regulation) }
    var rung = PolymarketLine(bet: bet)
    if bet.market == .spread { rung.line = try spread(of: bet, between: teams, firstAnswer: first) }
    if bet.market == .total { rung.line = try total(bound: wording.bound) }
    for (index, outcome) in sides.enumerated() { if let outcome { add(index, as: outcome, to: &rung) } }
    return rung
  }

  private func checkPeriod(of bet: Bet, in named: String?) throws(Mistake) {
    _ = try agreed("type", bet, named.map { Bet(bet.market, period: Period($0)) })
  }

  /// Team A's handicap. "1H Spread: Owls (-2.5)" has a `line` of 2.5, so the side and the sign are the question's.
  private func spread(of bet: Bet, between teams: PolymarketSides, firstAnswer: Selection) throws(Mistake) -> Line {
    guard let handicap = Wording(question).handicap ?? Wording(label).handicap else {
      guard let line, !bet.isSideBet || line <= .zero else { throw Mistake("it does not say who gives the points") }
      return line.seen(by: firstAnswer, in: .spread)
    }
    _ = try agreed("line", line?.value.magnitude, handicap.value.magnitude)
    let named = question.split(separator: ": ").last?.split(separator: " ").dropLast().joined(separator: " ")
    return handicap.seen(by: named.flatMap(teams.outcome) ?? firstAnswer, in: .spread)
  }

  private func total(bound: Wording.Bound?) throws(Mistake) -> Line {
    guard let line = try agreed("line", line, bound.flatMap { Line($0.count) }) else { throw Mistake("it has no line") }
    // Yes or no has no push, so over 27 is over 27.5.
    guard isYesOrNo, line.value == line.value.rounded() else { return line }
    return Line(line.value + (bound?.isOver == false ? -0.5 : 0.5)) ?? line
  }

  /// A type reads `spreads`, `first_half_totals` or `q1_spreads`. A prop is told by its question, which reads
  /// "Ann Ray: Points O/U 7.5" or "Ann Ray: Points Over 7.5".
  private var bet: Bet? {
    let words = type.split(separator: "_")
    let period = words.dropLast().joined()
    if let market: Market = ["moneyline": .moneyline, "spreads": .spread, "totals": .total][words.last ?? ""] {
      return period.isEmpty ? Bet(market) : Period.numbered(period).map { Bet(market, period: Period($0)) }
    }
    let parts = question.split(separator: ": ")
    guard parts.count == 2, !parts[0].contains(" vs") else { return nil }
    let wording = Wording(String(parts[1]))
    return wording.bound?.counted.map { stat in
      Bet(.total, period: Period(wording.regulation), subject: parts[0].trimmed, stat: stat.lowercased())
    }
  }
}
