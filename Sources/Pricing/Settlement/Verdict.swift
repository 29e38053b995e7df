import OddsModel

/// What the evidence says of a bet. It is the one way in which a bet is settled, for the ledger and for `score`.
package enum Verdict: Equatable, Sendable {
  case pending
  /// The bet is paid on this score. `evidence` puts in words what that rests on.
  case settled(Score, evidence: String)
  /// The game is over, and what is said of it is too little.
  case unproven(String)
  /// What is said of the game speaks against any settling.
  case doubtful(String)
  /// It was not played when it was to be, so it had no close either.
  case notPlayed(String)

  /// Each account is one source's own, since a row may join one's "finished" to another's late score.
  package init(on terms: Terms, from accounts: [Account]) {
    let fixtures = accounts.map(\.fixture)
    if let stoppage = fixtures.compactMap(\.stoppage).first(where: { $0 != .suspended }) {
      self = .notPlayed("the match was \(stoppage.rawValue)")
    } else if let start = fixtures.first?.start, fixtures.allSatisfy({ $0.hasMoved(from: terms.fixture) }) {
      self = .notPlayed("the match moved to \(start.iso), and has not been seen at its own time")
    } else if terms.bet.market == .outright {
      self.init(onRunnerOf: terms, in: fixtures.filter { !$0.hasMoved(from: terms.fixture) })
    } else if !fixtures.contains(where: { $0.status == .finished }) {
      self = .pending
    } else if fixtures.contains(where: \.isAmbiguous) {
      self = .doubtful("its listing may be that of two games")
    } else if fixtures.contains(where: { $0.status == .finished && $0.stoppage != nil }) {
      self = .doubtful("the match was suspended")
    } else {
      self = Judgement(terms, accounts).verdict
    }
  }
}

/// A bet beside the results of its finished game.
package struct Judgement {
  let terms: Terms
  let sport: Sport?
  private let offering: Offering
  let results: [FinalResult]

  package init(_ terms: Terms, _ accounts: [Account]) {
    let sport = terms.fixture.sport(with: accounts)
    self.terms = terms
    self.sport = sport
    offering = terms.offering(in: sport, hasDraw: accounts.contains(where: \.fixture.hasDraw))
    results = accounts.filter { $0.fixture.status == .finished }.map { FinalResult($0, in: sport) }
  }

  /// What was said earlier holds where no source marks any.
  package var ending: Ending? { .gravest(of: results.map(\.ending)) ?? terms.ending }

  fileprivate var verdict: Verdict {
    if sport == .tennis { return .doubtful("a result cannot settle tennis, where books differ on a retirement") }
    if let mark = results.compactMap(\.unknownMark).first {
      return .doubtful("the score is not a plain full-time one: \(mark.quoted)")
    }
    if ending == .unknown { return .doubtful("a source has marked its ending in a way that is not known") }
    if ending == .cutShort { return .doubtful("the game was cut short") }
    let full = verdictOnWholeGame
    return terms.bet.isSideBet && !terms.bet.isOnRegulation ? verdictOnSideBet(given: full) : full
  }

  private var verdictOnWholeGame: Verdict {
    if ending == .overtime, sport?.hasOvertime != true { return .doubtful("the score is after extra time") }

    let scores = results.compactMap(\.score)
    let winners = results.compactMap(\.winner)
    guard let score = scores.first else { return verdict(onWinners: winners) }
    guard scores.allSatisfy({ $0 == score }) else { return .doubtful("the sources differ on the score") }
    guard winners.allSatisfy({ $0 == score.leader }) else { return .doubtful("the score does not show the winner") }
    if score.leader == .draw, let doubt = doubtOfTie { return .doubtful(doubt) }
    return mayLeaveOutOvertime ? verdict(onRegulationOf: score) : .settled(score, evidence: score.text)
  }

  private var mayLeaveOutOvertime: Bool {
    terms.bet.isOnRegulation ? sport != .soccer : sport?.hasOvertime == true && offering != .twoWay
  }

  private func verdict(onWinners winners: [Selection]) -> Verdict {
    guard let winner = winners.first, terms.bet.market == .moneyline, !mayLeaveOutOvertime else {
      return .unproven(
        sport?.isScoredInPoints == false ? "a score cannot settle this sport" : "no final score was given")
    }
    guard winners.allSatisfy({ $0 == winner }) else { return .doubtful("the sources differ on the winner") }
    if winner == .draw, let doubt = doubtOfTie { return .doubtful(doubt) }
    return .settled(Score(winner == .teamA ? 1 : 0, winner == .teamB ? 1 : 0), evidence: "the stated winner")
  }

  private var doubtOfTie: String? {
    var fixture = terms.fixture
    fixture.hasDraw = false
    // The listing that it was noted on may have named no sport.
    let canEndLevel =
      fixture.canEndLevel(in: Bet(.moneyline))
      || fixture.competition.sport == nil && Fixture.sportsWithTies.contains(sport)
    if sport?.hasOvertime == true, !canEndLevel { return "a level score cannot be the final one" }
    guard terms.bet.market == .moneyline, offering != .threeWay else { return nil }
    guard canEndLevel else { return "a level score may not be the final one" }
    return terms.offering != .twoWay && sport?.hasOvertime != true ? "its book may or may not refund a draw" : nil
  }

  /// Only hockey's final score tells what it was before overtime.
  private func verdict(onRegulationOf final: Score) -> Verdict {
    let unknown = Verdict.doubtful("the score may include overtime")
    guard sport == .iceHockey else { return unknown }
    guard ending == .overtime else {
      return ending == .regulation || final.margin > 1 ? .settled(final, evidence: final.text) : unknown
    }
    guard final.margin == 1 else { return unknown }
    let regulation = final.beforeDecidingGoal
    guard offering == .inDoubt else { return .settled(regulation, evidence: "\(regulation.text) before overtime") }
    var (without, with) = (terms.wager, terms.wager)
    (without.pick.bet.hasDraw, with.pick.bet.hasDraw) = (terms.bet.market == .moneyline, false)
    let ticket = Ticket(cost: 1, prize: 3)
    guard without.payout(of: ticket, for: regulation) == with.payout(of: ticket, for: final) else {
      return .doubtful("its book may or may not count the overtime")
    }
    return .settled(final, evidence: final.text)
  }
}

extension Fixture {
  /// A game that starts further than this from its time is postponed, or is the next of a series.
  package func hasMoved(from noted: Fixture) -> Bool {
    let hours = (start - noted.start).seconds.magnitude / 3600
    guard isField, competition.sport != .racing else { return hours > (isDateOnly || noted.isDateOnly ? 18 : 9) }
    // A tournament takes days, and venues differ by months on when a season's title settles.
    return hours > ((field ?? noted.field)?.future == nil ? 6 : 270) * 24
  }

  package func sport(with accounts: [Account]) -> Sport? {
    competition.sport ?? accounts.lazy.compactMap(\.fixture.competition.sport).first
  }
}
