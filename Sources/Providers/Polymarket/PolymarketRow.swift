import OddsModel

/// One game or future, with the tokens that stand for each side of its bets.
struct PolymarketRow {
  let id: MatchID
  let slug: String?
  let fixture: Fixture
  var rungs: [PolymarketLine]
  /// The types of the markets that are no bet of the board's.
  var unread: [String] = []
}
