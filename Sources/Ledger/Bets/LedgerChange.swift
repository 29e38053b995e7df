import OddsModel

/// What the user chose to note, before it is an entry.
package struct Slip: Equatable, Sendable {
  package var match: MatchKey
  /// As the user saw them, which is what `pick` goes by.
  package var teams: Teams
  package var pick: Pick
  package var book: Book
  package var price: Price
  package var stake: Double
  package var isLay = false
  package var reward: Reward?
  /// Nil for now.
  package var placed: Instant?

  package init(_ pick: Pick, on match: MatchKey, teams: Teams, book: Book, price: Price, stake: Double) {
    self.pick = pick
    self.match = match
    self.teams = teams
    self.book = book
    self.price = price
    self.stake = stake
  }
}

package enum LedgerChange: Equatable, Sendable {
  /// All legs or none.
  case add([Slip])
  case edit(id: Int64, price: Price, stake: Double)
  case settle(id: Int64, LedgerEntry.Result)
  case remove(id: Int64)
  case undo
}

package enum Amount {
  package static let stakes = 0.01...1e9

  /// The one check of a typed stake.
  package static func stake(_ text: String) throws(Mistake) -> Double {
    guard let stake = Double(plain: text.trimmed), stakes.contains(stake) else {
      throw Mistake("\(text.quoted) must be a stake from 0.01 to 1000000000, as in 12.50")
    }
    return stake
  }
}
