import Engine

/// How the tabs of games are laid out.
package enum Layout: String, CaseIterable, Sendable {
  case table, slate, grid
}

/// How the user wants the board shown at the start.
package struct ViewOptions: Sendable {
  package var query = Query()
  /// Nil leaves it to the board.
  package var layout: Layout?
  package var odds = OddsFormat.decimal
  package var isASCII = false
  package var zone = Zone.local
  package var clock = ClockStyle.twentyFourHour
  package var staking = Staking()
  /// The offer that the user has in hand.
  package var promotion = Promotion()
  /// Unless it was asked for, the market on show gives way to one that the board has.
  package var isMarketChosen = false
  /// The slate has that market lit.
  package var isSlateOnMarket = false
  /// The keys of the books that the user has picked. Nil where `--only-books` has named them.
  package var myBooks: Set<String>? = []
  /// Tells the user that the board is being recorded.
  package var isRecording: @Sendable () -> Bool = { false }

  /// The most that one match's alternates and props cost, from a source that fetches them only when asked.
  package var creditsForMoreBets: [SourceID: Int] = [:]
  /// The most credits that one purchase of them may cost.
  package var propBudget = 50

  package init() {}

  /// What the next run starts with, as the values of its flags. A slate with no market lit has none.
  package var remembered: [String: String] {
    [
      "layout": layout?.rawValue ?? "", "odds": odds.rawValue, "sort": query.sort.rawValue,
      "reverse": String(query.isReversed),
      "market": layout == .slate && !isSlateOnMarket ? "" : query.chosenMarket.rawValue,
    ]
  }
}
