import OddsModel

/// Pairs the words of two names one to one, and judges the names by what is left.
struct WordPairing {
  private var a, b: Side
  private let competition: Competition
  private var sharesTellingWord = false
  private var sharesOtherWord = false

  init(_ a: TeamName, _ b: TeamName, in competition: Competition) {
    self.a = Side(parts: a.parts)
    self.b = Side(parts: b.parts)
    self.competition = competition
  }

  mutating func pairEqualWords() {
    for (index, part) in a.parts.enumerated() {
      guard let other = b.firstUnpaired(where: { $0.word == part.word }) else { continue }
      a.pair(index)
      b.pair(other)
      if part.role == .plain, !part.word.isInitial {
        sharesTellingWord = true
      } else if !part.role.isOptional, part.role != .mark {
        sharesOtherWord = true
      }
    }
  }

  mutating func pairShortWords() {
    a.pairInitials(with: &b, in: competition)
    b.pairInitials(with: &a, in: competition)
    a.pairAbbreviations(with: &b, in: competition)
    b.pairAbbreviations(with: &a, in: competition)
  }

  var leavesNoWord: Bool { a.isCovered && b.isCovered }

  /// Boston College and Boston University, or UD and SD of one town.
  var differInForm: Bool { bothLeave { $0.role == .form } }

  var fit: NameFit {
    guard sharesTellingWord || sharesOtherWord || a.isShortForm || b.isShortForm else {
      return isFaintlyRelated ? .overlapping : .unrelated
    }
    if differInForm || a.leavesQualifier(in: competition) || b.leavesQualifier(in: competition) { return .clash }
    guard a.isCovered || b.isCovered else { return fitOfTheRest }
    if competition.circuit == .college, a.leavesItsStart || b.leavesItsStart { return .overlapping }
    return sharesTellingWord || sharesOtherWord && (a.isShortForm || b.isShortForm) ? .contained : .abbreviated
  }

  /// Each name has a word that the other lacks.
  private var fitOfTheRest: NameFit {
    if bothLeave({ $0.role == .common }) || bothLeave({ $0.word.isNumber }) { return .clash }
    if bothLeave({ $0.word.count <= 2 && !$0.role.isOptional }) || a.leavesInitial || b.leavesInitial { return .clash }
    return sharesTellingWord || isFaintlyRelated ? .overlapping : .unrelated
  }

  /// Clubs of one country are written in many ways. Countries themselves are not, and Austria is not Australia.
  private var isFaintlyRelated: Bool {
    guard competition.isDomestic else { return false }
    return a.shortLetters + b.shortLetters >= 3
      || a.leaves { own in own.role == .plain && b.leaves { $0.role == .plain && $0.word.sharesStem(with: own.word) } }
  }

  private func bothLeave(_ test: (TeamName.Part) -> Bool) -> Bool { a.leaves(where: test) && b.leaves(where: test) }
}

/// A name, and which of its words have a partner in the other.
private struct Side {
  let parts: [TeamName.Part]
  var paired: UInt16 = 0
  /// How many of its letters stand for longer words.
  var shortLetters = 0

  func isPaired(_ index: Int) -> Bool { index >= 0 && paired & 1 &<< UInt16(index) != 0 }
  mutating func pair(_ index: Int) { paired |= 1 &<< UInt16(index) }

  func firstUnpaired(where test: (TeamName.Part) -> Bool) -> Int? {
    for index in parts.indices where !isPaired(index) && test(parts[index]) { return index }
    return nil
  }

  func leaves(where test: (TeamName.Part) -> Bool) -> Bool { firstUnpaired(where: test) != nil }

  var isCovered: Bool { !leaves { !$0.role.isOptional } }
  var isShortForm: Bool { shortLetters >= 2 && isCovered }
  var leavesInitial: Bool { leaves { $0.word.isInitial && !$0.role.isOptional } }

  /// George Washington is not Washington, whereas a mascot comes last.
  var leavesItsStart: Bool { parts.firstIndex { !$0.role.isOptional }.map { !isPaired($0) } ?? false }

  func leavesQualifier(in competition: Competition) -> Bool {
    parts.indices.contains { index in
      guard !isPaired(index) else { return false }
      switch parts[index].role {
      case .suffix: return isPaired(index - 1)
      case .compass: return isPaired(index + 1) || isPaired(index - 1) && competition.sport != .soccer
      default: return false
      }
    }
  }

  mutating func pairInitials(with other: inout Side, in competition: Competition) {
    for (index, part) in parts.enumerated() where !isPaired(index) {
      guard let run = other.run(withInitials: part.word, isCollege: competition.circuit == .college) else { continue }
      pair(index)
      shortLetters += Int(part.word.count)
      for index in run { other.pair(index) }
    }
  }

  /// "WS" for "White Sox", and "SIUE" for "SIU Edwardsville". A college may add a U at either end.
  private func run(withInitials short: Word, isCollege: Bool) -> Range<Int>? {
    guard short.count >= 2, short.count <= Word.longestAbbreviation, !short.isNumber else { return nil }
    let university = UInt8(ascii: "u")
    for first in parts.indices {
      var offset = isCollege && short[0] == university && parts[first].word[0] != university ? 1 : 0
      var end = first
      while end < parts.count, offset < short.count, short[offset] == parts[end].word[0], !isPaired(end) {
        offset += parts[end].role != .suffix && short.has(parts[end].word, at: offset) ? Int(parts[end].word.count) : 1
        end += 1
      }
      if isCollege, short[offset] == university { offset += 1 }
      if offset == short.count, end - first >= 2 { return first..<end }
    }
    return nil
  }

  mutating func pairAbbreviations(with other: inout Side, in competition: Competition) {
    for (index, short) in parts.enumerated() where !isPaired(index) && short.role != .suffix && !short.role.isOptional {
      let found = other.firstUnpaired { whole in
        guard whole.role != .particle else { return false }
        if competition.circuit == .college, short.word.isUniversity(of: whole.word) { return true }
        return short.word.begins(whole.word) || short.word.contracts(whole.word) && !competition.isPersonal
      }
      guard let found else { continue }
      pair(index)
      shortLetters += Int(short.word.count)
      other.pair(found)
    }
  }
}
