import OddsModel

/// The subjects that one source's bets have had, by their surnames.
struct Players: Sendable {
  /// Beyond these, a name is taken as it is spelt.
  private static let mostSurnames = 500, mostOfOneSurname = 12

  fileprivate private(set) var bySurname: [String: [String: (name: PlayerName, books: Set<Book>)]] = [:]

  var surnames: some Sequence<String> { bySurname.keys }

  /// Returns whether it is news.
  mutating func add(_ name: PlayerName, at book: Book) -> Bool {
    let namesakes = bySurname[name.surname]?.count
    guard namesakes.map({ $0 < Self.mostOfOneSurname }) ?? (bySurname.count < Self.mostSurnames) else { return false }
    return bySurname[name.surname, default: [:]][name.text.letters, default: (name, [])].books.insert(book).inserted
  }
}

/// Which spellings in one game are one player, as "Tom Reed Jr." and "Tom Reed" are where nobody else could be meant.
struct Roster: Equatable, Sendable {
  /// By the letters of each, the fullest first. A player with one spelling is not here.
  private var spellings: [String: [String]] = [:]

  /// Looks afresh at the players of one surname.
  mutating func match(_ surname: String, among sources: [Players], teams: [String]) {
    let all = Dictionary(sources.flatMap { $0.bySurname[surname] ?? [:] }.map { ($0.key, $0.value) }) {
      ($0.name, $0.books.union($1.books))
    }
    guard all.count > 1, !teams.contains(where: { all[$0.letters] != nil }) else { return }
    func candidates(for name: PlayerName) -> Set<String> { Set(all.filter { $0.value.name.mayBe(name) }.keys) }
    for (letters, player) in all {
      let keys = candidates(for: player.name)
      let group = keys.compactMap { all[$0] }
      // A book that has two of the names means two people.
      let hasTwoAtOneBook = Set(group.flatMap(\.books)).count < group.reduce(0) { $0 + $1.books.count }
      let isOne = group.count > 1 && !hasTwoAtOneBook && group.allSatisfy { candidates(for: $0.name) == keys }
      spellings[letters] = isOne ? group.map(\.name).sorted { $0.isFuller(than: $1) }.map(\.text) : nil
    }
  }

  var isEmpty: Bool { spellings.isEmpty }

  func spellings(of bet: Bet) -> [String]? { isEmpty ? nil : bet.subject.flatMap { spellings[$0.letters] } }
}
