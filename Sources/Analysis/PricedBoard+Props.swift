import OddsBoard

extension Bet {
  /// An over and under on one player's or one team's count, or a bet with a Yes and a No.
  package var isProp: Bool { subject != nil && market == .total || market.sides.first == .yes }
}

extension PricedBoard {
  /// A row's props, each at the lines that are worth a look. Only those that are wanted are priced.
  package func props(at slot: Slot, where isWanted: (Bet) -> Bool = { _ in true }) -> [LinePricing] {
    guard board[slot].hasSideBets else { return [] }
    return board[slot].topics.filter { $0.isProp && isWanted($0) }.flatMap { valuations(of: $0, at: slot) }
      .flatMap(\.notableLines)
  }
}

extension Valuation {
  /// Those that one of the user's books leads with, and those with a signal; or else the most usual.
  fileprivate var notableLines: [LinePricing] {
    let notable = lines.filter { $0.hasValue || $0.announcesArbitrage || $0.usualBooks.bettable > 0 }
    return notable.isEmpty ? Array(lines.prefix(1)) : notable.sorted { $0.line < $1.line }
  }
}

extension LinePricing {
  /// Its edge, unless that is above nothing and lacks the evidence of a signal.
  package var soundEdge: Edge? { edge.flatMap { $0.isSound ? $0 : nil } }
}
