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
    let side: Selection? = bet.market != .total ? nil : word.first == "o" ? .over : word.first == "u" ? .under : nil
    guard side != nil || !["o", "u"].contains(word.prefix(1)) else { throw Mistake("write a spread as +4 or -4") }
    let digits = String((word == "pk" ? "0" : word).dropFirst(side == nil ? 0 : 1).map { $0 == "−" ? "-" : $0 })
    guard let number = Double(plain: digits), let line = Line(number) else { return nil }
    let isSigned = digits.first.map("+-".contains) == true
    guard side != nil || isSurelyLine || number == 0 || Line.mayBe(typed: digits, in: odds) else {
      // A basketball total is as large as an American price.
      guard !isSigned, bet.market == .total, odds != .decimal, (number / self.line.value - 1).magnitude < 0.2 else {
        return nil
      }
      throw Mistake("write \(selection == .under ? "u" : "o")\(digits) for a line, or give a price its sign")
    }
    guard line.hundredths % 25 == 0 else { throw Mistake("a line is a whole, half or quarter number") }
    guard bet.market == .total ? !isSigned && number > 0 : isSigned || number == 0 else {
      throw Mistake(bet.market == .total ? "write a total as o44.5 or u44.5" : "write +\(digits) or -\(digits)")
    }
    return Pick(side ?? selection, in: bet, at: line.seen(by: selection, in: bet.market))
  }
}
