import OddsModel

/// A side's name as words, without the marks that say which of a club's teams it is.
struct TeamName: Sendable {
  struct Part: Sendable {
    var word: Word
    var role: Role
  }

  /// Empty where it names nobody, as in "TBD".
  private(set) var parts: [Part] = []
  private(set) var squad = Squad.first
  private(set) var ageLimit: UInt8 = 0
  /// The same for two names with the same needed words, in any order.
  private(set) var code: UInt64 = 0
  /// A bit for each first letter. Names with none in common cannot fit.
  private(set) var initials: UInt32 = 0

  private(set) var hasForm = false
  private(set) var hasMark = false
  /// The same for all names of one team of a major league.
  private(set) var franchise: Word?

  private static let mostWords = 12

  /// Marks of sex and game go to the competition.
  init(_ text: String, in competition: inout Competition) {
    let text = text.withoutRank
    let brackets = Brackets(in: text, competition: competition)
    var words = Word.all(in: text)
    takeNumberedMarks(from: &words, into: &competition)
    if text.utf8.last != UInt8(ascii: ".") { takeLastLetter(from: &words, into: &competition) }
    parts.reserveCapacity(words.count)
    for word in words {
      switch NameVocabulary.meanings[word] {
      case nil where brackets.remarks.contains(word): add(word, .mark)
      case nil where word == "u" && competition.circuit == .college: add("university", .form)
      case nil: add(word, .plain)
      case .role(.common) where competition.circuit == .major: add(word, .plain)
      case .role(let role): add(word, word.isInitial && competition.isPersonal ? .plain : role)
      case .spelling(let usual, let role): add(usual, role)
      case .abroad(let role): add(word, competition.isNorthAmerican || competition.isPersonal ? .plain : role)
      case .phrase(let first, let second): parts += [first, second].map { Part(word: $0, role: .plain) }
      case .women: competition.isWomens = true
      case .youth: if ageLimit == 0 { ageLimit = Competition.unstatedYouth }
      case .squad(let marked): squad = marked
      case .men, .game: break
      case .placeholder:
        parts = []
        return
      }
    }
    // To cut a long name short could cut off what sets it apart.
    if parts.count > Self.mostWords { parts = [Part(word: Word(text.folded), role: .plain)] }
    if !parts.contains(where: { $0.role == .plain || $0.role == .common }) {
      for index in parts.indices where parts[index].role != .suffix { parts[index].role = .plain }
    }
    for part in parts {
      if part.role == .form { hasForm = true }
      if part.role == .mark { hasMark = true }
      guard !part.role.isOptional else { continue }
      code &+= part.word.code
      initials |= 1 << (part.word[0] & 31)
      // "UMES" begins with a University that "Maryland Eastern Shore" leaves out.
      if part.word[0] == UInt8(ascii: "u") { initials |= 1 << (part.word[1] & 31) }
    }
    guard let league = competition.majorLeague, let known = Franchise(named: brackets.outside, in: league) else {
      return
    }
    let fullName = Word(lettersOf: known.fullName)
    franchise = fullName
    initials |= 1 << (fullName[0] & 31)
  }

  /// Whether each mark that this name has is in the other too, as a mark or not.
  func sharesMarks(with other: TeamName) -> Bool {
    !hasMark || parts.allSatisfy { part in part.role != .mark || other.parts.contains { $0.word == part.word } }
  }

  /// In a senior league, what one source calls the U21 or U23 team another calls the B team.
  mutating func playAmongSeniors() {
    guard (21...23).contains(ageLimit) else { return }
    squad = .second
    ageLimit = 0
  }

  private mutating func add(_ word: Word, _ role: Role) {
    parts.append(Part(word: word, role: role))
  }

  /// "U21", "Under 21", "G2" and "Game 2".
  private mutating func takeNumberedMarks(from words: inout [Word], into competition: inout Competition) {
    for index in words.indices.dropFirst().reversed() where index < words.count {
      let word = words[index]
      let before = words[index - 1]
      if let age = word.ageLimit {
        ageLimit = age
        words.remove(at: index)
      } else if word == "g1" || word == "g2" {
        competition.gameNumber = word[1] - 48
        words.remove(at: index)
      } else if word.isNumber, word.count == 1, before == "game" || before == "gm" {
        competition.gameNumber = word[0] - 48
        words.removeSubrange(index - 1...index)
      } else if word.isNumber, word.count == 2, before == "u" || before == "under" {
        ageLimit = (word[0] - 48) * 10 + word[1] - 48
        words.removeSubrange(index - 1...index)
      }
    }
  }

  /// "Arsenal W" and "Porto B". The C of "Chicago C" and of "Berlocq C" is an initial.
  private mutating func takeLastLetter(from words: inout [Word], into competition: inout Competition) {
    guard words.count > 1, !competition.isPersonal, competition.circuit != .major || competition.isWomens else {
      return
    }
    switch words[words.count - 1] {
    case "w": competition.isWomens = true
    case "b": squad = .second
    case "c": squad = .third
    default: return
    }
    words.removeLast()
  }
}

extension String {
  /// A poll's rank or a seed stands before the name, as in "#14 Fir", "No. 14 Fir" and "(3) Elm".
  fileprivate var withoutRank: String {
    guard let mark = ["#", "No. ", "No.", "(", "["].first(where: hasPrefix) else { return self }
    let digits = dropFirst(mark.count).prefix(while: \.isNumeral)
    let name = self[digits.endIndex...].drop(while: ")]".contains)
    return (1...2).contains(digits.count) && name.first == " " ? name.trimmed : self
  }
}
