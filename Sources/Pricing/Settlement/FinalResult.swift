import OddsModel

/// One source's listing of a bet's match.
package struct Account: Equatable, Sendable {
  package let fixture: Fixture
  /// Its sides are the other way round from the bet's.
  package let isSwapped: Bool

  package init(fixture: Fixture, isSwapped: Bool) {
    self.fixture = fixture
    self.isSwapped = isSwapped
  }
}

/// What one source says of a finished game, with the sides as the bet has them.
package struct FinalResult {
  package private(set) var score: Score?
  package let winner: Selection?
  /// Only those that add up to the score.
  private(set) var periodScores: [Score] = []
  let boxScore: BoxScore?
  /// Nil where nothing marks it.
  package private(set) var ending: Ending?
  /// What is said of it and not understood.
  package private(set) var unknownMark: String?

  package init(_ account: Account, in sport: Sport?) {
    let fixture = account.fixture
    winner = account.isSwapped ? fixture.winner?.swapped : fixture.winner
    boxScore = fixture.boxScore
    if let mark = fixture.ending { take(mark: mark) }
    guard sport?.isScoredInPoints != false, let text = fixture.score else { return }
    guard let (final, rest) = Score.leading(text) else {
      unknownMark = text
      return
    }
    score = account.isSwapped ? final.swapped : final
    take(mark: rest)
    guard !fixture.periodScores.isEmpty else { return }
    take(periods: fixture.periodScores, of: final, in: sport)
    if unknownMark == nil { periodScores = fixture.periodScores.map { account.isSwapped ? $0.swapped : $0 } }
  }

  private mutating func take(mark: String) {
    let letters = Ending.letters(of: mark)
    guard !letters.isEmpty else { return }
    guard let marked = Ending(letters: letters) else {
      (ending, unknownMark) = (.unknown, mark)
      return
    }
    ending = .gravest(of: [ending, marked])
  }

  private mutating func take(periods: [Score], of final: Score, in sport: Sport?) {
    let counted = sport == .iceHockey ? periods.prefix(3) : periods[...]
    let sum = counted.total
    if sum == final {
      ending = .gravest(of: [ending, .after(periods: counted.count, in: sport)])
    } else if sport == .iceHockey, counted.count == 3, sum == final.beforeDecidingGoal, final.margin == 1 {
      // Its overtime ends with the first goal, and a shoot-out counts as one.
      ending = .gravest(of: [ending, .overtime])
    } else {
      unknownMark = "periods of " + periods.map(\.text).joined(separator: " ")
    }
  }
}
