import OddsModel

/// Recent bookmakers by name, which saves making a `Book` for each quote.
package struct BookCache {
  private var byName: [String: Book] = [:]
  private var byBytes = TextMemo<Book>()

  package init() {}

  /// Nil for a name that is too long.
  package mutating func book(named name: String) -> Book? {
    if let book = byName[name] { return book }
    if byName.count == Limits.books { byName = [:] }
    byName[name] = Self.make(name)
    return byName[name]
  }

  /// The same without making a string.
  mutating func book(in json: JSON) -> Book? {
    byBytes.value(of: json) { Self.make(json.string ?? "") }
  }

  private static func make(_ name: String) -> Book? { name.utf8.count <= Limits.nameBytes ? Book(name.trimmed) : nil }
}
