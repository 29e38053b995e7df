import Analysis

/// A leg on a known game, with what its bet adds to that. Boards give it its close and its result.
package struct FollowedLeg: Equatable, Sendable {
  /// It is another once the leg has been edited into another bet, so that no news of the old one settles it.
  package struct ID: Hashable, Comparable, Sendable {
    package let bet: Int64
    package let place: Int
    let placed: Instant
    let book: Book
    fileprivate let teams: Teams
    fileprivate let start: Instant
    fileprivate let pick: Pick

    package static func < (a: ID, b: ID) -> Bool { (a.bet, a.place) < (b.bet, b.place) }
  }

  package let id: ID
  let isLay, isContract, isPractice: Bool
  let price: Price?
  package internal(set) var game: NotedPick
  var close: Close?
  package internal(set) var result: LedgerEntry.Result
  package internal(set) var remark: String?

  fileprivate init?(at place: Int, of entry: LedgerEntry) {
    let leg = entry.legs[place]
    guard let game = leg.game else { return nil }
    // Whether it has a draw may yet be learnt.
    let pick = Pick(game.pick.selection, in: game.pick.bet.with(draw: false), at: game.pick.line)
    id = ID(
      bet: entry.id, place: place, placed: entry.placed, book: entry.book, teams: game.fixture.teams,
      start: game.fixture.start, pick: pick)
    (isLay, isContract, isPractice) = (entry.isLay, entry.isContract, entry.isPractice)
    (self.game, price, close, result, remark) = (game, leg.price, leg.close, leg.result, leg.remark)
  }

  var bet: Bet { game.pick.bet }
  var terms: Terms {
    var terms = game.terms(isContract: isContract)
    // One that was noted after its race may have been placed at any time.
    terms.placedAt = id.placed <= id.start || game.isInPlay ? id.placed : nil
    return terms
  }
}

extension LedgerEntry {
  package var followedLegs: [FollowedLeg] { legs.indices.compactMap { FollowedLeg(at: $0, of: self) } }

  package mutating func take(_ news: MatchNews) {
    let place = news.id.place
    guard legs.indices.contains(place), var leg = FollowedLeg(at: place, of: self) else { return }
    leg.take(news)
    (legs[place].game, legs[place].close) = (leg.game, leg.close)
    (legs[place].result, legs[place].remark) = (leg.result, leg.remark)
  }
}
