import Analysis

/// A selection that the user chose on a board, before it is an entry.
package struct Slip: Equatable, Sendable {
  package var match: MatchKey
  /// As the user saw them, which is what `pick` goes by.
  package var teams: Teams
  package var pick: Pick
  package var book: Book
  /// Nil only for a leg of a parlay that has a price of its own.
  package var price: Price?
  package var stake: Double
  package var isLay = false
  package var reward: Reward?
  /// Nil for now.
  package var placed: Instant?

  package init(_ pick: Pick, on match: MatchKey, teams: Teams, book: Book, price: Price?, stake: Double) {
    self.pick = pick
    self.match = match
    self.teams = teams
    self.book = book
    self.price = price
    self.stake = stake
  }
}

package enum LedgerChange: Equatable, Sendable {
  /// All or none. As a parlay they are its legs, and the first has its stake and its reward.
  case add([Slip], asParlay: Bool = false, Amendment = Amendment())
  /// Bets that no board has shown.
  case write([LedgerEntry])
  case edit(id: Int64, Amendment)
  case settle(id: Int64, Settlement)
  case remove(id: Int64)
  case undo
}

extension LedgerEntry {
  /// With its book's usual fee, and in the user's currency.
  package init(inWords legs: [LedgerLeg], at book: Book, stake: Double, placed: Instant, rules: PricingRules) {
    self.init(legs, at: book, stake: stake, placed: placed)
    currency = rules.rates.own
    guard !isParlay else { return }
    fee = rules.fee(at: book, stated: nil)
    isContract = book.usualFee.isPerContract
  }
}

extension Reward {
  /// A refund is a free bet of its own, once the bet has lost.
  package var noted: Reward? { self == .freeBet || boost ?? 0 > 0 ? self : nil }
}

extension LedgerLeg {
  package static let longestText = 2000

  /// In free words, with its price after a last @ or as an American one at its end, and the day of its game as `day:2030-05-04`.
  package init(typed: String, odds: OddsFormat) throws(Mistake) {
    guard typed.utf8.count <= Self.longestText else { throw Mistake("a bet is at most \(Self.longestText) bytes long") }
    var words = typed.printable.split(separator: " ")
    var start: Instant?
    if let place = words.firstIndex(where: { $0.lowercased().hasPrefix("day:") }) {
      start = try Instant(noonOfDay: String(words.remove(at: place).dropFirst(4)), now: SystemClock().wall)
    }
    var (text, price) = (words.joined(separator: " "), Price?.none)
    if let mark = text.lastIndex(of: "@"), case let end = text[mark...].dropFirst().trimmed, Price(text: end) != nil {
      price = try Price(typed: end, in: odds, near: nil)
      text = text[..<mark].trimmed
    } else if words.count > 1, let end = words.last, "+-".contains(end.prefix(1)), Int(end)?.magnitude ?? 0 >= 100 {
      (text, price) = (words.dropLast().joined(separator: " "), Price(text: String(end)))
    }
    guard !text.isEmpty else { throw Mistake("say what the bet is on") }
    self.init(words: text, price: price)
    (clues.start, clues.isDateOnly) = (start, start != nil)
  }
}
