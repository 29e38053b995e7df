import OddsModel

/// One bet at one line.
struct PolymarketLine {
  /// The order in which they are kept when there are too many, so that one game's props cost no other its ladders.
  enum Rank: CaseIterable { case main, alternate, sideBet, alternateSideBet }

  var bet: Bet
  var isAlternate = false
  var line = Line.zero
  var tokens = BySelection<String>()
  /// The best asks that came with the listing.
  var asks = BySelection<Double>()
  var fee: Double?
  var isOpen = true

  var rank: Rank { bet.isSideBet ? (isAlternate ? .alternateSideBet : .sideBet) : isAlternate ? .alternate : .main }
  var isMain: Bool { rank == .main }
  var allTokens: [String] { tokens.values }

  /// Polymarket marks no main line, so it is taken to be the one that is tight and near even money.
  var lopsidedness: Double {
    (isOpen ? 0 : 2) + asks.map { Price(1 / $0) }.distanceFromEven(in: bet.market)
  }
}
