import OddsFormats

/// One of Polymarket's markets: a question with two answers.
struct PolymarketMarket {
  static let untyped = "untyped"

  let id: MatchID?
  let type: String
  let outcomes: [String]
  let gameStart, ends: Instant?
  let hasSportsFee: Bool

  /// Its short title, which for a question of yes or no is the side that it asks about.
  private let label: String?
  private let slug, question: String
  private let tokens: [String]
  private let line: Line?
  private let bestAsk, bestBid, fee: Double?
  private let isOpen: Bool
  /// It keeps a place for a runner yet to be named, or stands for all such.
  private let isPlaceholder: Bool
  /// The answer that it has paid.
  private let winner: String?

  init(_ json: JSON) {
    // Most lists are JSON inside a string.
    func list(_ json: JSON) -> [String] {
      guard json.isString, let text = json.string else { return json.elements.compactMap(\.name) }
      return (try? JSONParser().parse(Array(text.utf8)) { $0.elements.compactMap(\.name) }) ?? []
    }
    id = json["id"].matchID
    gameStart = json["gameStartTime"].instant
    ends = json["endDate"].instant
    outcomes = list(json["outcomes"])
    tokens = list(json["version"] == "v2" ? json["positionIds"] : json["clobTokenIds"])
    slug = json["slug"].name ?? ""
    question = json["question"].name ?? ""
    // Older markets have no type, and ask "A vs. B".
    let asksWhoWins = outcomes.count == 2 && question == outcomes.joined(separator: " vs. ")
    type = json["sportsMarketType"].name ?? (asksWhoWins ? "moneyline" : Self.untyped)
    label = json["groupItemTitle"].name
    line = json["line"].number.flatMap(Line.init)
    bestAsk = json["bestAsk"].number
    bestBid = json["bestBid"].number
    fee = json["feesEnabled"].bool == false ? 0 : json["feeSchedule"]["rate"].number
    isOpen = json["closed"].bool != true && json["acceptingOrders"].bool != false && json["active"].bool != false
    hasSportsFee = json["feeType"].name?.hasPrefix("sports") == true
    isPlaceholder = json["active"].bool == false || json["negRiskOther"].bool == true || label == "Other"
    let isSettled = json["closed"].bool == true || json["umaResolutionStatus"] == "resolved"
    let payouts = isSettled ? list(json["outcomePrices"]).map { Double(plain: $0) } : []
    winner = payouts == [1, 0] ? outcomes.first : payouts == [0, 1] ? outcomes.last : nil
  }

  var name: String { question.isEmpty ? label ?? type : question }
  var isWinner: Bool { type == "moneyline" }
  var isYesOrNo: Bool { outcomes.contains("Yes") }

  /// Whom it asks about, as a market of a future.
  var runner: Field.Runner? {
    guard let label, !isPlaceholder, outcomes == ["Yes", "No"] else { return nil }
    return Field.Runner(label, status: winner.map { $0 == "Yes" ? .won : .lost } ?? .active)
  }

  /// Nil once its runner has won or lost. A closed market still shows an ask, which nobody can take.
  var rungOfRunner: PolymarketLine? {
    guard let runner, runner.status == .active else { return nil }
    var rung = PolymarketLine(bet: Bet(runner: runner.name))
    add(0, as: .yes, to: &rung)
    add(1, as: .no, to: &rung)
    if !isOpen { rung.asks = BySelection() }
    return rung
  }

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
    guard let bet = PolymarketQuestion(type: type, text: question).bet(between: teams) else { return nil }
    let wording = Wording(name)
    let isYesOver = wording.bound?.isOver ?? true
    let overs = ["Over": true, "Under": false, "Yes": isYesOver, "No": !isYesOver]
    let sides = outcomes.map { answer -> Selection? in
      switch bet.market {
      case .total: overs[answer].map { $0 ? .over : .under }
      case .yesNo: ["Yes": .yes, "No": .no, "Yes Run": .yes, "No Run": .no][answer]
      default: teams.outcome(named: answer)
      }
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
    _ = try agreed("type", bet, named.map { bet.with(period: Period($0)) })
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
}
