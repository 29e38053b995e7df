import OddsModel

/// Periods, a team's own points and players' props.
extension Judgement {
  /// `full` is the verdict on the whole game, which a period that ended before any overtime can do without.
  func verdictOnSideBet(given full: Verdict) -> Verdict {
    let bet = terms.bet
    if bet.market == .yesNo { return verdictOnYesOrNo(given: full) }
    if bet.market == .total, let side = teamOfCount {
      func own(_ score: Score) -> Score { Score(side == .teamA ? score.teamA : score.teamB, 0) }
      if let period = bet.period { return verdict(on: period, counting: own) }
      guard case .settled(let score, let evidence) = full else { return full }
      return .settled(own(score), evidence: evidence)
    }
    if bet.subject == nil, bet.stat == nil, let period = bet.period { return verdict(on: period) { $0 } }
    guard let player = bet.subject, let stat = bet.stat, bet.market == .total, bet.period == nil else {
      return .unproven("no score can settle this kind of bet")
    }
    return verdict(on: stat, of: player)
  }

  /// Those that the scores tell.
  private func verdictOnYesOrNo(given full: Verdict) -> Verdict {
    func both(_ score: Score) -> Score { min(score.teamA, score.teamB) > 0 ? .yes : .no }
    switch (terms.bet.subject, terms.bet.stat?.letters, terms.bet.period) {
    case (nil, Bet.bothToScore.letters, let period?): return verdict(on: period, counting: both)
    case (nil, Bet.bothToScore.letters, nil):
      guard case .settled(let score, let evidence) = full else { return full }
      return .settled(both(score), evidence: evidence)
    default: return .unproven("no score can settle this kind of bet")
    }
  }

  /// The team whose own points are counted.
  private var teamOfCount: Selection? {
    let fixture = terms.fixture
    guard let subject = terms.bet.subject, FamilyWords([terms.bet.stat ?? ""]).withoutUnit.without(["team"]).isEmpty
    else { return nil }
    return [Selection.teamA, .teamB].first { side in
      fixture.name(of: side).letters == subject.letters || Franchise.areOne(fixture.name(of: side), subject) == true
    }
  }

  private func verdict(on period: Period, counting count: (Score) -> Score) -> Verdict {
    let lineScores = results.map(\.periodScores).filter { !$0.isEmpty }
    guard let periods = lineScores.first else { return .unproven("no source gave the periods' scores") }
    guard lineScores.allSatisfy({ $0 == periods }) else {
      return .doubtful("the sources differ on the periods' scores")
    }
    guard let (span, mayAddOvertime) = span(of: period, among: periods.count), span.upperBound <= periods.count else {
      return .unproven("the periods' scores do not tell the \(period.name)")
    }
    let score = count(periods[span].total)
    let ticket = Ticket(cost: 1, prize: 3)
    let withOvertime = mayAddOvertime ? count(periods[span.lowerBound...].total) : score
    guard terms.wager.payout(of: ticket, for: score) == terms.wager.payout(of: ticket, for: withOvertime) else {
      return .doubtful("books differ on whether the \(period.name) counts the overtime")
    }
    if terms.bet.market == .moneyline, score.leader == .draw, !terms.bet.hasDraw, terms.offering != .twoWay {
      return .doubtful("its book may or may not refund a level \(period.name)")
    }
    return .settled(score, evidence: "\(periods[span].total.text) in the \(period.name)")
  }

  /// Which of the listed periods it is made of.
  private func span(of period: Period, among played: Int) -> (Range<Int>, mayAddOvertime: Bool)? {
    let words = period.name.parts
    if sport == .baseball {
      guard words.count == 3, words[0] == "1st", words[2] == "innings", let last = UInt8(words[1]) else { return nil }
      return (0..<Int(last), false)
    }
    guard words.count == 2, Period.numbered(period.name) != nil, let number = Int(words[0].prefix(1)),
      let scheduled = scheduledPeriods(of: played), let parts = ["half": 2, "quarter": 4, "period": 3][words[1]],
      scheduled % parts == 0, number <= parts
    else { return nil }
    let length = scheduled / parts
    return ((number - 1) * length..<number * length, number == parts && sport != .iceHockey && sport != .soccer)
  }

  private func scheduledPeriods(of played: Int) -> Int? {
    switch sport {
    case .americanFootball: return 4
    case .iceHockey: return 3
    case .soccer: return 2
    case .basketball:
      if played < 4 || played == 4 && ending == .overtime { return 2 }
      // College men play halves, so five periods may be two and three overtimes.
      let competition = terms.fixture.competition
      return played > 4 && competition.circuit == .college && !competition.isWomens ? nil : 4
    default: return nil
    }
  }

  private func verdict(on stat: String, of name: String) -> Verdict {
    let sums = Stat.sums(named: FamilyWords([stat]))
    guard !sums.isEmpty else { return .unproven("no box score counts \(stat.quoted)") }
    guard let box = results.compactMap(\.boxScore).first else {
      return .unproven("a prop needs the box score, which `oddstop ledger LEAGUE` asks for")
    }
    let players = box.players(named: name)
    guard players.count < 2 else { return .doubtful("two players of the box score may be \(name)") }
    guard let player = players.first else {
      return .doubtful("\(name) is not in the box score, and may not have played")
    }
    if let absence = player.absence { return .doubtful("\(name) \(absence), and books differ on what follows") }
    let counts = sums.compactMap { sum in
      sum.allSatisfy { player.counts[$0] != nil } ? sum.reduce(0) { $0 + (player.counts[$1] ?? 0) } : nil
    }
    guard counts.count == 1 else { return .doubtful("the box score does not tell \(name)'s \(stat)") }
    // Yards may be lost, and a score cannot. No line lies below nothing, so it pays the same.
    guard counts[0] >= 0 || terms.wager.pick.line > .zero else { return .doubtful("\(name)'s \(stat) are below zero") }
    return .settled(Score(max(0, counts[0]), 0), evidence: "\(counts[0]) \(stat)")
  }
}
