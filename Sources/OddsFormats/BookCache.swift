import OddsModel

/// Recent bookmakers by name, which saves making a `Book` for each quote.
package struct BookCache {
  private var memo = TextMemo<Book>()

  package init() {}

  /// Nil for a name that is too long.
  package mutating func book(named name: String) -> Book? {
    name.utf8.count <= Limits.nameBytes ? memo.value(of: name) { Book($0.trimmed) } : nil
  }
}
