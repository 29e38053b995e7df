import Linking
import OddsBoard

/// A bet that the user has typed or chosen. It stays with its team, whatever the feed does meanwhile.
package struct NamedBet: Equatable, Sendable {
  package let match: MatchKey
  /// As the row had it then, which is what `pick` goes by.
  package let fixture: Fixture
  package let pick: Pick
  /// Where they were typed.
  package var price: Price?
  package var book: Book?

  package init(_ pick: Pick, on match: MatchKey, fixture: Fixture) {
    (self.pick, self.match, self.fixture) = (pick, match, fixture)
  }
}

extension PricedBoard {
  /// Nil where its game has left the board. An offer at one book is no use at another.
  package func worth(of bet: NamedBet, with offered: Promotion, staking: Staking) -> Worth? {
    guard let slot = board.slot(of: bet.match), let finder = finder(at: slot, staking: staking),
      let isSwapped = board.isSwapped(slot, against: bet.fixture.teams)
    else { return nil }
    var promotion = offered.book ?? bet.book == bet.book ?? offered.book ? offered : Promotion()
    promotion.book = bet.book ?? offered.book
    let rules = rules.including(promotion.book)
    var pick = bet.pick.swapped(if: isSwapped)
    let valuation = (rules == self.rules ? self : by(rules)).valuation(meantBy: pick.bet, at: slot)
    pick.bet = valuation.bet
    return finder.worth(of: pick, typed: bet.price, with: promotion, in: valuation)
  }

  /// Nil where a game has left the board. `typed` is the price of the whole.
  package func parlay(of bets: [NamedBet], typed: Price? = nil, with promotion: Promotion, staking: Staking) -> Parlay?
  {
    func legs(at book: Book?) -> [Worth] {
      bets.compactMap { bet in
        var bet = bet
        bet.book = book
        return worth(of: bet, with: Promotion(), staking: staking)
      }
    }
    let named = promotion.book ?? bets.lazy.compactMap(\.book).first
    let own = legs(at: named)
    guard own.count == bets.count else { return nil }
    // Typed prices are one book's, whether or not it is named.
    let isTyped = typed != nil || bets.contains { $0.price != nil }
    let books =
      named != nil || isTyped || board.quotedBooks.isEmpty ? [(named, own)] : parlayBooks.map { ($0, legs(at: $0)) }
    return Parlay(of: own, at: books, typed: typed, with: promotion, staking: staking, rules: rules)
  }

  /// These legs, and as many of the best from the list of bets as make `count` at one book. Nil where too few fit.
  package func parlay(
    filling bets: [NamedBet], to count: Int, with promotion: Promotion, where isWanted: (Opportunity) -> Bool
  ) -> [NamedBet]? {
    let books = (promotion.book ?? bets.lazy.compactMap(\.book).first).map { [$0] } ?? parlayBooks
    let all = books.compactMap { book -> (bets: [NamedBet], edge: Double)? in
      var promotion = promotion
      promotion.book = book
      let held = bets.compactMap { worth(of: $0, with: Promotion(at: book), staking: Staking()) }
      // As a free bet, every price has an edge, and so a row.
      let search = Search([.value], with: Promotion(.freeBet, at: book), takesSmallest: true)
      let rows = opportunities(search).filter(isWanted)
      let filled =
        bets
        + Parlay.bestLegs(count - bets.count, among: rows, beside: held, with: promotion).map {
          NamedBet($0.pick, on: $0.match, fixture: $0.fixture)
        }
      let edge =
        filled.count == count ? parlay(of: filled, with: promotion, staking: Staking())?.offers.first?.edge : nil
      return edge.map { (filled, $0) }
    }
    return all.max { $0.edge < $1.edge }?.bets
  }

  /// The moneyline is whichever the row shows. Any other bet with a draw is not the same as one without.
  func valuation(meantBy named: Bet, at slot: Slot) -> Valuation {
    let bet = board[slot].named(named)
    let found = bet.hasDraw ? valuation(keepingTo: bet, at: slot) : valuation(of: bet, at: slot)
    return found.bet.hasDraw == bet.hasDraw || bet == Bet(.moneyline) ? found : Valuation(of: bet)
  }

  /// An exchange does not multiply its prices.
  private var parlayBooks: [Book] {
    board.quotedBooks.filter { $0.takesBets && $0.kind != .exchange && rules.allows($0) }.sorted { $0.key < $1.key }
  }
}

extension Board {
  /// The row may have been shown under the names of any of its members, or under the fullest of them.
  package func isSwapped(_ slot: Slot, against shown: Teams) -> Bool? {
    let fullest = namedFixture(at: slot).map { [$0.teams] } ?? []
    let all = fullest + membersOrSelf(at: slot).map { $0.fixture.teams.swapped(if: $0.isSwapped) }
    return all.lazy.compactMap { Sides(of: $0, after: shown).isSwapped }.first
  }
}
