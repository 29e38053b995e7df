/// The words of a period and a stat, in one spelling and in no order: "1H rec yards" is "1st half reception yds".
public struct FamilyWords: Hashable, Sendable {
  private static let spellings: [Substring: [String]] = Dictionary(
    uniqueKeysWithValues: """
      first 1st, second 2nd, third 3rd, fourth 4th, five 5, f5 1st 5 innings, ht 1st half, halftime 1st half, \
      reg regulation, regular regulation, tt team, pts points, point points, yds yards, yd yards, passing pass, \
      rushing rush, receiving reception, rec reception, recs receptions, catches receptions, touchdowns tds, \
      touchdown tds, td tds, reb rebounds, rebs rebounds, ast assists, asts assists, 3s threes, 3pm threes, \
      pra points rebounds assists, ks strikeouts, k strikeouts, hr home runs, hrs home runs, ints interceptions, \
      sog shots on goal, rbi rbis, f3 1st 3 innings, f7 1st 7 innings, btts both teams to score, \
      atd anytime tds, attd anytime tds, goalscorer goal
      """.split(separator: ", ").map { $0.split(separator: " ") }.map { ($0[0], $0.dropFirst().map(String.init)) })
  private static let fillers: Set = [
    "total", "totals", "the", "game", "full", "time", "alt", "alternate", "line", "player", "and",
  ]
  /// Either may be left out, where the player has only one such prop.
  private static let roles: Set = ["batter", "pitcher"]
  /// What a game is scored in.
  private static let units: Set = ["points", "goals", "runs", "games"]
  private static let ofPeriods: Set = ["1st", "2nd", "3rd", "4th", "half", "quarter", "period", "set", "innings"]

  public private(set) var all: [String]

  public init(_ words: [String]) {
    all = words.flatMap(\.parts).flatMap(Self.usual).filter { !Self.fillers.contains($0) }.sorted()
  }

  /// It would be found on any board.
  public static func isUsual(_ word: String) -> Bool {
    FamilyWords([word]).all.allSatisfy {
      ofPeriods.contains($0) || units.contains($0) || $0 == "team" || $0 == "regulation"
    }
  }

  public static func isOfPeriod(_ word: String) -> Bool { FamilyWords([word]).all.allSatisfy(ofPeriods.contains) }

  public var isEmpty: Bool { all.isEmpty }
  public var withoutRole: FamilyWords { without(Self.roles) }
  public var withoutUnit: FamilyWords { without(Self.units) }
  public var namesUnit: Bool { all.contains(where: Self.units.contains) }
  public var namesTeamTotal: Bool { all.contains("team") }

  /// Nil unless that is all that they say.
  public var period: Period? {
    if all == ["regulation"] { return .regulation }
    if all == ["1st", "inning"] { return Period("1st 1 innings") }
    let count = without(["1st", "innings"]).all
    guard all.count == 3, count.count == 1, Int(count[0]) != nil else { return Period(Period.numbered(all.joined())) }
    return Period("1st \(count[0]) innings")
  }

  public func without(_ words: Set<String>) -> FamilyWords {
    var rest = self
    rest.all.removeAll(where: words.contains)
    return rest
  }

  private static func usual(_ part: String) -> [String] {
    spellings[part[...]] ?? Period.numbered(part)?.parts ?? [part]
  }
}
