import OddsBoard

extension Filter {
  /// Why it cannot be applied to noted bets, which have no market around them.
  package var mistakeForLedger: Mistake? {
    let speaksOfBoard = terms.contains { term in
      switch term.test {
      case .text, .book, .id, .day, .comparison(.odds, _): false
      case .trait, .comparison: true
      }
    }
    return speaksOfBoard
      ? Mistake("bets are filtered by text, team:, league:, book:, market:, day:, id: and odds") : nil
  }

  /// For a noted bet.
  package func matches(_ bet: Bet, on fixture: Fixture, at book: Book, price: Price, number: Int64) -> Bool {
    guard market ?? bet.market == bet.market else { return false }
    return terms.allSatisfy { term in
      let passes =
        switch term.test {
        case .text(let needle, let part):
          SearchText(fixture).contains(needle, in: part)
            || part == .all && bet.isSideBet && needle.isIn(bet.familyName)
        case .book(let name): book.starts(with: name)
        case .id(let id): id == .number(number)
        case .day(let day): day.holds(fixture.start, at: nil)
        case .comparison(.odds, let range): range.contains(price.decimal)
        case .trait, .comparison: false
        }
      return passes != term.isNegated
    }
  }
}
