import Linking
import OddsBoard

/// Who can be named in one game, and where some words name them.
struct GameNames {
  enum Who: Hashable {
    case team(Selection)
    case player(String)
  }

  struct Mention {
    let places: Range<Int>
    /// Several, where the words fit each as well.
    let whos: [Who]
    /// It is a whole name, or a short form that is known.
    let isExact: Bool
  }

  struct Entry {
    let who: Who
    /// The first is the one that is shown.
    let names: [String]
    fileprivate let letters: Set<String>
    let parts: [String]

    init(_ who: Who, names: [String]) {
      (self.who, self.names) = (who, names)
      (letters, parts) = (Set(names.map(\.letters)), names[0].parts)
    }
  }

  private static let longestName = 12

  let slot: Slot
  let fixture: Fixture
  private let listed: Game
  private(set) var entries: [Entry]

  init?(at slot: Slot, on board: Board) {
    guard let fixture = board.namedFixture(at: slot) else { return nil }
    (self.slot, self.fixture, listed) = (slot, fixture, Game(fixture))
    guard !fixture.isField else {
      entries = board[slot].subjects.map { name in
        let spellings = board[slot].lineup?.spellings(of: Bet(runner: name)) ?? []
        return Entry(.player(name), names: [name] + spellings + (Franchise(fullName: name)?.names ?? []))
      }
      return
    }
    let members = board.members(at: slot)
    entries = [Selection.teamA, .teamB].map { side in
      let name = fixture.name(of: side)
      let others = members.map { $0.fixture.name(of: $0.isSwapped ? side.swapped : side) }
      return Entry(
        .team(side), names: [name, fixture.shortName(of: side)] + others + (Franchise(fullName: name)?.names ?? []))
    }
    for subject in board[slot].subjects where side(named: subject) == nil {
      let spellings = board[slot].spellings(ofPlayerIn: Bet(.total, subject: subject)) ?? []
      entries.append(Entry(.player(subject), names: [subject] + spellings))
    }
  }

  /// The team whose own count a bet with this subject is on.
  func side(named subject: String) -> Selection? {
    let letters = subject.letters
    let teams = entries.prefix(2).filter { $0.letters.contains(letters) }
    return if teams.count == 1, case .team(let side) = teams[0].who { side } else { nil }
  }

  func who(isSubjectOf bet: Bet) -> Who? { bet.subject.map { side(named: $0).map(Who.team) ?? .player($0) } }

  /// From the left, the longest at each place.
  func mentions(in words: [String]) -> [Mention] {
    var mentions: [Mention] = []
    var start = 0
    let title = placesOfTitle(in: words)
    while start < words.count {
      guard title?.contains(start) != true else {
        start += 1
        continue
      }
      let last = title.flatMap { $0.lowerBound > start ? $0.lowerBound : nil } ?? words.count
      let ends = (start + 1...min(last, start + Self.longestName)).reversed()
      let found = ends.lazy.compactMap { [start] end in mention(of: words[start..<end]) }.first { _ in true }
      mentions += found.map { [$0] } ?? []
      start = found?.places.upperBound ?? start + 1
    }
    return mentions
  }

  /// A field's title may share a word with one of its runners.
  private func placesOfTitle(in words: [String]) -> Range<Int>? {
    guard fixture.isField else { return nil }
    return words.map(\.letters).ranges(of: fixture.title.split(separator: " ").map { String($0).letters }).last
  }

  private func mention(of words: ArraySlice<String>) -> Mention? {
    let text = words.joined(separator: " ")
    // Without its sign or its point, "Owls -1.5" would be the "Owls 15".
    let hasLine = words.contains { Term.isNumeric($0) && !$0.allSatisfy { $0.isNumber } && $0.last != "." }
    let letters = text.letters
    // A word that joins two bets, or the No of a contract, is a name only as it is written.
    let isOdd = hasLine || words.last.map(Term.init) == .and || words.first.map(Term.init) == .and || letters == "no"
    let exact = entries.filter { $0.letters.contains(letters) && (!isOdd || $0.names.contains(text)) }
    guard exact.isEmpty else { return Mention(places: words.indices, whos: exact.map(\.who), isExact: true) }
    guard !isOdd, words.first?.parts.isEmpty == false, words.contains(where: Term.mayName) else { return nil }
    let endsInTerm = Term(words[words.endIndex - 1]) != .other
    let isPlain = words.count <= 4 && words.allSatisfy(Term.mayName)
    let loose = entries.filter { entry in
      if case .team(let side) = entry.who, isPlain, listed.isName(text, of: side) { return true }
      return isPart(text, of: entry, endsInTerm: endsInTerm)
    }
    return loose.isEmpty ? nil : Mention(places: words.indices, whos: loose.map(\.who), isExact: false)
  }

  /// Some of its words in a row, of which all but one may be cut short: "Man City".
  private func isPart(_ typed: String, of entry: Entry, endsInTerm: Bool) -> Bool {
    let parts = typed.parts
    return entry.parts.indices.contains { start in
      let pairs = Array(zip(parts, entry.parts[start...]))
      guard pairs.count == parts.count, pairs.contains(where: ==), !endsInTerm || pairs.last.map(==) == true,
        pairs.allSatisfy({ $0 == $1 || $0.allSatisfy(\.isLetter) && $1.hasPrefix($0) })
      else { return false }
      guard case .team(let side) = entry.who else { return true }
      // A part of a school's name is another school's, as Alabama is of South Alabama. Its mascot is not.
      let school = fixture.shortName(of: side).parts.count
      guard listed.competition.circuit != .college else {
        return start >= school || start == 0 && parts.count >= school
      }
      return listed.mayCall(side, typed)
    }
  }
}

extension Row {
  /// The players and teams that its props are on, in order.
  var subjects: [String] {
    if let listed = lineup?.field.runners, !listed.isEmpty { return listed.map(\.name) }
    guard hasSideBets else { return [] }
    return topics.compactMap(\.subject).reduce(into: []) { if $0.last != $1 { $0.append($1) } }
  }
}
