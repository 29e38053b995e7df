import OddsBoard

/// A bet as it was typed, such as "Bills -3.5 @ -110 at dk", with its price, its book and its game set apart. The rest
/// can only be read beside a game, since "Portugal U21" may be a team or a total.
struct BetWords {
  private static let mostBytes = 2000
  private static let filterTerms = ["day:", "id:", "league:"]
  /// What follows a bet where oddstop copies it, or alerts to it.
  private static let tails = [", edge ", ", modelled ", ", stake ", " https://", " [target "]

  let odds: OddsFormat
  private(set) var words: [String] = []
  private(set) var price: String?
  private(set) var book: Book?
  private(set) var reward: Reward?
  private(set) var filter = Filter()
  /// Which game of a doubleheader.
  private(set) var ordinal: Int?

  init(_ whole: String, odds: OddsFormat, on board: Board) throws(Mistake) {
    guard whole.utf8.count <= Self.mostBytes else { throw Mistake("a bet is at most \(Self.mostBytes) bytes long") }
    self.odds = odds
    var text = whole[..<(Self.tails.compactMap { whole.firstRange(of: $0)?.lowerBound }.min() ?? whole.endIndex)]
    try takeReward(from: &text)
    let all = Filter.words(in: String(text))
    filter = Filter(all.compactMap(Self.filterTerm).joined(separator: " "))
    if let mistake = filter.mistake { throw mistake }
    words = all.filter { Self.filterTerm(in: $0) == nil }.flatMap(Self.words)
    takeOrdinal()
    try takeBook(on: board)
    if words.count > 1, Self.isAt(words[words.count - 2]), let last = words.last, Term.isNumeric(last) {
      price = last
      words.removeLast(2)
    }
  }

  /// The parts of its words that may be a name's.
  var nameParts: [String] { words.filter { Term.mayName($0) || $0.allSatisfy(\.isNumber) }.flatMap(\.parts) }

  func words(outside mentions: [GameNames.Mention]) -> [String] {
    words.indices.filter { place in !mentions.contains { $0.places.contains(place) } }.map { words[$0] }
  }

  /// All that is not the bet itself, in words, so that it can follow another.
  var ending: String {
    let price = price ?? Phrase.barePrice(endingIn: words[...], odds: odds)
    return (price.map { " @ " + $0 } ?? "") + (book?.atTitle ?? "") + (reward.map { " with the " + $0.title } ?? "")
  }

  /// It may stand in brackets after the game.
  private static func filterTerm(in word: Substring) -> Substring? {
    let isBracketed = word.hasPrefix("(") && (word.hasSuffix(")") || word.hasSuffix("):"))
    let term = isBracketed ? word.dropFirst().dropLast(word.hasSuffix(":") ? 2 : 1) : word
    return filterTerms.contains(where: term.lowercased().hasPrefix) ? term : nil
  }

  private static func words(in text: Substring) -> [String] {
    let plain = String(text).replacing("@", with: " @ ").replacing("½", with: ".5").map { "−–".contains($0) ? "-" : $0 }
    return plain.split(whereSeparator: \.isWhitespace).map { String($0) }.compactMap { word in
      let bare = word.filter { !"()".contains($0) }
      // A college's rank.
      if word.first == "#", Int(word.dropFirst()) != nil { return nil }
      if bare.last == "c", Double(plain: bare.dropLast()) != nil { return bare.dropLast() + "¢" }
      return Term.isNumeric(bare) ? bare : word
    }
  }

  private static func isAt(_ word: String) -> Bool { word == "@" || word.lowercased() == "at" }

  private mutating func takeReward(from text: inout Substring) throws(Mistake) {
    guard let with = text.firstRange(of: " with the ") ?? text.firstRange(of: " with a ") else { return }
    let title = text[with.upperBound...].trimmed
    reward = Reward(title: title)
    guard reward != nil else {
      throw Mistake("\(title.quoted) is no offer; write with a 50% boost, or with a free bet")
    }
    text = text[..<with.lowerBound].dropLast(text[..<with.lowerBound].hasSuffix(",") ? 1 : 0)
  }

  private mutating func takeOrdinal() {
    let letters = words.map(\.letters)
    if let place = letters.firstIndex(where: ["g1", "g2", "gm1", "gm2"].contains) {
      ordinal = Int(letters[place].suffix(1))
      words.remove(at: place)
    } else if let place = words.indices.dropLast().first(where: {
      letters[$0] == "game" && ["1", "2"].contains(words[$0 + 1])
    }) {
      ordinal = Int(words[place + 1])
      words.removeSubrange(place...place + 1)
    }
  }

  /// It follows "at", or else a line or a price. "Bills at Chiefs" names none.
  private mutating func takeBook(on board: Board) throws(Mistake) {
    func isBook(_ book: Book) -> Bool { book.isKnown || board.isQuoted(byBookWithKey: book.key) }
    for start in words.indices.dropFirst().suffix(5) {
      let (before, named) = (words[start - 1], Book(words[start...].joined(separator: " ")))
      let followsPrice =
        start > 2 && Self.isAt(before) && Term.isNumeric(words[start - 2]) && Self.isAt(words[start - 3])
      let followsBet =
        before.contains { "+-./".contains($0) } && Term.isNumeric(before) || Term(before) == .market(.moneyline)
      guard words[start].contains(where: \.isLetter) || isBook(named), !Self.isAt(words[start]),
        followsPrice || isBook(named) && (Self.isAt(before) && start > 1 || followsBet)
      else { continue }
      guard isBook(named) || named.likeliest(among: board.quotedBooks) == nil else {
        throw Mistake("\(named.name.quoted) is not a known book" + named.query(among: board.quotedBooks))
      }
      book = board.quotedBooks.first { $0 == named } ?? named
      return words.removeSubrange((Self.isAt(before) ? start - 1 : start)...)
    }
  }
}
