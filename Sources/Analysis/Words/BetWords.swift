import OddsBoard

/// A bet as it was typed, such as "Bills -3.5 @ -110 at dk", with its price, its book and its filter set apart. The
/// rest can only be read beside a game, since "Portugal U21" may be a team or a total.
package struct BetWords: Equatable, Sendable {
  package static let mostBytes = 2000
  private static let filterTerms = ["day:", "id:", "league:"]
  /// What follows a bet where oddstop copies it, or alerts to it.
  private static let tails = [", edge ", ", modelled ", ", stake ", ", with the ", " https://", " [target "]

  package let text: String
  let odds: OddsFormat
  private(set) var words: [String] = []
  private(set) var price: String?
  private(set) var book: Book?
  private(set) var filter = Filter()

  init(_ text: String, odds: OddsFormat, on board: Board) throws(Mistake) {
    guard text.utf8.count <= Self.mostBytes else { throw Mistake("a bet is at most \(Self.mostBytes) bytes long") }
    (self.text, self.odds) = (text, odds)
    let end = Self.tails.compactMap { text.firstRange(of: $0)?.lowerBound }.min() ?? text.endIndex
    let all = Filter.words(in: String(text[..<end]))
    func isFilter(_ word: Substring) -> Bool { Self.filterTerms.contains(where: word.lowercased().hasPrefix) }
    filter = Filter(all.filter(isFilter).joined(separator: " "))
    if let mistake = filter.mistake { throw mistake }
    words = all.filter { !isFilter($0) }.flatMap(Self.words)
    takeBook(on: board)
    if words.count > 1, Self.isAt(words[words.count - 2]), let last = words.last, Term.isNumeric(last) {
      price = last
      words.removeLast(2)
    }
  }

  /// The parts of its words that may be a name's.
  var nameParts: [String] { words.filter(Term.mayName).flatMap(\.parts) }

  private static func words(in text: Substring) -> [String] {
    let plain = String(text).replacing("@", with: " @ ").replacing("½", with: ".5").map { "−–".contains($0) ? "-" : $0 }
    return plain.split(whereSeparator: \.isWhitespace).map { String($0) }
  }

  private static func isAt(_ word: String) -> Bool { word == "@" || word.lowercased() == "at" }

  /// "Bills at Chiefs" names no book.
  private mutating func takeBook(on board: Board) {
    guard let at = words.lastIndex(where: Self.isAt), at > 0, at + 1 < words.count else { return }
    let named = Book(words[(at + 1)...].joined(separator: " "))
    guard named.isKnown || board.isQuoted(byBookWithKey: named.key) else { return }
    book = board.quotedBooks.first { $0 == named } ?? named
    words.removeSubrange(at...)
  }
}

extension String {
  /// Its runs of letters and digits, folded.
  var parts: [String] { folded.split { !$0.isLetter && !$0.isNumber }.map(String.init) }
}
