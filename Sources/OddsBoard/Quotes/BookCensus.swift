import OddsModel

/// The books that have quotes on a board, each as it was first spelt.
struct BookCensus: Sendable {
  private var quoteCounts: [Book: Int] = [:]
  private(set) var quoteCount = 0

  var named: [Book] { quoteCounts.keys.filter { $0 != .unnamed }.sorted { $0.key < $1.key } }

  func contains(_ book: Book) -> Bool { quoteCounts[book] != nil }

  /// Counts one more quote of the book, and gives its spelling. Nil where `Limits.books` others have quotes.
  mutating func addQuote(of book: Book) -> Book? {
    let known = quoteCounts.index(forKey: book).map { quoteCounts.keys[$0] }
    guard known != nil || book == .unnamed || quoteCounts.count - (contains(.unnamed) ? 1 : 0) < Limits.books else {
      return nil
    }
    // A name of the board's own, or this core and the decoder's would fight over the count of its references.
    let own = known ?? Book(book.name)
    quoteCounts[own, default: 0] += 1
    quoteCount += 1
    return own
  }

  mutating func removeQuote(of book: Book) {
    assert(contains(book))
    quoteCounts[book] = quoteCounts[book].flatMap { $0 > 1 ? $0 - 1 : nil }
    quoteCount -= 1
  }
}
