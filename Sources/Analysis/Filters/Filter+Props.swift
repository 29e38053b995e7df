import OddsBoard

/// A filter that names a player speaks of that player's props.
extension Filter {
  /// It has `player:`, and so finds nothing but props.
  var namesPlayer: Bool { terms.contains { if case .player = $0.test { !$0.isNegated } else { false } } }

  /// New props may change what it finds.
  package var mayNamePlayer: Bool {
    terms.contains { term in
      switch term.test {
      case .player, .text(_, .all): true
      default: false
      }
    }
  }

  /// The first prop of a player whom it names that satisfies it.
  package func prop(at slot: Slot, on priced: PricedBoard, stars: Set<MatchKey>) -> LinePricing? {
    guard priced.board[slot].hasSideBets, mayNamePlayer else { return nil }
    let game = priced.board[slot].searchText
    let names = terms.filter { !$0.isNegated }.flatMap { term -> [SearchText.Needle] in
      switch term.test {
      case .player(let needles): needles
      case .text(let needles, .all): needles.filter { !game.contains($0, in: .all) }
      default: []
      }
    }
    guard !names.isEmpty else { return nil }
    return priced.props(at: slot) { names.name($0.subject) }.first { matches($0, at: slot, on: priced, stars: stars) }
  }

  /// A term that can speak of the prop itself does, and any other speaks of its match.
  package func matches(_ prop: LinePricing, at slot: Slot, on priced: PricedBoard, stars: Set<MatchKey>) -> Bool {
    let own = prop.market.bet.market
    return market ?? own == own
      && terms.allSatisfy { term in
        let passes = Self.passes(term.test, prop) ?? self.passes(term.test, slot, on: priced, in: own, stars: stars)
        return passes != term.isNegated
      }
  }

  private static func passes(_ test: Test, _ prop: LinePricing) -> Bool? {
    switch test {
    case .book(let names): prop.quotes.contains { names.contains(where: $0.book.starts) }
    case .trait(.value): prop.hasValue
    case .trait(.arb): prop.arbitrage != nil
    case .comparison(.edge, let range): range.holds(percent: prop.soundEdge?.size)
    case .comparison(.arb, let range): range.holds(percent: prop.arbitrage?.attainableReturn)
    case .comparison(.margin, let range): range.holds(percent: prop.best.margin)
    case .comparison(.odds, let range):
      prop.selections.contains { side in
        // A runner's odds are those to back it.
        (side != .no || prop.market.bet.market != .outright)
          && prop.best.prices[side].map { range.contains($0.decimal) } == true
      }
    case .comparison(.line, let range): prop.market.bet.market.hasLine && range.contains(prop.line.value)
    default: passes(test, prop.market.bet)
    }
  }
}

extension [SearchText.Needle] {
  /// Whether one of them starts a word of it.
  func name(_ text: String?) -> Bool { text.map { text in contains { $0.startsWord(in: text) } } == true }
}

extension ClosedRange<Double> {
  func holds(percent share: Double?) -> Bool { share.map { contains($0 * 100) } ?? false }
}
