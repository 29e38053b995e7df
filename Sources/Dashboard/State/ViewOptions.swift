import Engine

/// How the user wants the board shown at the start.
package struct ViewOptions: Sendable {
  package var query = Query()
  package var odds = OddsFormat.decimal
  package var isASCII = false
  package var zone = Zone.local
  package var staking = Staking()
  /// Unless it was asked for, the market on show gives way to one that the board has.
  package var isMarketChosen = false
  /// The keys of the books that the user has picked. Nil where `--only-books` has named them.
  package var myBooks: Set<String>? = []
  /// Tells the user that the board is being recorded.
  package var isRecording: @Sendable () -> Bool = { false }

  /// The most that one match's alternates and props cost, from a source that fetches them only when asked.
  package var creditsForMoreBets: [SourceID: Int] = [:]

  package init() {}
}
