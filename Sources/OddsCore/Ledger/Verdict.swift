/// What a match's listings say of how it ended.
enum Verdict: Equatable, Sendable {
  case pending
  case final(Score)
  /// Only the user can settle it, for this reason.
  case unclear(String)

  /// Their scores include overtime, and a bet with a draw does not.
  private static let sportsWithOvertime: Set<Sport> = [
    .basketball, .americanFootball, .baseball, .iceHockey, .softball, .lacrosse,
  ]

  /// Each listing is one source's own, since a row may join one's "finished" to another's late score.
  init(on entry: LedgerEntry, from listings: [(fixture: Fixture, isSwapped: Bool)]) {
    if let stoppage = listings.compactMap(\.fixture.stoppage).first(where: { $0 != .suspended }) {
      self = .unclear("the match was \(stoppage.rawValue)")
      return
    }
    let finished = listings.filter { $0.fixture.status == .finished }
    let scores = finished.compactMap { listing in
      listing.fixture.score.map { _ in
        listing.fixture.fullTimeScore.map { listing.isSwapped ? Score($0.teamB, $0.teamA) : $0 }
      }
    }
    let winners = finished.compactMap { $0.isSwapped ? $0.fixture.winner?.mirrored : $0.fixture.winner }
    let fixtures = [entry.fixture] + listings.map(\.fixture)
    let sport = fixtures.compactMap { $0.competition.sport }.first
    self = finished.isEmpty ? .pending : Self.judge(entry, in: sport, scores: scores, winners: winners)
  }

  private static func judge(_ entry: LedgerEntry, in sport: Sport?, scores: [Score?], winners: [Outcome]) -> Verdict {
    if entry.bet.isSideBet { return .unclear("a final score cannot settle a prop or a period") }
    if sport?.isScoredInPoints == false {
      return .unclear("a score cannot settle this sport")
    }
    guard let first = scores.first else { return .unclear("no final score was given") }
    guard let score = first, !scores.contains(nil) else { return .unclear("the score is not a plain full-time one") }
    guard scores.allSatisfy({ $0 == score }) else { return .unclear("the sources differ on the score") }

    let leader: Outcome = score.teamA > score.teamB ? .teamA : score.teamA < score.teamB ? .teamB : .draw
    guard winners.allSatisfy({ $0 == leader }) else { return .unclear("the score does not show the winner") }
    if entry.isThreeWay, sport.map(sportsWithOvertime.contains) == true {
      return .unclear("the score may include overtime")
    }
    let mustHaveWinner = sport.map { sportsWithOvertime.contains($0) && $0 != .americanFootball } ?? false
    if leader == .draw, mustHaveWinner { return .unclear("a level score cannot be the final one") }
    return .final(score)
  }

}
