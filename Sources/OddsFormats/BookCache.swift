import OddsCore

/// Recent bookmakers by name, which saves taking the register's lock for each quote.
struct BookCache {
  private var entries = [(name: String, book: Book)](repeating: ("", .unnamed), count: 256)

  mutating func book(named name: String) -> Book? {
    let index = Int(name.utf8.reduce(UInt8(0)) { $0 &* 31 &+ $1 })
    if entries[index].name == name { return entries[index].book }
    guard name.utf8.count <= Limits.nameBytes, let book = Book(name.trimmed) else { return nil }
    entries[index] = (name, book)
    return book
  }
}
