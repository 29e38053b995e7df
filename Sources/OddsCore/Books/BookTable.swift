/// A book's place in one board's `BookTable`. It holds no reference, so what the board stores is copied as bytes.
package struct BookID: Hashable, Sendable {
  let place: UInt16

  package static let unnamed = BookID(place: 0)

  /// Its place in a set of books that fits in a word. Beyond 64 books, some share one.
  var bit: UInt64 { 1 &<< UInt64(place) }
}

/// The books behind a board's ids, each as it was first spelt.
package struct BookNames: Equatable, Sendable {
  fileprivate var books = [Book.unnamed]

  package init() {}

  package subscript(id: BookID) -> Book { books[Int(id.place)] }
}

/// The books of one board, with the terms of each.
struct BookTable: Sendable {
  private(set) var names = BookNames()

  private var rules: PricingRules
  private var terms: [BookTerms]
  private var quoteCounts = [0]
  private(set) var quoteCount = 0
  private var places = NumberTable()
  private var vacant: [Int] = []
  /// Some book has lost its last quote since names were last freed.
  private var hasUnusedNames = false

  init(rules: PricingRules) {
    self.rules = rules
    terms = [rules.terms(of: .unnamed)]
  }

  /// The named books that have a quote.
  var inUse: [Book] { quoteCounts.indices.dropFirst().filter { quoteCounts[$0] > 0 }.map { names.books[$0] } }

  subscript(id: BookID) -> BookTerms { terms[Int(id.place)] }

  @inline(__always) func id(of book: Book) -> BookID? {
    book.fingerprint == 0 ? .unnamed : places[book.fingerprint].map { BookID(place: UInt16($0)) }
  }

  mutating func use(_ rules: PricingRules) {
    self.rules = rules
    terms = names.books.map(rules.terms)
  }

  func isQuoted(_ book: Book) -> Bool { id(of: book).map { quoteCounts[Int($0.place)] > 0 } ?? false }

  /// Counts one more quote of the book. Nil where `Limits.books` others have quotes.
  mutating func addQuote(of book: Book) -> BookID? {
    guard let id = id(of: book) ?? add(book) else { return nil }
    quoteCounts[Int(id.place)] += 1
    quoteCount += 1
    return id
  }

  mutating func removeQuote(of id: BookID) {
    quoteCounts[Int(id.place)] -= 1
    quoteCount -= 1
    if quoteCounts[Int(id.place)] == 0 { hasUnusedNames = true }
  }

  private mutating func add(_ book: Book) -> BookID? {
    if terms.count <= Limits.books {
      vacant.append(terms.count)
      names.books.append(book)
      terms.append(terms[0])
      quoteCounts.append(0)
    }
    if vacant.isEmpty, hasUnusedNames { freeUnusedNames() }
    guard let place = vacant.popLast() else { return nil }
    names.books[place] = book
    terms[place] = rules.terms(of: book)
    places[book.fingerprint] = place
    return BookID(place: UInt16(place))
  }

  private mutating func freeUnusedNames() {
    hasUnusedNames = false
    vacant = quoteCounts.indices.dropFirst().filter { quoteCounts[$0] == 0 }
    for place in vacant { places[names.books[place].fingerprint] = nil }
  }
}
