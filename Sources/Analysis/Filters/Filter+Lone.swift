import OddsBoard

/// Noted bets and past prices have no market around them, so only some terms can speak of them.
extension Filter {
  /// What such terms ask of a game.
  package struct Game {
    fileprivate let text: SearchText
    fileprivate let start: Instant
    fileprivate let ids: [MatchID]
    fileprivate let labels: [String: [String]]

    package init(_ fixture: Fixture, ids: [MatchID], labels: [String: [String]] = [:]) {
      (text, start, self.ids, self.labels) = (SearchText(fixture), fixture.start, ids, labels)
    }
  }

  /// One leg of a noted bet. One in free words has no pick.
  package struct Lone {
    fileprivate let bet: Bet
    fileprivate let pick: Pick?
    fileprivate let game: Game

    package init(_ bet: Bet, pick: Pick?, on game: Game) { (self.bet, self.pick, self.game) = (bet, pick, game) }
  }

  /// Why it cannot be applied to these, such as "bets".
  package func mistake(forLone things: String) -> Mistake? {
    let speaksOfBoard = terms.contains { term in
      switch term.test {
      case .text, .player, .book, .id, .day, .label, .comparison(.odds, _), .comparison(.line, _): false
      case .trait, .comparison: true
      }
    }
    return speaksOfBoard
      ? Mistake("\(things) are filtered by text, team:, league:, player:, book:, market:, day:, id:, line and odds")
      : nil
  }

  /// The terms that speak neither of a price nor of a line.
  package func admits(_ bet: Bet, at book: Book, on game: Game) -> Bool {
    market ?? bet.market == bet.market
      && terms.allSatisfy { Self.passes($0.test, bet, at: book, on: game) != $0.isNegated }
  }

  /// The others.
  package func admits(_ pick: Pick, priced price: Price?) -> Bool {
    terms.allSatisfy { term in
      switch term.test {
      case .comparison(.odds, let range): price.map { range.contains($0.decimal) } == !term.isNegated
      case .comparison(.line, let range): range.holds(lineOf: pick) != term.isNegated
      default: true
      }
    }
  }

  /// Each term holds where it does of any leg. The market is left to the caller.
  package func admits(_ legs: [Lone], at book: Book, odds: Double?) -> Bool {
    terms.allSatisfy { term in
      let passes =
        switch term.test {
        case .comparison(.odds, let range): odds.map(range.contains) == true
        case .comparison(.line, let range): legs.contains { $0.pick.map(range.holds(lineOf:)) == true }
        default: legs.contains { Self.passes(term.test, $0.bet, at: book, on: $0.game) == true }
        }
      return passes != term.isNegated
    }
  }

  private static func passes(_ test: Test, _ bet: Bet, at book: Book, on game: Game) -> Bool? {
    switch test {
    case .text(let needles, let part): passes(test, bet) ?? game.text.contains(oneOf: needles, in: part)
    case .player: passes(test, bet)
    case .book(let names): names.contains(where: book.starts)
    case .id(let id): game.ids.contains(id)
    case .day(let day): day.holds(game.start, at: nil)
    case .label(let kind, let names): game.labels[kind]?.contains { names.contains($0.folded) } == true
    case .trait, .comparison: nil
    }
  }
}
