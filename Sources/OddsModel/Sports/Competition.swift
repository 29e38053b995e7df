/// A group of leagues whose games are never listed under another group.
public enum Circuit: Hashable, Sendable {
  /// The three levels of North American sport.
  case major, minor, college
  /// A country's soccer leagues and cups.
  case country(UInt8)
  case atp, wta, kbo, npb, khl, euroleague
}

/// Who plays what, as far as a fixture's sport, league and names say.
public struct Competition: Sendable {
  public var sport: Sport?
  public var circuit: Circuit?
  public var majorLeague: MajorLeague?
  public var division: Division?
  /// What its bets are on, where that is not the whole game.
  public var part: Word?
  public var isWomens = false
  public var isDoubles = false
  /// The 21 of U21, and zero for grown-ups.
  public var ageLimit: UInt8 = 0
  /// Of a doubleheader.
  public var gameNumber: UInt8?

  public static let unstatedYouth: UInt8 = .max

  public init(sport sportName: String?, league: String?) {
    let stated = Self.terms(in: sportName ?? "")
    let terms = Self.terms(in: league ?? "") + stated
    func first<Value>(of terms: [Word], in table: [Word: Value]) -> Value? { terms.lazy.compactMap { table[$0] }.first }
    let named = terms.compactMap { LeagueVocabulary.sports[$0] }
    sport = named.contains(.esports) ? .esports : first(of: stated, in: LeagueVocabulary.sports) ?? named.first
    sport = sport ?? first(of: terms, in: LeagueVocabulary.likelySports)
    circuit = first(of: terms, in: LeagueVocabulary.circuits)
    if circuit == nil, sport == nil || sport == .soccer { circuit = first(of: terms, in: LeagueVocabulary.countries) }
    majorLeague = MajorLeague(sport: sportName, league: league)
    if majorLeague != nil { circuit = .major }
    if let league, sport == .soccer || isDomestic { division = Division(league, in: isDomestic ? circuit : nil) }
    part = first(of: terms, in: LeagueVocabulary.parts)
    isDoubles = terms.contains("doubles")
    // England's Premier League 2 is for the same clubs' young players.
    if terms.contains("pl2") || terms.contains("premierleague") && terms.contains("league2") {
      ageLimit = Self.unstatedYouth
    }
    for term in terms {
      isWomens = isWomens || LeagueVocabulary.women.contains(term)
      switch NameVocabulary.meanings[term] {
      case .women: isWomens = true
      case .youth, .squad(.second): if ageLimit == 0, term != "ii" { ageLimit = Self.unstatedYouth }
      default: if let age = term.ageLimit { ageLimit = age }
      }
    }
  }

  /// Each two words joined, and then each word.
  private static func terms(in text: String) -> [Word] {
    let words = text.folded.filter { $0 != "'" }.split { !$0.isLetter && !$0.isNumber }.map(withoutTickerParts)
    let pairs = zip(words, words.dropFirst()).map { $0 == "under" ? "u" + $1 : $0 + $1 }
    return (pairs + words).map { Word($0) }
  }

  /// Kalshi's KXNBAGAME is the NBA.
  private static func withoutTickerParts(_ word: Substring) -> Substring {
    guard word.hasPrefix("kx") else { return word }
    return word.dropFirst(2).dropLast(["game", "match", "spread", "total"].first(where: word.hasSuffix)?.count ?? 0)
  }

  public var isNorthAmerican: Bool { circuit == .major || circuit == .minor || circuit == .college }

  public var isDomestic: Bool { if case .country = circuit { true } else { false } }

  /// Its teams go by several names. North America's professionals do not, and they share their cities.
  public var hasLooseNames: Bool {
    sport == .soccer || circuit != nil && circuit != .major && circuit != .minor && !isPersonal
  }

  /// Its sides are people, who are replaced at short notice and have brothers.
  public var isPersonal: Bool {
    switch sport {
    case .tennis, .tableTennis, .darts, .snooker, .fighting, .golf: true
    default: isDoubles
    }
  }

  /// The same two sides may meet twice in a day.
  public var hasRematches: Bool {
    switch sport {
    case .soccer, .basketball, .americanFootball, .iceHockey, .tennis, .rugby, .fighting: false
    default: true
    }
  }

  /// Both name a league of one country, and not plainly the same one. Its clubs share names with those of the next.
  public func mayBeAnotherDivision(than other: Competition) -> Bool {
    guard isDomestic, other.isDomestic, let division, let theirs = other.division else { return false }
    return !division.isSame(as: theirs)
  }

  /// What the two say together, or nil where they contradict each other.
  public func merged(with other: Competition) -> Competition? {
    func agree<Value: Equatable>(_ a: Value?, _ b: Value?) -> Bool { a == nil || b == nil || a == b }
    guard agree(sport, other.sport), agree(circuit, other.circuit), agree(gameNumber, other.gameNumber),
      ageLimit == other.ageLimit, isDoubles == other.isDoubles, part == other.part
    else { return nil }
    if let division, let theirs = other.division, division.isAnother(than: theirs) { return nil }
    var both = self
    both.sport = sport ?? other.sport
    both.circuit = circuit ?? other.circuit
    // A player's name settles the sex, which a tournament's name often leaves out.
    return isWomens == other.isWomens || both.isPersonal ? both : nil
  }
}

extension Word {
  public var ageLimit: UInt8? { number(after: "u").flatMap { (12...23).contains($0) ? UInt8($0) : nil } }
}
