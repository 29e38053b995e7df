import OddsModel

/// Pairs the runners of two lists one to one. The surest kind of fit is tried first.
struct RunnerPairing {
  /// Countries whose two names share too little for any rule.
  private static let countries = [
    "cotedivoire": "ivorycoast", "korearepublic": "southkorea", "korea": "southkorea", "koreadpr": "northkorea",
    "caboverde": "capeverde", "iriran": "iran", "chinapr": "china", "holland": "netherlands",
  ]
  /// The last words of colleges' nicknames that are no plain plurals, and the first words of those that have two.
  private static let singularNicknames: Set = [
    "tide", "illini", "irish", "cardinal", "orange", "wolfpack", "pack", "wave", "herd", "storm", "crimson",
    "hurricane", "pride", "bison", "midshipmen", "minutemen",
  ]
  private static let nicknameStarts: Set = [
    "blue", "red", "golden", "crimson", "scarlet", "green", "black", "purple", "yellow", "fighting", "horned", "tar",
    "nittany", "demon", "sun", "wolf", "thundering", "ragin", "mountain", "rainbow",
  ]

  /// For each name, the place of the other that is the same runner.
  private(set) var partners: [Int?]
  private let names, others: [String]
  private let competition: Competition
  /// What is left of a field depends on what each source lists, so no two catch-alls are one bet.
  private var lone, free: Set<Int>

  init(_ names: [String], with others: [String], in competition: Competition, hasClubs: Bool) {
    (self.names, self.others, self.competition) = (names, others, competition)
    partners = names.map { _ in nil }
    lone = Set(names.indices.filter { !Field.Runner.isCatchAll(names[$0]) })
    free = Set(others.indices.filter { !Field.Runner.isCatchAll(others[$0]) })
    pair(by: { Self.countries[$0.letters] ?? $0.letters }, where: ==)
    if competition.sport == .racing {
      pair(by: { String($0.drop { !$0.isLetter }).letters }, where: { $0 == $1 && !$0.isEmpty })
    } else if competition.isPersonal {
      pair(by: PlayerName.init, where: { $0.mayBe($1) })
    } else {
      pairTeams(areClubs: hasClubs)
    }
  }

  private mutating func pairTeams(areClubs: Bool) {
    let (competition, isCollege) = (competition, competition.circuit == .college)
    func team(_ name: String) -> TeamName {
      var stated = competition
      return TeamName(name, in: &stated)
    }
    func fitWordForWord(_ a: TeamName, _ b: TeamName) -> Bool {
      var words = WordPairing(a, b, in: competition)
      words.pairEqualWords()
      words.pairShortWords()
      // Initials such as PSG. Those of a college may be several others'.
      let mayBeInitials = !isCollege && min(a.parts.count, b.parts.count) == 1
      return words.leavesNoWord && NameFit(a, b, in: competition) >= (mayBeInitials ? .abbreviated : .contained)
    }
    pair(by: team) { NameFit($0, $1, in: competition) == .identical }
    guard areClubs else { return }
    pair(
      by: { ([$0] + (isCollege ? Self.schools(in: $0) : [])).map(team) },
      where: { own, theirs in own.contains { a in theirs.contains { fitWordForWord(a, $0) } } })
    // Milan is not Inter Milan. With no opponent to bear a shorter name out, the rest of the lists must.
    guard lone.count == free.count, lone.count <= partners.count(where: { $0 != nil }) else { return }
    pair(by: team) { NameFit($0, $1, in: competition) >= .contained }
  }

  /// What may be left of a college's name without its nickname.
  private static func schools(in name: String) -> [String] {
    let words = name.split(separator: " ").map(String.init)
    guard words.count > 1, let last = words.last?.letters,
      singularNicknames.contains(last) || last.hasSuffix("s") && !["as", "is", "ss"].contains(last.suffix(2))
    else { return [] }
    let hasTwoWords = words.count > 2 && nicknameStarts.contains(words[words.count - 2].letters)
    return (hasTwoWords ? [1, 2] : [1]).map { words.dropLast($0).joined(separator: " ") }
  }

  /// Only where each of the two fits no other.
  private mutating func pair<Name>(by read: (String) -> Name?, where fits: (Name, Name) -> Bool) {
    let theirs = free.compactMap { place in read(others[place]).map { (place: place, name: $0) } }
    guard !theirs.isEmpty else { return }
    let found = lone.map { place in
      (place: place, fits: read(names[place]).map { own in theirs.filter { fits(own, $0.name) }.map(\.place) } ?? [])
    }
    for (place, fits) in found where fits.count == 1 && found.count(where: { $0.fits.contains(fits[0]) }) == 1 {
      partners[place] = free.remove(fits[0])
      lone.remove(place)
    }
  }
}
