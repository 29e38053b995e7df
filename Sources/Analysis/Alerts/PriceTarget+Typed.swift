import OddsBoard

extension PriceTarget {
  /// From what the user types for a pick whose best price is `best`: a price, a line such as "+4", or both. The price that is
  /// `shown` may be out of date.
  package init(
    typed: String, for pick: Pick, best: Price?, shown: Price?, on match: MatchKey, teams: Teams, odds: OddsFormat
  )
    throws(Mistake)
  {
    let words = typed.lowercased().split(separator: " ").map(String.init).filter {
      !["or", "better", "at", "@"].contains($0)
    }
    guard pick.bet.market.hasLine, let first = words.first, words.count <= 2,
      let wanted = try pick.moved(toTyped: first, isSurelyLine: words.count == 2, odds: odds)
    else {
      let price = try Price(typed: words.joined(separator: " "), in: odds, near: best ?? shown)
      self.init(pick, on: match, teams: teams, price: price, isBelow: best.map { price < $0 } ?? false)
      return
    }
    let price = try words.dropFirst().first.map { text throws(Mistake) in
      try Price(typed: text, in: odds, near: best ?? shown)
    }
    self.init(wanted, on: match, teams: teams, goal: .line(paying: price))
  }

  /// At the bet's line or a better one, and at its price or a better one.
  package init(_ bet: NamedBet, on priced: PricedBoard) throws(Mistake) {
    guard bet.book == nil else { throw Mistake("an alert waits at all your books; leave out the book") }
    guard let slot = priced.board.slot(of: bet.match), let teams = priced.board[slot].fixture?.teams,
      let isSwapped = priced.board.isSwapped(slot, against: bet.fixture.teams)
    else { throw Mistake("the match has left the board") }
    var pick = bet.pick.swapped(if: isSwapped)
    pick.bet = priced.valuation(meantBy: pick.bet, at: slot).bet
    guard let goal = pick.bet.market.hasLine ? .line(paying: bet.price) : bet.price.map(Goal.rise) else {
      throw Mistake("an alert on a moneyline needs its price, as in @ +150")
    }
    self.init(pick, on: priced.board[slot].key, teams: teams, goal: goal)
  }

  /// What it waits for, to follow the name of its pick.
  package func words(in odds: OddsFormat) -> String {
    switch goal {
    case .rise(let price): "rises to \(odds.text(price))"
    case .fall(let price): "falls to \(odds.text(price))"
    case .line(let price): "or better" + (price.map { ", at \(odds.text($0))" } ?? "")
    }
  }
}

extension Pick {
  /// Nil where the word is a price. "o44.5" and "u44.5" choose their side too.
  fileprivate func moved(toTyped word: String, isSurelyLine: Bool, odds: OddsFormat) throws(Mistake) -> Pick? {
    let side: Selection?
    let line: Line
    let term = Term(word)
    switch term {
    case .total(let chosen, let total): (side, line) = (chosen, total)
    case .signed(let typed), .unsigned(let typed): (side, line) = (nil, typed)
    default: return nil
    }
    guard side == nil || bet.market == .total else { throw Mistake("write a spread as +4 or -4") }
    let (number, digits, isSigned) = (line.value, line.value.trimmed(2), term == .signed(line))
    guard side != nil || isSurelyLine || number == 0 || Line.mayBe(typed: word, in: odds) else {
      // A basketball total is as large as an American price.
      guard !isSigned, bet.market == .total, odds != .decimal, (number / self.line.value - 1).magnitude < 0.2 else {
        return nil
      }
      throw Mistake("write \(selection == .under ? "u" : "o")\(digits) for a line, or give a price its sign")
    }
    try line.checkIsQuarter()
    guard bet.market == .total ? !isSigned && number > 0 : isSigned else {
      throw Mistake(bet.market == .total ? "write a total as o44.5 or u44.5" : "write +\(digits) or -\(digits)")
    }
    return Pick(side ?? selection, in: bet, at: line.seen(by: selection, in: bet.market))
  }
}
