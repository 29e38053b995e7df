import OddsModel

/// All the quotes of one bet, once each has been judged by itself and against the rest. Its lines are priced from this.
final class JudgedQuotes: Sendable {
  let held: [HeldQuote]
  let rules: PricingRules
  /// In order.
  let lines: [QuotedLine]
  /// Nil where the bet has no model, or play has begun.
  let ladder: Ladder?
  let hindsight: Hindsight?
  /// The user's own, until play begins.
  let forecast: Forecast?
  let game: ModelledGame?
  /// When a judgement changes by itself.
  let expiry: Instant

  init(
    _ held: [HeldQuote], of bet: Bet, in circumstances: Circumstances, beside others: OtherMarkets, rules: PricingRules
  ) {
    // With no time yet, nothing can be called old or early.
    var expiry = circumstances.now == .distantPast ? .distantPast + Interval(microseconds: 1) : others.expiry
    var circumstances = circumstances
    circumstances.noteBooksSinceStart(among: held)
    var lines = Self.lines(of: bet, among: held, in: circumstances, rules: rules, expiry: &expiry)
    var ladder = circumstances.gameBeforePlay?.model(of: bet, beside: others).map { Ladder(of: lines, model: $0) }
    if let ladder {
      expiry = min(expiry, circumstances.start)
      lines.judgeAcrossLines(by: ladder)
      if bet.market == .spread { lines.judgeSpreads(by: ladder, against: others.winningChances) }
    }
    if held.indices.contains(where: { held[$0].quote.jump != 0 }) { lines.markGhosts(among: held, ladder: ladder) }
    for index in lines.indices { lines[index].giveRoles(by: rules) }
    ladder?.keepJudges(of: lines)
    (forecast, game) = (circumstances.isBeforePlay ? circumstances.forecast : nil, circumstances.game)
    if forecast != nil { expiry = min(expiry, circumstances.start) }
    (self.held, self.rules, self.lines, self.ladder, self.expiry) = (held, rules, lines, ladder, expiry)
    hindsight = Hindsight(held)
  }

  func appraisal(at row: Int, of line: QuotedLine) -> Appraisal {
    Appraisal(held[line.standings[row].place], line.standings[row], row: row)
  }

  func judge(at row: Int, of line: QuotedLine) -> Judge {
    let chances = line.chances(at: row)
    return Judge(quote: appraisal(at: row, of: line), ownChances: chances, chances: chances, isMoved: false)
  }

  func judge(_ moved: MovedQuote) -> Judge {
    let line = lines[moved.origin.line]
    return Judge(
      quote: appraisal(at: moved.origin.row, of: line), ownChances: line.chances(at: moved.origin.row),
      chances: line.bySelection(moved.chance(column:)), isMoved: true)
  }

  private static func lines(
    of bet: Bet, among held: [HeldQuote], in circumstances: Circumstances, rules: PricingRules, expiry: inout Instant
  ) -> [QuotedLine] {
    var places = Array(held.indices)
    let lineOf = places.map { held[$0].quote.line }
    if lineOf.contains(where: { $0 != lineOf[0] }) { places.sort { lineOf[$0] < lineOf[$1] } }
    var rest = places[...]
    var lines: [QuotedLine] = []
    while let first = rest.first {
      let atLine = rest.prefix { lineOf[$0] == lineOf[first] }
      rest = rest.dropFirst(atLine.count)
      let market = MarketKey(bet, at: lineOf[first])
      lines.append(QuotedLine(market, at: atLine, among: held, in: circumstances, rules: rules, expiry: &expiry))
    }
    return lines
  }
}
