import OddsBoard

extension Filter {
  /// Why it cannot be applied to noted bets, which have no market around them.
  package var mistakeForLedger: Mistake? {
    let speaksOfBoard = terms.contains { term in
      switch term.test {
      case .text, .player, .book, .id, .day, .comparison(.odds, _), .comparison(.line, _): false
      case .trait, .comparison: true
      }
    }
    return speaksOfBoard
      ? Mistake("bets are filtered by text, team:, league:, player:, book:, market:, day:, id:, line and odds") : nil
  }

  /// For a noted bet.
  package func matches(_ pick: Pick, on fixture: Fixture, at book: Book, price: Price, number: Int64) -> Bool {
    let bet = pick.bet
    guard market ?? bet.market == bet.market else { return false }
    return terms.allSatisfy { term in
      let passes =
        switch term.test {
        case .text(let needles, let part):
          Self.passes(term.test, bet) ?? SearchText(fixture).contains(oneOf: needles, in: part)
        case .player(let needles): needles.name(bet.subject)
        case .book(let names): names.contains(where: book.starts)
        case .id(let id): id == .number(number)
        case .day(let day): day.holds(fixture.start, at: nil)
        case .comparison(.odds, let range): range.contains(price.decimal)
        case .comparison(.line, let range): range.holds(lineOf: pick)
        case .trait, .comparison: false
        }
      return passes != term.isNegated
    }
  }
}
