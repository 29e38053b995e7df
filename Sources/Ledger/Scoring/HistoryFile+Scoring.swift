import History
import Storage

extension HistoryFile {
  /// Each game is played by itself, so that no more than one is ever in memory.
  package func scored(by rules: PricingRules, filter: Filter, at now: Instant) throws(StorageError) -> ScoredRecording {
    var (matches, books) = ([[PaperBet]](), Set<Book>())
    for game in try games() {
      var scorer = RecordingScorer(rules: rules, filter: filter)
      scorer.play(try Cast(of: [filled(game, hearings: true)]).eventsAsHeard(until: now))
      let scored = scorer.finish()
      // The close of a game that is yet to start is not known.
      let hasBegun = game.fixture.start <= now || game.fixture.status != .scheduled
      matches += scored.matches.map { bets in hasBegun ? bets : bets.map(\.withoutClose) }
      books.formUnion(scored.books)
    }
    return ScoredRecording(matches: matches, books: books, isSimulated: false)
  }
}

extension PaperBet {
  fileprivate var withoutClose: PaperBet {
    var bet = self
    bet.closingChance = nil
    return bet
  }
}
