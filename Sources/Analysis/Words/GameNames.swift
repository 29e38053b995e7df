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
  private(set) var entries: [Entry]

  init?(at slot: Slot, on board: Board) {
    guard let fixture = board.namedFixture(at: slot) else { return nil }
    (self.slot, self.fixture) = (slot, fixture)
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
    while start < words.count {
      let ends = (start + 1...min(words.count, start + Self.longestName)).reversed()
      let found = ends.lazy.compactMap { [start] end in mention(of: words[start..<end]) }.first { _ in true }
      mentions += found.map { [$0] } ?? []
      start = found?.places.upperBound ?? start + 1
    }
    return mentions
  }

  private func mention(of words: ArraySlice<String>) -> Mention? {
    let text = words.joined(separator: " ")
    // Without its sign or its point, "Owls -1.5" would be the "Owls 15".
    let hasLine = words.contains { Term.isNumeric($0) && !$0.parts.elementsEqual([$0.filter { $0 != ":" }]) }
    let letters = text.letters
    let exact = entries.filter {
      $0.letters.contains(letters) && (!hasLine || $0.names.contains { $0.folded == text.folded })
    }
    guard words.first?.parts.isEmpty == false || !exact.isEmpty else { return nil }
    guard exact.isEmpty else { return Mention(places: words.indices, whos: exact.map(\.who), isExact: true) }
    guard !hasLine, words.contains(where: Term.mayName) else { return nil }
    let parts = text.parts
    let loose = entries.filter { fits(parts, $0, typed: text, endsInTerm: Term(words[words.endIndex - 1]) != .other) }
    return loose.isEmpty ? nil : Mention(places: words.indices, whos: loose.map(\.who), isExact: false)
  }

  /// Some of its words in a row, of which all but one may be cut short: "Man City".
  private func fits(_ parts: [String], _ entry: Entry, typed: String, endsInTerm: Bool) -> Bool {
    entry.parts.indices.contains { start in
      let pairs = Array(zip(parts, entry.parts[start...]))
      guard pairs.count == parts.count, pairs.contains(where: ==), !endsInTerm || pairs.last.map(==) == true,
        pairs.allSatisfy({ $0 == $1 || $0.allSatisfy(\.isLetter) && $1.hasPrefix($0) })
      else { return false }
      guard start == 0, case .team(let side) = entry.who else { return true }
      return Game(fixture).mayCall(side, typed)
    }
  }
}

extension Row {
  /// The players and teams that its props are on, in order.
  var subjects: [String] {
    guard hasSideBets else { return [] }
    return topics.compactMap(\.subject).reduce(into: []) { if $0.last != $1 { $0.append($1) } }
  }
}
