/// A team of a major league, with the names that it goes by.
public struct Franchise: Sendable {
  private struct Name: Hashable {
    let league: MajorLeague
    let letters: Word
  }

  public let league: MajorLeague
  public let fullName: String
  private let nicknames: [String]
  /// Its city first, and then its codes and whatever else stands before a nickname.
  private let places: [String]

  /// Both lists are separated by commas, and the first nickname is the proper one.
  public init(_ league: MajorLeague, _ city: String, _ nicknames: String, _ codes: String) {
    self.league = league
    self.nicknames = nicknames.split(separator: ",").map(\.trimmed)
    places = (city + "," + codes).split(separator: ",").map(\.trimmed)
    fullName = "\(city) \(nicknames.prefix { $0 != "," })".trimmed
  }

  public var nickname: String { nicknames[0] }

  /// Nil where the name is none of the league's, or is that of two teams, as Chicago is in baseball.
  public init?(named name: String, in league: MajorLeague) {
    guard let places = Self.byName[Name(league: league, letters: Word(lettersOf: name))], places.count == 1,
      let place = places.first
    else { return nil }
    self = Self.all[place]
  }

  /// No two teams of any leagues share a full name, so this needs no league.
  public init?(fullName: String) {
    guard let franchise = Self.byFullName[fullName] else { return nil }
    self = franchise
  }

  /// A name that is as full already stays as its source spells it, as the "Oakland Athletics" of an old season do.
  public static func fullName(for name: String, in league: MajorLeague) -> String {
    guard let full = Franchise(named: name, in: league)?.fullName else { return name }
    return Word(lettersOf: full).count > Word(lettersOf: name).count ? full : name
  }

  /// Whether two names are one team's. Nil unless one is a full name, and the other is known in its league.
  public static func areOne(_ first: String, _ second: String) -> Bool? {
    guard let league = (Franchise(fullName: first) ?? Franchise(fullName: second))?.league,
      let one = Franchise(named: first, in: league), let other = Franchise(named: second, in: league)
    else { return nil }
    return one.fullName == other.fullName
  }

  /// "Chicago", "CWS", "White Sox", "CHI White Sox", "Chicago WS" and "Chicago W".
  public var names: [String] {
    let initials = String(nicknames.prefix(1).flatMap { $0.split(separator: " ") }.compactMap(\.first))
    let endings = nicknames + [initials, String(initials.prefix(1))]
    return nicknames + places.flatMap { place in [place] + endings.map { "\(place) \($0)" } }
  }

  private static let byFullName = Dictionary(uniqueKeysWithValues: all.map { ($0.fullName, $0) })

  private static let byName: [Name: Set<Int>] = all.enumerated().reduce(into: [:]) { table, entry in
    for name in entry.element.names {
      table[Name(league: entry.element.league, letters: Word(lettersOf: name)), default: []].insert(entry.offset)
    }
  }
}
