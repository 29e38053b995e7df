import OddsModel

/// What `--columns` says: for each column, by its title, the name to read it by.
package struct ColumnNames: Sendable {
  private(set) var meanings: [String: String] = [:]

  package init() {}

  /// Takes `FIELD=COLUMN,...`.
  package mutating func add(_ text: String) throws(Mistake) {
    for (field, title) in try Self.pairs(in: text, like: "home=casa,away=fora,1=odd_casa") {
      guard Heading(field).role != nil else {
        let usual = [
          "home", "away", "game", "date", "time", "1", "x", "2", "book", "league", "taken", "market", "outcome",
          "price", "line", "home_spread", "total", "over", "under", "team", "opponent", "venue", "ignore",
        ]
        throw Mistake(unknown: "field", field, known: usual)
      }
      meanings[Self.key(of: title)] = field
    }
  }

  /// What `--columns` says, whatever kind of sheet it is for.
  package static func pairs(in text: String, like example: String) throws(Mistake) -> [(field: String, title: String)] {
    try text.split(separator: ",").map { part throws(Mistake) in
      let pair = part.split(separator: "=", maxSplits: 1).map(\.trimmed)
      guard pair.count == 2 else { throw Mistake("\(text.quoted) must be FIELD=COLUMN pairs, as in \(example)") }
      return (pair[0], pair[1])
    }
  }

  func heading(_ title: String) -> Heading {
    let meaning = meanings[Self.key(of: title)]
    return Heading(title, as: meaning, isChosen: meaning != nil)
  }

  /// Those that no title of `header` answers to, as they were given.
  func absent(from header: [String]) -> [String] {
    let titles = Set(header.map(Self.key))
    return meanings.filter { !titles.contains($0.key) }.map { "\($0.value)=\($0.key)" }.sorted()
  }

  private static func key(of title: String) -> String { title.looseName.isEmpty ? title : title.looseName }
}

extension String {
  /// A title as it can be typed in `--columns`, which is blind to spaces and punctuation.
  var shellWord: String { String(prefix(60).map { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "." ? $0 : "_" }) }
}
