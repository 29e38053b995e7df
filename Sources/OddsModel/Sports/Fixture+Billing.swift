/// A game as a sportsbook's screen lists it.
extension Fixture {
  /// In North America's sports the visitor comes first.
  public var listsVisitorFirst: Bool {
    let competition = competition
    return !isField && [.americanFootball, .baseball, .basketball, .iceHockey].contains(competition.sport)
      && competition.circuit != .euroleague && competition.circuit != .khl
  }

  /// Who can win, in the order that they are listed. The draw comes last.
  public var billedSides: [Selection] { listsVisitorFirst ? [.teamB, .teamA] : [.teamA, .teamB] }

  /// "Jaguars @ Colts", or "Arsenal v Chelsea".
  public func billing(short isShort: Bool = false) -> String {
    guard !isField else { return title }
    let (home, away) = isShort ? (shortName(of: .teamA), shortName(of: .teamB)) : (teamA, teamB)
    return listsVisitorFirst ? "\(away) @ \(home)" : "\(home) v \(away)"
  }

  /// With the home side first.
  public var result: String? {
    score ?? winner.map { $0 == .draw ? "draw" : $0 == .teamA ? "home won" : "away won" }
  }

  /// The same, in the order of `billing`.
  public var billedResult: String? {
    guard let (points, rest) = score.flatMap(Score.leading), listsVisitorFirst else { return result }
    return "\(points.swapped.text) \(rest)".trimmed
  }

  /// "Colts", "Ohio State", "J. Sinner". A name with no known short form stays whole.
  public func shortName(of side: Selection) -> String {
    guard case .participant(let id) = side else { return name(of: side).trimmed }
    guard !isField else { return participants[id.index] }
    let own = shortened(participants[id.index])
    return own == shortened(participants[1 - id.index]) ? participants[id.index] : own
  }

  /// The same game under its short names.
  public var withShortNames: Fixture {
    var fixture = self
    fixture.teams = Teams(shortName(of: .teamA), shortName(of: .teamB))
    return fixture
  }

  private func shortened(_ name: String) -> String {
    if let franchise = Franchise(fullName: name) { return franchise.nickname }
    let words = name.split(separator: " ")
    guard let last = words.last, words.count > 1 else { return name }
    let competition = competition
    if competition.isPersonal, !name.contains("/"), !name.contains(","), last.count > 2 {
      return "\(words[0].prefix(1)). " + words.dropFirst().joined(separator: " ")
    }
    return competition.circuit == .college ? Mascot.school(in: name) : name
  }
}

/// What follows a college's name.
private enum Mascot {
  /// Those that are no plural.
  private static let singular = [
    "Big Green", "Big Red", "Bison", "Cardinal", "Crimson", "Crimson Tide", "Fighting Illini", "Fighting Irish",
    "Golden Hurricane", "Green Wave", "Mean Green", "Midshipmen", "Minutemen", "Orange", "Red Storm", "Thundering Herd",
    "Wolf Pack", "Wolfpack",
  ]
  /// The first words of those that have two.
  private static let adjectives: Set<Substring> = [
    "Black", "Blue", "Demon", "Fighting", "Golden", "Horned", "Nittany", "Purple", "Ragin", "Ragin'", "Rainbow", "Red",
    "Scarlet", "Sun", "Tar", "Yellow",
  ]
  /// The ends of schools' own names that look like a plural.
  private static let places: Set<Substring> = [
    "Angeles", "Arkansas", "Cross", "Davis", "Francis", "Illinois", "Indianapolis", "Kansas", "Louis", "Miss",
    "Orleans", "Roberts", "Texas", "Thomas", "Vegas",
  ]

  /// "Duke" of "Duke Blue Devils". Some sources give no mascot, and "Michigan State" must not become "Michigan".
  static func school(in name: String) -> String {
    if let mascot = singular.first(where: { name.hasSuffix(" " + $0) }) {
      return String(name.dropLast(mascot.count + 1))
    }
    var words = name.split(separator: " ")
    guard let last = words.popLast(), last.hasSuffix("s"), !last.hasSuffix("'s"), !places.contains(last) else {
      return name
    }
    if words.count > 1, adjectives.contains(words[words.count - 1]) { words.removeLast() }
    return words.joined(separator: " ")
  }
}
