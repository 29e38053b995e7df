/// Running totals of what events did, for the feed that sent them and for the user's warnings.
package struct Tally: Equatable, Sendable {
  package internal(set) var quotes = 0
  /// Quotes whose prices differed from those held.
  package internal(set) var moved = 0
  /// Matches that were quoted before they were listed.
  package internal(set) var strangers = 0
  /// Matches that were listed again with other teams, or with the same ones exchanged.
  package internal(set) var renamed = 0
  /// Matches that lost their quotes by becoming another game.
  package internal(set) var displaced = 0
  /// Quotes that were given up because their book's later ones were out of order.
  package internal(set) var disordered = 0
  /// Quotes of a file that came after a newer one of their book.
  package internal(set) var late = 0
  package internal(set) var futureTimes = 0
  /// Events dropped at the limit of matches or of books.
  package internal(set) var refused = 0
  /// Quotes dropped because their match or line was full.
  package internal(set) var crowded = 0
  /// Matches whose quotes were dropped because they were never listed.
  package internal(set) var abandoned = 0

  /// The board may no longer equal its source, and only a snapshot can tell.
  package var wantsSnapshot: Bool { strangers + renamed + disordered > 0 }

  package static func - (later: Tally, earlier: Tally) -> Tally {
    Tally(
      quotes: later.quotes - earlier.quotes, moved: later.moved - earlier.moved,
      strangers: later.strangers - earlier.strangers, renamed: later.renamed - earlier.renamed,
      displaced: later.displaced - earlier.displaced, disordered: later.disordered - earlier.disordered,
      late: later.late - earlier.late, futureTimes: later.futureTimes - earlier.futureTimes,
      refused: later.refused - earlier.refused,
      crowded: later.crowded - earlier.crowded, abandoned: later.abandoned - earlier.abandoned)
  }
}
