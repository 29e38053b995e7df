import OddsCore

/// Recent bookmakers by name, which saves making a `Book` for each quote.
package struct BookCache {
  private var entries = [(name: String, book: Book)](repeating: ("", .unnamed), count: 256)

  package init() {}

  /// Nil for a name that is too long.
  package mutating func book(named name: String) -> Book? {
    let index = Int(name.utf8.reduce(UInt8(0)) { $0 &* 31 &+ $1 })
    if entries[index].name == name { return entries[index].book }
    guard name.utf8.count <= Limits.nameBytes else { return nil }
    entries[index] = (name, Book(name.trimmed))
    return entries[index].book
  }
}
