import OddsBoard
import Storage

/// What one oddstop has seen of a source. It says how things stand, and the file keeps only what that changes.
package enum Note: Sendable {
  /// A match with all its quotes. Every oddstop that has a shared poll gives it the same time.
  case listed(NamedMatch, Fixture, [Quote], at: Instant, isShared: Bool)
  /// All that one book has in one topic, as its main line or at one alternate.
  case quoted(NamedMatch, Place, [Quote], at: Instant)
  case gone(NamedMatch, at: Instant)
  /// The matches are all that the source has, if it has just said so in a snapshot.
  case heard(source: String, Set<MatchID>?, Hearing)
  case watched(source: String, ClosedRange<Instant>)
  case linked(NamedMatch, to: NamedMatch, isSwapped: Bool)
  case split(NamedMatch)

  /// Where a book keeps the quotes that may replace each other.
  package struct Place: Hashable, Sendable {
    let key: QuoteKey

    init(of key: QuoteKey) { self.key = QuoteKey(book: key.book, bet: key.bet.topic, alternateLine: key.alternateLine) }
  }

  /// In quotes.
  var weight: Int { if case .listed(_, _, let quotes, _, _) = self { 1 + quotes.count } else { 1 } }
}

/// A time at which a source confirmed all its prices.
package struct Hearing: Equatable, Sendable {
  let time: Instant
  /// How far behind the source may have been.
  var age = Interval.zero
}
