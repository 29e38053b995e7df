import OddsBoard

/// Noted bets and past prices have no market around them, so only some terms can speak of them.
extension Filter {
  /// What such terms ask of a game.
  package struct Game {
    fileprivate let text: SearchText
    fileprivate let start: Instant
    fileprivate let ids: [MatchID]

    package init(_ fixture: Fixture, ids: [MatchID]) {
      (text, start, self.ids) = (SearchText(fixture), fixture.start, ids)
    }
  }

  /// Why it cannot be applied to these, such as "bets".
  package func mistake(forLone things: String) -> Mistake? {
    let speaksOfBoard = terms.contains { term in
      switch term.test {
      case .text, .player, .book, .id, .day, .comparison(.odds, _), .comparison(.line, _): false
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
      && terms.allSatisfy { term in
        let passes: Bool? =
          switch term.test {
          case .text(let needles, let part): Self.passes(term.test, bet) ?? game.text.contains(oneOf: needles, in: part)
          case .player(let needles): needles.name(bet.subject)
          case .book(let names): names.contains(where: book.starts)
          case .id(let id): game.ids.contains(id)
          case .day(let day): day.holds(game.start, at: nil)
          case .trait, .comparison: nil
          }
        return passes != term.isNegated
      }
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
}
