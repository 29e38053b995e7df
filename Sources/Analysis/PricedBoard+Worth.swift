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
  package var reward: Reward?
  /// It was said to have no draw.
  package var isTwoWay = false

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
    (promotion.book, promotion.reward) = (bet.book ?? offered.book, bet.reward ?? promotion.reward)
    let rules = rules.including(promotion.book)
    let priced = rules == self.rules ? self : by(rules)
    var pick = bet.pick.swapped(if: isSwapped)
    if pick.bet == Bet(.moneyline), !bet.isTwoWay, let price = bet.price {
      // A three-way's price would look like a great one for the two-way.
      let threeWays = valuations(of: pick.bet, at: slot).filter(\.bet.hasDraw).flatMap(\.appraisals).map(\.book)
      let meanings = (promotion.book.map { [$0] } ?? threeWays).map {
        self.pick(meaning: pick, from: $0, priced: price, at: slot)
      }
      pick = meanings.first(where: \.bet.hasDraw) ?? pick
    }
    let meant = priced.valuation(meantBy: pick.bet, at: slot)
    let valuation = bet.isTwoWay && meant.bet.hasDraw ? Valuation(of: meant.bet.with(draw: false)) : meant
    pick.bet = valuation.bet
    return finder.worth(of: pick, typed: bet.price, with: promotion, in: valuation)
      .less(held(at: slot, in: staking), staking: staking)
  }

  /// Nil where a game has left the board. `typed` is the price of the whole.
  package func parlay(of bets: [NamedBet], typed: Price? = nil, with promotion: Promotion, staking: Staking) -> Parlay?
  {
    func legs(at book: Book?) -> [Worth] {
      bets.compactMap { bet in
        var bet = bet
        (bet.book, bet.reward) = (book, nil)
        return worth(of: bet, with: Promotion(), staking: staking)
      }
    }
    let named = promotion.book ?? bets.lazy.compactMap(\.book).first
    let own = legs(at: named)
    guard own.count == bets.count else { return nil }
    // Typed prices are one book's, whether or not it is named.
    let isTyped = typed != nil || bets.contains { $0.price != nil }
    let obstacle: String? =
      if bets.contains(where: { $0.book ?? named != named }) {
        "a parlay's legs are all at one book"
      } else if typed != nil {
        nil
      } else if named?.kind == .exchange {
        "an exchange does not multiply its prices; give that of the whole"
      } else if named == nil, isTyped, bets.contains(where: { $0.price == nil }) {
        "only some legs have a price of their own; give each one, or name the book"
      } else { nil }
    let books =
      named != nil || isTyped || board.quotedBooks.isEmpty ? [(named, own)] : parlayBooks.map { ($0, legs(at: $0)) }
    return Parlay(
      of: own, at: obstacle == nil ? books : [], obstacle: obstacle, typed: typed, with: promotion, staking: staking,
      rules: rules)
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

  /// An exchange does not multiply its prices.
  private var parlayBooks: [Book] {
    board.quotedBooks.filter { $0.takesBets && $0.kind != .exchange && rules.allows($0) }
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
